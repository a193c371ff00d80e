"""What a club's page costs as its games pile up: `python -m tests.bench club`.

Five normal bots play one game, which is stored as if five members had played it, and copied.
"""

import os
from statistics import median
from time import process_time

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from unittest import mock  # noqa: E402

from django.core.management import call_command  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402
from django.test.utils import CaptureQueriesContext, setup_test_environment  # noqa: E402

from games.models import Club, Player  # noqa: E402
from tests.clubs import copy_game, dealt  # noqa: E402
from tests.helpers import NAMES, SEED, person  # noqa: E402

VISITS, MOST_MS = 9, 500


def main():
    setup_test_environment()
    call_command("migrate", verbosity=0)
    with mock.patch("secrets.token_hex", return_value=SEED):
        game = dealt([], bots=["normal"] * 5).row
    addresses = [person(name).address for name in NAMES[:5]]
    game.club = Club.objects.create(name="Sunday club", host=addresses[0], edition_id=game.edition_id)
    game.save()
    game.events.filter(cause="bot").update(cause="person")
    for seat, address in zip(game.seats.all(), addresses, strict=True):
        Player.objects.create(game=game, seat=seat, address=address, name=address.person.name, joined=game.created)
        member = game.club.members.create(address=address, name=address.person.name, state="joined")
    print(f"A game has {game.events.count()} events, in {game.events.filter(type='turn_began').count()} turns.")
    counts = set()
    for games in (2, 20, 200):
        copy_game(game, games - game.club.games.count())
        times = []
        for _ in range(VISITS):
            with CaptureQueriesContext(connection) as queries:
                began, page = process_time(), Client().get(f"/club/{member.link_key}/")
            times.append(1000 * (process_time() - began))
        assert page.context["standings"].games == games
        counts.add(len(queries))
        print(f"{games:3} games: {len(queries)} queries, {median(times):.0f} ms of CPU")
    return len(counts) == 1 and median(times) < MOST_MS
