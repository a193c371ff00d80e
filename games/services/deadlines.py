"""Wake a game: remind, time out, bring people back, and end a game that has slept too long."""

from datetime import datetime

from django.utils import timezone

from games.models import Clock, Inbound, Player
from games.play.loop import stand_in
from games.rules.referee import call_off
from games.services import clocks, pulse
from games.services.absence import bring_back, drop_mail, make_absent
from games.services.desk import Desk, open_desk
from games.services.playing import open_question

ABSENT_AFTER = 2  # timeouts in a row
NOW_ABSENT = (
    "That is the second time in a row, so from now on the stand-in plays for you at once, "
    "and I will write only when the game ends. Any order brings you back."
)


def wake(game_id: str) -> None:
    """Safe at any time: it does only what is due."""
    with open_desk(game_id) as desk:
        if desk.over or desk.row.inbound.filter(state=Inbound.State.WAITING).exists():
            return
        heard = pulse.heard_until()
        clocks.reschedule(desk.company, desk.clocks, desk.holds)
        _note_people(desk, heard)
        if desk.paused:
            return
        for clock in desk.clocks:
            if clock.binding and clock.due_at and clock.due_at <= heard:
                run_out(desk, clock)
            elif clock.binding and clock.remind_at and clock.remind_at <= heard:
                _remind(desk, clock)
        gives_up = clocks.gives_up_at(desk.company)
        if gives_up and gives_up <= heard and desk.sitting.asleep:
            ending = call_off(desk.sitting.game, "asleep")
            assert isinstance(ending, tuple)
            desk.sitting = desk.sitting.after(ending, "clock")


def skip_ahead(game_id: str) -> None:
    """For the post office: let the next deadline pass now."""
    with open_desk(game_id) as desk:
        due = [(clock.due_at, clock.id, clock) for clock in desk.clocks if clock.binding and clock.due_at]
        if due:
            run_out(desk, min(due)[2])


def run_out(desk: Desk, clock: Clock, counts: bool = True) -> None:
    """Play for the seat, and tell it. Unless it `counts`, nobody comes closer to being absent."""
    suspect = next(suspect for suspect, seat in desk.company.seats.items() if seat.id == clock.seat_id)
    if clock.kind == Clock.Kind.CARD:
        for debt in desk.sitting.game.table.debts:
            if str(debt.suggestion) == clock.about:
                desk.sitting = desk.sitting.show_default(debt)
                whom = desk.sitting.names[debt.to]
                desk.sitting = desk.sitting.tell(
                    suspect, f"The table was waiting, so I showed {whom} your default card."
                )
        return
    desk.sitting = stand_in(desk.sitting, suspect)
    why = "Your time ran out" if counts else "A moderator moved the game on"
    desk.write_to_seat(suspect, f"{why}, so a stand-in played your turn. It never accuses.")
    for player in desk.company.at(suspect):
        if counts and player.present:
            player.timeouts += 1
            player.save(update_fields=["timeouts"])
            if player.timeouts >= ABSENT_AFTER:
                make_absent(desk, player, Player.Absence.TIMEOUTS)
                desk.letter(player).remarks.append(NOW_ABSENT)


def _remind(desk: Desk, clock: Clock) -> None:
    clock.reminded = True
    clock.save(update_fields=["reminded"])
    for player in desk.company.players:
        if player.seat_id == clock.seat_id and player.present:
            letter = desk.letter(player)
            letter.kind, letter.question = "reminder", open_question(player)


def _note_people(desk: Desk, heard: datetime) -> None:
    for player in desk.company.players:
        if player.away_until and player.away_until <= timezone.now():
            bring_back(desk, player)
            desk.letter(player).remarks.append("Welcome back: your seat is yours again.")
        elif (unreachable := clocks.unreachable_from(player)) and unreachable <= heard:
            make_absent(desk, player, Player.Absence.UNDELIVERABLE)
            drop_mail(desk, player)
    desk.reseat()
