"""Only PostgreSQL locks rows, so only there can a club and its games get in each other's way."""

from functools import partial
from threading import Event

import pytest
from django.contrib.auth.models import User
from django.db import transaction

from games import store
from games.models import Club, Game
from games.orders import kinds as o
from games.services.clubs.new_games import start_next
from games.services.dispatch.links import from_member
from games.services.gameplay.handlers import Origin
from games.services.moderation import clubs
from tests.clubs import a_club
from tests.helpers import work
from tests.production.races import at_once
from tests.services.person.test_at_once import in_a_thread

pytestmark = pytest.mark.row_locks


def test_a_club_is_closed_while_one_of_its_games_waits_for_it(transactional_db):
    party, club = a_club()
    game_is_locked, club_is_closed = Event(), Event()

    @transaction.atomic
    def end_game():
        store.lock(party.id)
        game_is_locked.set()
        assert club_is_closed.wait(10), "closing the club waits for the game's lock"
        Club.objects.filter(id=club.id).update(next_at=party.row.ended)

    def close():
        game_is_locked.wait(10)
        clubs.close(User.objects.create_superuser("mod"), club, "Rude")
        club_is_closed.set()
        start_next(club.id)

    at_once(partial(in_a_thread, end_game), partial(in_a_thread, close))
    assert not Club.objects.exists() and party.row.club is None


def test_every_member_asks_for_a_game_at_once_and_then_leaves_at_once(transactional_db):
    _, club = a_club()
    for order in (o.ClubGame(), o.LeaveClub()):
        at_once(*(partial(in_a_thread, from_member, each, [order], Origin("web")) for each in club.joined))
    work()
    assert Game.objects.count() == 2 and not Club.objects.exists()
