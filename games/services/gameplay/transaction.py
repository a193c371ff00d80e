"""The one write path. A desk holds a locked game; closing it plays on, stores, sets the clocks and posts the mail."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import jobs, store
from games.models import ChatMessage, Clock, Game, Player, Question, Seat, sql
from games.play.live_game import LiveGame, Plan, SeatControl
from games.play.loop import advance, plays_on
from games.play.messages import PlayPrompt
from games.services.clocks import deadlines
from games.services.gameplay import review
from games.services.notifications.fanout import Round, Update
from games.words import Message, Prompt, dump

MOST_STEPS = 40  # by plans and bots in one transaction; the rest is left to a task
SEAT_FIELDS = ("asked", "plan", "last_turn_end", "remarks")  # the desk saves these; a service saves any other


@contextmanager
def locked_game(game_id: str) -> Iterator["LockedGame"]:
    """For a game that has started."""
    with transaction.atomic():
        locked = LockedGame(store.lock(game_id))
        yield locked
        locked.close()


def _snapshot(seat: Seat) -> bytes:
    return msgspec.json.encode([getattr(seat, field) for field in SEAT_FIELDS], order="sorted")


class LockedGame:
    """Services change rows and save them, replace `sitting` with a later one, and write `letters`."""

    def __init__(self, row: Game) -> None:
        self.prompted: datetime | None = None
        self._load(row)

    def _load(self, row: Game) -> None:
        self.row = row
        self.roster = store.roster(row)
        self.clocks = deadlines.running_in(self.roster)
        self.holds = deadlines.holds_on(self.roster, self.clocks)
        self.updates: dict[int, Update] = {}
        self.questions: dict[str, Question] = {}  # put to seats in this change
        self.table_sees = False  # set by a change to a row that shows on everyone's page
        self._stored = {suspect: _snapshot(seat) for suspect, seat in self.roster.seats.items()}
        controls = {
            suspect: SeatControl(
                name="", plan=msgspec.convert(seat.plan, Plan | None), last_turn_end=seat.last_turn_end
            )
            for suspect, seat in self.roster.seats.items()
        }
        self.live = LiveGame(store.load(row), controls)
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
        return deadlines.is_paused(self.holds)

    @property
    def over(self) -> bool:
        return self.live.game.table.over

    def reseat(self) -> None:
        """Bring the chairs in line with the seats' and players' rows."""
        names, controls = self.roster.names, self.live.controls
        controls = {
            suspect: replace(
                controls[suspect],
                name=names[suspect],
                bot=seat.bot or None,
                absent=not seat.bot and not any(player.present for player in self.roster.at(suspect)),
                auto=seat.auto,
                manual=seat.manual,
            )
            for suspect, seat in self.roster.seats.items()
        }
        self.live = replace(self.live, controls=controls)

    def update_for(self, player: Player) -> Update:
        """The player's mail from this change; asking for it means that they get one."""
        return self.updates.setdefault(player.id, Update())

    def write_to_seat(self, suspect: str, remark: Message | None = None) -> None:
        for player in self.roster.at(suspect):
            if player.present:
                self.update_for(player).remarks.extend(filter(None, [remark]))

    def announce(self, news: Message, mail: bool = False) -> None:
        """Tell the table: on the page and in everyone's next mail, which with `mail` goes out now."""
        ChatMessage.objects.create(
            game=self.row, channel=ChatMessage.Channel.NOTICE, notice=dump(news), after_event=self.live.game.n
        )
        self.table_sees = True
        for suspect in self.roster.seats if mail else ():
            self.write_to_seat(suspect, news)

    def ask_player(self, player: Player, prompt: Prompt, text: str = "") -> Question:
        """Put a personal yes-or-no question; the handler for the prompt's type takes the answer."""
        player.questions.filter(code=prompt.code, open=True).update(open=False)
        question = Question.objects.create(game=self.row, player=player, code=prompt.code, text=text, data=dump(prompt))
        self.update_for(player).question = question
        return question

    def ask_seat(self, suspect: str, question: PlayPrompt) -> Question:
        self.drop_questions(suspect)
        self.questions[suspect] = Question.objects.create(
            game=self.row,
            seat=self.roster.seats[suspect],
            code=question.code,
            data=dump(question),
        )
        return self.questions[suspect]

    def drop_questions(self, suspect: str) -> None:
        sql.run("UPDATE games_pending SET open = FALSE WHERE seat_id = %s AND open", self.roster.seats[suspect].id)

    def drop_clocks(self, suspect: str | None = None) -> None:
        """Whatever the seat, or the whole table, is asked will be asked again, with a new mail and a full clock."""
        dropped = [c for c in self.clocks if suspect is None or c.seat_id == self.roster.seats[suspect].id]
        Clock.objects.filter(id__in=[clock.id for clock in dropped]).delete()
        self.clocks = [clock for clock in self.clocks if clock not in dropped]

    def close(self) -> None:
        self.reseat()
        if not self.paused:
            self.live = advance(self.live, MOST_STEPS)
        live = self.live
        store.append(self.row, live.causes)
        self._note_status()
        self._note_controls()
        new_clocks = self._set_clocks()
        Round(self.roster, live, self.clocks, new_clocks, self.questions, self.updates, self.prompted).post()
        deadlines.reschedule(self.roster, self.clocks, self.holds)
        if not self.paused and plays_on(live):
            self.row.wake_at = jobs.sweep_time()
            jobs.queue("play_on", self.row.id)
        for suspect, seat in self.roster.seats.items():
            if _snapshot(seat) != self._stored[suspect]:
                sql.update(seat, *SEAT_FIELDS)
        self.row.version += bool(live.causes) or self.table_sees
        self.row.trouble = ""
        sql.update(self.row, "status", "winner", "ended", "asleep_since", "wake_at", "version", "trouble")

    def _note_status(self) -> None:
        row, table = self.row, self.live.game.table
        row.asleep_since = (row.asleep_since or timezone.now()) if self.live.asleep else None
        if table.over and row.status != Game.Status.ENDED:
            row.status, row.winner, row.ended = Game.Status.ENDED, table.winner or "", timezone.now()
            row.questions.exclude(seat=None).update(open=False)
            review.commission(row)

    def _note_controls(self) -> None:
        live = self.live
        for suspect, seat in self.roster.seats.items():
            control = live.controls[suspect]
            if suspect in live.questions:
                self.ask_seat(suspect, live.questions[suspect])
            elif control.last_turn_end != seat.last_turn_end and not seat.bot:
                self.drop_questions(suspect)
                self.questions.pop(suspect, None)
            seat.plan = None if self.over else msgspec.json.decode(msgspec.json.encode(control.plan))
            seat.last_turn_end = 0 if seat.bot else control.last_turn_end
            seat.remarks = [*seat.remarks, *(dump(remark.says) for remark in live.remarks if remark.seat == suspect)]

    def _set_clocks(self) -> list[Clock]:
        """Keep one clock for each decision that is asked for; return the new ones."""
        old = {(clock.seat_id, clock.kind, clock.about): clock for clock in self.clocks}
        self.clocks, new = [], []
        for wanted in deadlines.asked_for(self.live, self.roster):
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
        for seat in self.roster.seats.values():
            seat.asked = any(clock.seat_id == seat.id for clock in self.clocks)
        return new
