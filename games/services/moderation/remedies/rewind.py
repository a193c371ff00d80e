"""Take a game back to the start of a turn."""

from collections.abc import Iterator

from games.messages import deeds
from games.messages import remedies as m
from games.messages.notices import Purpose
from games.models import Mail, Player
from games.rules import events as e
from games.rules.referee import rewind
from games.rules.view import SeatView
from games.services.gameplay.absence import bring_back
from games.services.gameplay.transaction import LockedGame
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedies.base import Remedy, Terms
from games.services.notifications.mail import outbox
from games.services.refused import Refused
from games.wording import ref
from games.words import Message, Reason, dump, load


class Rewind(Remedy, frozen=True, tag="rewind"):
    needs_a_yes = True

    turn: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        game = locked.live.game
        events, to = self._events(locked)
        effects: list[Message] = [
            m.WouldUndoTurns(self.turn, game.table.turn.number, game.after(events).table.turn.seat)
        ]
        if forgiven := _timed_out(locked, to):
            effects.append(m.WouldForgiveTimeouts(tuple(map(ref, forgiven))))
        return Terms(deeds.ToRewind(self.turn), tuple(effects), tuple(learned_since(game.view(None), to)))

    def apply(self, locked: LockedGame) -> None:
        events, to = self._events(locked)
        for player in _timed_out(locked, to):
            bring_back(locked, player)
        locked.live = locked.live.after(events, "moderator")
        locked.drop_clocks()
        for suspect, seat in locked.roster.seats.items():
            locked.drop_questions(suspect)
            if locked.live.controls[suspect].plan:
                locked.write_to_seat(suspect, m.RewindDroppedPlan())
            locked.live = locked.live.with_control(suspect, plan=None)
            seat.remarks = dump([_outdated(remark) for remark in load(seat.remarks, list[Message])])
        for player in locked.roster.players:
            _take_back_mail(locked, player)

    def _events(self, locked: LockedGame) -> tuple[tuple[e.Event, ...], int]:
        ruling = rewind(locked.live.game, self.turn)
        if isinstance(ruling, Reason):
            raise Refused(ruling)
        return ruling, next(event.to for event in ruling if isinstance(event, e.Rewound))


def learned_since(view: SeatView, to: int) -> Iterator[Message]:
    """What the table would go on knowing. It is told from a spectator's view, so it cannot name a secret card."""
    turn = 0
    for event in e.in_force(view.events):
        turn += isinstance(event, e.TurnBegan)
        match event:
            case _ if event.n <= to:
                pass
            case e.Suggested():
                inquiry = next(inquiry for inquiry in view.inquiries if inquiry.n == event.n)
                yield m.SuggestionStaysKnown(event.seat, turn, tuple(inquiry.passed), inquiry.disprover)
            case e.Settled():
                yield m.CardStaysSeen(event.to, event.seat)
            case e.Accused():
                yield m.AccusationStaysKnown(event.seat, turn)
    if any(isinstance(event, e.Rolled) and event.n > to for event in view.events):
        yield m.RollsStayKnown()


def _timed_out(locked: LockedGame, to: int) -> list[Player]:
    """Those whose timeouts are undone. Left absent, they would see the stand-in play the same turns again at once."""
    stood_in = set(locked.row.events.filter(cause="stand_in", n__gt=to).values_list("n", flat=True))
    seats = {event.seat for event in locked.live.game.events if isinstance(event, e.TurnEnded) and event.n in stood_in}
    counted = (
        p for p in locked.roster.players if (p.timeouts or p.silence) and p.absence in ("", Player.Absence.TIMEOUTS)
    )
    return [player for player in counted if player.seat.suspect in seats]


def _take_back_mail(locked: LockedGame, player: Player) -> None:
    """The fresh mail tells whatever the dropped ones would have. Notices are still true, and stay."""
    unsent = list(
        player.mails.filter(state=Mail.State.QUEUED, kind__in=[kind for kind in Purpose if kind.is_play]).order_by("id")
    )
    if not unsent or player.absence == Player.Absence.UNSUBSCRIBED:
        return
    outbox.withdraw(id__in=[mail.id for mail in unsent])
    first, update = unsent[0], locked.update_for(player)
    player.told_event = -1 if first.kind == "opening" else first.facts.get("since_event", 0)
    player.told_message = first.facts.get("since_message", 0)
    player.save(update_fields=["told_event", "told_message"])
    for mail in unsent:
        update.remarks += map(_outdated, mail.play.remarks)
        update.extras += mail.facts.get("extras", ())
        if mail.question and mail.question.open:
            update.question = mail.question


def _outdated(remark: Message) -> Message:
    return remark if isinstance(remark, m.BeforeRewind) else m.BeforeRewind(remark)
