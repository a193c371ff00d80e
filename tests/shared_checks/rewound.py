"""Games are played by mail, rewound by a moderator, played to their end, and judged by the independent referee.

python -m tests.shared_checks.rewound ../shared
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core import mail  # noqa: E402
from django.db import transaction  # noqa: E402
from django.test.utils import setup_databases, setup_test_environment, teardown_databases  # noqa: E402

from games.models import Inbound  # noqa: E402
from games.play.record import record_of  # noqa: E402
from games.play.simulate import seed_for  # noqa: E402
from games.services.moderation.remedies.rewind import Rewind  # noqa: E402
from tests.admin.moderators import decide, moderator  # noqa: E402
from tests.helpers import start_party  # noqa: E402
from tests.journeys.players import words_for  # noqa: E402

# Options, people, bots, and whether the moderator is one of the people.
TABLES = (
    ((), 3, (), False),
    ((), 2, ("normal", "easy", "sharp"), True),
    (("movement=two_dice",), 1, ("normal", "normal"), False),
    (("leftovers=face_up",), 2, ("normal", "normal", "normal"), False),
    (("movement=nine_moves",), 2, ("normal",), True),
)
REWINDS, MOST_REPLIES = 3, 600


def one_reply(party, luck):
    game = party.game
    views = {detective: game.view(detective.suspect) for detective in party.detectives}
    detective = luck.choice([detective for detective, view in views.items() if view.step or view.owed])
    answer = detective.reply(words_for(views[detective], luck))
    if party.game.n == game.n:  # it asked something back
        detective.reply("yes")
    assert party.game.n > game.n, f"the game did not move: {answer}"


def rewind(party, user, seated, luck):
    """A reply that was written before the rewind arrives just after it."""
    turn = luck.randint(max(party.table.turn.number - 5, 1), party.table.turn.number)
    late = {detective: detective.draft("go to the hall") for detective in party.detectives}
    had = len(party.events("rewound"))
    decide(user, party, Rewind(turn))
    if seated:
        assert len(party.events("rewound")) == had, "a seated moderator rewound with nobody's yes"
        party.ben.reply("yes")
    assert len(party.events("rewound")) == had + 1, "the game was not rewound"
    if not party.table.over:
        n, detective = party.game.n, luck.choice(party.detectives)
        detective.send(late[detective])
        outcome = Inbound.objects.latest("id").outcome
        assert (outcome, party.game.n) == ("stale", n), f"a late reply was {outcome}"


def repeated_rolls(record):
    """How many turns were rolled for again. Each must have shown the same dice."""
    turns, first, repeats = [], {}, 0
    for event in record["events"]:
        if event["type"] == "turn_began":
            turns.append(event["n"])
        elif event["type"] == "rewound":
            turns = [n for n in turns if n <= event["to"]]
        elif event["type"] == "rolled":
            repeats += len(turns) in first
            assert first.setdefault(len(turns), event["dice"]) == event["dice"], f"turn {len(turns)} got new dice"
    return repeats


def play(number, options, people, bots, seated):
    luck, mail.outbox = Random(number), []
    unarranged = {"envelope": [], "hands": {}, "tokens": {}, "dice": []}
    party = start_party(*options, people=people, bots=bots, seed=seed_for(7, number), **unarranged)
    user, rewinds_at = moderator("Ann" if seated else "Mo"), luck.sample(range(1, 8), REWINDS)
    for replies in range(MOST_REPLIES):
        if replies in rewinds_at and not party.table.over:
            rewind(party, user, seated, luck)
        if party.table.over:
            break
        one_reply(party, luck)
    assert party.row.winner, "nobody won"
    record, rewinds = record_of(party.game, party.id), len(party.events("rewound"))
    repeats = repeated_rolls(record)
    assert rewinds and (repeats or not party.events("rolled")), "nothing was played again"
    print(
        f"{' '.join(options) or 'standard'}: {replies} replies, {rewinds} rewinds, {repeats} rolls repeated", flush=True
    )
    return record


def main(shared):
    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        with tempfile.TemporaryDirectory() as folder:
            for number, table in enumerate(TABLES):
                with transaction.atomic():
                    Path(folder, f"{number}.json").write_text(json.dumps(play(number, *table)))
                    transaction.set_rollback(True)
            return subprocess.run([sys.executable, Path(shared, "check", "referee.py"), folder]).returncode
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
