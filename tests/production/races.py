"""Orders for one turn that arrive at the same moment."""

import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier
from urllib.parse import urlencode
from urllib.request import Request

from tests.helpers import FOUR_SEATS
from tests.servers import wait_for
from tests.servers.site import HTTP


def at_once(*actions):
    gate = Barrier(len(actions))

    def act(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(act, actions))


def by_mail(player, typed):
    return partial(player.post, player.draft(typed))


def by_api(player, typed):
    return partial(player.order, typed)


def by_click(player, typed):
    """The seat's page is open and its form filled in. What is returned presses the button."""
    site = player.site
    url = f"{site.url}/play/{player.link_key}/"
    with HTTP.open(Request(url, headers=site.proxy_headers), timeout=60) as page:
        cookies = "; ".join(cookie.partition(";")[0] for cookie in page.headers.get_all("Set-Cookie"))
        hidden = re.findall(r'name="(csrfmiddlewaretoken|as_of|ticket)" value="([^"]*)"', page.read().decode())
    form = urlencode({**dict(hidden), "do": "typed", "typed": typed}).encode()
    press = Request(url, form, {**site.proxy_headers, "Cookie": cookies, "Origin": site.env["CLUE_URL"]})
    return lambda: HTTP.open(press, timeout=60).close()


def race_each_turn(site):
    """Each seat sends a different move by each of several ways. Exactly one of them is played."""
    game, players = site.new_game(setup=FOUR_SEATS)
    ways = ((by_mail, by_mail, by_mail), (by_mail, by_click), (by_click, by_click), (by_mail, by_click, by_api, by_api))
    for number, (player, channels) in enumerate(zip(players, ways, strict=True)):
        wait_for("the turn mail", lambda player=player, number=number: len(player.inbox) > bool(number))
        view = player.view()
        squares = [place for place in view["destinations"] if place[-1].isdigit()]
        orders = [f"go {square}, done" for square in squares[: len(channels)]]
        assert len(orders) == len(channels)
        at_once(*(way(player, typed) for way, typed in zip(channels, orders, strict=True)))
        wait_for("every reply", lambda: not site.sql("SELECT id FROM games_inbound WHERE state <> 'handled'"))
        assert player.view()["tokens"][view["seat"]] in squares[: len(channels)]
        if player.view()["plan"]:  # an order from the API that came second is taken for next turn's
            assert by_api in channels
            player.order("cancel")
    events = site.record(game)["events"]
    assert [event["token"] for event in events if event["type"] == "moved"] == list(FOUR_SEATS["hands"])
    assert [event["n"] for event in events] == list(range(1, len(events) + 1))
    assert "Traceback" not in site.log
