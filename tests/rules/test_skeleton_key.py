from msgspec.structs import replace

from games.rules import MakeSuggestion, TakePassage, TurnKey, Walk
from tests.rules.tables import ArrangedGame, kinds

OPTIONS = ("skeleton_key=true", "movement=up_to_six")


def holding(locked=(), **tokens):
    """Scarlet has fetched the key, and it is her turn again."""
    live = ArrangedGame(*OPTIONS, tokens={"scarlet": "L18", **tokens})
    live.play(Walk("scarlet", "M18"))
    live.idle(2)
    live.game = replace(live.game, table=replace(live.table, key=replace(live.table.key, locked=frozenset(locked))))
    return live


def test_the_first_walk_to_end_beside_the_staircase_takes_the_key():
    live = ArrangedGame(*OPTIONS, tokens={"scarlet": "J10", "mustard": "P10"})
    assert live.refuses(TurnKey("scarlet", "hall", True)) == "no_key"
    live.play(Walk("scarlet", "J11"), Walk("mustard", "P11"))
    assert live.table.key_holder == "scarlet"


def test_there_is_no_key_without_the_option():
    live = ArrangedGame("movement=up_to_six", tokens={"scarlet": "J10"})
    assert live.refuses(TurnKey("scarlet", "hall", True)) == "no_key"
    assert "KeyTaken" not in kinds(live.play(Walk("scarlet", "J11")))


def test_locking_returns_the_key_and_shuts_out_even_the_locker():
    live = holding()
    assert kinds(live.play(TurnKey("scarlet", "hall", True))) == ["Locked", "KeyReturned"]
    assert live.refuses(Walk("scarlet", "hall")) == "room_locked"


def test_the_holder_enters_a_locked_room_and_it_is_then_too_late_for_the_key():
    live = holding(["hall"])
    live.play(Walk("scarlet", "hall"))
    assert live.refuses(TurnKey("scarlet", "hall", False)) == "key_too_late"


def test_a_lock_closes_the_passage_but_lets_a_summoned_seat_out():
    live = holding(["hall", "study"])
    live.play(Walk("scarlet", "hall"), MakeSuggestion("scarlet", ("mustard", "rope", "hall")))
    assert live.refuses(Walk("mustard", "L18")) is None
    live.game = replace(live.game, table=replace(live.table, tokens={**live.table.tokens, "mustard": "kitchen"}))
    assert live.refuses(TakePassage("mustard")) == "room_locked"


def test_only_a_seats_token_keeps_a_room_from_being_locked():
    live = holding(plum="hall")
    assert live.refuses(TurnKey("scarlet", "hall", True)) is None
    live.game = replace(live.game, table=replace(live.table, tokens={**live.table.tokens, "white": "hall"}))
    assert live.refuses(TurnKey("scarlet", "hall", True)) == "room_occupied"


def test_two_rooms_at_most_are_locked():
    live = holding(["hall", "study"])
    assert live.refuses(TurnKey("scarlet", "library", True)) == "too_many_locked"
    assert live.refuses(TurnKey("scarlet", "library", False)) == "key_no_change"
    live.play(TurnKey("scarlet", "hall", False))
    assert live.table.locked == {"study"}


def test_the_key_returns_after_the_third_turn_with_it():
    live = holding()
    live.idle(6)
    assert live.table.key_holder == "scarlet"
    live.idle()
    assert live.table.key_holder is None


def test_the_key_returns_when_its_holder_is_eliminated():
    live = holding()
    live.blunder()
    assert live.table.key_holder is None
