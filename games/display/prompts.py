"""A briefing in words, for mail and pages alike.

A line that names cards has a label or is a whole statement, so that it is never orders when a reply brings it back.
"""

from collections.abc import Iterator, Mapping

from games.display.briefing import Briefing, Owed
from games.display.narration import throw, verdict
from games.display.voice import Voice, counted
from games.rules.extras.skeleton_key import TURNS_HELD
from games.rules.movement import movement_of
from games.rules.view import SeatView


def headline(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> str:
    """How things stand, in one sentence that names no card."""
    voice = Voice(view, names)
    if briefing.waiting_for is None:
        return verdict(view, names)
    if briefing.step == "move":
        return "You go first." if view.table.turn.number == 1 else "It is your turn."
    if briefing.step:
        return "Nobody could disprove your suggestion." if briefing.standing else "It is still your turn."
    if briefing.owed:
        return card_headline(voice, *briefing.owed)
    return waiting(view, briefing, names)


def waiting(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> str:
    voice, seat = Voice(view, names), briefing.waiting_for
    if seat is None:
        return "The game is over."
    if briefing.waiting_for_card:
        return f"The table is waiting for {voice.who(seat)} to show a card."
    return f"It is {voice.whose(seat)} turn."


def card_headline(voice: Voice, *owed: Owed) -> str:
    seats = [debt.to for debt in owed]
    return f"{voice.subject(*seats)} {'each ' * (len(owed) > 1)}{voice.does('need', *seats)} to see one of your cards."


def card_lines(view: SeatView, owed: Owed, names: Mapping[str, str]) -> Iterator[str]:
    voice = Voice(view, names)
    yield f"{voice.subject(owed.to)} asked: {voice.slashed(owed.cards)}"
    choice = (view.edition.short(card) + " (shown them before)" * (card in owed.seen) for card in owed.choice)
    yield f"{'Your choice' if len(owed.choice) > 1 else 'Your only match'}: {' / '.join(choice)}"
    if len(owed.choice) == 1:
        yield "I ask anyway, or a quick answer would give that away."


def turn_lines(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> Iterator[str]:
    """Where the turn stands and what it offers, ending with the question."""
    voice = Voice(view, names)
    if briefing.step == "move":
        yield from _moving(view, briefing)
        return
    points = f" You have {counted(briefing.points, 'point')} left." if briefing.points is not None else ""
    if briefing.step == "suggest":
        yield f"{here(view)}.{points}"
        yield "Whom do you suspect, and with which weapon?"
        return
    if briefing.standing:
        yield f"You asked: {voice.slashed(briefing.standing)}"
        if known := [card for card in briefing.standing if card in view.cleared]:
            yield f"You know {voice.cards(known)} to be innocent, so accusing with those three would be wrong."
        else:
            yield "You hold none of them, and neither does anyone else."
    yield f"Will you accuse now, or end your turn?{points}"
    yield "You get one accusation. If it is wrong, you are out."


def here(view: SeatView) -> str:
    return f"You are in {view.edition.the(view.place) if view.place in view.edition.rooms else 'the corridor'}"


def _moving(view: SeatView, briefing: Briefing) -> Iterator[str]:
    edition = view.edition
    where = here(view)
    if briefing.dice:
        yield f"{where}, and you rolled {throw(briefing.dice)}."
    elif briefing.points is not None:
        yield f"{where}, with {briefing.points} points: 1 for a step, 3 for a passage, suggestion or accusation."
    elif briefing.must_roll or briefing.boxed_in:
        yield f"{where}."
    else:
        yield f"{where}, and may walk up to {movement_of(view.options).longest} steps."
    if briefing.may_stay:
        yield "You may remain there and make a suggestion without moving."
    if briefing.passage:
        yield f"The secret passage leads to {edition.the(briefing.passage)}."
    if briefing.boxed_in:
        yield "Every way out on foot is blocked, so you may simply end your turn."
    elif briefing.must_roll:
        yield "Name any other room and I throw for you, but then you must walk."
    elif briefing.rooms:
        counts = briefing.points is not None
        yield "In reach now: " + " / ".join(edition.short(r) + f" {steps}" * counts for r, steps in briefing.rooms)
    elif not (briefing.may_stay or briefing.passage):
        yield "No room is in reach. Name one anyway: I walk you there over the next turns, then make your suggestion."
    if briefing.may_use_key:
        last = " This is your last turn with it." * (view.table.key_turns >= TURNS_HELD)
        yield f"You hold the skeleton key, which locks an empty room or opens a locked one before you move.{last}"
    if briefing.may_stay or briefing.passage or not briefing.boxed_in:
        yield "Which room will you try, and what will you suggest there?"


def distance_lines(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> Iterator[str]:
    """The steps to the rooms out of reach, and the locks."""
    voice, short = Voice(view, names), view.edition.short
    steps = [f"{short(room)} {far}" + " (blocked)" * (room in briefing.cut_off) for room, far in briefing.further]
    if steps:
        which = "each room" if len(steps) == len(view.edition.rooms) else "other rooms"
        yield f"Steps to {which}: {' / '.join(steps)}"
    if briefing.locked:
        yield f"Rooms locked: {voice.slashed(briefing.locked)}"
    if view.options.skeleton_key and not briefing.may_use_key:
        holder = briefing.key_holder
        yield f"Skeleton key: {f'held by {voice.who(holder)}' if holder else 'on the staircase'}"
        if not holder and briefing.step == "move":
            yield from _fetching_the_key(view)


def _fetching_the_key(view: SeatView) -> Iterator[str]:
    board = view.edition.board
    steps = board.distances(view.place)
    squares = [square for square in steps if square in board.beside_staircase and square != view.place]
    if square := min(squares, key=lambda square: (square not in view.reach, steps[square]), default=None):
        far = "in reach" if square in view.reach else f"{counted(steps[square], 'step')} away"
        yield f"To take the key: end a walk on a square beside the staircase, such as {square}, which is {far}."


def seat_lines(view: SeatView, names: Mapping[str, str]) -> Iterator[str]:
    """The seats in playing order, with their hand sizes."""
    voice, table = Voice(view, names), view.table
    for at, (seat, size) in enumerate(table.hand_sizes.items(), 1):
        if seat not in table.seats:
            yield f"Asked last: the dummy hand, with {counted(size, 'card')}"
            continue
        plays = f" ({view.edition.short(seat)})" * (view.edition.short(seat) not in voice.who(seat))
        yield f"Seat {at}: {voice.who(seat)}{plays}, with {counted(size, 'card')}" + ", out" * (seat in table.out)
