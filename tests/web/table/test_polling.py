import pytest

from tests.helpers import pass_time, person, start_party
from tests.web.tabs import Tab, seat_path


def stamp(client, path):
    return client.get(f"{path}pulse/").text


def test_a_poll_is_one_query_and_agrees_with_the_page(party, client, django_assert_num_queries):
    party.ben.reply("lounge, plum with the rope\n\nnote Ann is quiet")
    for path in (seat_path(party.ann), seat_path(party.ben), f"/watch/{party.row.watch_key}/"):
        with django_assert_num_queries(1):
            polled = stamp(client, path)
        assert Tab(path).values("#live", "data-stamp") == [polled]


@pytest.mark.parametrize("orders", ["lounge, plum with the rope", "note hm", "whisper hm", "auto on", "resign"])
def test_what_is_private_changes_only_its_owners_stamp(db, clock, client, orders):
    party = start_party(entrants=[person("Ann"), person("Ben", "mustard"), person("Eve", "mustard"), person("Cat")])
    paths = seat_path(party.ben), seat_path(party.ann), f"/watch/{party.row.watch_key}/"
    before = [stamp(client, path) for path in paths]
    party.ben.reply(orders)
    assert [stamp(client, path) != old for path, old in zip(paths, before, strict=True)] == [True, False, False]


def test_whatever_the_table_sees_changes_every_stamp(party, client, clock):
    paths = seat_path(party.cat), f"/watch/{party.row.watch_key}/"
    seen = {stamp(client, path) for path in paths}
    for orders in ("say Hello", "pause", "resume", "call me Annie", "away", "back", None):
        party.ann.reply(orders) if orders else pass_time(clock, hours=25)
        now = {stamp(client, path) for path in paths}
        assert not now & seen, orders
        seen |= now


@pytest.mark.parametrize("page", ["play", "watch"])
def test_a_poll_with_a_wrong_key_finds_nothing(party, client, page):
    for key in ("abcdefgh", "%3F", "%00"):
        assert client.get(f"/{page}/{key}/pulse/").status_code == 404
