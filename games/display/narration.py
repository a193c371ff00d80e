"""The game so far as a story. It is told from events alone, so it cannot tell who had a plan or a stand-in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from games.display.voice import Voice
from games.rules import events as e
from games.rules.view import SeatView
from games.words import listing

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
    undone: bool = False  # by a rewind


def story(view: SeatView, names: Mapping[str, str], since: int = 0) -> list[Entry]:
    """What happened after event `since`, oldest first."""
    teller = _Teller(view, Voice(view, names))
    for event in view.events:
        teller.follow(event)
        if event.n > since:
            teller.tell(event)
    return teller.entries


def verdict(view: SeatView, names: Mapping[str, str]) -> str:
    """How a game that is over ended, in one sentence."""
    assert view.table.ending
    return _verdict(Voice(view, names), view.table.winner, view.table.ending)


def _verdict(voice: Voice, winner: str | None, reason: e.Ending) -> str:
    if winner:
        how = "solved the case" if reason == "solved" else "won as the last detective left"
        return f"{voice.subject(winner)} {how}."
    return {
        "all_wrong": "Every detective accused wrongly, so the case is unsolved.",
        "stalled": "Nobody made a suggestion for twenty rounds, so the case is unsolved.",
        "asleep": "Everyone was absent for two weeks, so the case is unsolved.",
    }.get(reason, "The game was called off, so the case is unsolved.")


def throw(dice: tuple[int, ...]) -> str:
    """As it follows "rolled": "a 4", "9 (4 + 5)"."""
    return f"a {dice[0]}" if len(dice) == 1 else f"{sum(dice)} ({' + '.join(map(str, dice))})"


class _Teller:
    def __init__(self, view: SeatView, voice: Voice) -> None:
        self.view, self.voice = view, voice
        self.entries: list[Entry] = []
        self.turns: list[tuple[int, str, int]] = []  # those in force: first event, seat and round
        self.dice: tuple[int, ...] = ()
        self.passed: list[str] = []
        self.open: Entry | None = None  # the current turn's
        self.results: dict[int, tuple[Entry, int, str]] = {}  # by suggestion: where its result stands, and the passes

    @property
    def round(self) -> int:
        return self.turns[-1][2] if self.turns else 1

    def follow(self, event: e.Event) -> None:
        if type(event) is e.TurnBegan:
            order = self.view.table.seats.index
            wrapped = bool(self.turns) and order(event.seat) <= order(self.turns[-1][1])
            self.turns.append((event.n, event.seat, self.round + wrapped))
            self.dice, self.passed, self.open = (), [], None
        elif type(event) is e.Rolled:
            self.dice = event.dice
        elif type(event) is e.Rewound:
            self.turns = [turn for turn in self.turns if turn[0] <= event.to]

    def tell(self, event: e.Event) -> None:
        voice, the = self.voice, self.view.edition.the
        match event:
            case e.Moved():
                self._moved(event)
            case e.Stayed():
                self._add(event, f"{voice.subject(event.seat)} stayed in the room.")
            case e.Suggested():
                entry = self._add(event, f"{voice.subject(event.seat)} asked: {voice.slashed(event.cards)}")
                entry.suggestion = event.n
            case e.Passed():
                self.passed.append(event.seat)
                if len(self.passed) == len(self.view.table.hand_sizes) - 1:
                    self._add(event, "Result: nobody could disprove it")
            case e.Disproved():
                self._disproved(event)
            case e.Shown():
                self._shown(event)
            case e.Accused():
                self._add(event, f"{voice.subject(event.seat)} accused: {voice.slashed(event.cards)}")
                out = f"wrong, so {voice.who(event.seat)} can no longer win"
                self._add(event, f"Result: {'right!' if event.correct else out}")
            case e.TurnEnded():
                self._ended_turn(event)
            case e.KeyTaken():
                self._add(event, f"{voice.subject(event.seat)} picked up the skeleton key.")
            case e.KeyReturned():
                self._add(event, "The skeleton key returned to the staircase.")
            case e.Locked() | e.Unlocked():
                turned = "locked" if isinstance(event, e.Locked) else "unlocked"
                self._add(event, f"{voice.subject(event.seat)} {turned} {the(event.room)}.")
            case e.Peeked():
                self._apart(event, "peek", f"You saw in the envelope: {voice.slashed(event.cards)}")
            case e.Rewound():
                for entry in self.entries:
                    entry.undone |= entry.n > event.to and entry.kind in ("walk", "turn")
                back = f"A moderator took the game back to the start of turn {len(self.turns) + 1}."
                self._apart(event, "rewind", back, "Cards seen since then stay in the notebooks.")
            case e.Ended():
                self._apart(event, "ending", _verdict(voice, event.winner, event.reason))

    def _add(self, event: e.Event, line: str, kind: Kind = "turn") -> Entry:
        if self.open:
            self.open.kind = "turn"
        else:
            self.open = Entry(event.n, event.n, kind, self.round, (self.turns[-1][1],))
            self.entries.append(self.open)
        self.open.lines.append(line)
        self.open.last = event.n
        return self.open

    def _apart(self, event: e.Event, kind: Kind, *lines: str) -> None:
        self.entries.append(Entry(event.n, event.n, kind, self.round, (), list(lines)))

    def _moved(self, event: e.Moved) -> None:
        voice, edition = self.voice, self.view.edition
        if event.by == "summons":
            if event.token == voice.reader:
                self._add(event, f"That brought you into {edition.the(event.to)}.")
            return
        who = voice.subject(event.token)
        rolled = f"{who} rolled {throw(self.dice)} and" if self.dice else who
        if event.by == "door":
            self._add(event, f"{who} stepped into {edition.the(event.to)}, to clear its door.")
        elif event.by == "passage":
            self._add(event, f"{who} took the secret passage to {edition.the(event.to)}.")
        elif event.to in edition.rooms:
            self._add(event, f"{rolled} entered {edition.the(event.to)}.")
        elif event.token == voice.reader:
            self._add(event, f"{rolled} walked to square {event.to}.")
        else:
            self._add(event, f"{who} walked the corridors.", "walk")

    def _disproved(self, event: e.Disproved) -> None:
        voice = self.voice
        passes = f"{listing([*map(voice.who, self.passed)])} passed; " if self.passed else ""
        entry = self._add(event, f"Result: {passes}{voice.who(event.seat)} disproved it")
        if entry.suggestion:
            self.results[entry.suggestion] = entry, len(entry.lines) - 1, passes

    def _shown(self, event: e.Shown) -> None:
        voice = self.voice
        showed = voice.showed(event.to, event.card)
        if event.suggestion in self.results:
            entry, at, passes = self.results[event.suggestion]
            entry.lines[at] = f"Result: {passes}{voice.who(event.seat)} {showed}"
        else:
            self._apart(event, "shown", f"{voice.subject(event.seat)} {showed}.")

    def _ended_turn(self, event: e.TurnEnded) -> None:
        entry, who = self.open, self.voice.subject(event.seat)
        if event.may_stay:
            self._add(event, f"{who} had too few points left to suggest, and may do so next turn.")
        elif not entry:
            self._add(event, f"{who} ended the turn.")
        elif entry.kind == "walk" and len(self.entries) > 1 and (run := self.entries[-2]).kind == "walk":
            run.seats, run.last = tuple(dict.fromkeys((*run.seats, event.seat))), entry.last
            run.lines = [f"{self.voice.subject(*run.seats)} walked the corridors."]
            self.entries.pop()
