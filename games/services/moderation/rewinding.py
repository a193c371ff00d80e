"""Take a game back to the start of a turn."""

from collections.abc import Iterator, Mapping

from games.display.voice import Voice
from games.models import Mail, Player
from games.outbound.facts import PLAY_KINDS
from games.rules import events as e
from games.rules.referee import rewind
from games.rules.refusal import Refusal
from games.rules.view import SeatView
from games.rules.words import listing
from games.services import outbox
from games.services.absence import bring_back
from games.services.desk import Desk
from games.services.moderation.moderators import Moderator
from games.services.moderation.remedy import Remedy, Terms
from games.services.refused import Refused


class Rewind(Remedy, frozen=True):
    needs_a_yes = True

    turn: int

    def terms(self, desk: Desk, moderator: Moderator) -> Terms:
        game, names = desk.sitting.game, desk.sitting.names
        events, to = self._events(desk)
        seat, now = game.after(events).table.turn.seat, game.table.turn.number
        undone = f"Turns {self.turn} to {now} are" if now > self.turn else f"Turn {now} is"
        effects = [
            f"{undone} undone, and {names[seat]} is to play.",
            "Each turn keeps its roll, so nobody gets a new one.",
            "Every plan is dropped, and so is any mail about play that has not gone out yet.",
            "Everyone is mailed afresh, with a full clock. A reply to an earlier mail is not played.",
        ]
        if forgiven := _timed_out(desk, to):
            effects.append(f"The timeouts of {listing([player.name for player in forgiven])} are forgiven.")
        deed = f"take the game back to the start of turn {self.turn}"
        return Terms(deed, tuple(effects), tuple(learned_since(game.view(None), names, to)))

    def apply(self, desk: Desk) -> None:
        events, to = self._events(desk)
        for player in _timed_out(desk, to):
            bring_back(desk, player)
        desk.sitting = desk.sitting.after(events, "moderator")
        desk.drop_clocks()
        for suspect, seat in desk.company.seats.items():
            desk.drop_questions(suspect)
            if desk.sitting.chairs[suspect].plan:
                desk.write_to_seat(suspect, "Your plan was dropped, as the game has gone back.")
            desk.sitting = desk.sitting.with_chair(suspect, plan=None)
            seat.remarks = list(map(_outdated, seat.remarks))
        for player in desk.company.players:
            _take_back_mail(desk, player)

    def _events(self, desk: Desk) -> tuple[tuple[e.Event, ...], int]:
        ruling = rewind(desk.sitting.game, self.turn)
        if isinstance(ruling, Refusal):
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


def _timed_out(desk: Desk, to: int) -> list[Player]:
    """Those whose timeouts are undone. Left absent, they would see the stand-in play the same turns again at once."""
    stood_in = set(desk.row.events.filter(cause="stand_in", n__gt=to).values_list("n", flat=True))
    seats = {event.seat for event in desk.sitting.game.events if isinstance(event, e.TurnEnded) and event.n in stood_in}
    counted = (p for p in desk.company.players if p.timeouts and p.absence in ("", Player.Absence.TIMEOUTS))
    return [player for player in counted if player.seat.suspect in seats]


def _take_back_mail(desk: Desk, player: Player) -> None:
    """The fresh mail tells whatever the dropped ones would have. Notices are still true, and stay."""
    unsent = list(player.mails.filter(state=Mail.State.QUEUED, kind__in=PLAY_KINDS).order_by("id"))
    if not unsent:
        return
    outbox.drop_unsent(id__in=[mail.id for mail in unsent])
    first, letter = unsent[0], desk.letter(player)
    player.told_event = -1 if first.kind == "opening" else first.facts.get("since_event", 0)
    player.told_message = first.facts.get("since_message", 0)
    player.save(update_fields=["told_event", "told_message"])
    for mail in unsent:
        letter.remarks += map(_outdated, mail.facts.get("remarks", ()))
        letter.extras += mail.facts.get("extras", ())
        if mail.question and mail.question.open:
            letter.question = mail.question


def _outdated(remark: str) -> str:
    label = "From before the rewind: "
    return label + remark.removeprefix(label)
