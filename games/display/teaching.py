"""The game in seven short steps, and the house rules."""

from typing import NamedTuple

from games.rules.cards import DUMMY, Edition
from games.rules.options import OPTIONS, Options
from games.rules.view import SeatView


class Step(NamedTuple):
    title: str
    text: str


WALKS = {
    "die": "Each turn a die is thrown for you, and you walk that many squares.",
    "two_dice": "Each turn two dice are thrown for you, and you walk their sum.",
    "up_to_six": "Each turn you walk from one to six squares, as you like.",
    "nine_moves": "Each turn you have nine points: a step costs 1, and a passage, suggestion or accusation costs 3.",
}
NOTEBOOKS = {
    "facts": "Your notebook records each card you see and each answer you overhear. The thinking is yours.",
    "blank": "Your notebook holds only your own cards, so keep track of what you see and overhear.",
    "deduce": "Your notebook records what you see and overhear, and works out all that is certain.",
}


def seven_steps(edition: Edition, options: Options, dummy: bool = False) -> tuple[Step, ...]:
    """True under these options. `dummy` is for a two-seat game with a third hand."""
    others = ", apart from any left over, which lie face up" * (options.leftovers == "face_up")
    third = " A dummy hand gets a share too." * dummy
    passages = " Some rooms have a secret passage that you may take instead." * bool(edition.board.passages)
    key = " The skeleton key on the staircase locks or opens one room." * options.skeleton_key
    after = "You may still accuse afterwards." if options.accuse_after_disproof else "That ends your turn."
    last = " The last detective left wins." * (options.last_standing == "wins")
    return (
        Step(
            "The case",
            f"{edition.victim} is dead. One suspect, one weapon and one room are sealed in an envelope. "
            "The first to name all three wins.",
        ),
        Step("Your cards", f"The other cards are dealt out{others}.{third} Any card that you see is innocent."),
        Step("Moving", f"{WALKS[options.movement]} Just name a room, and the way is found for you.{passages}{key}"),
        Step(
            "Suggesting",
            "On entering a room, name a suspect and a weapon to ask about, together with that room. "
            "Both are brought there. You must leave before asking there again, unless someone brings you in.",
        ),
        Step(
            "Disproving",
            f"The others are asked in turn. The first who holds any of the three shows one to you alone. {after}",
        ),
        Step("Narrowing it down", NOTEBOOKS[options.notebook]),
        Step(
            "Accusing",
            "When you are sure, accuse on your turn, from anywhere. You get one try. "
            f"If it is wrong, you take no more turns but still show cards.{last}",
        ),
    )


def steps_for(view: SeatView) -> tuple[Step, ...]:
    return seven_steps(view.edition, view.options, DUMMY in view.table.hand_sizes)


def house_rules(view: SeatView) -> tuple[Step, ...]:
    """The options that differ from the classic game, and always the pace."""
    options = view.options
    names = {*options.changed(), "pace", *["two_player"] * (len(view.table.seats) == 2)} - {"teaching"}
    return tuple(
        Step(option.title, option.values.get(options.value(name), view.edition.title))
        for name, option in OPTIONS.items()
        if name in names
    )
