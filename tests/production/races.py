"""Orders for one turn that arrive at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from tests.helpers import FOUR_SEATS
from tests.servers import wait_for


def at_once(*actions):
    gate = Barrier(len(actions))

    def act(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(act, actions))


def race_each_turn(site):
    """Each seat sends a different move by each of several ways. Exactly one of them is played."""
    game, players = site.new_game(setup=FOUR_SEATS)
    ways = (("mail", "mail", "mail"), ("mail", "api"), ("api", "api", "api"), ("mail", "mail", "api", "api"))
    for number, (player, channels) in enumerate(zip(players, ways, strict=True)):
        wait_for("the turn mail", lambda player=player, number=number: len(player.inbox) > bool(number))
        view = player.view()
        squares = [place for place in view["destinations"] if place[-1].isdigit()]
        orders = [f"go {square}, done" for square in squares[: len(channels)]]
        assert len(orders) == len(channels)
        at_once(
            *(
                partial(player.post, player.draft(typed)) if way == "mail" else partial(player.order, typed)
                for way, typed in zip(channels, orders, strict=True)
            )
        )
        wait_for("every reply", lambda: not site.sql("SELECT id FROM games_inbound WHERE state <> 'handled'"))
        assert player.view()["tokens"][view["seat"]] in squares[: len(channels)]
        if player.view()["plan"]:  # an order from the API that came second is taken for next turn's
            assert "api" in channels
            player.order("cancel")
    events = site.record(game)["events"]
    assert [event["token"] for event in events if event["type"] == "moved"] == list(FOUR_SEATS["hands"])
    assert [event["n"] for event in events] == list(range(1, len(events) + 1))
    assert "Traceback" not in site.log
