"""Random games, in which legal and illegal actions are tried alike."""

from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from games.rules import actions as a
from games.rules import choose_options, load_edition, new_game
from games.rules import events as e
from games.rules.options import OPTIONS
from games.rules.referee import judge, rewind
from games.words import Reason


def random_game(rng, edition=None, **fixed):
    chosen = {name: rng.choice(list(option.values)) for name, option in OPTIONS.items()} | fixed
    edition = edition or load_edition(chosen["edition"])
    count = 2 if chosen["two_player"] == "split" and rng.random() < 0.4 else rng.randint(2, len(edition.suspects))
    chosen["two_player"] = chosen["two_player"] if count == 2 else "dummy"
    if chosen["accuse_after_disproof"] == "true" or chosen["movement"] == "nine_moves":
        chosen["rounds"] = "off"
    options = choose_options(f"{name}={value}" for name, value in chosen.items())
    return new_game(edition, options, rng.sample(edition.suspects, count), rng.randbytes(32).hex())


def new_games(edition=None, **fixed):
    """Any options, seats and seed that go together."""
    return st.randoms(use_true_random=False).map(lambda rng: random_game(rng, edition, **fixed))


def playings(steps, edition=None, **fixed):
    """A new game, played on. Hypothesis seeds the players' luck, as a game has more choices than it can draw."""
    return st.builds(Playing, new_games(edition, **fixed), st.integers(0, 2**32), st.just(steps))


def any_triple(rng, edition):
    return tuple(rng.choice(deck) for deck in edition.decks.values())


def wild_action(rng, game):
    edition, cards = game.table.edition, [*game.table.edition.cards, "nonsense"]
    seat = rng.choice([game.table.turn.seat, rng.choice([*edition.suspects, "dummy"])])
    return rng.choice([
        a.Roll(seat), a.TakePassage(seat), a.Stay(seat), a.EndTurn(seat), a.LookInEnvelope(seat),
        a.Walk(seat, rng.choice([*edition.board.cells, *cards]), rng.random() < 0.5),
        a.MakeSuggestion(seat, any_triple(rng, edition)),
        a.MakeAccusation(seat, (rng.choice(cards), rng.choice(cards), rng.choice(cards))),
        a.ShowCard(seat, rng.choice(edition.suspects), rng.choice(cards)),
        a.TurnKey(seat, rng.choice(cards), rng.random() < 0.5),
    ])  # fmt: skip


def offered_actions(rng, game):
    """What the seats' views say that they can do, leaving accusations aside."""
    table, board = game.table, game.table.edition.board
    seat, view = table.turn.seat, game.view(table.turn.seat)
    offered = [a.ShowCard(d.holder, d.to, rng.choice(game.view(d.holder).showable(d))) for d in table.debts]
    if view.step == "move":
        places = sorted(view.reach)
        wanted = [p for p in places if board.is_room(p) or (table.options.skeleton_key and p in board.beside_staircase)]
        offered += [a.Walk(seat, rng.choice(wanted or places))] if places else []
        offered += [a.Roll(seat)] * (view.must_roll and not view.boxed_in) + [a.EndTurn(seat)] * view.boxed_in
        offered += [a.TakePassage(seat)] * bool(view.passage) + [a.Stay(seat)] * view.may_stay
    elif view.step == "suggest":
        offered.append(a.MakeSuggestion(seat, (*any_triple(rng, table.edition)[:2], view.place)))
    elif view.step == "close":
        offered.append(a.EndTurn(seat))
    return offered


class Playing:
    def __init__(self, game, seed, steps):
        self.game, self.seed, self.steps = game, seed, steps

    def __iter__(self):
        return play_on(self.game, Random(self.seed), self.steps)

    def __repr__(self):
        return f"{self.game.table.options} for {self.game.table.seats}, deal {self.game.deal.seed}, luck {self.seed}"


def random_steps(seed, steps, edition=None, **fixed):
    """One particular game, for tests that need some position."""
    rng = Random(seed)
    return play_on(random_game(rng, edition, **fixed), rng, steps)


def play_on(game, rng, steps):
    """Each step of a game: the game before it, the action (None for a rewind), the ruling, and the game after it."""
    for _ in range(steps):
        table, luck = game.table, rng.random()
        if table.over:
            return
        offered = offered_actions(rng, game)
        assert offered, "nobody can act"
        if luck < 0.01:
            action = None
        elif luck < 0.025:
            cards = game.deal.envelope if luck < 0.014 else any_triple(rng, table.edition)
            action = a.MakeAccusation(table.turn.seat, cards)
        elif luck < 0.3:
            action = wild_action(rng, game)
        elif luck < 0.6 and table.key_holder == table.turn.seat:
            room = rng.choice([*table.edition.rooms, *sorted(table.locked) * 3])
            action = a.TurnKey(table.turn.seat, room, room not in table.locked)
        else:
            action = rng.choice(offered)
        ruling = judge(game, action) if action else rewind(game, table.turn.number - rng.randrange(3))
        assert not (isinstance(ruling, Reason) and action in offered), (action, ruling)
        before, game = game, game if isinstance(ruling, Reason) else game.after(ruling)
        yield before, action, ruling, game


def with_other_secrets(game, seat):
    """The same game as far as this seat can tell: every card that it does not hold has moved along one place."""
    deal = game.deal
    hidden = [*deal.envelope, *(card for holder, hand in deal.hands.items() if holder != seat for card in hand)]
    swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    hands = {holder: tuple(swap.get(card, card) for card in hand) for holder, hand in deal.hands.items()}
    events = []
    for event in game.events:
        if isinstance(event, e.Shown) and seat not in (event.seat, event.to):
            event = replace(event, card="another")
        elif isinstance(event, e.Peeked) and seat != event.seat:
            event = replace(event, cards=("an", "other", "triple"))
        events.append(event)
    return replace(
        game, deal=replace(deal, hands=hands, envelope=tuple(map(swap.get, deal.envelope))), events=tuple(events)
    )
