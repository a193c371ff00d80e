"""Remedies for a game as a whole: its clocks, and its ending."""

from datetime import timedelta

from games.display.voice import counted
from games.models import Clock, Hold, Player
from games.rules.referee import call_off
from games.services.gameplay import holds
from games.services.gameplay.timeouts import run_out
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms, require_no_waiting_reply
from games.services.refused import Refused
from games.words import listing

MOST_HOURS = 200


class Pause(Remedy, frozen=True):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if holds.in_force(locked, Hold.Reason.MODERATOR):
            raise Refused("paused", "The game is paused already.")
        effects = ("Every clock stops, and no move is taken until a moderator resumes it.", "Players can still talk.")
        return Terms("pause the game", effects)

    def apply(self, locked: LockedGame) -> None:
        holds.hold(locked, Hold.Reason.MODERATOR)


class Resume(Remedy, frozen=True):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if not locked.paused:
            raise Refused("not_paused", "The game is not paused.")
        return Terms("resume the game", ("Play goes on, and every clock runs from where it stopped.",))

    def apply(self, locked: LockedGame) -> None:
        for reason in Hold.PAUSES:
            holds.lift(locked, reason)


class Extend(Remedy, frozen=True):
    hours: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if not 1 <= self.hours <= MOST_HOURS:
            raise Refused("bad_hours", f"Give from 1 to {MOST_HOURS} hours.")
        waited_for = [_name(locked, clock) for clock in locked.clocks if clock.binding and clock.allowed]
        if not waited_for:
            raise Refused("no_deadline", "Nobody has a deadline just now.")
        deed = f"give {listing(waited_for)} {counted(self.hours, 'more hour')}"
        return Terms(deed, ("These are waking hours: a player's quiet hours do not count.",))

    def apply(self, locked: LockedGame) -> None:
        holds.extend(locked, timedelta(hours=self.hours))


class StandIn(Remedy, frozen=True):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        clock = self._clock(locked)
        name, turn = _name(locked, clock), locked.live.game.table.turn.number
        if clock.kind == Clock.Kind.CARD:
            return Terms(f"have the default card of {name} shown now", ("The table waits for that card.",))
        effects = ("It knows only what that seat knows, and never accuses.", "This does not count as a timeout.")
        return Terms(f"have a stand-in play turn {turn} for {name}", effects)

    def apply(self, locked: LockedGame) -> None:
        run_out(locked, self._clock(locked), counts=False)

    def _clock(self, locked: LockedGame) -> Clock:
        if locked.paused:
            raise Refused("paused", "The game is paused. Resume it first.")
        require_no_waiting_reply(locked)
        clock = next((clock for clock in locked.clocks if clock.binding), None)
        if not clock:
            raise Refused("nobody_asked", "The table is not waiting for anyone.")
        return clock


class CallOff(Remedy, frozen=True):
    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        effects = ("The game ends with no winner, and cannot be taken up again.",)
        return Terms("call the game off", effects, ("Everyone is shown the envelope and all the hands.",))

    def apply(self, locked: LockedGame) -> None:
        ending = call_off(locked.live.game)
        assert isinstance(ending, tuple)
        locked.live = locked.live.after(ending, "moderator")
        for reason in Hold.PAUSES:
            holds.lift(locked, reason)


class Annul(Remedy, frozen=True):
    while_running = False
    once_over = True

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        if locked.row.annulled:
            raise Refused("annulled", "The result has been annulled already.")
        if not locked.row.winner:
            raise Refused("no_winner", "Nobody won this game, so there is no result to annul.")
        effects = ("The game no longer counts as a win or a loss for anyone. Its story stays.",)
        return Terms(f"annul the win of {locked.live.names[locked.row.winner]}", effects)

    def apply(self, locked: LockedGame) -> None:
        locked.row.annulled = True
        locked.row.save(update_fields=["annulled"])
        for player in locked.roster.players:
            if player.absence != Player.Absence.UNSUBSCRIBED:
                locked.update_for(player)  # a changed result reaches whoever the ending did


def _name(locked: LockedGame, clock: Clock) -> str:
    return next(locked.live.names[s] for s, seat in locked.roster.seats.items() if seat.id == clock.seat_id)
