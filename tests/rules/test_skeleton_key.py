from msgspec.structs import replace

from games.rules import MakeSuggestion, TakePassage, TurnKey, Walk
from tests.rules.tables import Sitting, kinds

OPTIONS = ("skeleton_key=true", "movement=up_to_six")


def holding(locked=(), **tokens):
    """Scarlet has fetched the key, and it is her turn again."""
    sitting = Sitting(*OPTIONS, tokens={"scarlet": "L18", **tokens})
    sitting.play(Walk("scarlet", "M18"))
    sitting.idle(2)
    sitting.game = replace(sitting.game, table=replace(sitting.table, locked=frozenset(locked)))
    return sitting


def test_the_first_walk_to_end_beside_the_staircase_takes_the_key():
    sitting = Sitting(*OPTIONS, tokens={"scarlet": "J10", "mustard": "P10"})
    assert sitting.refuses(TurnKey("scarlet", "hall", True)) == "no_key"
    sitting.play(Walk("scarlet", "J11"), Walk("mustard", "P11"))
    assert sitting.table.key_holder == "scarlet"


def test_there_is_no_key_without_the_option():
    sitting = Sitting("movement=up_to_six", tokens={"scarlet": "J10"})
    assert sitting.refuses(TurnKey("scarlet", "hall", True)) == "no_key"
    assert "KeyTaken" not in kinds(sitting.play(Walk("scarlet", "J11")))


def test_locking_returns_the_key_and_shuts_out_even_the_locker():
    sitting = holding()
    assert kinds(sitting.play(TurnKey("scarlet", "hall", True))) == ["Locked", "KeyReturned"]
    assert sitting.refuses(Walk("scarlet", "hall")) == "room_locked"


def test_the_holder_enters_a_locked_room_and_it_is_then_too_late_for_the_key():
    sitting = holding(["hall"])
    sitting.play(Walk("scarlet", "hall"))
    assert sitting.refuses(TurnKey("scarlet", "hall", False)) == "key_too_late"


def test_a_lock_closes_the_passage_but_lets_a_summoned_seat_out():
    sitting = holding(["hall", "study"])
    sitting.play(Walk("scarlet", "hall"), MakeSuggestion("scarlet", ("mustard", "rope", "hall")))
    assert sitting.refuses(Walk("mustard", "L18")) is None
    sitting.game = replace(
        sitting.game, table=replace(sitting.table, tokens={**sitting.table.tokens, "mustard": "kitchen"})
    )
    assert sitting.refuses(TakePassage("mustard")) == "room_locked"


def test_only_a_seats_token_keeps_a_room_from_being_locked():
    sitting = holding(plum="hall")
    assert sitting.refuses(TurnKey("scarlet", "hall", True)) is None
    sitting.game = replace(sitting.game, table=replace(sitting.table, tokens={**sitting.table.tokens, "white": "hall"}))
    assert sitting.refuses(TurnKey("scarlet", "hall", True)) == "room_occupied"


def test_two_rooms_at_most_are_locked():
    sitting = holding(["hall", "study"])
    assert sitting.refuses(TurnKey("scarlet", "library", True)) == "too_many_locked"
    assert sitting.refuses(TurnKey("scarlet", "library", False)) == "key_no_change"
    sitting.play(TurnKey("scarlet", "hall", False))
    assert sitting.table.locked == {"study"}


def test_the_key_returns_after_the_third_turn_with_it():
    sitting = holding()
    sitting.idle(6)
    assert sitting.table.key_holder == "scarlet"
    sitting.idle()
    assert sitting.table.key_holder is None


def test_the_key_returns_when_its_holder_is_eliminated():
    sitting = holding()
    sitting.blunder()
    assert sitting.table.key_holder is None
