"""Games played in this process, through the real services, inbound path and outbox.

Tests that use these need the `db` fixture. No worker runs: `work()` does whatever one would.
"""

import email
import email.policy
from datetime import timedelta
from email.message import EmailMessage
from email.utils import format_datetime, make_msgid, parseaddr
from itertools import groupby

import msgspec
from django.core import mail as django_mail
from django.utils import timezone

from games import store
from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Club, Game, Heartbeat, Inbound, Mail, Player
from games.models.lobby import Erasure
from games.models.review import Review
from games.rules.options import choose_options
from games.rules.setup import Setup
from games.services import sweep
from games.services.accounts.people import address_for
from games.services.clocks import heartbeat
from games.services.clubs.new_games import start_next
from games.services.gameplay import deal, review
from games.services.notifications.mail import delivery
from games.services.privacy import erasure
from games.words import Message

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe"]
SEED = "5eed" * 16

# Scarlet stands at P17 and rolls a 5: the Library and the Hall are in reach, and the Study is 7 away.
FOUR_SEATS = {
    "envelope": ["plum", "knife", "library"],
    "hands": {
        "scarlet": ["peacock", "rope", "wrench", "kitchen", "study"],
        "mustard": ["mustard", "pipe", "hall", "ballroom", "dining"],
        "white": ["white", "candlestick", "conservatory", "billiard"],
        "green": ["scarlet", "green", "revolver", "lounge"],
    },
    "tokens": {"scarlet": "P17", "mustard": "G18", "white": "H7", "green": "Q7"},
    "dice": [[5], [4], [4], [4]],
    "seed": SEED,
}


def work():
    """Handle, wake and send until nothing is due."""
    for _ in range(500):
        now = timezone.now()
        jobs = [
            *((handle_in_order, i.id) for i in Inbound.objects.filter(due_at__lte=now).defer("raw").order_by("id")),
            *((erasure.carry_out, wish.pk) for wish in Erasure.objects.all()),
            *((sweep.wake_game, game.id) for game in Game.objects.filter(wake_at__lte=now)),
            *((start_next, club.id) for club in Club.objects.filter(next_at__lte=now)),
            *((review.prepare, r.pk, r.attempts) for r in Review.objects.filter(due_at__lte=now)),
            *_deliveries(now),
        ]
        before = _progress()
        for job, *arguments in jobs:
            job(*arguments)
        assert not Game.objects.exclude(trouble="").exists(), "a game raised; see the captured log"
        assert not Inbound.objects.filter(attempts__gt=0).exists(), "an inbound mail raised; see the captured log"
        if not jobs or _progress() == before:
            return
    raise AssertionError("the work never ends")


def _deliveries(now):
    """A game's mails go together, as those of one change do."""
    due = Mail.objects.filter(due_at__lte=now).order_by("id").values_list("game", "attempts", "id")
    for (_, attempts), mails in groupby(due, key=lambda mail: mail[:2]):
        first, *others = (mail_id for _, _, mail_id in mails)
        yield delivery.deliver, first, attempts, *others


def _progress():
    return (
        list(Game.objects.values_list("version", "wake_at")),
        list(Mail.objects.exclude(due_at=None).values_list("id", "attempts")),
        list(Inbound.objects.exclude(due_at=None).values_list("id")),
        list(Review.objects.exclude(due_at=None).values_list("hindsight")),
    )


def pass_time(clock, **span):
    """Let time pass on a server that is up throughout. `clock` is the `time_machine` fixture, already set."""
    end = timezone.now() + timedelta(**span)
    while timezone.now() < end:
        due = [*Game.objects.values_list("wake_at", flat=True), *Mail.objects.values_list("due_at", flat=True)]
        due += Club.objects.values_list("next_at", flat=True)
        clock.move_to(min((at for at in due if at and timezone.now() < at < end), default=end), tick=False)
        Heartbeat.objects.update_or_create(name=heartbeat.SWEEP, defaults={"at": timezone.now()})
        work()


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content()


def words_of(mail):
    """The text part on one line, to look for a sentence however it is wrapped."""
    return " ".join(text_of(mail).split())


def messages_in(value):
    if isinstance(value, Message):
        return [value, *messages_in(tuple(vars(value).values()))]
    return [message for each in value for message in messages_in(each)] if isinstance(value, tuple | list) else []


