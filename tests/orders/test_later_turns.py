import pytest

from games.orders import kinds as k
from games.orders import spell
from tests.orders.table import CLASSIC, orders, read

FIRST = (k.Go(("lounge",)), k.Suggest("peacock", "wrench"))
SECOND = (k.Go(("dining",)), k.Suggest("plum", "rope"))


def turns(text):
    """Each turn's room, suspect and weapon, however they were written."""
    found = [set()]
    for order in read(text).orders:
        if order == k.NextTurn():
            found.append(set())
        else:
            found[-1] |= {
                *getattr(order, "ways", ()),
                *(getattr(order, s, None) for s in ("suspect", "weapon", "room")),
            }
    return [cards - {None} for cards in found]


@pytest.mark.parametrize(
    "link",
    [". After that the", ", and after that", ".\n\nNext turn:", ". Then the", ", then go to the", "\nThe turn after,"],
)
def test_two_turns_are_parted_however_they_are_joined(link):
    text = f"Lounge, Peacock with the wrench{link} Dining Room, Plum with the rope."
    assert turns(text) == [{"lounge", "peacock", "wrench"}, {"dining", "plum", "rope"}]


@pytest.mark.parametrize(
    "text",
    [
        "Go to the lounge, after that suggest Peacock with the wrench",
        "Go to the lounge. Next turn suggest Peacock with the wrench",
        "Next turn go to the lounge, then suggest Peacock with the wrench",
        "Show the rope. After that go to the lounge, Peacock with the wrench",
        "Lounge, Peacock with the wrench. After that accuse if nobody disproves",
        "Roll, after that go to the lounge",
    ],
)
def test_the_same_words_inside_one_turn_part_nothing(text):
    assert len(turns(text)) == 1 and read(text).orders


@pytest.mark.parametrize("meant", [(*FIRST, k.NextTurn(), *SECOND), (k.NextTurn(), *SECOND)])
def test_a_plan_reads_back_from_its_spelling(meant):
    assert tuple(orders("\n".join(spell(order, CLASSIC) for order in meant))) == meant
