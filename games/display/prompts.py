"""A briefing in words, for mail and pages alike."""

from collections.abc import Iterator, Mapping
from typing import Literal

from games.display.board_text import key_line
from games.display.briefing import Briefing, Owed
from games.display.narration import verdict
from games.display.narrator import throw
from games.rules.cards import CORRIDOR
from games.rules.extras.skeleton_key import TURNS_HELD
from games.rules.movement import movement_of
from games.rules.view import SeatView
from games.rules.voice import Voice
from games.words import N_, ngettext
from games.words import gettext as _

Kind = Literal[
    "where", "stay", "passage", "reach", "advice", "key", "choose",
    "asked", "verdict", "accuse", "warning", "steps", "locks",
]  # fmt: skip


class Line(str):
    """Words, and what they are for, so that a page can leave out what its buttons say."""

    kind: Kind

    def __new__(cls, kind: Kind, *sentences: str) -> "Line":
        line = super().__new__(cls, " ".join(filter(None, sentences)))
        line.kind = kind
        return line


def headline(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> str:
    """How things stand, in one sentence that names no card."""
    if briefing.waiting_for is None:
        return verdict(view, names)
    if briefing.step == "move":
        return _("You go first.") if view.table.turn.number == 1 else _("It is your turn.")
    if briefing.step:
        return _("Nobody could disprove your suggestion.") if briefing.standing else _("It is still your turn.")
    if briefing.owed:
        return _card_headline(Voice(view, names), *briefing.owed)
    return waiting(view, briefing, names)


def waiting(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> str:
    voice, seat = Voice(view, names), briefing.waiting_for
    if seat is None:
        return _("The game is over.")
    if view.between_rounds:
        return _("The next round is open for orders.")
    if briefing.waiting_for_card:
        return voice.about(
            seat,
            N_("The table is waiting for you to show a card."),
            N_("The table is waiting for {who:who} to show a card."),
        )
    return voice.about(seat, N_("It is your turn."), N_("It is {who:who}'s turn."))


def _card_headline(voice: Voice, *owed: Owed) -> str:
    if len(owed) > 1:
        return voice.fill(_("{who:who} each need to see one of your cards."), who=[debt.to for debt in owed])
    one, several = N_("{who:who} needs to see one of your cards."), N_("{who:who} need to see one of your cards.")
    return voice.about(owed[0].to, several, one, several)


def turn_lines(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> Iterator[Line]:
    """Where the turn stands and what it offers, ending with the question."""
    voice, points = Voice(view, names), ""
    if briefing.step == "move":
        yield from _moving(view, briefing, voice)
        return
    if (count := briefing.points) is not None:
        points = ngettext("You have {count} point left.", "You have {count} points left.", count).format(count=count)
    if briefing.step == "suggest":
        yield Line("where", here(view), points)
        yield Line("choose", _("Whom do you suspect, and with which weapon?"))
        return
    if briefing.standing:
        yield Line("asked", voice.fill(_("You asked about {cards:the}."), cards=briefing.standing))
        if known := [card for card in briefing.standing if card in view.cleared]:
            wrong = _("You know {cards:the} to be innocent, so accusing with those three would be wrong.")
            yield Line("verdict", voice.fill(wrong, cards=known))
        else:
            yield Line("verdict", _("You hold none of them, and neither does anyone else."))
    yield Line("accuse", _("Will you accuse now, or end your turn?"), points)
    yield Line("warning", _("You get one accusation. If it is wrong, you are out."))


def here(view: SeatView) -> str:
    return _in_place(view, _("You are in {place:the}."))


def _in_place(view: SeatView, text: str, **values: object) -> str:
    return Voice(view, {}).fill(text, place=view.place if view.place in view.edition.rooms else CORRIDOR, **values)


def _where(view: SeatView, briefing: Briefing) -> str:
    if briefing.dice:
        return _in_place(view, _("You are in {place:the}, and you rolled {throw}."), throw=throw(briefing.dice))
    if briefing.points is not None:
        line = _(
            "You are in {place:the}, with {points} points: 1 for a step, 3 for a passage, suggestion or accusation."
        )
        return _in_place(view, line, points=briefing.points)
    if briefing.must_roll or briefing.boxed_in:
        return here(view)
    line = _("You are in {place:the}, and may walk up to {steps} steps.")
    return _in_place(view, line, steps=movement_of(view.options).longest)


def _moving(view: SeatView, briefing: Briefing, voice: Voice) -> Iterator[Line]:
    yield Line("where", _where(view, briefing))
    if briefing.may_stay:
        yield Line("stay", _("You may remain there and make a suggestion without moving."))
    if briefing.passage:
        yield Line("passage", voice.fill(_("The secret passage leads to {room:the}."), room=briefing.passage))
    if briefing.boxed_in:
        yield Line("advice", _("Every way out on foot is blocked, so you may simply end your turn."))
    elif briefing.must_roll:
        yield Line("advice", _("Name any other room and I throw for you, but then you must walk."))
    elif briefing.rooms:
        counts = briefing.points is not None
        rooms = ", ".join(voice.as_short(room) + f" {steps}" * counts for room, steps in briefing.rooms)
        yield Line("reach", _("In reach now: {rooms}").format(rooms=rooms))
    elif not (briefing.may_stay or briefing.passage):
        yield Line(
            "advice",
            _("No room is in reach. Name one anyway: I walk you there over the next turns, then make your suggestion."),
        )
    if briefing.may_use_key:
        yield Line(
            "key",
            _("You hold the skeleton key, which locks an empty room or opens a locked one before you move."),
            _("This is your last turn with it.") * (view.table.key_turns >= TURNS_HELD),
        )
    if briefing.may_stay or briefing.passage or not briefing.boxed_in:
        yield Line("choose", _("Which room will you try, and what will you suggest there?"))


def distance_lines(view: SeatView, briefing: Briefing, names: Mapping[str, str]) -> Iterator[Line]:
    """The steps to the rooms out of reach, and the locks."""
    voice, blocked = Voice(view, names), _("{room:short} {steps} (blocked)")
    rooms = [
        voice.fill(blocked if room in briefing.cut_off else "{room:short} {steps}", room=room, steps=steps)
        for room, steps in briefing.further
    ]
    if rooms:
        every = len(rooms) == len(view.edition.rooms)
        line = _("Steps to each room: {rooms}") if every else _("Steps to other rooms: {rooms}")
        yield Line("steps", line.format(rooms=", ".join(rooms)))
    if briefing.locked:
        yield Line("locks", voice.fill(_("Rooms locked: {rooms:short commas}"), rooms=briefing.locked))
    if view.options.skeleton_key and not briefing.may_use_key:
        holder = briefing.key_holder
        yield Line("key", key_line(holder and voice.who(holder)))
        if not holder and briefing.step == "move":
            yield from _fetching_the_key(view)


def _fetching_the_key(view: SeatView) -> Iterator[Line]:
    board = view.edition.board
    steps = board.distances(view.place)
    squares = [square for square in steps if square in board.beside_staircase and square != view.place]
    if square := min(squares, key=lambda square: (square not in view.reach, steps[square]), default=None):
        near = _("To take the key: end a walk on a square beside the staircase, such as {square}, which is in reach.")
        far = ngettext(
            "To take the key: end a walk on a square beside the staircase, such as {square}, which is {n} step away.",
            "To take the key: end a walk on a square beside the staircase, such as {square}, which is {n} steps away.",
            steps[square],
        )
        yield Line("key", (near if square in view.reach else far).format(square=square, n=steps[square]))


def seat_lines(view: SeatView, names: Mapping[str, str]) -> Iterator[str]:
    """The seats in playing order, with their hand sizes."""
    voice, table = Voice(view, names), view.table
    for at, (seat, size) in enumerate(table.hand_sizes.items(), 1):
        cards = ngettext("{count} card", "{count} cards", size).format(count=size)
        if seat not in table.seats:
            yield _("Asked last: the dummy hand, with {cards}").format(cards=cards)
            continue
        who, plays = voice.who(seat), voice.as_short(seat)
        line = _("Seat {at}: {who}, with {cards}, out") if seat in table.out else _("Seat {at}: {who}, with {cards}")
        yield line.format(at=at, who=who if plays in who else f"{who} ({plays})", cards=cards)
