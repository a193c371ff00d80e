"""Mail rows for any moment of a finished game, and the messages that they make."""

import email
import email.policy
import re
from datetime import UTC, datetime
from urllib.parse import unquote

import msgspec

from games import store
from games.inbound.reading.markup import html_to_text
from games.messages.notices import PlayFacts
from games.models import Address, ChatMessage, Game, Mail, Person, Player, Seat
from games.models.keys import new_key
from games.orders import Vocabulary
from games.outbound.compose import compose
from games.words import dump
from tests.display.positions import PEOPLE, decisions

DEADLINE = datetime(2027, 1, 4, 9, 15, tzinfo=UTC)


class Stored:
    """A game that has been played, put in the database with a person in each seat."""

    def __init__(self, game, people=PEOPLE, title="Sunday game"):
        self.game, table = game, game.table
        options = msgspec.to_builtins(table.options)
        self.row = Game.objects.create(title=title, edition=store.freeze(table.edition), options=options)
        store.keep_deal(self.row, game.deal)
        store.append(self.row, ((event, "bot") for event in game.events))
        self.players = {
            suspect: self.sit(name, Seat.objects.create(game=self.row, suspect=suspect))
            for suspect, name in zip(table.seats, people, strict=False)
        }

    def sit(self, name, seat):
        address = Address.objects.create(person=Person.objects.create(name=name), email=f"{new_key()}@example.com")
        return Player.objects.create(game=self.row, seat=seat, name=name, address=address)

    @property
    def vocabulary(self):
        return Vocabulary(self.game.table.edition, self.game.table.seats[0], store.roster(self.row).people)

    def talk(self, seat, text, channel="say", after=0):
        player = self.players.get(seat)
        return ChatMessage.objects.create(
            game=self.row, player=player, channel=channel, text=text, after_event=after
        ).id

    def row_for(self, seat, as_of, kind="turn", **facts):
        player = self.players[seat]
        return mail_row(kind, PlayFacts(**facts), player.address, game=self.row, player=player, as_of=as_of)

    def mail(self, seat, as_of, kind="turn", **facts):
        return Sent(self.row_for(seat, as_of, kind, **facts))

    def first(self, wanted):
        """The first decision whose seat's view is as wanted."""
        return next((seat, n) for n, seat in decisions(self.game) if wanted(self.game.until(n).view(seat)))


def mail_row(kind, facts, address, **fields):
    row = Mail(kind=kind, facts=dump(facts), address=address, **fields)
    row.message_id = f"<{row.reply_key}@game.example>"
    return row


class Sent:
    """A mail as its reader's program gets it."""

    def __init__(self, row, deadline=DEADLINE):
        self.row, self.composed = row, compose(row, deadline)
        self.raw = self.composed.message().as_bytes()
        self.message = email.message_from_bytes(self.raw, policy=email.policy.default)
        self.subject = str(self.message["Subject"])
        self.text, self.html = (self.message.get_body((kind,)).get_content() for kind in ("plain", "html"))
        self.words = " ".join(self.text.split())

    @property
    def pictures(self):
        return [picture.get_filename() for picture in self.composed.attachments]

    @property
    def buttons(self):
        """The reply that each begins."""
        return [unquote(body).strip() for body in re.findall(r'href="mailto:[^"]*body=([^"]*)"', self.html)]

    @property
    def html_text(self):
        return html_to_text(self.html)
