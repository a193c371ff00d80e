from collections import Counter
from math import factorial

import pytest

from games.deduction import certainties, notebook, solutions_left, solve
from games.rules import events as e
from games.rules import load_edition
from games.rules.referee import call_off, rewind
from tests.deduction.oracles import every_deal, sat_grid
from tests.deduction.tables import CLASSIC, ask, random_positions, small_edition, sunday_game, then, true_places

GRAND = load_edition("grand")
SMALL_TABLES = [
    ((3, 3, 4), 3, {}),
    ((4, 3, 3), 4, {}),
    ((4, 3, 4), 3, {"leftovers": "face_up"}),
    ((3, 3, 4), 2, {}),
    ((3, 4, 4), 2, {"two_player": "split"}),
    ((5, 2, 2), 5, {}),
]


@pytest.mark.parametrize(("decks", "seats", "options"), SMALL_TABLES)
@pytest.mark.slow
def test_counts_what_brute_force_counts(decks, seats, options):
    for label in range(4):
        for game in list(random_positions(small_edition(*decks), seats, label, 7, **options))[1::2]:
            for seat in (None, *game.table.seats):
                view = game.view(seat)
                deals = list(every_deal(view))
                ways = Counter((card, holder) for deal in deals for holder, hand in deal.items() for card in hand)
                odds = solve(view)
                assert (odds.deals, odds.exact) == (len(deals), True)
                assert {(c, h): p for c, row in odds.chances.items() for h, p in row.items()} == {
                    cell: count / len(deals) for cell, count in ways.items()
                }
                assert solutions_left(view) == len({deal["envelope"] for deal in deals})


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (3, {}), (4, {"leftovers": "face_up"}), (5, {}), (6, {})])
def test_is_certain_of_just_what_sat_proves(seats, options):
    for label in range(3):
        for game in list(random_positions(CLASSIC, seats, label, 40, **options))[::5]:
            view = game.view(game.table.seats[label % seats])
            found = {
                (card, holder): fact.has
                for card, row in certainties(view).items()
                for holder, fact in row.items()
                if holder != "face_up" and card not in view.table.face_up
            }
            assert found == sat_grid(view)


@pytest.mark.parametrize(("edition", "seats"), [(CLASSIC, 4), (CLASSIC, 6), (GRAND, 10)])
def test_past_its_bound_it_estimates_and_never_rules_out_the_true_deal(edition, seats):
    estimated = 0
    for label in range(3):
        for game in list(random_positions(edition, seats, label, 60))[::6]:
            for seat in (None, game.table.seats[0]):
                odds = solve(game.view(seat), most_steps=50)
                estimated += not odds.exact
                assert (odds.deals is not None) == odds.exact
                for card, holder in true_places(game).items():
                    chances = odds.chances[card]
                    assert chances[holder] > 0
                    assert sum(chances.values()) == pytest.approx(1)
                    assert len(chances) == 1 or max(chances.values()) < 1
    assert estimated > 20


def test_a_grand_notebook_that_is_too_large_to_count_says_so_and_marks_only_what_sat_proves():
    positions = list(random_positions(GRAND, 10, "large", 12, notebook="deduce"))
    for game in positions[4::4]:
        view = game.view(game.table.seats[0])
        book = notebook(view, {})
        assert not book.exact
        assert book.lines[-1].startswith("Room odds, estimated: ")
        cells = {(row.card, holder): cell.mark for row in book.rows for holder, cell in row.cells.items()}
        marked = {at: mark == "has" for at, mark in cells.items() if mark.startswith("has")}
        proven = sat_grid(view)
        assert marked.items() <= proven.items()
        assert len(marked) > 0.95 * len(proven)


def test_estimates_stay_near_the_exact_chances_and_never_undercount_solutions():
    errors = []
    for game in random_positions(CLASSIC, 5, "near", 25):
        view = game.view("scarlet")
        exact, rough = solve(view).chances, solve(view, most_steps=0).chances
        errors += [abs(exact[card].get("envelope", 0) - rough[card].get("envelope", 0)) for card in exact]
        assert solutions_left(view) <= solutions_left(view, most_steps=0) <= 324
    assert sum(errors) / len(errors) < 0.03


def test_a_spectator_starts_with_every_deal():
    view = sunday_game().view(None)
    assert solve(view).deals == 324 * factorial(18) // (factorial(5) * factorial(4)) ** 2
    assert solutions_left(view) == 324


def test_a_rewound_suggestion_still_counts():
    game = ask(sunday_game(), "scarlet", "plum", "rope", "hall")
    rewound = game.after(rewind(game, 1))
    assert solve(rewound.view("scarlet")) == solve(game.view("scarlet"))
    assert solve(rewound.view("scarlet")).chances["plum"] == {"white": 1}


def test_the_end_of_the_game_tells_it_nothing():
    game = ask(sunday_game(), "scarlet", "plum", "rope", "hall")
    solved = then(game, e.Accused("white", game.deal.envelope, True), e.Ended("white", "solved"))
    for ended in (solved, game.after(call_off(game))):
        assert solve(ended.view("green")) == solve(game.view("green"))


def test_a_peek_settles_the_envelope_for_that_seat_alone():
    game = sunday_game()
    game = then(
        game, e.Accused("scarlet", ("plum", "revolver", "hall"), False), e.Peeked("scarlet", game.deal.envelope)
    )
    assert solve(game.view("scarlet")).chances["green"] == {"envelope": 1}
    assert solutions_left(game.view("scarlet")) == 1
    assert solutions_left(game.view(None)) == 323