class Inbox:
    """Someone's mailbox, and their mail client."""

    def __init__(self, name, address=None):
        self.name, self.address = name, address or f"{name.lower()}@example.com"

    @property
    def mails(self):
        sent = [m for m in django_mail.outbox if self.address in [parseaddr(to)[1] for to in m.to]]
        for message in sent:
            if not hasattr(message, "parsed"):
                message.parsed = email.message_from_bytes(message.message().as_bytes(), policy=email.policy.default)
        return [message.parsed for message in sent]

    @property
    def last(self):
        return self.mails[-1]

    @property
    def reads(self):
        return words_of(self.last)

    @property
    def row(self):
        """The outbox row of the last mail."""
        return Mail.objects.get(message_id=self.last["Message-ID"])

    @property
    def told(self):
        """Every message in the last mail, nested ones too, and the table's notices that it carries."""
        row = self.row
        if not row.purpose.is_play:
            return messages_in(row.notice)
        news = row.game.messages.filter(player=None, id__gt=row.play.since_message, id__lte=row.play.until_message)
        return messages_in((*msgspec.structs.astuple(row.play), *(notice.says for notice in news)))

    def was_told(self, kind):
        """The first message of that kind in the last mail, or None."""
        return next((message for message in self.told if isinstance(message, kind)), None)

    def draft(self, typed, to=None):
        original = to or self.last
        quote = "\n".join(f"> {line}" for line in text_of(original).splitlines())
        body = f"{typed}\n\nOn Mon, 4 Jan 2027 at 09:12, {original['From']} wrote:\n{quote}\n"
        reply = self.compose(body, parseaddr(original["Reply-To"])[1], f"Re: {original['Subject']}")
        reply["In-Reply-To"] = original["Message-ID"]
        return reply

    def compose(self, body, to="clue@game.example", subject=""):
        mail = EmailMessage(policy=email.policy.SMTP)
        mail["From"], mail["To"], mail["Subject"] = f"{self.name} <{self.address}>", to, subject
        mail["Date"], mail["Message-ID"] = format_datetime(timezone.now()), make_msgid(domain="client.example")
        mail.set_content(body)
        return mail

    def send(self, mail):
        """Returns the words of the last mail that this led to in our own inbox, or None."""
        had = len(self.mails)
        receive(mail.as_bytes(), self.address, str(mail["To"]))
        work()
        return self.reads if len(self.mails) > had else None

    def reply(self, typed, to=None):
        return self.send(self.draft(typed, to))


class Detective(Inbox):
    def __init__(self, player):
        super().__init__(player.name, player.address.email)
        self.id, self.suspect = player.id, player.seat.suspect

    @property
    def player(self):
        return Player.objects.get(id=self.id)

    @property
    def view(self):
        return store.view(self.player.game, self.suspect)


class Party:
    """A running game. Its players are attributes: `party.ann`."""

    def __init__(self, game_id):
        self.id = game_id
        self.detectives = [Detective(player) for player in self.row.players.exclude(address=None).order_by("id")]
        vars(self).update({detective.name.lower(): detective for detective in self.detectives})

    @property
    def row(self):
        return Game.objects.get(id=self.id)

    @property
    def game(self):
        return store.load(self.row)

    @property
    def table(self):
        return self.game.table

    def events(self, kind):
        return [event for event in self.game.events if event.__struct_config__.tag == kind]


def person(name, suspect=None, address=None):
    return deal.Entrant(name, address_for(address or f"{name.lower()}@example.com", name), suspect)


def start_party(*options, people=4, bots=(), entrants=None, **setup):
    """Ann, Ben, Cat and Dev play FOUR_SEATS, with any of its keys replaced. Other tables get only the seed."""
    entrants = entrants or [*map(person, NAMES[:people]), *(deal.Entrant(bot=level) for level in bots)]
    chosen = choose_options(options)
    seats = deal.seating(deal.edition_for(chosen), entrants)
    usual = list(seats) == list(FOUR_SEATS["hands"]) and not {"edition", "movement", "leftovers"} & {*chosen.changed()}
    arranged = msgspec.convert((FOUR_SEATS if usual else {"seed": SEED}) | setup, Setup)
    row = deal.start(entrants, chosen, arranged, "Sunday game")
    work()
    return Party(row.id)
