"""All that one mail about play may draw on. Every query is made here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlencode

import msgspec
from django.db.models import Q
from django.urls import reverse
from django.utils.timezone import now

from games import store
from games.deduction import Notebook, notebook
from games.deduction.hindsight import Hindsight
from games.display.briefing import Briefing, brief
from games.display.narration import Entry, story
from games.display.voice import Voice
from games.links import absolute
from games.messages.notices import PlayFacts
from games.models import ChatMessage, Game, Mail, Player
from games.orders import Vocabulary
from games.outbound.harmless import Guard
from games.rules.events import Event, Shown
from games.rules.view import SeatView
from games.wording import words_for


@dataclass(frozen=True, kw_only=True)
class Reader:
    kind: str
    facts: PlayFacts
    game: Game
    player: Player
    name: str
    partners: tuple[str, ...]
    bots: tuple[str, ...]  # by their names
    view: SeatView
    names: Mapping[str, str]
    voice: Voice
    guard: Guard
    book: Notebook
    briefing: Briefing
    news: list[Entry]
    events: list[Event]  # since the last mail
    talk: list[ChatMessage]  # since the last mail or, for a history, all of it
    notes: list[ChatMessage]
    deadline: str | None
    hindsight: Hindsight | None  # of a game that is over

    @property
    def showings(self) -> list[Shown]:
        return [event for event in self.events if isinstance(event, Shown)]

    def page(self, **form: str | None) -> str | None:
        """The seat's page, with its turn form filled in."""
        url = absolute(reverse("seat", args=[self.player.link_key]))
        query = urlencode({name: value for name, value in form.items() if value})
        return f"{url}?{query}" if url and query else url


def read_for(mail: Mail, deadline: datetime | None, roster: store.Roster | None) -> Reader:
    game, player, facts = mail.game, mail.player, mail.play
    assert game and player
    player.game = game
    seat, roster = player.seat.suspect, roster or store.roster(game)
    view = roster.view(seat, mail.as_of)
    guard = Guard(Vocabulary(view.edition, seat, roster.people))
    names = {holder: guard.name(name) for holder, name in roster.names.items()}
    words = words_for(roster, player)
    facts = msgspec.structs.replace(  # TRANSITION: the mail's parts should take the messages themselves
        facts,
        **{name: tuple(map(words, getattr(facts, name))) for name in ("understood", "remarks")},
        **{name: words(said) for name in ("refusal", "question", "plan") if (said := getattr(facts, name))},
    )
    book = notebook(view, names)
    messages = _messages(game, player, facts) if facts.until_message else []
    for message in messages:
        message.text = words(message.says)  # TRANSITION
    return Reader(
        kind=mail.kind,
        facts=facts,
        game=game,
        player=player,
        name=guard.name(player.name),
        partners=tuple(guard.name(other.name) for other in roster.at(seat) if other.id != player.id),
        bots=tuple(names[suspect] for suspect, row in roster.seats.items() if row.bot),
        view=view,
        names=names,
        voice=Voice(view, names),
        guard=guard,
        book=book,
        briefing=brief(view, names, book.left if book.level == "deduce" else None),
        news=story(view, names, facts.since_event),
        events=[event for event in view.events if event.n > facts.since_event],
        talk=[message for message in messages if message.channel != ChatMessage.Channel.NOTE],
        notes=[message for message in messages if message.channel == ChatMessage.Channel.NOTE],
        deadline=local_time(deadline.astimezone(player.zone)) if deadline and deadline > now() else None,
        hindsight=store.hindsight(game) if view.table.over else None,
    )


def _messages(game: Game, player: Player, facts: PlayFacts) -> list[ChatMessage]:
    wanted = Q(id__gt=0 if "history" in facts.extras else facts.since_message) | Q(channel=ChatMessage.Channel.NOTE)
    return list(store.messages_for(game, player).filter(wanted, id__lte=facts.until_message))


def local_time(when: datetime) -> str:
    """As in "Monday 4 January, 9:15 am London time"."""
    zone = str(when.tzinfo)
    place = when.tzname() if "/" not in zone or zone.startswith("Etc/") else f"{zone.rpartition('/')[2]} time"
    hour = f"{when.hour % 12 or 12}:{when:%M} {'am' if when.hour < 12 else 'pm'}"
    return f"{when:%A} {when.day} {when:%B}, {hour} {place}".replace("_", " ")
