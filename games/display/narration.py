"""The game so far as a story. It is told from events alone, so it cannot tell who had a plan or a stand-in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from games.display.narrator import Narrator, narrator_for
from games.display.plain import PLAIN
from games.rules import events as e
from games.rules.cards import KINDS
from games.rules.view import SeatView
from games.rules.voice import Voice

Kind = Literal["walk", "turn", "shown", "peek", "rewind", "ending"]


@dataclass
class Entry:
    """One turn, a run of corridor walks, or something that happened between turns."""

    n: int  # its first event
    last: int  # its last, apart from a card that was shown later
    kind: Kind
    round: int
    seats: tuple[str, ...] = ()  # whose turn it was
    lines: list[str] = field(default_factory=list)
    suggestion: int | None = None  # the event's number
    unanswered: bool = False  # nobody could disprove that suggestion
    wrong: bool = False  # it has a wrong accusation
    undone: bool = False  # by a rewind


def story(view: SeatView, names: Mapping[str, str], since: int = 0, *, plain: bool = False) -> list[Entry]:
    """What happened after event `since`, oldest first. `plain` overrides the game's `story` option."""
    teller = _Teller(view, (Narrator if plain else narrator_for)(view, names), since)
    for event in view.events:
        teller.follow(event)
    return teller.entries


def verdict(view: SeatView, names: Mapping[str, str]) -> str:
    """How a game that is over ended, in one plain sentence."""
    assert view.table.ending
    return Narrator(view, names).say(view.table.ending, who=view.table.winner)


def showing(voice: Voice, shown: e.Shown) -> str:
    """As in "Cat showed you the Rope."."""
    return voice.about(shown.seat, *PLAIN["shown_later"], to=shown.to, card=shown.card)


class _Sentence(NamedTuple):
    beat: str
    template: str
    facts: dict[str, Any]


