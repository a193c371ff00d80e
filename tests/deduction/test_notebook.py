from dataclasses import replace

import pytest

from games.deduction import Cell, OneOf, certainties, notebook
from games.deduction.lessons import lesson
from games.deduction.notebooks import percent
from games.rules import events as e
from tests.deduction.tables import CLASSIC, NAMES, ask, random_positions, sunday_game, then, true_places
from tests.display import positions


def played(**options):
    """Ben shows Cat the Knife unseen by Ann, then passes on the other two cards of that suggestion."""
    game = ask(sunday_game(**options), "white", "green", "knife", "hall")
    game = ask(game, "scarlet", "green", "pipe", "hall")
    return ask(game, "green", "peacock", "revolver", "library")


def anns_notebook(**options):
    book = notebook(played(**options).view("scarlet"), NAMES)
    return book, {row.card: row for row in book.rows}


def test_a_blank_notebook_has_only_own_cards_and_those_lying_open():
    book, rows = anns_notebook(notebook="blank", leftovers="face_up")
    assert {card: row.holder for card, row in rows.items() if row.holder} == {
        **dict.fromkeys(("peacock", "rope", "wrench", "kitchen"), "scarlet"),
        **dict.fromkeys(("dining", "study"), "face_up"),
    }
    assert book.left["weapon"] == ("pipe", "knife", "candlestick", "revolver")
    assert book.lines == ("Face up: Dining Room / Study",)
    assert rows["green"].cells["mustard"] == Cell("unknown")
    assert (book.groups, rows["peacock"].shown_to, rows["green"].chance) == ((), (), None)


def test_the_facts_are_written_down_and_the_thinking_is_left_to_the_player():
    book, rows = anns_notebook()
    assert book.holders == ("scarlet", "mustard", "white", "green", "envelope")
    assert rows["pipe"].cells["white"] == Cell("has", (), "Cat showed it to you.")
    assert rows["hall"].cells["mustard"] == Cell("has_not", (), "Ben passed on it.")
    assert rows["knife"].cells["mustard"] == Cell("one_of", (1,))
    assert rows["peacock"].shown_to == ("green",)
    assert book.groups == (OneOf(1, "mustard", ("green", "knife", "hall")),)
    assert book.left["weapon"] == ("knife", "candlestick", "revolver")
    assert book.lines == (
        "You have seen: Lead Pipe (from Cat)",
        "You have shown: Peacock (to Dev)",
        "Ben passed on: Green / Lead Pipe / Hall",
        "Dev passed on: Green / Knife / Hall",
        "Ben has at least one of: Green / Knife / Hall",
    )


def test_deduce_draws_the_conclusion_and_says_why():
    book, rows = anns_notebook(notebook="deduce")
    why = "Ben had one of Green / Knife / Hall to show Cat, but passed on Green and the Hall."
    assert (rows["knife"].holder, rows["knife"].reason, rows["knife"].chance) == ("mustard", why, 0)
    assert rows["knife"].cells["envelope"] == Cell("has_not", (), "Ben has it.")
    assert f"Ben has the Knife. {why}" in book.lines
    assert "Weapon odds: Candlestick 50% / Revolver 50%" in book.lines
    assert (book.left["weapon"], book.groups, book.exact) == (("candlestick", "revolver"), (), True)
    assert sum(row.chance for row in book.rows) == pytest.approx(3)


@pytest.mark.parametrize("level", ["blank", "facts", "deduce"])
@pytest.mark.parametrize(("seats", "leftovers"), [(2, "dealt"), (4, "face_up"), (6, "dealt")])
def test_no_notebook_says_anything_untrue(level, seats, leftovers):
    for game in list(random_positions(CLASSIC, seats, level, 36, notebook=level, leftovers=leftovers))[::6]:
        truth = true_places(game)
        for seat in (None, "mustard"):
            book = notebook(game.view(seat), NAMES)
            for row in book.rows:
                assert row.holder in (None, truth[row.card])
                for holder, cell in row.cells.items():
                    assert cell.mark != ("has_not" if truth[row.card] == holder else "has")
            assert all(group.holder in map(truth.get, group.cards) for group in book.groups)
            assert all(card in left for card, left in zip(game.deal.envelope, book.left.values(), strict=True))


def test_nearly_every_certainty_has_a_reason():
    facts = [
        fact
        for game in random_positions(CLASSIC, 5, "reasons", 40)
        for row in certainties(game.view("white"), NAMES).values()
        for fact in row.values()
    ]
    assert sum(fact.reason is not None for fact in facts) > 0.95 * len(facts)


