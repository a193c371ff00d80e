"""The referee: from a game and an action to the events that follow, or a refusal."""

from collections.abc import Iterable

from msgspec.structs import replace

from games.rules import actions as a
from games.rules import choices
from games.rules import events as e
from games.rules import messages as m
from games.rules.cards import DUMMY, Edition
from games.rules.deal import deal
from games.rules.extras import extras_of
from games.rules.movement import movement_of
from games.rules.objections import objection
from games.rules.options import Options
from games.rules.refusal import Refusal, worded
from games.rules.setup import Setup
from games.rules.state import Game, lay_table
from games.rules.table import Debt
from games.words import Reason

Ruling = tuple[e.Event, ...] | Reason
QUIET_ROUNDS = 20  # with no suggestion for so long, the case is given up


def new_game(edition: Edition, options: Options, seats: Iterable[str], seed: str, setup: Setup | None = None) -> Game:
    """Deal, and begin the first turn. Raises SetupError."""
    return _go_on(lay_table(edition, options, deal(edition, options, seats, seed, setup)))


def referee(game: Game, action: a.Action) -> tuple[e.Event, ...] | Refusal:
    """`judge`, for programs: a refusal comes in words."""
    ruling = judge(game, action)
    return worded(ruling, game.table.edition) if isinstance(ruling, Reason) else ruling


def judge(game: Game, action: a.Action) -> Ruling:
    if refusal := objection(game.table, game.deal.hands.get(action.seat, ()), action):
        return refusal
    return _news(game, _go_on(_carry_out(game, action)))


def call_off(game: Game, reason: e.Ending = "called_off") -> Ruling:
    return m.GameOver() if game.table.over else _news(game, _then(game, e.Ended(None, reason)))


def rewind(game: Game, turn: int) -> Ruling:
    """Take the game back to the start of its `turn`-th turn."""
    if game.table.over:
        return m.TooLateToRewind()
    beginnings = [event.n for event in e.in_force(game.events) if isinstance(event, e.TurnBegan)]
    if not 1 <= turn <= len(beginnings):
        return m.NoSuchTurn(len(beginnings))
    to = beginnings[turn - 1] - 1
    if any(isinstance(event, e.Peeked) and event.n > to for event in game.events):
        return m.EnvelopeSeen()
    return _news(game, _go_on(_show_again(_then(game, e.Rewound(to)))))


def _show_again(game: Game) -> Game:
    """A rewind undoes the showing of a card for a suggestion that still stands. Asking anew could yield a second."""
    shown = {event.suggestion: event.card for event in game.events if isinstance(event, e.Shown)}
    for debt in game.table.debts:
        if card := shown.get(debt.suggestion):
            game = _show(game, debt, card)
    return game


def _news(before: Game, after: Game) -> tuple[e.Event, ...]:
    return after.events[len(before.events) :]


def _then(game: Game, *events: e.Event) -> Game:
    for event in events:
        game = game.after([replace(event, n=game.n + 1)])
        for extra in extras_of(game.table.options):
            game = _then(game, *extra.after(game.table, event))
    return game


def _carry_out(game: Game, action: a.Action) -> Game:
    table, seat = game.table, action.seat
    match action:
        case a.Roll():
            return _roll(game)
        case a.Walk():
            game = _then(game, e.Moved(seat, action.to, "walk", choices.reach(table, seat)[action.to]))
            return (
                _end_if_spent(game) if table.edition.board.is_room(action.to) or action.to_accuse else _end_turn(game)
            )
        case a.TakePassage():
            return _then(game, e.Moved(seat, table.edition.board.passages[table.tokens[seat]], "passage"))
        case a.Stay():
            return _then(game, e.Stayed(seat))
        case a.MakeSuggestion():
            return _suggest(game, action)
        case a.ShowCard():
            return _show(game, next(debt for debt in table.debts if debt.to == action.to), action.card)
        case a.MakeAccusation():
            return _accuse(game, action)
        case a.EndTurn():
            return _end_turn(game)
        case a.LookInEnvelope():
            return game if game.view(seat).envelope else _then(game, e.Peeked(seat, game.deal.envelope))
        case _:
            rulings = (extra.rule_on(table, action) for extra in extras_of(table.options))
            return _then(game, *next(ruling for ruling in rulings if isinstance(ruling, tuple)))


def _roll(game: Game) -> Game:
    turn = game.table.turn
    return _then(game, e.Rolled(turn.seat, game.deal.dice(turn.number, movement_of(game.table.options).dice)))


def _suggest(game: Game, action: a.MakeSuggestion) -> Game:
    table, seat = game.table, action.seat
    suspect, weapon, room = action.cards
    places = {suspect: table.tokens[suspect], weapon: table.weapons[weapon]}
    summonses = (e.Moved(token, room, "summons") for token, place in places.items() if place != room)
    game = _then(game, e.Suggested(seat, action.cards), *summonses)
    for asked in table.asked_after(seat):
        if set(action.cards).isdisjoint(game.deal.hands[asked]):
            game = _then(game, e.Passed(asked))
            continue
        game = _then(game, e.Disproved(asked, seat))
        if asked == DUMMY:
            debt = game.table.debts[-1]
            game = _show(game, debt, game.view(DUMMY).default_card(debt))
        return _end_if_spent(game) if table.options.accuse_after_disproof else _end_turn(game)
    return _end_if_spent(game)


def _show(game: Game, debt: Debt, card: str) -> Game:
    return _then(game, e.Shown(debt.holder, debt.to, card, debt.suggestion), e.Settled(debt.holder, debt.to))


def _accuse(game: Game, action: a.MakeAccusation) -> Game:
    seat, correct = action.seat, action.cards == game.deal.envelope
    game = _then(game, e.Accused(seat, action.cards, correct))
    if correct:
        return _then(game, e.Ended(seat, "solved"))
    table = game.table
    if room := table.edition.board.room_behind.get(table.tokens[seat]):
        game = _then(game, e.Moved(seat, room, "door"))
    if not table.in_play:
        return _then(game, e.Ended(None, "all_wrong"))
    if len(table.in_play) == 1 and table.options.last_standing == "wins":
        return _then(game, e.Ended(table.in_play[0], "last_standing"))
    return _end_turn(game)


def _end_if_spent(game: Game) -> Game:
    table = game.table
    if movement_of(table.options).affords(table.turn):
        return game
    return _then(game, e.TurnEnded(table.turn.seat, may_stay=choices.step_of(table, table.turn.seat) == "suggest"))


def _end_turn(game: Game) -> Game:
    return _then(game, e.TurnEnded(game.table.turn.seat))


def _go_on(game: Game) -> Game:
    """Begin the next turn if nothing holds it up, and roll unless the seat has a choice to make first."""
    table = game.table
    if table.over or table.awaited_card():
        return game
    if table.turn.over:
        round_over = table.seats.index(table.next_seat()) <= table.seats.index(table.turn.seat)
        if round_over and table.round - table.last_suggestion_round >= QUIET_ROUNDS:
            return _then(game, e.Ended(None, "stalled"))
        game = _then(game, e.TurnBegan(table.next_seat()))
    table, seat = game.table, game.table.turn.seat
    if choices.must_roll(table, seat) and not choices.passage_for(table, seat) and not choices.may_stay(table, seat):
        return _roll(game)
    return game