class _Teller:
    """It chooses words for all that happened, and writes out only the news. So `since` changes no choice."""

    def __init__(self, view: SeatView, narrator: Narrator, since: int) -> None:
        self.view, self.narrator, self.since = view, narrator, since
        self.entries: list[Entry] = []
        self.turns: list[tuple[int, str, int]] = []  # those in force: first event, seat and round
        self.n = self.asked = 0  # the numbers of this event and of the latest suggestion
        self.dice: tuple[int, ...] = ()
        self.passed: dict[int, tuple[str, ...]] = {}  # by suggestion
        self.results: dict[int, tuple[Entry, int]] = {}  # by suggestion: where its result stands
        self.shown: set[int] = set()  # the suggestions for which the reader has seen the card
        self.together: _Sentence | None = None  # in case this turn's walk joins a run
        self.walker: str | None = None  # who walked the corridors, if nothing has been said since
        self.open: Entry | None = None  # the current turn's
        self.acted = False  # in the current turn
        self.spent = False  # whether that turn's end goes without saying

    @property
    def round(self) -> int:
        return self.turns[-1][2] if self.turns else 1

    def follow(self, event: e.Event) -> None:
        self.n, say = event.n, self._sentence
        match event:
            case e.TurnBegan():
                order = self.view.table.seats.index
                wrapped = bool(self.turns) and order(event.seat) <= order(self.turns[-1][1])
                self.turns.append((event.n, event.seat, self.round + wrapped))
                self.dice, self.open, self.acted, self.spent = (), None, False, False
            case e.Rolled():
                self.dice = event.dice
            case e.Moved():
                self._moved(event)
            case e.Stayed():
                self._add(say("stayed", who=event.seat, room=self._room_of(event.seat)))
            case e.Suggested():
                self._suggested(event)
            case e.Passed():
                self._passed(event)
            case e.Disproved():
                self.spent = not self.view.options.accuse_after_disproof
                if entry := self._add(self._result("disproved", self.asked, who=event.seat, to=event.to)):
                    self.results[self.asked] = entry, len(entry.lines) - 1
            case e.Shown() if event.suggestion not in self.shown:  # a rewind repeats a card that still stands
                self._shown(event)
            case e.Accused():
                self._accused(event)
            case e.TurnEnded():
                self._ended_turn(event)
            case e.KeyTaken():
                self._add(say("key_taken", who=event.seat))
            case e.KeyReturned():
                self._add(say("key_returned"))
            case e.Locked() | e.Unlocked():
                self._add(say("locked" if type(event) is e.Locked else "unlocked", who=event.seat, room=event.room))
            case e.Peeked():
                self._apart("peek", say("peeked", **_theory(event.cards)))
            case e.Rewound():
                self.turns = [turn for turn in self.turns if turn[0] <= event.to]
                for entry in self.entries:
                    entry.undone |= entry.n > event.to and entry.kind in ("walk", "turn")
                self._apart("rewind", say("rewound", turn=len(self.turns) + 1), say("cards_stay"))
            case e.Ended():
                self._apart("ending", say(event.reason, who=event.winner))

    def _sentence(self, beat: str, **facts: object) -> _Sentence:
        return _Sentence(beat, self.narrator.choose(beat, facts), facts)

    def _written(self, *sentences: _Sentence) -> list[str]:
        return [self.narrator.fill(*sentence) for sentence in sentences if sentence.template]

    def _add(self, *sentences: _Sentence, kind: Kind = "turn") -> Entry | None:
        """To the current turn's entry, if they are news."""
        self.acted, self.walker = True, None
        if self.n <= self.since:
            return None
        if self.open:
            self.open.kind = "turn"
        else:
            self.open = Entry(self.n, self.n, kind, self.round, (self.turns[-1][1],))
            self.entries.append(self.open)
        self.open.lines += self._written(*sentences)
        self.open.last = self.n
        return self.open

    def _apart(self, kind: Kind, *sentences: _Sentence) -> None:
        if self.n > self.since:
            self.entries.append(Entry(self.n, self.n, kind, self.round, (), self._written(*sentences)))

    def _room_of(self, seat: str) -> str:
        """Where a seat stands at this event."""
        earlier = e.in_force([event for event in self.view.events if event.n < self.n])
        moves = (event.to for event in reversed(earlier) if type(event) is e.Moved and event.token == seat)
        return next(moves, self.view.start.tokens[seat])

    def _moved(self, event: e.Moved) -> None:
        say, who, place = self._sentence, event.token, event.to
        self.spent |= place not in self.view.edition.rooms
        if event.by == "summons":
            if who in self.view.table.seats:
                self._add(say("summoned", who=who, room=place))
        elif event.by != "walk":
            self._add(say("cleared_door" if event.by == "door" else "passage", who=who, room=place))
        elif place in self.view.edition.rooms:
            self._add(say("entered", who=who, room=place, dice=self.dice))
        elif who == self.view.seat:
            self._add(say("you_walked", square=place, dice=self.dice))
        else:
            if self.walker:
                self.together = say("walked_together", walkers=(self.walker, who))
            self._add(say("walked", who=who), kind="walk")
            self.walker = who

    def _suggested(self, event: e.Suggested) -> None:
        self.asked, self.passed[event.n] = event.n, ()
        there, named = (self._sentence(beat, who=event.seat, **_theory(event.cards)) for beat in ("asked", "asked_in"))
        if entry := self._add(there if self.open else named):
            entry.suggestion = event.n

    def _passed(self, event: e.Passed) -> None:
        self.passed[self.asked] += (event.seat,)
        everyone = len(self.passed[self.asked]) == len(self.view.table.hand_sizes) - 1
        if everyone and (entry := self._add(self._sentence("unanswered", to=self.turns[-1][1]))):
            entry.unanswered = True

    def _result(self, beat: str, suggestion: int, **facts: object) -> _Sentence:
        passed = self.passed.get(suggestion)
        return self._sentence(f"passed_and_{beat}", passed=passed, **facts) if passed else self._sentence(beat, **facts)

    def _shown(self, event: e.Shown) -> None:
        self.shown.add(event.suggestion)
        facts = {"who": event.seat, "to": event.to, "card": event.card}
        at_once, later = self._result("shown", event.suggestion, **facts), self._sentence("shown_later", **facts)
        if event.suggestion in self.results:
            entry, at = self.results[event.suggestion]
            entry.lines[at] = self.narrator.fill(*at_once)
        else:
            self._apart("shown", later)

    def _accused(self, event: e.Accused) -> None:
        say, who, self.spent = self._sentence, event.seat, True
        accused = say("accused", who=who, **_theory(event.cards))
        if event.correct:
            self._apart("ending", accused, say("right"))
        elif entry := self._add(accused, say("protested", suspect=event.cards[0]), say("wrong", who=who)):
            entry.wrong = True

    def _ended_turn(self, event: e.TurnEnded) -> None:
        entry = self.open
        if event.may_stay:
            self._add(self._sentence("out_of_points", who=event.seat))
        elif not self.spent:
            ended = self._sentence("ended_turn" if self.acted else "idled", who=event.seat)
            if not entry:
                self._add(ended)
        elif entry and entry.kind == "walk" and len(self.entries) > 1 and (run := self.entries[-2]).kind == "walk":
            run.seats, run.last = tuple(dict.fromkeys((*run.seats, event.seat))), entry.last
            if len(run.seats) > 1 and self.together:
                run.lines = [self.narrator.fill(*self.together._replace(facts={"walkers": run.seats}))]
            self.entries.pop()


def _theory(cards: tuple[str, ...]) -> dict[str, object]:
    return {"cards": cards, **dict(zip(KINDS, cards, strict=True))}
