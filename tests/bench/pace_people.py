"""The people of the pace benchmark. Each thinks like the `easy` bot, and answers only the latest mail they have."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from heapq import heappop, heappush

from games.bots import decide
from games.bots.easy import Easy
from games.orders import kinds as o
from games.orders.turns import orders_of
from games.play.plans import view_after
from games.rules.events import Shown
from games.services.clocks.quiet_hours import Hours

MIDNIGHT = datetime(2027, 1, 4, tzinfo=UTC)
GIVE_UP = timedelta(days=200)
PUSHES_OPENED, OPENED_AFTER = 0.7, timedelta(minutes=30)  # guesses: a share, and a mean
USUAL_HOURS = Hours(UTC, 22 * 60, 8 * 60)


@dataclass(frozen=True)
class Habit:
    reads: int = 5  # times a day, between 08:00 and 23:00
    plans: float = 1.0  # the chance of taking up an invitation to plan


KEEN, DAILY = Habit(), Habit(1, 0)
FAMILY = (DAILY, Habit(2, 0.5), *[Habit(5, 0.7)] * 3)


def readings(luck, habits, start, skips):
    """When who looks at their mail, in order. `skips` is the chance that someone lets a whole day go by."""
    for day in range(GIVE_UP.days):
        reads = [who for who, habit in habits.items() if luck.random() >= skips for _ in range(habit.reads)]
        times = sorted((MIDNIGHT + timedelta(days=day, hours=luck.uniform(8, 23)), who) for who in reads)
        yield from ((at, who) for at, who in times if at > start)


def with_pushes(usual, table, luck):
    """Besides those readings, some that follow a push: one for each new clock, held back in quiet hours."""
    extra, pushed, now = [], set(), MIDNIGHT
    for reading in usual:
        while True:
            for key in sorted(table.clocks.keys() - pushed):
                pushed.add(key)
                if luck.random() < PUSHES_OPENED:
                    arrives = USUAL_HOURS.next_awake(table.clocks[key].since)[0]
                    heappush(extra, (max(now, arrives + luck.expovariate(1) * OPENED_AFTER), key[0]))
            if not extra or extra[0] > reading:
                break
            now, who = heappop(extra)
            yield now, who
        now = reading[0]
        yield reading


def two_turns(view, luck):
    """The second names other cards where it can, as the mail's example does."""
    first = decide("easy", view, luck)
    if not first.suggestion:
        return orders_of(first)
    bot, asked = Easy(view_after(view, first), luck), (*first.suggestion, *(first.ways[:1] or [view.place]))
    for deck in (bot.suspects, bot.weapons, bot.rooms):
        deck[:] = [card for card in deck if card not in asked] or deck
    bot.accusation = lambda: None  # the cards that it has put by are not cleared
    return orders_of(first, bot.orders())


def orders_for(view, plan, habit, luck, always_two):
    """In rounds, everyone who reads the mail answers it: with two turns if `always_two`, or if they plan."""
    shows = tuple(o.Show(view.default_card(debt), debt.to) for debt in view.owed)
    if view.me in view.table.out:
        return shows
    plans = luck.random() < habit.plans
    if view.step == "close" and view.planning and decide("easy", view, luck).done:
        return o.Done(), *orders_for(view.looking_ahead(None), None, habit, luck, always_two)
    if view.step:
        return shows + (two_turns(view, luck) if plans else orders_of(decide("easy", view, luck)))
    if view.planning:
        return two_turns(view, luck) if plans or always_two else orders_of(decide("easy", view, luck))
    # A mail invites a plan if there is none, or if a card is shown and the plan names it or is down to one turn.
    learned = {e.card for e in view.events if isinstance(e, Shown) and e.to == view.me and plan and e.n > plan.made}
    named = (*(plan.orders.suggestion or ()), *plan.orders.ways[:1]) if plan else ()
    invited = not plan or (learned and not plan.later) or not learned.isdisjoint(named)
    return shows + two_turns(view, luck) if plans and invited else shows
