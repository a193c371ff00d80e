"""Take a game back to the start of a turn."""

from collections.abc import Iterator, Mapping

from games.display.voice import Voice
from games.messages.moderation import BeforeRewind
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
from games.words import Message, Reason, dump, listing, load


class Rewind(Remedy, frozen=True):
    needs_a_yes = True

    turn: int

    def terms(self, locked: LockedGame, moderator: Moderator) -> Terms:
        game, names = locked.live.game, locked.live.names
        events, to = self._events(locked)
        seat, now = game.after(events).table.turn.seat, game.table.turn.number
        undone = f"Turns {self.turn} to {now} are" if now > self.turn else f"Turn {now} is"
        effects = [
            f"{undone} undone, and {names[seat]} is to play.",
            "Each turn keeps its roll, so nobody gets a new one.",
            "Every plan is dropped, and so is any mail about play that has not gone out yet.",
            "Everyone is mailed afresh, with a full clock. A reply to an earlier mail is not played.",
        ]
        if forgiven := _timed_out(locked, to):
            effects.append(f"The timeouts of {listing([player.name for player in forgiven])} are forgiven.")
        deed = f"take the game back to the start of turn {self.turn}"
        return Terms(deed, tuple(effects), tuple(learned_since(game.view(None), names, to)))

    def apply(self, locked: LockedGame) -> None:
        events, to = self._events(locked)
        for player in _timed_out(locked, to):
            bring_back(locked, player)
        locked.live = locked.live.after(events, "moderator")
        locked.drop_clocks()
        for suspect, seat in locked.roster.seats.items():
            locked.drop_questions(suspect)
            if locked.live.controls[suspect].plan:
                locked.write_to_seat(suspect, "Your plan was dropped, as the game has gone back.")
            locked.live = locked.live.with_control(suspect, plan=None)
            seat.remarks = dump([_outdated(remark) for remark in load(seat.remarks, list[Message])])
        for player in locked.roster.players:
            _take_back_mail(locked, player)

    def _events(self, locked: LockedGame) -> tuple[tuple[e.Event, ...], int]:
        ruling = rewind(locked.live.game, self.turn)
        if isinstance(ruling, Reason):
            raise Refused(ruling.code, ruling.message)
        return ruling, next(event.to for event in ruling if isinstance(event, e.Rewound))


def learned_since(view: SeatView, names: Mapping[str, str], to: int) -> Iterator[str]:
    """What the table would go on knowing. It is told from a spectator's view, so it cannot name a secret card."""
    voice, turn = Voice(view, names), 0
    for event in e.in_force(view.events):
        turn += isinstance(event, e.TurnBegan)
        match event:
            case _ if event.n <= to:
                pass
            case e.Suggested():
                inquiry = next(inquiry for inquiry in view.inquiries if inquiry.n == event.n)
                passed = f"{listing([voice.name(seat) for seat in inquiry.passed])} passed" if inquiry.passed else ""
                disproved = f"{voice.name(inquiry.disprover)} disproved it" if inquiry.disprover else ""
                answers = "; ".join(filter(None, (passed, disproved)))
                yield f"Everyone knows what {voice.name(event.seat)} asked in turn {turn}, and the answers: {answers}."
            case e.Settled():
                yield f"{voice.subject(event.to)} has seen a card from {voice.name(event.seat)}."
            case e.Accused():
                yield f"Everyone knows that the accusation of {voice.name(event.seat)} in turn {turn} was wrong."
    if any(isinstance(event, e.Rolled) and event.n > to for event in view.events):
        yield "Everyone knows the rolls that will come again."


def _timed_out(locked: LockedGame, to: int) -> list[Player]:
    """Those whose timeouts are undone. Left absent, they would see the stand-in play the same turns again at once."""
    stood_in = set(locked.row.events.filter(cause="stand_in", n__gt=to).values_list("n", flat=True))
    seats = {event.seat for event in locked.live.game.events if isinstance(event, e.TurnEnded) and event.n in stood_in}
    counted = (p for p in locked.roster.players if p.timeouts and p.absence in ("", Player.Absence.TIMEOUTS))
    return [player for player in counted if player.seat.suspect in seats]


def _take_back_mail(locked: LockedGame, player: Player) -> None:
    """The fresh mail tells whatever the dropped ones would have. Notices are still true, and stay."""
    unsent = list(
        player.mails.filter(state=Mail.State.QUEUED, kind__in=[kind for kind in Purpose if kind.is_play]).order_by("id")
    )
    if not unsent:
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
    return remark if isinstance(remark, BeforeRewind) else BeforeRewind(remark)
