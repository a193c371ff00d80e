"""Why an action is illegal. Only the table and the seat's own hand are consulted, so a refusal gives nothing away."""

from collections.abc import Collection

from games.rules import actions as a
from games.rules import choices
from games.rules import messages as m
from games.rules.extras import extras_of
from games.rules.movement import movement_of
from games.rules.table import Table
from games.words import Reason


def objection(table: Table, hand: Collection[str], action: a.Action) -> Reason | None:
    if table.over:
        return m.GameOver()
    if action.seat not in table.seats:
        return m.NoSuchSeat()
    match action:
        case a.ShowCard():
            return _to_showing(table, hand, action)
        case a.LookInEnvelope() if action.seat not in table.out:
            return m.NoPeeking()
        case a.LookInEnvelope():
            return None
        case a.EndTurn() if table.turn.seat == action.seat and table.turn.disprover and not table.turn.over:
            return None  # it need not wait for its card to give up accusing
    return _to_acting(table, action.seat) or _to_turn_action(table, action)


def _to_acting(table: Table, seat: str) -> Reason | None:
    if seat in table.out:
        return m.Eliminated()
    if choices.step_of(table, seat):
        return None
    if debt := table.awaited_card():
        return m.CardAwaited(debt.holder)
    return m.NotYourTurn(table.turn.seat)


def _to_turn_action(table: Table, action: a.Action) -> Reason | None:
    seat, turn = action.seat, table.turn
    match action:
        case a.MakeSuggestion():
            return _to_suggesting(table, action)
        case a.MakeAccusation() if not table.edition.is_triple(action.cards):
            return m.NotATriple()
        case a.MakeAccusation():
            return None if movement_of(table.options).affords(turn) else m.NoPoints()
        case a.EndTurn() if not turn.moved_by and not choices.boxed_in(table, seat):
            return m.MustMove()
        case a.EndTurn():
            return None
        case a.TurnKey():
            for extra in extras_of(table.options):
                if ruling := extra.rule_on(table, action):
                    return ruling if isinstance(ruling, Reason) else None
            return m.NoKeyInGame()
    if turn.moved_by:
        return m.AlreadyMoved(table.tokens[seat])
    return _to_moving(table, action)


def _to_moving(table: Table, action: a.Action) -> Reason | None:
    seat, edition, rolled = action.seat, table.edition, table.turn.dice is not None
    here = table.tokens[seat]
    match action:
        case a.Roll() if not movement_of(table.options).dice:
            return m.NoDice()
        case a.Roll() if rolled:
            return m.AlreadyRolled(sum(table.turn.dice or ()))
        case a.Roll() | a.Walk() if choices.boxed_in(table, seat):
            return m.BoxedIn()
        case a.TakePassage() if here not in edition.board.passages:
            return m.NoPassage(here)
        case a.TakePassage() if edition.board.passages[here] in choices.barred(table, seat):
            return m.RoomLocked(edition.board.passages[here])
        case a.Stay() if seat not in table.may_stay:
            return m.CannotStay()
        case a.TakePassage() | a.Stay() if rolled:
            return m.MustWalk()
        case a.Walk() if choices.must_roll(table, seat):
            return m.NotRolled()
        case a.Walk() if action.to not in choices.reach(table, seat):
            return out_of_reach(table, seat, action.to)
    return None


def out_of_reach(table: Table, seat: str, place: str) -> Reason:
    """The reason why a walk cannot end there."""
    board, here = table.edition.board, table.tokens[seat]
    if place not in board.neighbours:
        return m.NoSuchSquare(place)
    if place == here:
        return m.SamePlace()
    if place in choices.barred(table, seat):
        return m.RoomLocked(place)
    if place in choices.blocked(table, seat):
        token = next(token for token, at in table.tokens.items() if at == place)
        return m.SquareTaken(place, token)
    steps = board.distances(here, choices.blocked(table, seat)).get(place)
    if steps is None:
        return m.WayBlocked(place)
    if table.turn.dice and steps <= (roll := sum(table.turn.dice)):
        return m.NoExactWalk(place, roll)
    return m.OutOfReach(place, steps)


def _to_suggesting(table: Table, action: a.MakeSuggestion) -> Reason | None:
    if not table.edition.is_triple(action.cards):
        return m.NotATriple()
    if table.turn.suggestion:
        return m.AlreadySuggested()
    if choices.step_of(table, action.seat) != "suggest":
        return m.NotInARoom()
    if action.cards[2] != table.tokens[action.seat]:
        return m.WrongRoom(table.tokens[action.seat])
    return None


def _to_showing(table: Table, hand: Collection[str], action: a.ShowCard) -> Reason | None:
    debt = table.debt_to(action.to)
    if not debt or debt.holder != action.seat:
        return m.NothingOwed(action.to if action.to in table.edition.cards else None)
    if action.card not in debt.cards or action.card not in hand:
        return m.CannotShow(action.card in debt.cards, tuple(card for card in debt.cards if card in hand))
    return None
