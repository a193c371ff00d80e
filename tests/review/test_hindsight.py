from dataclasses import replace

import pytest

from games.deduction.hindsight import chapters, look_back
from games.display.review import ReviewText
from games.rules import events as e
from tests.deduction.oracles import every_deal
from tests.deduction.tables import NAMES, ask, small_edition, sunday_game, then
from tests.display.positions import played
from tests.review.cases import looked_back, opened
from tests.rules.random_play import random_steps

SOLUTION = ("green", "revolver", "hall")


def small_games():
    edition = small_edition(4, 3, 4)
    for seed in range(12):
        *_, (_, _, _, game) = random_steps(seed, 110, edition, skeleton_key="false")
        yield game if game.table.over else then(game, e.Ended(None, "called_off"))


def by_brute_force(game, seat, before):
    """The envelopes that fit what the seat saw before that event, with any card that it was owed then."""
    rewinds = [event.n for event in game.events if type(event) is e.Rewound]

    def counts(event):
        if type(event) is e.Shown and not any(event.suggestion < n < event.n for n in rewinds):
            return event.suggestion < before
        return event.n < before and type(event) is not e.Peeked

    view = game.view(seat)
    return len({deal["envelope"] for deal in every_deal(replace(view, events=tuple(filter(counts, view.events))))})


def test_counts_agree_with_brute_force_in_random_games():
    met = set()
    for game in small_games():
        met |= set(map(type, game.events))
        ends = [*(event.n for event in game.events if type(event) is e.TurnBegan), game.n + 1]
        seat = game.table.seats[-1]
        trail = looked_back(game).trails[seat]
        assert len(trail.left) == len(ends) and not trail.rough
        for at in {len(ends) // 2, len(ends) - 1, *((trail.knew - 1, trail.knew) if trail.knew else ())}:
            assert trail.left[at] == by_brute_force(game, seat, ends[at])
        met |= {"knew"} if trail.knew else set()
    assert {e.Rewound, e.Accused, e.Shown, "knew"} <= met


def test_with_too_few_steps_counts_are_marked_and_never_too_low():
    game = played(4)
    exact, hurried = looked_back(game), look_back(opened(game), game_steps=0)
    for seat, trail in hurried.trails.items():
        for at, (bound, left) in enumerate(zip(trail.left, exact.trails[seat].left, strict=True)):
            assert bound >= left if at in trail.rough else bound == left
    assert ReviewText(opened(game), hurried, {}).has_estimates and not ReviewText(opened(game), exact, {}).has_estimates


def turn(game, seat):
    return then(game, e.TurnEnded(game.table.turn.seat), e.TurnBegan(seat))


def solved(game, seat):
    return then(game, e.Accused(seat, SOLUTION, True), e.Ended(seat, "solved"))


def called_off(game):
    return then(game, e.Ended(None, "called_off"))


def review_of(game, reader=None):
    return ReviewText(replace(opened(game), seat=reader), looked_back(game), NAMES)


def proof():
    """Ann asks for the solution on turn 1. Nobody else can tell that she holds none of it."""
    return ask(sunday_game(), "scarlet", *SOLUTION)


@pytest.mark.parametrize(
    ("game", "headline"),
    [
        (solved(proof(), "scarlet"), "Ann found the proof on turn 1, and wasted no time."),
        (solved(turn(proof(), "scarlet"), "scarlet"), "Ann could have known on turn 1, and solved it on turn 2."),
        (solved(turn(proof(), "mustard"), "mustard"), "Ann could have known on turn 1, but Ben solved it on turn 2."),
        (called_off(proof()), "Ann could have known on turn 1."),
        (solved(sunday_game(), "scarlet"), "Ann made a lucky guess on turn 1, with 140 solutions left."),
        (called_off(sunday_game()), "The game ended before any clue narrowed the case."),
        (
            called_off(ask(sunday_game(), "scarlet", "peacock", "knife", "study")),
            "Nobody had the proof. Ann came closest, with 105 solutions left.",
        ),
    ],
)
def test_the_headline(game, headline):
    assert review_of(game).headline() == headline


@pytest.mark.parametrize(
    ("suspect", "clue"),
    [
        ("scarlet", "Dev showed you the Lounge"),
        ("peacock", "Dev disproved your question about Peacock, the Rope and the Lounge"),
    ],
)
def test_the_clue_is_the_first_event_that_left_one_solution(suspect, clue):
    game = ask(sunday_game(), "scarlet", "green", "revolver", "study")
    for room in ("ballroom", "library", "dining", "conservatory", "billiard"):
        game = ask(turn(game, "scarlet"), "scarlet", "peacock", "rope", room)
    game = ask(turn(game, "scarlet"), "scarlet", suspect, "rope", "lounge", show="lounge")
    review = review_of(called_off(game), "scarlet")
    first = review.findings()[0]
    assert (first.seat, first.clue, first.moment) == ("scarlet", f"The clue: {clue}", 7)
    assert review.says(first).endswith(" could have known on turn 7.")


def test_a_look_in_the_envelope_proves_nothing():
    game = then(sunday_game(), e.Accused("scarlet", ("plum", "knife", "hall"), False), e.Peeked("scarlet", SOLUTION))
    assert looked_back(called_off(game)).trails["scarlet"].left == (140, 139)


def test_what_an_undone_turn_showed_stays_known():
    game = then(proof(), e.Rewound(0), e.TurnBegan("scarlet"))
    review = review_of(solved(game, "scarlet"))
    assert [(moment.turn, moment.undone) for moment in review.moments] == [(0, False), (1, True), (1, False)]
    assert review.headline() == "Ann could have known on turn 1 (undone), and solved it on turn 1."


def test_a_late_card_counts_for_its_turn_but_one_shown_again_after_a_rewind_does_not():
    game = sunday_game()
    asked = game.n + 1
    game = then(game, e.Suggested("scarlet", ("mustard", "knife", "hall")), e.Disproved("mustard", "scarlet"))
    game = turn(game, "mustard")
    back = game.n - 1
    game = then(game, e.Shown("mustard", "scarlet", "knife", asked), e.Rewound(back), e.TurnBegan("mustard"))
    game = called_off(then(game, e.Shown("mustard", "scarlet", "mustard", asked)))
    cards = [[event.card for event in chapter if type(event) is e.Shown] for chapter in chapters(opened(game))]
    assert cards == [[], ["knife"], [], ["mustard"]]
    assert looked_back(game).trails["scarlet"].left == (140, 105, 105, 84)
