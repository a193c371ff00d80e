import logging
import re
from urllib.parse import urlsplit

import pytest
from django.db import connection, transaction
from django.test import Client

from clue_site.logs import Scrubbed
from tests.helpers import FOUR_SEATS, start_party
from tests.web.tabs import Tab, seat_path


def pages(party):
    seat, watch = seat_path(party.ann), f"/watch/{party.row.watch_key}/"
    accuse = f"{seat}accuse/?suspect=plum&weapon=knife&room=library"
    return [seat, f"{seat}story/", f"{seat}pulse/", accuse, watch, f"{watch}story/", unsubscribe_path(party.ann)]


def unsubscribe_path(detective):
    return f"/unsubscribe/{detective.player.mails.last().reply_key}/"


def test_no_page_is_kept_indexed_framed_or_named_to_another_site(client, party):
    for path in [*pages(party), "/", "/how-to-play/", "/play/nonsense/", "/api/v1/seat"]:
        response = client.get(path)
        assert "no-store" in response["Cache-Control"] and "noindex" in response["X-Robots-Tag"]
        assert response["Referrer-Policy"] == "same-origin"
        policy = response["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert all(party.ann.player.link_key not in cookie.value for cookie in response.cookies.values())


def test_looking_changes_nothing(client, party):
    paths, verbs = pages(party), set()

    def note(execute, statement, *rest):
        verbs.add(statement.split()[0])
        return execute(statement, *rest)

    with connection.execute_wrapper(note):
        assert {look(path).status_code for path in paths for look in (client.get, client.head)} == {200}
    assert verbs == {"SELECT"}


def test_a_form_from_another_site_plays_nothing_and_its_key_is_not_logged(party, caplog):
    caplog.set_level(logging.INFO)
    response = Client(enforce_csrf_checks=True).post(seat_path(party.ann), {"do": "turn", "room": "hall"})
    assert response.status_code == 403 and not party.events("moved")
    logged = "".join(map(Scrubbed().format, caplog.records))
    assert "/play/" in logged and party.ann.player.link_key not in logged


def test_the_pulse_beats_for_what_the_table_sees_and_for_nothing_private(client, party):
    def beats():
        return [client.get(f"{path}pulse/").text for path in (seat_path(party.ann), f"/watch/{party.row.watch_key}/")]

    before, ben = beats(), Tab(seat_path(party.ben))
    ben.press("turn", room="lounge").press("Note", note="hm").press("plum white no").press("Turn auto on")
    party.ben.reply("dining, plum with the rope")
    assert beats() == before
    party.ann.reply("hall")
    assert not set(beats()) & set(before)


def test_a_spectator_sees_public_events_alone_and_can_do_nothing(client, db, clock):
    party = start_party("story=off")
    party.ann.reply("hall, plum with the pipe\n\nsay Between us players")
    party.ben.reply("show pipe")
    watching = Tab(f"/watch/{party.row.watch_key}/")
    assert "Ben disproved it" in watching.words("#story") and watching.words("h1") == "It is Ben's turn."
    assert not watching.page.css("form, .playing-card") and "/play/" not in watching.response.text
    assert not any(secret in watching.go("story/").words() for secret in ("showed", "Between us"))
    assert client.get(f"/play/{party.row.watch_key}/").status_code == 404
    assert party.row.watch_key not in client.get(seat_path(party.ben)).text


def anns_pages(client, notebook, **deal):
    """Ann owes a card, has been shown one, and watches Ben owe Cat another."""
    with transaction.atomic():
        party = start_party(f"notebook={notebook}", "teaching=true", **deal)
        party.ann.reply("hall, green with the rope")
        party.ben.reply("show hall\ndining, peacock with the knife")
        party.cat.reply("ballroom, mustard with the candlestick")
        assert party.ann.view.owed and party.ben.view.owed
        texts = [client.get(path).text for path in pages(party) if "pulse" not in path]
        transaction.set_rollback(True)
    return [re.sub(r'\w{26,}|data-stamp="\w+"', "KEY", text) for text in texts]


@pytest.mark.parametrize("notebook", ["facts", "deduce"])
@pytest.mark.slow
def test_a_seats_pages_do_not_depend_on_cards_that_it_has_not_seen(db, client, clock, notebook):
    def swapped(one, other):
        swap, hands = {one: other, other: one}, FOUR_SEATS["hands"].items()
        envelope = [swap.get(card, card) for card in FOUR_SEATS["envelope"]]
        return anns_pages(client, notebook, envelope=envelope, hands={s: [swap.get(c, c) for c in h] for s, h in hands})

    usual = anns_pages(client, notebook)
    assert swapped("ballroom", "library") == usual  # the envelope changes, and Ben has one card fewer to choose from
    assert swapped("study", "library") != usual  # her own card


def test_unsubscribing_takes_a_button(party):
    tab = Tab(unsubscribe_path(party.ben))
    assert party.ben.player.present
    assert tab.press("Unsubscribe").words("h1") == "You are unsubscribed"
    assert party.ben.player.absence == "unsubscribed"


def test_a_mail_providers_one_click_unsubscribes_and_no_mail_follows(db, clock, settings, request):
    settings.CLUE_URL = "https://localhost"
    ben = request.getfixturevalue("party").ben
    link = next(link for link in str(ben.last["List-Unsubscribe"]).split(",") if "https" in link).strip(" <>")
    had = len(ben.mails)
    for _ in range(2):
        response = Client(enforce_csrf_checks=True).post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"})
        assert response.status_code == 200
    request.getfixturevalue("party").ann.reply("hall, plum with the pipe")
    assert (ben.player.absence, len(ben.mails)) == ("unsubscribed", had)


@pytest.mark.parametrize("door", ["play", "watch", "unsubscribe"])
@pytest.mark.parametrize("key", ["a" * 26, "%00", "%C3%A9", "%20"])
def test_an_unknown_key_is_a_404(client, party, door, key):
    assert client.get(f"/{door}/{key}/").status_code == 404
