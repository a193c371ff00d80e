"""Remedies for a game as a whole: its clocks, and its ending."""

from datetime import timedelta

from games.messages import admin as a
from games.messages import deeds
from games.messages import remedies as m
from games.messages.hosting import NoDeadlineRuns
from games.models import Clock, Hold, Inbound, Player
from games.rules.referee import call_off
from games.services.gameplay import holds
from games.services.gameplay.timeouts import run_out
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms, holders
from games.services.refused import Refused

MOST_HOURS = 200


class PauseGame(Remedy, frozen=True, tag="pause"):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if holds.in_force(locked, Hold.Reason.MODERATOR):
            raise Refused(a.ResumeFirst())
        return Terms(deeds.ToPause())

    def apply(self, locked: LockedGame) -> None:
        holds.hold(locked, Hold.Reason.MODERATOR)


class ResumeGame(Remedy, frozen=True, tag="resume"):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if not locked.paused:
            raise Refused(a.NoPauseToEnd())
        return Terms(deeds.ToResume())

    def apply(self, locked: LockedGame) -> None:
        for reason in Hold.PAUSES:
            holds.lift(locked, reason)


class ExtendDeadline(Remedy, frozen=True, tag="extend"):
    hours: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if not 1 <= self.hours <= MOST_HOURS:
            raise Refused(a.HoursOutOfRange(MOST_HOURS))
        waited_for = tuple(_whose(locked, clock) for clock in locked.clocks if clock.binding and clock.allowed)
        if not waited_for:
            raise Refused(NoDeadlineRuns())
        return Terms(deeds.ToExtend(waited_for, self.hours))

    def apply(self, locked: LockedGame) -> None:
        holds.extend(locked, timedelta(hours=self.hours))


class StandInNow(Remedy, frozen=True, tag="standin"):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        clock = self._clock(locked)
        whose, turn = _whose(locked, clock), locked.live.game.table.turn.number
        return Terms(deeds.ToShowDefault(whose) if clock.kind == Clock.Kind.CARD else deeds.ToStandIn(whose, turn))

    def apply(self, locked: LockedGame) -> None:
        run_out(locked, self._clock(locked), counts=False)

    def _clock(self, locked: LockedGame) -> Clock:
        if locked.paused:
            raise Refused(a.ResumeFirst())
        if locked.row.inbound.filter(state=Inbound.State.WAITING).exists():
            raise Refused(a.ReplyIsWaiting())
        clock = next((clock for clock in locked.clocks if clock.binding), None)
        if not clock:
            raise Refused(a.TableWaitsForNobody())
        return clock


class CallOff(Remedy, frozen=True, tag="calloff"):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        return Terms(deeds.ToCallOff(), for_good=(m.EveryoneSeesAll(),))

    def apply(self, locked: LockedGame) -> None:
        ending = call_off(locked.live.game)
        assert isinstance(ending, tuple)
        locked.live = locked.live.after(ending, "moderator")
        for reason in Hold.PAUSES:
            holds.lift(locked, reason)


class Annul(Remedy, frozen=True, tag="annul"):
    while_running = False
    once_over = True

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if locked.row.annulled or not locked.row.winner:
            raise Refused(a.NoWinToAnnul())
        return Terms(deeds.ToAnnul(holders(locked, locked.row.winner)))

    def apply(self, locked: LockedGame) -> None:
        locked.row.annulled = True
        locked.row.save(update_fields=["annulled"])
        for player in locked.roster.players:
            if player.absence != Player.Absence.UNSUBSCRIBED:
                locked.update_for(player)  # a changed result reaches whoever the ending did


def _whose(locked: LockedGame, clock: Clock) -> deeds.SeatHolders:
    return next(holders(locked, suspect) for suspect, seat in locked.roster.seats.items() if seat.id == clock.seat_id)
