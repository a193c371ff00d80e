import re
from datetime import datetime, time
from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.keys import new_game_id, new_key
from games.models.people import LANGUAGE_LENGTH, NAME_LENGTH, Address, Person
from games.rules.options import Options
from games.words import N_, Message, Prompt, Verbatim, gettext, load

TITLE_LENGTH = 60
UNTITLED = N_("{host}'s game")  # stored in English
ID_LENGTH = 32  # of a card


class FrozenEdition(models.Model):
    """An edition file's text as games began with it."""

    digest = models.CharField(primary_key=True, max_length=64)
    source = models.TextField()

    def __str__(self) -> str:
        return self.digest[:12]


class Game(models.Model):
    class Status(models.TextChoices):
        LOBBY = "lobby"
        RUNNING = "running"
        ENDED = "ended"

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    title = models.CharField(max_length=TITLE_LENGTH)
    status = models.CharField(max_length=8, choices=Status, default=Status.LOBBY)
    host = models.ForeignKey(Address, models.SET_NULL, null=True, blank=True, related_name="hosted")
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="games")
    series = models.CharField(max_length=12, blank=True, db_index=True)  # of a rematch: the first game's id
    edition = models.ForeignKey(FrozenEdition, models.PROTECT, db_index=False)
    options = models.JSONField(default=dict)
    time_zone = models.CharField(max_length=64, blank=True)  # the host's, for players who have named none
    language = models.CharField(max_length=LANGUAGE_LENGTH, default="en")  # for players who have chosen none
    watch_key = models.CharField(max_length=26, unique=True, default=new_key)
    version = models.PositiveIntegerField(default=0)  # rises with every change that the whole table can see
    wake_at = models.DateTimeField(null=True, blank=True, db_index=True)
    asleep_since = models.DateTimeField(null=True, blank=True)
    warned = models.DateTimeField(null=True, blank=True)  # that it will end unless somebody comes back
    released = models.PositiveIntegerField(default=0)  # in rounds: the last event before the latest one began
    told_slow = models.BooleanField(default=False)  # its host has heard that it will take long
    trouble = models.CharField(max_length=100, blank=True)  # the kind of error that its last wake-up raised
    winner = models.CharField(max_length=ID_LENGTH, blank=True)
    annulled = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)
    started = models.DateTimeField(null=True, blank=True)
    ended = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.title} ({self.id})"

    @property
    def heading(self) -> str:
        """Its title for the reader. One that somebody typed stays as it is."""
        ours = re.fullmatch(UNTITLED.format(host="(.+)") + r"( #\d+)?", self.title)
        return gettext(UNTITLED).format(host=ours[1]) + (ours[2] or "") if ours else self.title

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.CLUE_TIME_ZONE)

    @property
    def house_rules(self) -> Options:
        return msgspec.convert(self.options, Options)


