"""Games that bots have played out, and the moments in them at which someone has a decision to make."""

from functools import cache

from games.play.simulate import play_out, seed_for
from games.rules import choose_options, load_edition
from games.rules import events as e
from games.rules.cards import DUMMY

PEOPLE = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal", "Ida", "Joe"]
# Between them, every value of every option.
TABLES = [
    (4,),
    (2, "movement=two_dice", "teaching=true", "notebook=deduce"),
    (2, "two_player=split", "movement=up_to_six", "edition=cluedo", "notebook=blank", "pace=none"),
    (5, "movement=nine_moves", "leftovers=face_up", "edition=orchid", "pace=brisk", "teaching=true"),
    (3, "skeleton_key=true", "accuse_after_disproof=true", "last_standing=wins", "pace=relaxed"),
    (10, "edition=grand", "movement=two_dice"),
]


@cache
def played(seats, *options, run=1):
    chosen = choose_options(options)
    edition = load_edition(chosen.edition)
    return play_out(edition, chosen, dict.fromkeys(edition.suspects[:seats], "easy"), seed_for(run, seats))


def names_in(game):
    return dict(zip(game.table.seats, PEOPLE, strict=False))


def decisions(game):
    """The last event before each decision, with the seat that makes it."""
    for event in game.events:
        if isinstance(event, e.Moved) and event.by in ("walk", "passage"):
            yield event.n - 1, event.token
        elif (
            isinstance(event, e.Stayed | e.Suggested | e.Accused | e.Locked | e.Unlocked | e.Shown)
            and event.seat != DUMMY
        ):
            yield event.n - 1, event.seat
