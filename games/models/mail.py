from django.db import models
from django.utils import timezone

from games.messages.notices import Notice, PlayFacts, Purpose, StoredNotice, VerbatimNotice
from games.models.game import Game, Player, Question
from games.models.keys import new_key
from games.models.people import LANGUAGE_LENGTH, Address
from games.words import Message, language, load
from games.words.folders import ENGLISH


class Mail(models.Model):
    """The outbox. A row holds facts, and is rendered when it is sent."""

    class State(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        BOUNCED = "bounced"
        FAILED = "failed"  # given up after days of trying
        DROPPED = "dropped"  # overtaken before it was sent

    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="mails")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="mails")
    address = models.ForeignKey(Address, models.SET_NULL, null=True, related_name="mails")
    kind = models.CharField(max_length=24)
    as_of = models.PositiveIntegerField(default=0)  # the event that it speaks as of
    facts = models.JSONField(default=dict)
    question = models.ForeignKey(Question, models.SET_NULL, null=True, blank=True, related_name="mails")
    asked_in = models.CharField(max_length=LANGUAGE_LENGTH, default=language)  # that of the page or mail that led to it
    idle = models.BooleanField(default=False)  # it answers mail that changed nothing
    reply_key = models.CharField(max_length=26, unique=True, default=new_key)
    revoked = models.BooleanField(default=False)  # its reply key is dead
    message_id = models.CharField(max_length=300)  # holds the reply key, so it is as secret
    state = models.CharField(max_length=8, choices=State, default=State.QUEUED)
    attempts = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when the sweep steps in; null once done
    error = models.CharField(max_length=200, blank=True)
    text_digest = models.BinaryField(default=b"")  # see `games.sent_text`; empty until it is sent
    prompted = models.DateTimeField(null=True, blank=True)  # when the reply that led to it arrived
    created = models.DateTimeField(default=timezone.now)
    sent = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "mail out"
        indexes = [models.Index(fields=["created"], condition=models.Q(state="failed"), name="failed_mail_out")]

    def __str__(self) -> str:
        return f"{self.kind} mail {self.pk}"

    @property
    def speaks(self) -> str:
        """The language of its recipient, as it is now."""
        if self.player:
            return self.player.speaks
        if code := None if self.purpose.is_play else self.notice.written_in():
            return code
        if self.address and self.address.person.language:
            return self.address.person.language
        if self.game:
            return self.game.language
        return self.address.speaks if self.address and self.asked_in == ENGLISH else self.asked_in

    @property
    def purpose(self) -> Purpose:
        return Purpose(self.kind)

    @property
    def play(self) -> PlayFacts:
        """Empty for a notice."""
        return load(self.facts, PlayFacts) if self.purpose.is_play else PlayFacts()

    @property
    def notice(self) -> Notice:
        notice = load(self.facts, Message) if "kind" in self.facts else VerbatimNotice(load(self.facts, StoredNotice))
        assert isinstance(notice, Notice)
        return notice


class Inbound(models.Model):
    """A mail as it arrived. It is stored before its sender's server is told that we have it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"  # until the player confirms the address that it came from
        HANDLED = "handled"
        FAILED = "failed"

    raw = models.BinaryField()
    # A mail to several reply addresses has a row for each. Only the first holds it.
    original = models.ForeignKey("self", models.DO_NOTHING, null=True, blank=True, db_constraint=False, db_index=False)
    purged = models.BooleanField(default=False)  # `raw` has been deleted
    envelope_from = models.CharField(max_length=320, null=True)  # noqa: DJ001 - empty is a bounce, null is unknown
    envelope_to = models.CharField(max_length=320, blank=True)
    sender = models.CharField(max_length=320, blank=True)
    digest = models.CharField(max_length=64, unique=True)  # the same for a repeat
    mail = models.ForeignKey(Mail, models.SET_NULL, null=True, blank=True, related_name="replies")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="inbound")
    state = models.CharField(max_length=8, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=24, blank=True)  # accepted, refused, asked, stale, ignored, machine...
    orders = models.CharField(max_length=200, blank=True)  # their kinds, never their cards
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when the sweep steps in; null once done
    received = models.DateTimeField(default=timezone.now)
    handled = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "mail in"
        indexes = [
            models.Index(fields=["received"], condition=models.Q(state="failed"), name="failed_mail_in"),
            models.Index(fields=["received"], condition=models.Q(purged=False), name="kept_mail_in"),
        ]

    def __str__(self) -> str:
        return f"inbound mail {self.pk}"

    @property
    def content(self) -> bytes:
        """Empty once it has been deleted."""
        if self.original_id and not self.purged:
            return bytes(Inbound.objects.filter(id=self.original_id).values_list("raw", flat=True).first() or b"")
        return bytes(self.raw)


class LocalMail(models.Model):
    """A mail in the local post office."""

    recipient = models.EmailField(db_index=True)
    raw = models.BinaryField()
    delivered = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_letter"

    def __str__(self) -> str:
        return f"local mail {self.pk}"
