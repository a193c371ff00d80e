"""Wake a game: remind, time out, bring people back, and look after one that has stalled."""

from dataclasses import replace
from datetime import datetime
from itertools import product

from games.messages.gameplay import DefaultShown, NowAbsent, PlayerIsSilent, SilentTooLong, StandInPlayed
from games.messages.guesses import DidYouMean, GuessPlayed, OrdersSaid
from games.messages.notices import Purpose
from games.models import Clock, Inbound, Player
from games.orders.kinds import Show
from games.play.follow import Context, follow
from games.play.loop import stand_in
from games.services.clocks import deadlines, heartbeat
from games.services.gameplay import stalls
from games.services.gameplay.absence import drop_mail, keep_dates, make_absent
from games.services.gameplay.closing import close_round
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.gameplay.turns import open_question
from games.services.notifications import tell_host
from games.services.notifications.overview import gathers_reminder
from games.wording import ref
from games.words import dump

ABSENT_AFTER = 2  # timeouts in a row


def wake(game_id: str) -> None:
    """Safe at any time: it does only what is due."""
    heard = heartbeat.heard_until()  # first, so that the game is read with every reply and outage before it
    with locked_game(game_id) as locked:
        if locked.over or locked.row.inbound.filter(state=Inbound.State.WAITING).exists():
            return
        deadlines.reschedule(locked.roster)
        _note_people(locked, heard)
        if locked.paused:
            stalls.look_after_pause(locked, heard)
            return
        if (closes := deadlines.round_closes(locked.clocks)) and closes <= heard:
            run_out(locked, next(clock for clock in locked.clocks if clock.kind == Clock.Kind.ROUND))
        reminded = []
        for clock in locked.clocks:
            if clock.binding and clock.due_at and clock.due_at <= heard and clock.kind != Clock.Kind.ROUND:
                run_out(locked, clock)
            elif clock.binding and clock.remind_at and clock.remind_at <= heard:
                if clock.reminded:
                    _stop_waiting(locked, clock)
                else:
                    reminded.append(clock)
        _remind(locked, [clock for clock in reminded if clock in locked.clocks])
        stalls.look_after_sleep(locked, heard)


def skip_ahead(game_id: str) -> None:
    """For the post office: let the next deadline pass now."""
    with locked_game(game_id) as locked:
        due = [(clock.due_at, clock.id, clock) for clock in locked.clocks if clock.binding and clock.due_at]
        if due:
            run_out(locked, min(due)[2])


def run_out(locked: LockedGame, clock: Clock, counts: bool = True) -> None:
    """Play for the seat, and tell it. Unless it `counts`, nobody comes closer to being absent."""
    suspects = {seat.id: suspect for suspect, seat in locked.roster.seats.items()}
    if clock.kind == Clock.Kind.ROUND:
        for each in locked.clocks:
            _play_guess(locked, suspects[each.seat_id], each)
        close_round(locked, counts)
        return
    suspect = suspects[clock.seat_id]
    turn = locked.live.game.table.turn.number
    guessed = _play_guess(locked, suspect, clock)
    if clock.kind == Clock.Kind.CARD:
        for debt in locked.live.game.table.debts:
            if str(debt.suggestion) == clock.about:
                locked.live = locked.live.show_default(debt)
                locked.live = locked.live.tell(suspect, DefaultShown(debt.to))
        return
    locked.live = stand_in(locked.live, suspect) if locked.live.game.table.turn.number == turn else locked.live
    if guessed:  # they did answer, so they are not on their way to being absent
        return
    locked.write_to_seat(suspect, StandInPlayed(timed_out=counts))
    for player in locked.roster.at(suspect):
        if counts and player.present:
            player.timeouts += 1
            player.save(update_fields=["timeouts"])
            if player.timeouts >= ABSENT_AFTER:
                make_absent(locked, player, Player.Absence.TIMEOUTS)
                locked.update_for(player).remarks.append(NowAbsent())


def _play_guess(locked: LockedGame, suspect: str, clock: Clock) -> bool:
    """What we took the seat to mean is a better move than a stand-in's. Its talk and settings still need their yes."""
    asked = (q for q in locked.roster.questions if q.open and q.seat_id == clock.seat_id)
    question = next(asked, None)
    guess = question and question.prompt
    if not (question and isinstance(guess, DidYouMean) and guess.by_default):
        return False
    moves = tuple(order for order in guess.on_yes if clock.kind != Clock.Kind.CARD or isinstance(order, Show))
    outcome = follow(locked.live, suspect, moves, Context()) if moves else None
    if not outcome or outcome.snag:
        return False
    locked.live = outcome.live
    locked.write_to_seat(suspect, GuessPlayed(OrdersSaid(moves)))
    if moves == guess.on_yes:
        locked.drop_questions(suspect)
    else:
        rest = tuple(order for order in guess.on_yes if order not in moves)
        question.data = dump(replace(guess, orders=(*rest, *guess.set_aside), on_yes=rest))
        question.save(update_fields=["data"])
    return clock.kind == Clock.Kind.CARD or not all(isinstance(order, Show) for order in moves)


def _remind(locked: LockedGame, clocks: list[Clock]) -> None:
    """In the order of their addresses: gathering locks a person's reminders, and partners may share several games."""
    for clock in clocks:
        clock.reminded = True
        clock.save(update_fields=["reminded"])
    present = sorted((each for each in locked.roster.players if each.present), key=lambda each: each.address_id or 0)
    for player, clock in product(present, clocks):
        if player.seat_id == clock.seat_id:
            if not gathers_reminder(player, clock):
                update = locked.update_for(player)
                update.purpose, update.question = Purpose.REMINDER, open_question(locked, player)
            if clock.allowed is None and player.address != locked.row.host:
                tell_host(locked.row, PlayerIsSilent(ref(player), player.seat.suspect))


def _stop_waiting(locked: LockedGame, clock: Clock) -> None:
    """In a game with no deadlines."""
    for player in locked.roster.players:
        if player.seat_id == clock.seat_id and player.present:
            make_absent(locked, player, Player.Absence.TIMEOUTS)
            locked.update_for(player).remarks.append(SilentTooLong())


def _note_people(locked: LockedGame, heard: datetime) -> None:
    for player in locked.roster.players:
        keep_dates(locked, player)
        if (unreachable := deadlines.unreachable_from(player)) and unreachable <= heard:
            make_absent(locked, player, Player.Absence.UNDELIVERABLE)
            drop_mail(locked, player)
    locked.reseat()
