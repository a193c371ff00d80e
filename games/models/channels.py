"""What the channels other than mail keep. An endpoint or a webhook's URL is a secret, so the admin lists none."""

from django.db import models
from django.utils import timezone

from games.models.club import Club
from games.models.game import Game, Player
from games.models.people import Address

URL_LENGTH = 2000


class Outgoing(models.Model):
    """Something to send to another service. What it says is worked out as it goes."""

    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, db_index=True)  # when the sweep steps in

    class Meta:
        abstract = True


class PushKey(models.Model):
    """The site's one VAPID key. As a row, every process and every backup has it."""

    private = models.TextField()  # PEM
    public = models.CharField(max_length=90)  # as browsers take it

    def __str__(self) -> str:
        return self.public


class Subscription(models.Model):
    """A browser that wants pushes: about one seat or, with no player, about every game of an address."""

    address = models.ForeignKey(Address, models.CASCADE, related_name="subscriptions")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="subscriptions")
    endpoint = models.CharField(max_length=URL_LENGTH)
    keys = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"subscription {self.pk}"


class Push(Outgoing):
    """A browser is yet to hear that a player is asked for something."""

    # Unchecked, so that a browser which unsubscribes at that moment cannot make a move fail.
    subscription = models.ForeignKey(Subscription, models.DO_NOTHING, db_constraint=False, db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="pushes")

    def __str__(self) -> str:
        return f"push {self.pk}"


class Webhook(models.Model):
    """A channel on Discord or Slack: a club's, or that of one game and its rematches."""

    url = models.CharField(max_length=URL_LENGTH)
    service = models.CharField(max_length=16)
    owner = models.ForeignKey(Address, models.CASCADE, related_name="webhooks")  # the host who gave it
    club = models.OneToOneField(Club, models.CASCADE, null=True, related_name="webhook")

    def __str__(self) -> str:
        return f"webhook {self.pk}"


class Feed(Outgoing):
    """How much of one game a chat has been told. One with no game is its greeting."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="feeds")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="feeds")
    told_event = models.PositiveIntegerField(default=0)
    told_message = models.BigIntegerField(default=0)
    told_waiting = models.CharField(max_length=40, blank=True)  # for whom, and whether for a card

    def __str__(self) -> str:
        return f"chat post {self.pk}"
