"""The game in seven short steps, and the house rules."""

from typing import NamedTuple

from games.rules.cards import DUMMY, VICTIM, Edition
from games.rules.options import OPTIONS, Options
from games.rules.view import SeatView
from games.words import N_, Words
from games.words import gettext as _


class Step(NamedTuple):
    title: str
    text: str


WALKS = {
    "die": N_("Each turn a die is thrown for you, and you walk that many squares."),
    "two_dice": N_("Each turn two dice are thrown for you, and you walk their sum."),
    "up_to_six": N_("Each turn you walk from one to six squares, as you like."),
    "nine_moves": N_(
        "Each turn you have nine points: a step costs 1, and a passage, suggestion or accusation costs 3."
    ),
}
NOTEBOOKS = {
    "facts": N_("Your notebook records each card you see and each answer you overhear. The thinking is yours."),
    "blank": N_("Your notebook holds only your own cards, so keep track of what you see and overhear."),
    "deduce": N_("Your notebook records what you see and overhear, and works out all that is certain."),
}


def seven_steps(edition: Edition, options: Options, dummy: bool = False) -> tuple[Step, ...]:
    """True under these options. `dummy` is for a two-seat game with a third hand."""
    return (
        _step(
            _("The case"),
            Words(edition).fill(_("{victim:The} is dead."), victim=VICTIM),
            _("One suspect, one weapon and one room are sealed in an envelope. The first to name all three wins."),
        ),
        _step(
            _("Your cards"),
            _("The other cards are dealt out, apart from any left over, which lie face up.")
            if options.leftovers == "face_up"
            else _("The other cards are dealt out."),
            _("A dummy hand gets a share too.") * dummy,
            _("Any card that you see is innocent."),
        ),
        _step(
            _("Moving"),
            _(WALKS[options.movement]),
            _("Just name a room, and the way is found for you."),
            _("Everyone sends orders at once, and the round is then played in seat order.") * options.in_rounds,
            _("Some rooms have a secret passage that you may take instead.") * bool(edition.board.passages),
            _("The skeleton key on the staircase locks or opens one room.") * options.skeleton_key,
        ),
        _step(
            _("Suggesting"),
            _("On entering a room, name a suspect and a weapon to ask about, together with that room."),
            _("Both are brought there. You must leave before asking there again, unless someone brings you in."),
        ),
        _step(
            _("Disproving"),
            _("The others are asked in turn. The first who holds any of the three shows one to you alone."),
            _("Your own cards are shown for you.") * options.in_rounds,
            _("You may still accuse afterwards.") if options.accuse_after_disproof else _("That ends your turn."),
        ),
        _step(_("Narrowing it down"), _(NOTEBOOKS[options.notebook])),
        _step(
            _("Accusing"),
            _("When you are sure, accuse on your turn, from anywhere. You get one try."),
            _("If it is wrong, you take no more turns but still show cards."),
            _("The last detective left wins.") * (options.last_standing == "wins"),
        ),
    )


def _step(title: str, *sentences: str) -> Step:
    return Step(title, " ".join(filter(None, sentences)))


def steps_for(view: SeatView) -> tuple[Step, ...]:
    return seven_steps(view.edition, view.options, DUMMY in view.table.hand_sizes)


def house_rules(view: SeatView) -> tuple[Step, ...]:
    """The options that differ from the classic game, and always the pace."""
    options = view.options
    names = {*options.changed(), "pace", *["two_player"] * (len(view.table.seats) == 2)} - {"teaching", "story"}
    return tuple(
        Step(option.title, option.values.get(options.value(name), view.edition.heading))
        for name, option in OPTIONS.items()
        if name in names
    )
