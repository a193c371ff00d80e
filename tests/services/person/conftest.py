import pytest

from tests.services.person.tables import game


@pytest.fixture
def three(db, clock):
    """Ann's turn in Slow and, with a nearer deadline, in Brisk. In Theirs, Ben's."""
    return game("Slow"), game("Brisk", "pace=brisk"), game("Theirs", order=("Ben", "Ann", "Cat", "Dev"))
