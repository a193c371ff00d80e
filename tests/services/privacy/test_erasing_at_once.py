"""Only PostgreSQL locks rows, so only there can two erasures wait for each other."""

from functools import partial

import pytest
from django.db import connection

from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Inbound, Person
from games.services.privacy import retention
from tests.helpers import start_party, text_of
from tests.production.races import at_once


def confirm(inbound_id):
    try:
        handle_in_order(inbound_id)
        retention.tidy()
    finally:
        connection.close()


@pytest.mark.row_locks
def test_two_people_who_share_two_games_confirm_at_once(transactional_db):
    first, second = start_party(), start_party()
    for player in (first.ben, second.cat):
        player.reply("erase me", to=next(m for m in player.mails if player.player.link_key in text_of(m)))
    for player in (first.ben, second.cat):
        receive(player.draft("confirm").as_bytes(), player.address, player.last["Reply-To"])
    at_once(*(partial(confirm, inbound.id) for inbound in Inbound.objects.filter(state="waiting")))
    assert sorted(Person.objects.values_list("name", flat=True)) == ["Ann", "Dev"]
