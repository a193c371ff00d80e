"""How many days a game takes. Simulated people drive the real turn loop and clocks under a fake time.

python -m tests.bench.pace [GAMES] [WORD]: so many games a row, and only the rows with that word in their name.
"""

import os
import statistics
import sys
from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import NamedTuple

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.play.simulate import seed_for  # noqa: E402
from games.rules import choose_options, load_edition  # noqa: E402
from tests.bench.pace_people import DAILY, FAMILY, GIVE_UP, KEEN, MIDNIGHT, Habit, orders_for, readings  # noqa: E402
from tests.bench.pace_tables import InMemory, Server  # noqa: E402

GAMES = 200
ON_THE_SERVER_TOO = 1  # games of each row
SENT_AGAIN = 0.1  # of replies, which come to nothing and are sent again at the next reading
MAILS_A_SUGGESTION = 4


@dataclass(frozen=True)
class Scenario:
    name: str
    habits: tuple[Habit, ...]
    preset: str = "classic"
    skips: float = 0  # of days
    always_two: bool = True  # in rounds
    median: float | None = None  # the targets: days, and two shares
    within_a_week: float = 0
    chosen: float = 0


SCENARIOS = (
    Scenario("classic, four seats", (KEEN,) * 4, median=4.0, within_a_week=0.93, chosen=0.98),
    Scenario("classic, six seats", (KEEN,) * 6, median=4.5, within_a_week=0.93, chosen=0.98),
    Scenario("classic, four seats, one never answers", (Habit(0), *[KEEN] * 3), median=7),
    Scenario("classic, four seats, nobody plans", (Habit(5, 0),) * 4),
    Scenario("classic, family", FAMILY),
    Scenario("classic, mixed six", (DAILY, *FAMILY)),
)


class Played(NamedTuple):
    days: float
    won: bool
    mails: int
    suggestions: int
    chosen: int  # of those, by a person or their plan


def play(scenario, number, kind=InMemory):
    luck, options = Random(number), choose_options(preset=scenario.preset)
    start = MIDNIGHT + timedelta(hours=luck.uniform(8, 23))
    seats = load_edition(options.edition).suspects[: len(scenario.habits)]
    habits = dict(zip(seats, luck.sample(scenario.habits, len(seats)), strict=True))
    refusals = 0
    with time_machine.travel(start, tick=False) as clock:
        table = kind(len(seats), options, seed_for(4, number))
        for now, seat in readings(luck, habits, start, scenario.skips):
            while table.wake_at and table.wake_at <= now:
                clock.move_to(max(table.wake_at, timezone.now()), tick=False)
                table.wake()
            if table.ended:
                break
            if not (mail := table.unread.pop(seat, None)):
                continue
            clock.move_to(now, tick=False)
            view = mail.view()
            orders = orders_for(view, mail.plan, habits[seat], luck, scenario.always_two)
            if orders and luck.random() < SENT_AGAIN:
                table.unread[seat], refusals = mail, refusals + 1
            elif orders:
                table.reply(seat, orders, view.events[-1].n)
    days, causes = ((table.ended or start + GIVE_UP) - start) / timedelta(days=1), table.suggested
    mails = table.received.total() + refusals
    return Played(
        round(days, 4), bool(table.game.table.winner), mails, causes.total(), causes["person"] + causes["plan"]
    )


def measure(scenario, games):
    """Prints the row, and returns whether it met its targets."""
    results = [play(scenario, number) for number in range(games)]
    on_the_server = [play(scenario, number, Server) for number in range(ON_THE_SERVER_TOO)]
    days, won, mails, suggestions, chosen = zip(*results, strict=True)
    median, in_a_week = statistics.median(days), sum(d <= 7 for d in days) / games
    each, share = sum(mails) / sum(suggestions), sum(chosen) / sum(suggestions)
    misses = {
        "a game had no winner": not all(won),
        f"a median of {scenario.median}": scenario.median and median > scenario.median,
        f"{scenario.within_a_week:.0%} within a week": in_a_week < scenario.within_a_week,
        f"{scenario.chosen:.0%} chosen": share < scenario.chosen,
        "the mails": set(scenario.habits) == {KEEN} and scenario.median and each > MAILS_A_SUGGESTION,
        f"the server played {on_the_server}, not {results[:ON_THE_SERVER_TOO]}": (
            on_the_server != results[:ON_THE_SERVER_TOO]
        ),
    }
    print(
        f"{scenario.name}: median {median:.2f} days, {in_a_week:.1%} within 7, longest {max(days):.1f}, "
        f"{share:.1%} chosen by people, {sum(won)} of {games} won, {sum(suggestions) / games:.0f} suggestions "
        f"and {sum(mails) / games:.0f} mails a game",
        *(f"MISSED: {what}" for what, missed in misses.items() if missed),
        flush=True,
    )
    return not any(misses.values())


def main(games=GAMES, word=""):
    call_command("migrate", verbosity=0)
    met = [measure(scenario, int(games)) for scenario in SCENARIOS if word in scenario.name]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:3]))
