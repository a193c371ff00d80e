"""The one write path. A desk holds a locked game; closing it plays on, stores, sets the clocks and posts the mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import jobs, store
from games.models import Clock, Game, Message, Pending, Player, Seat, sql
from games.play.loop import advance, plays_on
from games.play.sitting import Chair, Plan, Question, Sitting
from games.services import clocks, review
from games.services.letters import Letter, Round

MOST_STEPS = 40  # by plans and bots in one transaction; the rest is left to a task
SEAT_FIELDS = ("asked", "plan", "last_turn_end", "remarks")  # the desk saves these; a service saves any other


@contextmanager
def open_desk(game_id: str) -> Iterator["Desk"]:
    """For a game that has started."""
    with transaction.atomic():
        desk = Desk(store.lock(game_id))
        yield desk
        desk.close()


def _snapshot(seat: Seat) -> bytes:
    return msgspec.json.encode([getattr(seat, field) for field in SEAT_FIELDS], order="sorted")


class Desk:
    """Services change rows and save them, replace `sitting` with a later one, and write `letters`."""

    def __init__(self, row: Game) -> None:
        self.prompted: datetime | None = None
        self._load(row)

    def _load(self, row: Game) -> None:
        self.row = row
        self.company = store.company(row)
        self.clocks = clocks.running_in(self.company)
        self.holds = clocks.holds_on(self.company, self.clocks)
        self.letters: dict[int, Letter] = {}
        self.questions: dict[str, Pending] = {}  # put to seats in this change
        self.table_sees = False  # set by a change to a row that shows on everyone's page
        self._stored = {suspect: _snapshot(seat) for suspect, seat in self.company.seats.items()}
        chairs = {
            suspect: Chair(name="", plan=msgspec.convert(seat.plan, Plan | None), last_turn_end=seat.last_turn_end)
            for suspect, seat in self.company.seats.items()
        }
        self.sitting = Sitting(store.load(row), chairs)
        self.reseat()

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, the desk is as it was when opened. Fetch players from it again afterwards."""
        try:
            with transaction.atomic():
                yield
        except Exception:
            self._load(store.lock(self.row.id))
            raise

    @property
    def paused(self) -> bool:
        return clocks.is_paused(self.holds)

    @property
    def over(self) -> bool:
        return self.sitting.game.table.over

    def reseat(self) -> None:
        """Bring the chairs in line with the seats' and players' rows."""
        names, chairs = self.company.names, self.sitting.chairs
        chairs = {
            suspect: replace(
                chairs[suspect],
                name=names[suspect],
                bot=seat.bot or None,
                absent=not seat.bot and not any(player.present for player in self.company.at(suspect)),
                auto=seat.auto,
                manual=seat.manual,
            )
            for suspect, seat in self.company.seats.items()
        }
        self.sitting = replace(self.sitting, chairs=chairs)

    def letter(self, player: Player) -> Letter:
        """The player's mail from this change; asking for it means that they get one."""
        return self.letters.setdefault(player.id, Letter())

    def write_to_seat(self, suspect: str, remark: str | None = None) -> None:
        for player in self.company.at(suspect):
            if player.present:
                self.letter(player).remarks.extend(filter(None, [remark]))

    def announce(self, text: str, mail: bool = False) -> None:
        """Tell the table: on the page and in everyone's next mail, which with `mail` goes out now."""
        Message.objects.create(
            game=self.row, channel=Message.Channel.NOTICE, text=text, after_event=self.sitting.game.n
        )
        self.table_sees = True
        for suspect in self.company.seats if mail else ():
            self.write_to_seat(suspect, text)

    def ask_player(self, player: Player, code: str, text: str, **data: Any) -> Pending:
        """Put a personal yes-or-no question; `obeying.CONFIRMATIONS[code]` takes the answer."""
        player.questions.filter(code=code, open=True).update(open=False)
        question = Pending.objects.create(game=self.row, player=player, code=code, text=text, data=data)
        self.letter(player).question = question
        return question

    def ask_seat(self, suspect: str, question: Question, **data: Any) -> Pending:
        self.drop_questions(suspect)
        self.questions[suspect] = Pending.objects.create(
            game=self.row,
            seat=self.company.seats[suspect],
            code=question.code,
            text=question.text,
            data={"question": msgspec.to_builtins(question), **data},
        )
        return self.questions[suspect]

    def drop_questions(self, suspect: str) -> None:
        sql.run("UPDATE games_pending SET open = FALSE WHERE seat_id = %s AND open", self.company.seats[suspect].id)

    def drop_clocks(self, suspect: str | None = None) -> None:
        """Whatever the seat, or the whole table, is asked will be asked again, with a new mail and a full clock."""
        dropped = [c for c in self.clocks if suspect is None or c.seat_id == self.company.seats[suspect].id]
        Clock.objects.filter(id__in=[clock.id for clock in dropped]).delete()
        self.clocks = [clock for clock in self.clocks if clock not in dropped]

    def close(self) -> None:
        self.reseat()
        if not self.paused:
            self.sitting = advance(self.sitting, MOST_STEPS)
        sitting = self.sitting
        store.append(self.row, sitting.causes)
        self._note_status()
        self._note_chairs()
        new_clocks = self._set_clocks()
        Round(self.company, sitting, self.clocks, new_clocks, self.questions, self.letters, self.prompted).post()
        clocks.reschedule(self.company, self.clocks, self.holds)
        if not self.paused and plays_on(sitting):
            self.row.wake_at = jobs.sweep_time()
            jobs.queue("play_on", self.row.id)
        for suspect, seat in self.company.seats.items():
            if _snapshot(seat) != self._stored[suspect]:
                sql.update(seat, *SEAT_FIELDS)
        self.row.version += bool(sitting.causes) or self.table_sees
        self.row.trouble = ""
        sql.update(self.row, "status", "winner", "ended", "asleep_since", "wake_at", "version", "trouble")

    def _note_status(self) -> None:
        row, table = self.row, self.sitting.game.table
        row.asleep_since = (row.asleep_since or timezone.now()) if self.sitting.asleep else None
        if table.over and row.status != Game.Status.ENDED:
            row.status, row.winner, row.ended = Game.Status.ENDED, table.winner or "", timezone.now()
            row.questions.exclude(seat=None).update(open=False)
            review.commission(row)

    def _note_chairs(self) -> None:
        sitting = self.sitting
        for suspect, seat in self.company.seats.items():
            chair = sitting.chairs[suspect]
            if suspect in sitting.questions:
                self.ask_seat(suspect, sitting.questions[suspect])
            elif chair.last_turn_end != seat.last_turn_end and not seat.bot:
                self.drop_questions(suspect)
                self.questions.pop(suspect, None)
            seat.plan = None if self.over else msgspec.json.decode(msgspec.json.encode(chair.plan))
            seat.last_turn_end = 0 if seat.bot else chair.last_turn_end
            seat.remarks = [*seat.remarks, *(remark.text for remark in sitting.remarks if remark.seat == suspect)]

    def _set_clocks(self) -> list[Clock]:
        """Keep one clock for each decision that is asked for; return the new ones."""
        old = {(clock.seat_id, clock.kind, clock.about): clock for clock in self.clocks}
        self.clocks, new = [], []
        for wanted in clocks.asked_for(self.sitting, self.company):
            clock = old.pop((wanted.seat_id, wanted.kind, wanted.about), wanted)
            if clock is wanted:
                new.append(clock)
            elif (clock.allowed, clock.binding) != (wanted.allowed, wanted.binding):
                clock.due_at = clock.due_at if clock.allowed == wanted.allowed else None
                clock.allowed, clock.binding = wanted.allowed, wanted.binding
                clock.save()
            self.clocks.append(clock)
        sql.insert(new)
        if gone := [clock.id for clock in old.values()]:
            sql.run(f"DELETE FROM games_clock WHERE id IN ({sql.marks(gone)})", *gone)
        for seat in self.company.seats.values():
            seat.asked = any(clock.seat_id == seat.id for clock in self.clocks)
        return new
