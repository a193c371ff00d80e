"""Disputes, bans and the audit log."""

from typing import Any, NoReturn

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game, Player
from games.models.mail import Inbound
from games.words import Message, load


class Dispute(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        WAITING = "waiting", "Waiting for a player"
        UPHELD = "upheld"
        DISMISSED = "dismissed"

    UNSETTLED = (Status.OPEN, Status.WAITING)

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="disputes")  # the complainant
    event = models.PositiveIntegerField()
    event_named = models.BooleanField(default=False)  # by the complainant; otherwise it was just the latest
    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    stopped_until = models.DateTimeField(null=True, blank=True)  # null if it stopped no clock
    opened = models.DateTimeField(default=timezone.now)
    settled = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["status", "opened"])]
        default_permissions = ["view"]
        permissions = [
            ("rule_dispute", "Can question players and rule on a dispute"),
            ("apply_remedy", "Can apply remedies to a game"),
            ("look_at_secrets", "Can look at a game's secrets"),
        ]

    def __str__(self) -> str:
        return f"Dispute {self.pk}"

    @property
    def unsettled(self) -> bool:
        return self.status in self.UNSETTLED


class Statement(models.Model):
    """Words between one player and the moderators. Any of them may name a card."""

    class Kind(models.TextChoices):
        WORDS = "words"  # from the player
        MAIL = "mail"  # a mail that the player has released
        QUESTION = "question"  # to the player
        RULING = "ruling"  # to the player; with none, to the table
        REOPENED = "reopened"  # by the player or, if one is named, by a moderator

    dispute = models.ForeignKey(Dispute, models.CASCADE, related_name="statements")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="statements")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.WORDS)
    text = models.TextField(blank=True)  # of a mail that was released in 1.0.0: how we read it
    understood = models.JSONField(default=list)  # of a released mail: its orders, as we read them back
    event = models.PositiveIntegerField(null=True, blank=True)  # that the words point at, if not the dispute's own
    inbound = models.ForeignKey(Inbound, models.SET_NULL, null=True, blank=True, related_name="releases")
    moderator = models.CharField(max_length=150, blank=True)  # who asked or ruled
    shared_with = models.JSONField(default=list)  # ids of the seated moderators who may read it
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"statement {self.pk}"

    @property
    def read_as(self) -> list[Message]:
        return load(self.understood or [*filter(None, [self.text])], list[Message])


class Proposal(models.Model):
    """A seated moderator's remedy that waits for another player's yes. The row goes when it is answered."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="proposals")
    dispute = models.ForeignKey(Dispute, models.SET_NULL, null=True, related_name="proposals")
    moderator = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    remedy = models.JSONField()
    reason = models.TextField()
    deed = models.TextField(blank=True)  # only of one that release 1.0.0 made
    facts = models.JSONField(null=True, blank=True)  # the deed, as a message
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"proposal {self.pk}"

    @property
    def says(self) -> Message:
        return load(self.facts or self.deed, Message)


class BannedMailbox(models.Model):
    """Whoever turns up with any spelling of it is banned. It is a digest, so that it can outlive an erasure."""

    digest = models.CharField(primary_key=True, max_length=64)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest[:12]


def _append_only(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The audit log can only be added to.")


class AuditRows(models.QuerySet["Audit"]):
    def update(self, **values: Any) -> NoReturn:
        _append_only()

    def delete(self) -> NoReturn:
        _append_only()


class Audit(models.Model):
    """What a moderator did. No deletion cascades to it, and it holds nothing that a seated moderator may not read."""

    at = models.DateTimeField("when", default=timezone.now)
    moderator = models.CharField(max_length=150)
    seated = models.BooleanField(default=False)
    action = models.CharField(max_length=20)
    detail = models.TextField("what", blank=True)  # only of an entry that release 1.0.0 made
    facts = models.JSONField(null=True, blank=True)  # the message
    reason = models.TextField(blank=True)
    game = models.ForeignKey(Game, models.DO_NOTHING, null=True, db_constraint=False, related_name="audit")
    dispute = models.ForeignKey(Dispute, models.DO_NOTHING, null=True, db_constraint=False, related_name="audit")

    objects = AuditRows.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = "audit entry", "audit entries"
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"Audit entry {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.pk:
            _append_only()
        super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        _append_only()

    @property
    def says(self) -> Message:
        return load(self.facts or self.detail, Message)