class Secret(models.Model):
    """The seed, the set-up and the deal. The admin never lists this table."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    deal = models.TextField()

    def __str__(self) -> str:
        return f"the secret of {self.game_id}"


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    suspect = models.CharField(max_length=ID_LENGTH)
    bot = models.CharField(max_length=8, blank=True)  # its level
    asked = models.BooleanField(default=False)  # for a turn or a card
    plan = models.JSONField(null=True, blank=True)
    plan_dated = models.DateTimeField(null=True, blank=True)
    auto = models.BooleanField(null=True, blank=True)
    manual = models.BooleanField(default=False)
    prefers = models.JSONField(default=list, blank=True)  # the cards that it would rather show
    last_turn_end = models.PositiveIntegerField(default=0)
    marks = models.JSONField(default=dict, blank=True)  # card -> holder -> yes, no or maybe
    remarks = models.JSONField(default=list, blank=True)  # messages that wait for its next mail

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "suspect"], name="one_seat_a_suspect")]

    def __str__(self) -> str:
        return f"{self.suspect} in {self.game_id}"


class Player(models.Model):
    """One person in one seat. Partners and replacements are more players."""

    class Absence(models.TextChoices):
        TIMEOUTS = "timeouts"
        AWAY = "away"
        UNSUBSCRIBED = "unsubscribed"
        UNDELIVERABLE = "undeliverable"

    class Leaving(models.TextChoices):
        RESIGNED = "resigned"
        REPLACED = "replaced"
        REMOVED = "removed"

    MailAmount = Person.MailAmount

    game = models.ForeignKey(Game, models.CASCADE, related_name="players")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    address = models.ForeignKey(Address, models.SET_NULL, null=True, blank=True, related_name="players")
    link_key = models.CharField(max_length=26, unique=True, default=new_key)
    left = models.CharField(max_length=8, choices=Leaving, blank=True)  # then their links and reply keys are dead
    absence = models.CharField(max_length=16, choices=Absence, blank=True)
    away_from = models.DateTimeField(null=True, blank=True)  # of an absence that has yet to begin
    away_until = models.DateTimeField(null=True, blank=True)
    holiday = models.DateTimeField(null=True, blank=True)  # `holiday_booked` of the one that this seat is keeping
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    silence = models.PositiveIntegerField(default=0)  # seconds of rounds missed in a row
    muted = models.BooleanField(default=False)
    told_event = models.IntegerField(default=-1)  # the last that their mail has told of; -1 before the opening
    told_message = models.BigIntegerField(default=0)
    talk_due = models.DateTimeField(null=True, blank=True)  # when talk that no mail has carried goes by itself
    mail_amount = models.CharField(max_length=8, choices=MailAmount, default=MailAmount.USUAL)
    # Set through the seat's link, which must not reach their other games. Otherwise the person's own hold.
    time_zone = models.CharField(max_length=64, blank=True)
    language = models.CharField(max_length=LANGUAGE_LENGTH, blank=True)
    quiet_start = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_end = models.PositiveSmallIntegerField(null=True, blank=True)
    joined = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def person(self) -> Person | None:
        """None for a partner by name alone."""
        return self.address.person if self.address else None

    @property
    def present(self) -> bool:
        return self.address_id is not None and not self.left and not self.absence

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.named_zone) if self.named_zone else self.game.zone

    @property
    def named_zone(self) -> str:
        return self.time_zone or (self.person.time_zone if self.person else "")

    @property
    def chosen_language(self) -> str:
        return self.language or (self.person.language if self.person else "")

    @property
    def speaks(self) -> str:
        return self.chosen_language or self.game.language

    @property
    def quiet_hours(self) -> tuple[int, int]:
        """Their start and end, in minutes after midnight."""
        if self.quiet_start is not None and self.quiet_end is not None:
            return self.quiet_start, self.quiet_end
        assert self.person
        return self.person.quiet_start, self.person.quiet_end

    @property
    def holiday_span(self) -> tuple[datetime, datetime] | None:
        """The person's holiday by this seat's clock: from midnight, until their quiet hours end."""
        person = self.person
        if not (person and person.holiday_booked and person.holiday_back):
            return None
        first, morning = person.holiday_first, time(*divmod(self.quiet_hours[1], 60))
        start = datetime.combine(first, time(), self.zone) if first else person.holiday_booked
        return start, datetime.combine(person.holiday_back, morning, self.zone)

    def holiday_at(self, moment: datetime) -> datetime | None:
        """What `holiday` should be then."""
        span = self.holiday_span
        return self.person.holiday_booked if self.person and span and span[0] <= moment < span[1] else None

    @property
    def back_at(self) -> datetime | None:
        """When the absence that they have named ends."""
        span = self.holiday_span if self.holiday and self.absence == self.Absence.AWAY else None
        return max(filter(None, (self.away_until, span and span[1])), default=None)


class Event(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    n = models.PositiveIntegerField()
    type = models.CharField(max_length=20)
    data = models.TextField()  # the whole event as JSON, so that a game is read with one decoding
    audience = models.CharField(max_length=2 * ID_LENGTH + 1, blank=True)  # seats; empty for everyone
    cause = models.CharField(max_length=10)  # private: it would give away who has a plan
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "n"], name="one_event_a_number")]

    def __str__(self) -> str:
        return f"event {self.n} of {self.game_id}"


class Clock(models.Model):
    """One decision that a seat is asked for. The row goes when the decision is made."""

    class Kind(models.TextChoices):
        TURN = "turn"
        CARD = "card"
        ROUND = "round"

    game = models.ForeignKey(Game, models.CASCADE, related_name="clocks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="clocks")
    kind = models.CharField(max_length=5, choices=Kind)
    about = models.CharField(max_length=40)  # tells this decision from the next
    allowed = models.PositiveIntegerField(null=True)  # waking seconds; null for no deadline
    extra = models.PositiveIntegerField(default=0)  # waking seconds that a host or moderator has added
    since = models.DateTimeField(null=True)  # null until the mail has been handed over
    binding = models.BooleanField(default=True)  # a card's clock runs out only while the table waits for it
    due_at = models.DateTimeField(null=True)  # worked out from the above; null while stopped
    remind_at = models.DateTimeField(null=True)
    reminded = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} clock in {self.game_id}"


class Hold(models.Model):
    """A time in which clocks stand still: those of one seat, of one game, or with no game, all. Holds may overlap."""

    class Reason(models.TextChoices):
        HOST = "host", "paused by the host"
        MODERATOR = "moderator", "paused by a moderator"
        DISPUTE = "dispute", "a dispute"
        OUTAGE = "outage", "the server was down"
        COLLECTING = "collecting", "mail could not be collected"

    PAUSES = (Reason.HOST, Reason.MODERATOR)  # these stop play as well

    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="holds")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="holds")
    reason = models.CharField(max_length=10, choices=Reason)
    began = models.DateTimeField(default=timezone.now)
    ends = models.DateTimeField(null=True, blank=True)  # null until it is lifted; always set if there is no game

    def __str__(self) -> str:
        return self.get_reason_display()

    @classmethod
    def open_pauses(cls) -> "models.QuerySet[Hold]":
        return cls.objects.filter(reason__in=cls.PAUSES, ends=None)


class Question(models.Model):
    """A question that awaits a yes or a no, or a draft that awaits a card."""

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="questions")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="questions")  # for one about play
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="questions")  # for a personal one
    code = models.CharField(max_length=24)
    text = models.TextField(blank=True)  # only of one that release 1.0.0 asked
    data = models.JSONField(default=dict)  # the prompt
    open = models.BooleanField(default=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_pending"

    def __str__(self) -> str:
        return f"question {self.pk}"

    @property
    def prompt(self) -> Prompt:
        prompt = load(self.data, Message)
        assert isinstance(prompt, Prompt)
        return prompt

    @property
    def says(self) -> Message:
        return Verbatim(self.text) if self.text else self.prompt


class ChatMessage(models.Model):
    class Channel(models.TextChoices):
        SAY = "say"  # to the table
        WHISPER = "whisper"  # to the seat's partners
        NOTE = "note"  # to oneself
        NOTICE = "notice"  # from the server, to the table

    game = models.ForeignKey(Game, models.CASCADE, related_name="messages")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="messages")
    channel = models.CharField(max_length=8, choices=Channel)
    text = models.TextField(blank=True)  # a player's own words, or a notice of release 1.0.0
    notice = models.JSONField(null=True, blank=True)  # the message, if the server speaks
    after_event = models.PositiveIntegerField()
    hidden = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "games_message"

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"

    @property
    def says(self) -> Message:
        return load(self.notice or self.text, Message)
