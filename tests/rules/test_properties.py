from collections import Counter

import pytest
from hypothesis import given, settings

from games.rules import MakeAccusation, Refusal, load_edition, referee
from games.rules import events as e
from games.rules.edition_check import check_edition
from games.rules.editions import edition_files
from games.rules.referee import judge
from games.rules.state import lay_table
from games.words import Message, Reason, dump, load
from tests.rules.random_play import playings, with_other_secrets
from tests.rules.tables import SMALL_EDITION

EDITIONS = {name: load_edition(name) for name in edition_files()} | {"own": check_edition(SMALL_EDITION, "own.toml")}


def replayed(game):
    return lay_table(game.table.edition, game.table.options, game.deal).after(game.events).table


def assert_everything_is_in_one_place(game):
    deal, table, edition = game.deal, game.table, game.table.edition
    assert sorted([*deal.envelope, *deal.face_up, *(c for h in deal.hands.values() for c in h)]) == sorted(
        edition.cards
    )
    assert set(table.tokens) == set(edition.suspects)
    assert set(table.weapons) == set(edition.weapons)
    assert set(table.weapons.values()) <= set(edition.rooms)
    squares = [place for place in table.tokens.values() if place not in edition.rooms]
    assert len(squares) == len(edition.board.squares.intersection(squares))
    assert len({debt.to for debt in table.debts}) == len(table.debts)


def assert_answers_are_true(game, news):
    hands = game.deal.hands
    cards = next((set(event.cards) for event in news if isinstance(event, e.Suggested)), None)
    for event in news:
        if isinstance(event, e.Passed | e.Disproved):
            assert cards.isdisjoint(hands[event.seat]) == isinstance(event, e.Passed)
        if isinstance(event, e.Shown):
            assert event.card in hands[event.seat]
            assert event.card in game.events[event.suggestion - 1].cards


def assert_one_card_for_each_suggestion(game):
    shown = {(event.suggestion, event.card) for event in game.events if isinstance(event, e.Shown)}
    assert len(shown) == len(dict(shown))


@pytest.mark.parametrize("name", EDITIONS)
def test_random_play_keeps_every_card_in_one_place_and_someone_can_always_act(name):
    met = Counter()

    @settings(max_examples=16)
    @given(playings(200, EDITIONS[name]))
    def check(playing):
        for before, _, ruling, game in playing:
            if isinstance(ruling, Reason):
                met[ruling.code] += 1
                continue
            met.update(type(event) for event in ruling)
            assert [event.n for event in ruling] == list(range(before.n + 1, game.n + 1))
            assert_everything_is_in_one_place(game)
            assert_answers_are_true(game, ruling)
        assert_one_card_for_each_suggestion(game)
        assert game.table == replayed(game)

    check()
    assert {e.Shown, e.Stayed, e.Rewound, e.Ended, "not_your_turn", "nothing_owed", "not_a_triple"} <= set(met)


@settings(max_examples=10)
@given(playings(120))
def test_a_refusal_changes_nothing_can_be_stored_and_comes_to_programs_in_words(playing):
    for before, action, ruling, _ in playing:
        if action and isinstance(ruling, Reason):
            assert before.table == replayed(before)
            assert load(dump(ruling), Message) == ruling
            worded = referee(before, action)
            assert isinstance(worded, Refusal) and worded.code == ruling.code and worded.message.endswith(".")


@settings(max_examples=12)
@given(playings(200))
def test_neither_a_view_nor_a_refusal_holds_anothers_secret(playing):
    for step, (game, action, ruling, _) in enumerate(playing):
        if action and isinstance(ruling, Reason):
            assert judge(with_other_secrets(game, action.seat), action) == ruling
        if step % 10 == 0:
            for seat in (*game.table.seats, None):
                assert with_other_secrets(game, seat).view(seat) == game.view(seat)
            assert game.deal.seed not in repr(game.view(game.table.turn.seat))


@pytest.mark.parametrize("name", ["classic", "grand", "own"])
def test_random_play_with_the_key_respects_every_lock(name):
    met, board = Counter(), EDITIONS[name].board

    @settings(max_examples=16)
    @given(playings(250, EDITIONS[name], skeleton_key="true"))
    def check(playing):
        for before, action, ruling, game in playing:
            was, table = before.table, game.table
            assert len(table.locked) <= 2
            assert table.over or table.key_holder not in table.out
            assert table.key.turns <= 3
            for event in () if isinstance(ruling, Reason) else ruling:
                met[type(event)] += 1
                match event:
                    case e.Moved(by="walk" | "passage") if event.to in was.locked:
                        assert event.token == was.key_holder
                    case e.KeyTaken():
                        assert was.key_holder is None
                        assert action.to in board.beside_staircase
                    case e.Locked() | e.Unlocked():
                        assert (was.key_holder, was.turn.moved_by, table.key_holder) == (event.seat, None, None)
                        assert event.room in was.locked or event.room not in map(was.tokens.get, was.seats)

    check()
    assert min(met[e.KeyTaken], met[e.Locked], met[e.Unlocked]) > 0


@pytest.mark.parametrize("name", EDITIONS)
def test_in_every_edition_the_envelope_alone_wins(name):
    endings = set()

    @settings(max_examples=12)
    @given(playings(200, EDITIONS[name]))
    def check(playing):
        for _, action, ruling, game in playing:
            if isinstance(action, MakeAccusation) and not isinstance(ruling, Reason):
                endings.add((action.cards == game.deal.envelope, game.table.ending == "solved"))

    check()
    assert endings == {(True, True), (False, False)}
