"""How many days a game takes. Simulated people drive the real turn loop and clocks under a fake time.

Each person thinks like the `easy` bot, looks at their mail at random times between 08:00 and 23:00, and sends at
most one reply each time.
"""

import os
import statistics
import sys
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

import django
import time_machine

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.bots import decide  # noqa: E402
from games.orders import kinds as o  # noqa: E402
from games.orders.turns import orders_of  # noqa: E402
from games.play.simulate import seed_for  # noqa: E402
from games.rules import load_edition  # noqa: E402
from games.rules.events import Shown, Suggested  # noqa: E402
from tests.bench.pace_tables import InMemory, Server  # noqa: E402

GAMES = 500
ON_THE_SERVER_TOO = 4  # games of each figure
MIDNIGHT = datetime(2027, 1, 4, tzinfo=UTC)
GIVE_UP = timedelta(days=200)


@dataclass(frozen=True)
class Scenario:
    name: str
    seats: int
    planning: bool = True
    odd_one_reads: int = 5  # times a day
    median: float | None = None  # the target, in days
    within_a_week: float | None = None


SCENARIOS = (
    Scenario("four seats", 4, median=5, within_a_week=0.85),
    Scenario("six seats", 6, median=6),
    Scenario("four seats, one never answers", 4, odd_one_reads=0, median=7),
    Scenario("four seats, nobody plans", 4, planning=False),
    Scenario("four seats, one reads once a day", 4, odd_one_reads=1),
)
MAILS_A_SUGGESTION = 4


def readings(luck, habits, start):
    """When who looks at their mail, in order."""
    for day in range(GIVE_UP.days):
        times = [(timedelta(days=day, hours=luck.uniform(8, 23)), who) for who, n in habits.items() for _ in range(n)]
        yield from ((MIDNIGHT + at, who) for at, who in sorted(times) if MIDNIGHT + at > start)


def orders_for(view, plan, luck, planning):
    shows = tuple(o.Show(view.default_card(debt), debt.to) for debt in view.owed)
    # A mail invites a plan if there is none, or if the plan names a card that has been shown since.
    learned = {e.card for e in view.events if isinstance(e, Shown) and e.to == view.me and plan and e.n > plan.made}
    invited = not plan or not learned.isdisjoint((*(plan.orders.suggestion or ()), *plan.orders.ways[:1]))
    if view.step or (planning and invited and view.me not in view.table.out):
        return shows + orders_of(decide("easy", view, luck))
    return shows


def play(scenario, number, kind=InMemory):
    """Returns the days taken, whether someone won, the mails received and the suggestions made."""
    luck = Random(number)
    start = MIDNIGHT + timedelta(hours=luck.uniform(8, 23))
    seats = load_edition("classic").suspects[: scenario.seats]
    habits = dict.fromkeys(seats, 5) | {luck.choice(seats): scenario.odd_one_reads}
    with time_machine.travel(start, tick=False) as clock:
        table = kind(scenario.seats, seed_for(4, number))
        for now, seat in readings(luck, habits, start):
            while table.wake_at and table.wake_at <= now:
                clock.move_to(max(table.wake_at, timezone.now()), tick=False)
                table.wake()
            if table.ended:
                break
            if mail := table.unread.pop(seat, None):
                clock.move_to(now, tick=False)
                if orders := orders_for(mail.view, mail.plan, luck, scenario.planning):
                    table.reply(seat, orders, mail.view.events[-1].n)
    game, days = table.game, ((table.ended or start + GIVE_UP) - start) / timedelta(days=1)
    suggestions = sum(isinstance(event, Suggested) for event in game.events)
    return round(days, 4), bool(game.table.winner), table.received.total(), suggestions


def main(games=GAMES):
    call_command("migrate", verbosity=0)
    met = True
    for scenario in SCENARIOS:
        results = [play(scenario, number) for number in range(games)]
        on_the_server = [play(scenario, number, Server) for number in range(ON_THE_SERVER_TOO)]
        days, won, mails, suggestions = zip(*results, strict=True)
        median, in_a_week, each = (
            statistics.median(days),
            sum(d <= 7 for d in days) / games,
            sum(mails) / sum(suggestions),
        )
        misses = {
            "a game had no winner": not all(won),
            "the median": scenario.median and median > scenario.median,
            "the share within a week": scenario.within_a_week and in_a_week < scenario.within_a_week,
            "the mails": scenario.planning and scenario.odd_one_reads == 5 and each > MAILS_A_SUGGESTION,
            f"the server played {on_the_server}, not {results[:ON_THE_SERVER_TOO]}": (
                on_the_server != results[:ON_THE_SERVER_TOO]
            ),
        }
        met &= not any(misses.values())
        print(
            f"{scenario.name}: median {median:.1f} days (target {scenario.median or 'none'}), "
            f"{in_a_week:.0%} within 7, longest {max(days):.1f}, {sum(won)} of {games} won, "
            f"{sum(mails) / games:.0f} mails a game, {each:.2f} a suggestion",
            *(f"MISSED: {what}" for what, missed in misses.items() if missed),
            flush=True,
        )
    return met


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:2])))
