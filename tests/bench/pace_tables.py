"""Two tables for the pace benchmark: the server itself, and its turn loop and clocks with no database."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple
from unittest import mock

import msgspec
from django.utils import timezone

from games import store
from games.models import Address, Clock, Game, Mail, Person, Player, Seat
from games.play import rounds
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance, stand_in
from games.play.messages import Planned
from games.rules import Setup, load_edition, new_game
from games.rules.events import Moved, Shown, Stayed, Suggested
from games.rules.state import Game as State
from games.services.clocks import deadlines
from games.services.dispatch.orders import carry_out
from games.services.gameplay import closing, deal, timeouts
from games.services.gameplay.handlers import Origin, Seated
from games.services.gameplay.transaction import locked_game
from games.services.notifications.mail import delivery
from tests.helpers import NAMES, person


class Unread(NamedTuple):
    live: LiveGame
    seat: str
    as_of: int

    def view(self):
        return self.live.game.until(self.as_of).view(self.seat).for_people()

    @property
    def plan(self):
        return self.live.controls[self.seat].plan


class Server:
    """The real services and outbox. Mail is handed over at once, unrendered."""

    def __init__(self, seats, options, seed):
        self.row = deal.start([*map(person, NAMES[:seats])], options, Setup(seed=seed))
        self.unread, self.received = {}, Counter()
        self._hand_over()

    @property
    def game(self):
        return store.load(self.row)

    @property
    def suggested(self):
        return Counter(self.row.events.filter(type="suggested").values_list("cause", flat=True))

    def wake(self):
        timeouts.wake(self.row.id)
        self._hand_over()

    def reply(self, seat, orders, as_of):
        with locked_game(self.row.id) as locked:
            (player,) = locked.roster.at(seat)
            carry_out(Seated(player.address, Origin("mail", as_of), locked, player), orders)
        self._hand_over()

    def _hand_over(self):
        with locked_game(self.row.id) as locked:
            live = locked.live
        for mail in Mail.objects.filter(game=self.row, state=Mail.State.QUEUED).order_by("id"):
            batch = delivery.Batch(store.fetch(self.row.id), timezone.now())
            batch.finish(mail, Mail.State.SENT)
            batch.record()
            seat = mail.player.seat.suspect
            self.unread[seat] = Unread(live, seat, mail.as_of)
            self.received[seat] += 1
        self.row.refresh_from_db()
        self.wake_at, self.ended = self.row.wake_at, self.row.ended


class InMemory:
    """Far faster. The benchmark checks that it ends the same games at the same moments."""

    def __init__(self, seats, options, seed):
        edition, row = load_edition(options.edition), Game(options=msgspec.to_builtins(options))
        suspects = edition.suspects[:seats]
        rows = {suspect: Seat(id=at, game=row, suspect=suspect) for at, suspect in enumerate(suspects, 1)}
        self.roster = store.Roster(row, rows, [], [], 0, False)
        self.anyone = [Player(game=row, address=Address(id=1, person=Person()))]
        self.live = LiveGame(new_game(edition, options, suspects, seed), {s: SeatControl() for s in suspects})
        self.unread, self.received, self.timeouts, self.clocks, self.ended = {}, Counter(), Counter(), {}, None
        self.silence = Counter()
        self.suggested = Counter()  # by cause
        self._close(set(suspects))

    @property
    def game(self):
        return self.live.game

    def wake(self):
        now, mailed = timezone.now(), set()
        if (closes := deadlines.round_closes(self.clocks.values())) and closes <= now:
            for (seat, _, _), clock in self.clocks.items():
                self.silence[seat] += (clock.due_at - clock.since) // timedelta(seconds=1)
                if timedelta(seconds=self.silence[seat]) >= closing.longest_silence(clock):
                    self.live = self.live.with_control(seat, absent=True)
                    mailed.add(seat)
            self.live = rounds.release(self.live)
        for (seat, kind, about), clock in self.clocks.items():
            if kind == Clock.Kind.ROUND:
                continue
            if clock.binding and clock.due_at <= now and kind == Clock.Kind.CARD:
                debt = next(debt for debt in self.game.table.debts if str(debt.suggestion) == about)
                self.live = self.live.show_default(debt)
            elif clock.binding and clock.due_at <= now:
                self.timeouts[seat] += 1
                absent = self.timeouts[seat] >= timeouts.ABSENT_AFTER
                self.live = stand_in(self.live, seat).with_control(seat, absent=absent)
                mailed.add(seat)
            elif clock.binding and clock.remind_at and clock.remind_at <= now:
                clock.reminded = True
                mailed.add(seat)
        self._close(mailed)

    def reply(self, seat, orders, as_of):
        self.timeouts[seat] = self.silence[seat] = 0
        was_absent = self.live.controls[seat].absent
        outcome = follow(self.live.with_control(seat, absent=False), seat, orders, Context(as_of=as_of))
        self.live, planned = outcome.live, any(isinstance(each, Planned) for each in outcome.understood)
        no_receipt = self.game.table.options.in_rounds and planned and not (was_absent or self.live.remarks)
        self._close(set() if no_receipt else {seat})

    def _close(self, mailed):
        live, before, now = advance(self.live, 10_000), self.clocks, timezone.now()
        self.live, self.clocks = LiveGame(live.game, live.controls, released=live.released), {}
        opened = {key[1:]: clock.since for key, clock in before.items() if key[1] == Clock.Kind.ROUND}
        for asked in deadlines.asked_for(live, self.roster):
            key = asked.seat.suspect, asked.kind, asked.about
            clock = self.clocks[key] = before.get(key, asked)
            clock.since, clock.binding = clock.since or opened.get(key[1:], now), asked.binding
            deadlines.work_out(clock, self.anyone, ())
        mailed |= {seat for seat, _, _ in self.clocks.keys() - before.keys()}
        mailed |= {e.to for e, _ in live.causes if isinstance(e, Shown) and not live.controls[e.to].absent}
        mailed |= {seat for seat in live.questions if not live.controls[seat].absent}
        self.suggested.update(cause for event, cause in live.causes if isinstance(event, Suggested))
        if live.game.table.options.in_rounds and any(isinstance(e, Moved | Stayed | Suggested) for e, _ in live.causes):
            mailed |= {seat for seat, control in live.controls.items() if not control.absent}
        if live.game.table.over:
            self.ended, mailed = now, set(live.controls)
        for seat in mailed:
            self.unread[seat] = Unread(self.live, seat, live.game.n)
            self.received[seat] += 1
        moments = [at for clock in self.clocks.values() if clock.binding for at in (clock.due_at, clock.remind_at)]
        self.wake_at = min(filter(None, moments), default=None)


def views_kept():
    """A view is a pure function of a game, and making the same one again took most of the benchmark's time."""
    make, kept = State.view, {}

    def view(game, seat):
        if (id(game), seat) not in kept:
            if len(kept) > 50:
                kept.clear()
            kept[id(game), seat] = game, make(game, seat)
        return kept[id(game), seat][1]

    return mock.patch.multiple(State, view=view)
