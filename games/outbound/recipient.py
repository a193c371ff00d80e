"""All that one mail about play may draw on. Every query is made here, and only if the mail needs it."""

from datetime import datetime
from functools import cached_property
from urllib.parse import urlencode

from django.db.models import Q
from django.urls import reverse
from django.utils.timezone import now

from games import store
from games.answers.base import AnswerLines
from games.answers.turn import AboutTurn, ToDo
from games.deduction import Notebook, notebook
from games.deduction.hindsight import Hindsight
from games.display.briefing import Briefing, brief
from games.display.examples import Left
from games.display.narration import Entry, story
from games.links import absolute
from games.models import ChatMessage, Mail
from games.rules.events import Shown
from games.rules.voice import Voice
from games.wording import words_for
from games.words import Sentences


class Recipient:
    """A player, as of the moment that the mail speaks of."""

    def __init__(self, mail: Mail, deadline: datetime | None, roster: store.Roster | None) -> None:
        assert mail.game and mail.player
        self.purpose, self.facts, self.game, self.player = mail.purpose, mail.play, mail.game, mail.player
        self.player.game = self.game
        self.roster = roster or store.roster(self.game)
        self.view = self.roster.view(self.player.seat.suspect, mail.as_of)
        self.names = self.roster.names
        self.words = words_for(self.roster, self.player)
        self.voice = Voice(self.view, self.names)
        self.say = self.voice.fill
        self.deadline = deadline if deadline and deadline > now() else None
        self.events = [event for event in self.view.events if event.n > self.facts.since_event]

    @cached_property
    def partners(self) -> list[str]:
        return [other.name for other in self.roster.at(self.view.me) if other.id != self.player.id]

    @cached_property
    def book(self) -> Notebook:
        return notebook(self.view, self.names)

    @property
    def deduced(self) -> Left | None:
        """What examples may draw on, beyond the cards that the seat has seen."""
        return self.book.left if self.view.options.notebook == "deduce" else None

    @cached_property
    def briefing(self) -> Briefing:
        return brief(self.view, self.names, self.deduced)

    @cached_property
    def news(self) -> list[Entry]:
        return story(self.view, self.names, self.facts.since_event)

    @cached_property
    def own_turn(self) -> Entry | None:
        """The seat's latest turn, if it is news."""
        own = (e for e in reversed(self.news) if self.view.seat in e.seats and e.kind in ("turn", "walk"))
        return next((entry for entry in own if not entry.undone), None)

    @property
    def cards_seen(self) -> list[Shown]:
        """Since the last mail."""
        return [event for event in self.events if isinstance(event, Shown) and event.to == self.view.seat]

    @property
    def knows_whose_turn(self) -> bool:
        """Whether the answer to a question has just said so."""
        answers = (
            part for said in self.facts.remarks if isinstance(said, Sentences | AnswerLines) for part in said.parts
        )
        return any(isinstance(part, AboutTurn | ToDo) for part in answers)

    @cached_property
    def talk(self) -> list[ChatMessage]:
        """Since the last mail or, for a history, all of it."""
        since = 0 if "history" in self.facts.extras else self.facts.since_message
        return self._messages(~Q(channel=ChatMessage.Channel.NOTE), since)

    @cached_property
    def notes(self) -> list[ChatMessage]:
        return self._messages(Q(channel=ChatMessage.Channel.NOTE), 0)

    def _messages(self, which: Q, since: int) -> list[ChatMessage]:
        if (until := self.facts.until_message) <= since:
            return []
        return list(store.messages_for(self.game, self.player).filter(which, id__gt=since, id__lte=until))

    @cached_property
    def hindsight(self) -> Hindsight | None:
        return store.hindsight(self.game)

    @cached_property
    def _page(self) -> str | None:
        return absolute(reverse("seat", args=[self.player.link_key]))

    def page(self, **form: str | None) -> str | None:
        """The seat's page, with its turn form filled in."""
        query = urlencode({name: value for name, value in form.items() if value})
        return f"{self._page}?{query}" if self._page and query else self._page
