"""Why an action is illegal. Only the table and the seat's own hand are consulted, so a refusal gives nothing away."""

from collections.abc import Collection

from games.rules import actions as a
from games.rules import choices
from games.rules.extras import extras_of
from games.rules.movement import movement_of
from games.rules.refusal import Refusal
from games.rules.table import Table

GAME_OVER = Refusal("game_over", "The game is over.")
ELIMINATED = Refusal("eliminated", "You accused wrongly, so you take no more turns. You still show cards.")
BOXED_IN = Refusal("boxed_in", "Every way out is blocked, so you cannot walk this turn.")
NO_POINTS = Refusal("no_points", "That costs three of your nine points, and you would have fewer left.")
NO_KEY_IN_GAME = Refusal("no_key", "This game is played without the skeleton key.")
NOT_A_TRIPLE = Refusal("not_a_triple", "Name one suspect, one weapon and one room.")


def objection(table: Table, hand: Collection[str], action: a.Action) -> Refusal | None:
    if table.over:
        return GAME_OVER
    if action.seat not in table.seats:
        return Refusal("no_such_seat", "Nobody plays that suspect.")
    match action:
        case a.ShowCard():
            return _to_showing(table, hand, action)
        case a.LookInEnvelope() if action.seat not in table.out:
            return Refusal("no_peeking", "Only a detective who has accused wrongly may look in the envelope.")
        case a.LookInEnvelope():
            return None
        case a.EndTurn() if table.turn.seat == action.seat and table.turn.disprover and not table.turn.over:
            return None  # it need not wait for its card to give up accusing
    return _to_acting(table, action.seat) or _to_turn_action(table, action)


def _to_acting(table: Table, seat: str) -> Refusal | None:
    if seat in table.out:
        return ELIMINATED
    if choices.step_of(table, seat):
        return None
    if debt := table.awaited_card():
        return Refusal("card_awaited", f"Play is waiting for {table.edition.name(debt.holder)} to show a card.")
    return Refusal("not_your_turn", f"It is the turn of {table.edition.name(table.turn.seat)}.")


def _to_turn_action(table: Table, action: a.Action) -> Refusal | None:
    seat, turn = action.seat, table.turn
    match action:
        case a.MakeSuggestion():
            return _to_suggesting(table, action)
        case a.MakeAccusation() if not table.edition.is_triple(action.cards):
            return NOT_A_TRIPLE
        case a.MakeAccusation():
            return None if movement_of(table.options).affords(turn) else NO_POINTS
        case a.EndTurn() if not turn.moved_by and not choices.boxed_in(table, seat):
            return Refusal("must_move", "A turn cannot be skipped: it begins with a move.")
        case a.EndTurn():
            return None
        case a.TurnKey():
            for extra in extras_of(table.options):
                if ruling := extra.rule_on(table, action):
                    return ruling if isinstance(ruling, Refusal) else None
            return NO_KEY_IN_GAME
    if turn.moved_by:
        return Refusal("already_moved", f"You have moved this turn, and you are {_whereabouts(table, seat)}.")
    return _to_moving(table, action)


def _to_moving(table: Table, action: a.Action) -> Refusal | None:
    seat, edition, rolled = action.seat, table.edition, table.turn.dice is not None
    here = table.tokens[seat]
    match action:
        case a.Roll() if not movement_of(table.options).dice:
            return Refusal("no_dice", "This game is played without dice. Just name where you want to go.")
        case a.Roll() if rolled:
            return Refusal("already_rolled", f"You have rolled {sum(table.turn.dice or ())} already.")
        case a.Roll() | a.Walk() if choices.boxed_in(table, seat):
            return BOXED_IN
        case a.TakePassage() if here not in edition.board.passages:
            return Refusal("no_passage", f"You are {_whereabouts(table, seat)}, where there is no secret passage.")
        case a.TakePassage() if edition.board.passages[here] in choices.barred(table, seat):
            return locked_out(table, edition.board.passages[here])
        case a.Stay() if seat not in table.may_stay:
            return Refusal(
                "cannot_stay", "You may stay only when another's suggestion has brought you into the room, so move on."
            )
        case a.TakePassage() | a.Stay() if rolled:
            return Refusal("roll_stands", "You have seen your roll, so this turn you must walk.")
        case a.Walk() if choices.must_roll(table, seat):
            return Refusal("not_rolled", "You have not rolled yet.")
        case a.Walk() if action.to not in choices.reach(table, seat):
            return out_of_reach(table, seat, action.to)
    return None


def locked_out(table: Table, room: str) -> Refusal:
    return Refusal(
        "room_locked", f"Only the holder of the skeleton key can enter {table.edition.the(room)}: it is locked."
    )


def out_of_reach(table: Table, seat: str, place: str) -> Refusal:
    """The reason why a walk cannot end there."""
    edition, here = table.edition, table.tokens[seat]
    board = edition.board
    if place not in board.neighbours:
        return Refusal("no_such_square", f"{place} is not a corridor square.")
    if place == here:
        reason = "You must leave first: a walk cannot end where it began."
        return Refusal("same_place", reason)
    if place in choices.barred(table, seat):
        return locked_out(table, place)
    if place in choices.blocked(table, seat):
        token = next(token for token, at in table.tokens.items() if at == place)
        return Refusal("square_taken", f"{edition.name(token)} is standing on {place}.")
    name = edition.the(place) if board.is_room(place) else place
    steps = board.distances(here, choices.blocked(table, seat)).get(place)
    if steps is None:
        return Refusal("way_blocked", f"Other tokens block every way to {name}.")
    if table.turn.dice and steps <= (roll := sum(table.turn.dice)):
        return Refusal("out_of_reach", f"No walk of exactly {roll} steps ends on {name}, as you cannot double back.")
    return Refusal("out_of_reach", f"It is {steps} steps to {name}, which is out of reach this turn.")


def _to_suggesting(table: Table, action: a.MakeSuggestion) -> Refusal | None:
    if not table.edition.is_triple(action.cards):
        return NOT_A_TRIPLE
    if table.turn.suggestion:
        return Refusal("already_suggested", "You have made this turn's suggestion.")
    if choices.step_of(table, action.seat) != "suggest":
        return Refusal("not_in_a_room", "You suggest after entering a room.")
    if action.cards[2] != table.tokens[action.seat]:
        where = _whereabouts(table, action.seat)
        return Refusal("wrong_room", f"A suggestion names the room you are in, and you are {where}.")
    return None


def _to_showing(table: Table, hand: Collection[str], action: a.ShowCard) -> Refusal | None:
    debt, edition = table.debt_to(action.to), table.edition
    if not debt or debt.holder != action.seat:
        whom = edition.name(action.to) if action.to in edition.cards else "anyone"
        return Refusal("nothing_owed", f"You do not owe {whom} a card.")
    if action.card not in debt.cards or action.card not in hand:
        fault = "was not in the suggestion" if action.card not in debt.cards else "is not in your hand"
        held = " or ".join(edition.the(card) for card in debt.cards if card in hand)
        return Refusal("cannot_show", f"That card {fault}. You can show {held}.")
    return None


def _whereabouts(table: Table, seat: str) -> str:
    here = table.tokens[seat]
    return f"in {table.edition.the(here)}" if table.edition.board.is_room(here) else "in the corridor"
