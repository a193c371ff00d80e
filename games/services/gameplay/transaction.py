"""The one way to change a game. On closing, it plays on, stores the events, sets the clocks and notifies."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import jobs, store
from games.messages.hosting import HostedGameEnded
from games.models import ChatMessage, Clock, Club, Game, Hold, Player, Question, Seat
from games.models.club import BETWEEN_GAMES
from games.play.live_game import LiveGame, Plan, SeatControl
from games.play.loop import advance, plays_on
from games.play.messages import PlayPrompt
from games.play.outdated import is_outdated
from games.services.accounts import permissions
from games.services.clocks import deadlines
from games.services.gameplay import forecast, review
from games.services.notifications import table_changed, tell_host
from games.services.notifications.fanout import Fanout, Update
from games.words import Message, Prompt, dump, load

MOST_STEPS = 40  # by plans and bots in one transaction; the rest is left to a task
SEAT_FIELDS = ("asked", "plan", "plan_dated", "last_turn_end", "remarks")  # closing saves these; a service any other
GAME_FIELDS = ("status", "winner", "ended", "asleep_since", "warned", "wake_at", "version", "trouble", "released")


@contextmanager
def locked_game(game_id: str) -> Iterator["LockedGame"]:
    """For a game that has started."""
    with transaction.atomic(), LockedGame(store.lock(game_id)) as locked:
        yield locked


class LockedGame:
    """Services change rows and save them, replace `live` with a later one, and fill in `updates`."""

    def __init__(self, row: Game) -> None:
        self.prompted: datetime | None = None  # when the reply that led to this change arrived
        self._load(row)

    def __enter__(self) -> "LockedGame":
        return self

    def __exit__(self, fault: object, *_: object) -> None:
        if not fault:
            self._close()

    def reload(self) -> None:
        """After a rollback. Fetch players from it again."""
        self._load(store.lock(self.row.id))

    def _load(self, row: Game) -> None:
        self.row = row
        self.roster = store.roster(row)
        self.updates: dict[int, Update] = {}
        self.asked: dict[str, Question] = {}  # what seats were asked in this change
        self.table_sees = False  # set by a change to a row that shows on everyone's page
        self._stored = {seat.id: _saved_fields(seat) for seat in self.roster.seats.values()}
        controls = {
            suspect: SeatControl(plan=msgspec.convert(seat.plan, Plan | None), last_turn_end=seat.last_turn_end)
            for suspect, seat in self.roster.seats.items()
        }
        self.live = LiveGame(store.load(row), controls, released=row.released)
        self.reseat()

    @property
    def clocks(self) -> list[Clock]:
        return self.roster.clocks

    @property
    def holds(self) -> list[Hold]:
        return self.roster.holds

    @property
    def paused(self) -> bool:
        return deadlines.is_paused(self.holds)

    @property
    def over(self) -> bool:
        return self.live.game.table.over

    def reseat(self) -> None:
        """Bring who plays each seat in line with the seats' and players' rows."""
        controls = {
            suspect: replace(
                self.live.controls[suspect],
                bot=seat.bot or None,
                absent=not seat.bot and not any(player.present for player in self.roster.at(suspect)),
                auto=seat.auto,
                manual=seat.manual,
                prefers=tuple(seat.prefers),
            )
            for suspect, seat in self.roster.seats.items()
        }
        self.live = replace(self.live, controls=controls)

    def update_for(self, player: Player) -> Update:
        """What the player hears of this change; asking for it means that they are notified."""
        return self.updates.setdefault(player.id, Update())

    def write_to_seat(self, suspect: str, *remarks: Message) -> None:
        for player in self.roster.at(suspect):
            if player.present:
                self.update_for(player).remarks.extend(remarks)

    def announce(self, news: Message, mail: bool = False) -> None:
        """Tell the table: on the page and in everyone's next mail, which with `mail` goes out now."""
        self.add_to_chat(channel=ChatMessage.Channel.NOTICE, notice=dump(news))
        self.table_sees = True
        for suspect in self.roster.seats if mail else ():
            self.write_to_seat(suspect, news)

    def add_to_chat(self, **fields: Any) -> None:
        self.roster.last_message = self.row.messages.create(after_event=self.live.game.n, **fields).id

    def ask_player(self, player: Player, prompt: Prompt) -> Question:
        """Put a personal yes-or-no question, in place of their earlier one. The prompt's handler takes the answer."""
        self.close_questions(player, lambda other: other.code == prompt.code)
        question = self.update_for(player).question = self._ask(prompt, player=player)
        return question

    def ask_seat(self, suspect: str, prompt: PlayPrompt) -> Question:
        self.drop_questions(suspect)
        self.asked[suspect] = self._ask(prompt, seat=self.roster.seats[suspect])
        return self.asked[suspect]

    def _ask(self, prompt: Prompt, **whom: Any) -> Question:
        questions = self.roster.questions
        questions.insert(0, self.row.questions.create(code=prompt.code, data=dump(prompt), **whom))
        return questions[0]

    def close_questions(self, player: Player, which: Callable[[Prompt], bool]) -> None:
        _close(q for q in self.roster.questions if q.player_id == player.id and which(q.prompt))

    def drop_questions(self, suspect: str) -> None:
        _close(q for q in self.roster.questions if q.seat_id == self.roster.seats[suspect].id)
        self.asked.pop(suspect, None)

    def drop_clocks(self, suspect: str | None = None) -> None:
        """Whatever the seat, or the whole table, is asked will be asked again, with a new mail and a full clock."""
        dropped = [c for c in self.clocks if suspect is None or c.seat_id == self.roster.seats[suspect].id]
        _delete(dropped)
        self.roster.clocks = [clock for clock in self.clocks if clock not in dropped]

    def _close(self) -> None:
        self.reseat()
        if not self.paused:
            self.live = advance(self.live, MOST_STEPS)
        store.append(self.row, self.live.causes)
        self.roster.keep(self.live.game)
        self._note_status()
        self._note_seats()
        self._drop_outdated()
        new_clocks = self._set_clocks()
        if self.live.causes and not self.live.asleep:
            forecast.warn_if_slow(self.row, self.live.game)
        Fanout(self.roster, self.live, new_clocks, self.asked, self.updates, self.prompted).post()
        deadlines.reschedule(self.roster)
        if not self.paused and plays_on(self.live):
            self.row.wake_at = jobs.sweep_time()
            jobs.queue("play_on", self.row.id)
        self._save_seats()
        if self.live.causes or self.table_sees:
            self.row.version += 1
            table_changed(self.row)
        self.row.trouble = ""
        self.row.save(update_fields=GAME_FIELDS)

    def _save_seats(self) -> None:
        changes = {
            seat: names
            for seat in self.roster.seats.values()
            if (names := [name for name, value in _saved_fields(seat).items() if value != self._stored[seat.id][name]])
        }
        if changes:
            Seat.objects.bulk_update(changes, sorted({name for names in changes.values() for name in names}))

    def _note_status(self) -> None:
        row, table = self.row, self.live.game.table
        row.asleep_since = (row.asleep_since or timezone.now()) if self.live.asleep else None
        row.released = self.live.released
        row.warned = row.warned if self.live.asleep else None
        if table.over and row.status != Game.Status.ENDED:
            row.status, row.winner, row.ended = Game.Status.ENDED, table.winner or "", timezone.now()
            _close(question for question in self.roster.questions if question.seat_id)
            review.commission(row)
            if row.club_id:
                Club.objects.filter(id=row.club_id).update(next_at=row.ended + BETWEEN_GAMES)
            seatless = row.host if all(player.address != row.host for player in self.roster.players) else None
            if seatless and permissions.is_welcome(seatless) and not permissions.has_unsubscribed(seatless, row):
                tell_host(row, HostedGameEnded(row.winner, row.watch_key))

    def _note_seats(self) -> None:
        live = self.live
        for suspect, seat in self.roster.seats.items():
            control = live.controls[suspect]
            if suspect in live.questions:
                self.ask_seat(suspect, live.questions[suspect])
            elif control.last_turn_end != seat.last_turn_end and not seat.bot:
                self.drop_questions(suspect)
            seat.plan = None if self.over else dump(control.plan)
            seat.last_turn_end = 0 if seat.bot else control.last_turn_end
            seat.remarks = [*seat.remarks, *(dump(remark.says) for remark in live.remarks if remark.seat == suspect)]

    def _drop_outdated(self) -> None:
        """Nobody is told a remark, or asked a question, that play has overtaken."""
        live, suspects = self.live, {seat.id: suspect for suspect, seat in self.roster.seats.items()}
        for question in self.roster.questions if live.causes else ():
            if question.seat_id and question.open and is_outdated(question.prompt, live, suspects[question.seat_id]):
                self.drop_questions(suspects[question.seat_id])
        for suspect, seat in self.roster.seats.items():
            seat.remarks = [each for each in seat.remarks if not is_outdated(load(each, Message), live, suspect)]
        for player in self.roster.players:
            if update := self.updates.get(player.id):
                update.remarks = [each for each in update.remarks if not is_outdated(each, live, player.seat.suspect)]
                if update.question and update.question.seat_id and not update.question.open:
                    update.question = None

    def _set_clocks(self) -> list[Clock]:
        """Keep one clock for each decision that is asked for; return the new ones."""
        old = {(clock.seat_id, clock.kind, clock.about): clock for clock in self.clocks}
        # Whoever is asked late in a round, as after cancelling their plan, does not put off its closing.
        opened = {(c.kind, c.about): c for c in self.clocks if c.kind == Clock.Kind.ROUND and c.since and c.allowed}
        self.roster.clocks, new = [], []
        for wanted in deadlines.asked_for(self.live, self.roster):
            clock = old.pop((wanted.seat_id, wanted.kind, wanted.about), wanted)
            if clock is wanted:
                if other := opened.get((clock.kind, clock.about)):
                    clock.since, clock.extra = other.since, other.extra
                new.append(clock)
            elif (clock.allowed, clock.binding) != (wanted.allowed, wanted.binding):
                clock.due_at = clock.due_at if clock.allowed == wanted.allowed else None
                clock.allowed, clock.binding = wanted.allowed, wanted.binding
                clock.save()
            self.clocks.append(clock)
        Clock.objects.bulk_create(new)
        _delete(list(old.values()))
        for seat in self.roster.seats.values():
            seat.asked = any(clock.seat_id == seat.id for clock in self.clocks)
        return new


def _saved_fields(seat: Seat) -> dict[str, object]:
    """Their values are replaced, never changed in place."""
    return {name: getattr(seat, name) for name in SEAT_FIELDS}


def _close(questions: Iterable[Question]) -> None:
    for question in questions:
        if question.open:
            question.open = False
            question.save(update_fields=["open"])


def _delete(clocks: list[Clock]) -> None:
    if clocks:
        Clock.objects.filter(id__in=[clock.id for clock in clocks]).delete()
