"""How many days a game takes. Simulated people drive the real turn loop and clocks under a fake time.

python -m tests.bench.pace [GAMES] [PATTERN]: so many games a row, and only the rows whose names match.
"""

import os
import re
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
from games.rules.options import PRESETS  # noqa: E402
from tests.bench.pace_people import (  # noqa: E402
    DAILY,
    FAMILY,
    GIVE_UP,
    KEEN,
    MIDNIGHT,
    Habit,
    orders_for,
    readings,
    with_pushes,
)
from tests.bench.pace_tables import InMemory, Server, views_kept  # noqa: E402

GAMES = 100  # for a row with targets, and a quarter as many for the others
ON_THE_SERVER_TOO = 1  # games of each row with targets
SENT_AGAIN = 0.1  # of replies, which come to nothing and are sent again at the next reading
MAILS_A_SUGGESTION = 4
MIXED_SIX = (DAILY, *FAMILY)
OTHERS = ("quick", "family", "grand")
DRIFT = 0.25  # of a median from what hosts are told, beyond its rounding


@dataclass(frozen=True)
class Scenario:
    name: str
    habits: tuple[Habit, ...]
    preset: str = "classic"
    skips: float = 0  # of days
    always_two: bool = True  # in rounds
    push: bool = False
    median: float | None = None  # the targets: days, and two shares
    within_a_week: float = 0
    chosen: float = 0
    shown_as: int | None = None  # which of the preset's likely days this row measures


SCENARIOS = (
    Scenario("classic, four seats", (KEEN,) * 4, median=4.0, within_a_week=0.93, chosen=0.98, shown_as=0),
    Scenario("classic, six seats", (KEEN,) * 6, median=4.5, within_a_week=0.93, chosen=0.98),
    Scenario("classic, four seats, one never answers", (Habit(0), *[KEEN] * 3), median=7),
    Scenario("classic, four seats, nobody plans", (Habit(5, 0),) * 4),
    Scenario("classic, family", FAMILY, shown_as=1),
    Scenario("classic, mixed six", MIXED_SIX),
    Scenario("classic, four seats, with push", (KEEN,) * 4, push=True),
    Scenario("classic, family, with push", FAMILY, push=True),
    Scenario("one_week, family", FAMILY, "one_week", median=3.5, within_a_week=0.97, chosen=0.88, shown_as=1),
    Scenario("one_week, mixed six", MIXED_SIX, "one_week", median=4.5, within_a_week=0.92, chosen=0.85),
    Scenario("one_week, family, days skipped", FAMILY, "one_week", skips=0.15, always_two=False),
    Scenario("one_week, mixed six, days skipped", MIXED_SIX, "one_week", skips=0.15, always_two=False),
    # The rest of what hosts are told of each preset.
    *(Scenario(f"for hosts: {name}, keen", (KEEN,) * 4, name, shown_as=0) for name in ("one_week", *OTHERS)),
    *(Scenario(f"for hosts: {name}, family", FAMILY, name, shown_as=1) for name in OTHERS),
    Scenario("for hosts: duel, keen", (KEEN, KEEN), "duel", shown_as=0),
    Scenario("for hosts: duel, one daily", (KEEN, DAILY), "duel", shown_as=1),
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
        usual = readings(luck, habits, start, scenario.skips)
        for now, seat in with_pushes(usual, table, Random(f"push {number}")) if scenario.push else usual:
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
    with views_kept():
        results = [play(scenario, number) for number in range(games)]
    on_the_server = [
        play(scenario, number, Server) for number in range(ON_THE_SERVER_TOO * bool(scenario.within_a_week))
    ]
    days, won, mails, suggestions, chosen = zip(*results, strict=True)
    median, in_a_week = statistics.median(days), sum(d <= 7 for d in days) / games
    each, share = sum(mails) / sum(suggestions), sum(chosen) / sum(suggestions)
    told = None if scenario.shown_as is None else PRESETS[scenario.preset].days[scenario.shown_as]
    misses = {
        f"the {told} days that hosts are told": told and abs(median - told) > 0.5 + DRIFT * told,
        "a game had no winner": not all(won),
        f"a median of {scenario.median}": scenario.median and median > scenario.median,
        f"{scenario.within_a_week:.0%} within a week": in_a_week < scenario.within_a_week,
        f"{scenario.chosen:.0%} chosen": share < scenario.chosen,
        "the mails": set(scenario.habits) == {KEEN} and scenario.median and each > MAILS_A_SUGGESTION,
        f"the server played {on_the_server}, not {results[: len(on_the_server)]}": (
            on_the_server != results[: len(on_the_server)]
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


def main(games=GAMES, pattern=""):
    call_command("migrate", verbosity=0)
    rows = [scenario for scenario in SCENARIOS if re.search(pattern, scenario.name)]
    met = [measure(scenario, int(games) if scenario.within_a_week else max(int(games) // 4, 1)) for scenario in rows]
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:3]))
