"""Orders that would work at this very moment, for somebody who was not understood or leaves the choice to us."""

from games.guess.situation import Orders
from games.orders import kinds as o
from games.rules import choices
from games.rules.view import SeatView

MOST_ROOMS = 3


def choices_for(view: SeatView) -> tuple[Orders, ...]:
    """Never empty, and never an accusation. They follow from the cards that the seat has seen, with no deduction."""
    if view.table.over:
        return (o.Rematch(),), (o.History(),)
    if view.owed:
        debt = view.owed[0]
        cards = sorted(view.showable(debt), key=lambda card: card != view.default_card(debt))
        return tuple((o.Show(card, debt.to),) for card in cards)
    if view.step == "close":
        return (o.Done(),), (o.Ask("possible"),)
    if view.step == "suggest":
        return (_suggestion(view),), (o.Done(),)
    if view.me in view.table.out:
        return (o.Status(),), (o.Ask("turn"),)
    turns = turns_for(view)
    return turns if view.step and turns else (*turns[:1], (o.Status(),), (o.Ask("rules"),))


def turns_for(view: SeatView) -> tuple[Orders, ...]:
    """To the nearest rooms."""
    board = view.edition.board
    steps = dict(board.distances(view.place, choices.blocked(view.table, view.me)))
    steps.pop(view.place, None)
    steps |= dict.fromkeys(filter(None, (view.place if view.may_stay else None, board.passages.get(view.place))), 0)
    rooms = sorted((room for room in view.edition.rooms if room in steps), key=steps.__getitem__)
    return tuple((o.Go((room,)), _suggestion(view)) for room in rooms[:MOST_ROOMS])


def _suggestion(view: SeatView) -> o.Suggest:
    decks = view.edition.decks
    suspect, weapon = (min(decks[kind], key=view.cleared.__contains__) for kind in ("suspect", "weapon"))
    return o.Suggest(suspect, weapon)
