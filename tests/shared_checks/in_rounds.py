"""Games in rounds, with people who miss some and with random other options, judged by the independent referee.

python -m tests.shared_checks.in_rounds ../shared
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from msgspec.structs import replace

from games.play import rounds
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance
from games.play.record import record_of
from games.play.simulate import seed_for
from games.rules import Options, load_edition, new_game
from tests.bench.pace_people import Habit, orders_for

GAMES, MOST_ROUNDS = 30, 300
RULES = {
    "movement": ("die", "two_dice", "up_to_six"),
    "leftovers": ("dealt", "face_up"),
    "last_standing": ("plays_on", "wins"),
    "rounds": ("twice_a_day", "daily"),
}


def play(number):
    luck, edition = Random(number), load_edition("classic")
    options = Options(**{name: luck.choice(values) for name, values in RULES.items()})
    seats = edition.suspects[: luck.randint(2, 6)]
    controls = {
        seat: SeatControl(bot=luck.choice((None, None, "easy")) if at else None) for at, seat in enumerate(seats)
    }
    live = LiveGame(new_game(edition, options, seats, seed_for(9, number)), controls)
    for _ in range(MOST_ROUNDS):
        live = replace(advance(live, sys.maxsize), causes=(), remarks=(), questions={})
        if live.game.table.over:
            assert live.game.table.winner, f"nobody won game {number}"
            return record_of(live.game, f"rounds-{number}")
        is_open = rounds.is_open(live)
        for seat in rounds.missing(live) if is_open else [live.game.table.turn.seat]:
            if luck.random() < 0.8:
                orders = orders_for(live.view(seat), None, Habit(plans=0.5), luck, always_two=False)
                live = follow(live, seat, orders, Context()).live
        live = rounds.release(live) if is_open else live
    raise AssertionError(f"game {number} did not end")


def main(shared):
    with tempfile.TemporaryDirectory() as folder:
        for number in range(GAMES):
            Path(folder, f"{number}.json").write_text(json.dumps(play(number)))
        return subprocess.run([sys.executable, Path(shared, "check", "referee.py"), folder], check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