def test_the_envelope_is_explained():
    game = ask(sunday_game(), "scarlet", "green", "revolver", "study")
    game = then(game, e.Accused("white", ("green", "revolver", "lounge"), False))
    known = certainties(game.view("scarlet"), NAMES)
    assert known["green"]["envelope"] == (True, "It can be in nobody's hand.")
    assert known["plum"]["envelope"] == (False, "The envelope holds Green.")
    assert not known["lounge"]["envelope"].has
    assert "wrong accusation" in known["lounge"]["envelope"].reason
    assert "envelope" not in known["hall"]


def test_a_hand_whose_cards_are_all_known_has_room_for_no_other():
    game = sunday_game()
    for cards in (("plum", "rope", "study"), ("peacock", "pipe", "study")):
        game = ask(game, "scarlet", *cards)
    for room in ("conservatory", "billiard"):
        game = ask(game, "scarlet", "peacock", "rope", room)
    known = certainties(game.view("scarlet"), NAMES)
    assert known["hall"]["white"] == (False, "Cat has four cards, and no room for another.")


def test_disproofs_with_no_card_in_common_can_fill_a_hand():
    game = ask(ask(sunday_game(), "white", "scarlet", "rope", "hall"), "white", "white", "knife", "study")
    game = ask(ask(game, "white", "plum", "candlestick", "kitchen"), "white", "green", "pipe", "lounge")
    why = "Dev has four cards, all needed to explain what is known and what was shown."
    assert certainties(game.view(None), NAMES)["library"]["green"] == (False, why)


def test_a_group_keeps_its_number_when_an_earlier_one_is_explained():
    game = ask(sunday_game(notebook="deduce"), "white", "green", "knife", "hall")
    game = ask(game, "mustard", "plum", "revolver", "billiard")
    assert [group.number for group in notebook(game.view("scarlet"), NAMES).groups] == [1, 2]
    game = ask(game, "scarlet", "peacock", "knife", "study")
    assert notebook(game.view("scarlet"), NAMES).groups == (OneOf(2, "white", ("plum", "revolver", "billiard")),)


def test_names_stay_as_their_owners_wrote_them():
    book = notebook(played().view("scarlet"), NAMES | {"mustard": "de Vries"})
    assert "de Vries passed on: Green / Lead Pipe / Hall" in book.lines


def test_a_lesson_says_what_passes_and_a_disproof_prove():
    view = played().view(None)
    assert lesson(view, view.inquiries[0], NAMES)[:2] == (
        "Dev and Ann passed, and so have none of Green, the Knife and the Hall.",
        "Ben disproved it, and so has at least one of Green, the Knife and the Hall.",
    )
    assert not any("Ben has the Knife" in line for line in lesson(view, view.inquiries[0], NAMES))
    assert lesson(view, view.inquiries[1], NAMES)[-1].startswith("Ben has the Knife, so it is not in the envelope.")


def test_a_lesson_allows_for_the_askers_own_cards():
    view = ask(sunday_game(), "scarlet", "green", "rope", "hall").view("white")
    assert lesson(view, view.inquiries[0], NAMES) == (
        "Ben, you and Dev passed, and so have none of Green, the Rope and the Hall.",
        "Nobody disproved it, so each of the three is in the envelope or in the hand of Ann.",
    )


def test_a_lesson_is_the_same_whatever_the_reader_has_seen():
    game = list(random_positions(CLASSIC, 4, "lessons", 12))[-1]
    for seat in game.table.seats:
        view = game.view(seat)
        unseeing = replace(view, hand=(), events=game.view(None).events)
        for inquiry, public in zip(view.inquiries, unseeing.inquiries, strict=True):
            assert lesson(view, inquiry, NAMES) == lesson(unseeing, public, NAMES)


def test_only_a_certainty_reads_as_all_or_nothing():
    assert [percent(chance) for chance in (0, 0.001, 0.25, 0.999, 1)] == ["0%", "1%", "25%", "99%", "100%"]


def test_every_reason_for_ruling_cards_out_names_them():
    game = positions.played(4, "notebook=deduce")
    books = [notebook(game.until(n).view("white"), {}) for n in range(100, game.n, 40)]
    assert any(book.ruled_out for book in books)
    for book in books:
        unplaced = [game.table.edition.short(row.card) for row in book.rows if not row.holder]
        assert all(any(card in line.partition(". ")[0] for card in unplaced) for line in book.ruled_out)
