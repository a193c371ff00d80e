"""Swap cards that a seat has not seen, with every public answer the same: nothing that it is sent may change."""

import re

import pytest
from django.apps import apps
from django.core import mail as django_mail
from django.core.management.color import no_style
from django.db import connection, transaction

from games.models import Person
from games.words import languages
from tests.conftest import MONDAY_MORNING
from tests.helpers import FOUR_SEATS, NAMES, pass_time, person, start_party, text_of

# Every other hand and the envelope differ, and Ben can show Cat one card instead of two.
SWAPPED = {
    "envelope": ["white", "knife", "lounge"],
    "hands": {
        "scarlet": FOUR_SEATS["hands"]["scarlet"],
        "mustard": ["mustard", "pipe", "hall", "candlestick", "dining"],
        "white": ["plum", "ballroom", "conservatory", "billiard"],
        "green": ["scarlet", "green", "revolver", "library"],
    },
}


def all_that_is_sent(client, clock, options, code, deal, bens_card):
    """Every page, view and mail of Ann's and of Cat's, and the spectator's page, with the random keys taken out."""
    django_mail.outbox.clear()
    clock.move_to(MONDAY_MORNING, tick=False)
    for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_app_config("games").get_models()):
        connection.cursor().execute(statement)  # PostgreSQL does not roll row numbers back
    with transaction.atomic():
        for name in NAMES[:4]:
            Person.objects.filter(addresses=person(name).address).update(language=code)
        party = start_party(*options, **deal)
        sent = {"Ann": [], "Cat": [], "spectator": []}
        for detective, typed in (
            (party.ann, "hall, green with the rope"),
            (party.ben, "dining, peacock with the knife"),
            (party.ann, "show peacock"),
            (party.cat, "ballroom, mustard with the knife"),
            (party.ann, "show mustard"),
            (party.ben, f"show {bens_card}"),
            (party.dev, "accuse peacock with the wrench in the study, confirm"),
            (party.dev, "peek"),
            (party.ann, "accuse plum with the knife in the library"),
            (party.ann, "status\nhistory"),
        ):
            detective.reply(typed)
            pass_time(clock, minutes=70)
            sent["spectator"].append(client.get(f"/watch/{party.row.watch_key}/", HTTP_ACCEPT_LANGUAGE=code).text)
            for each in (party.ann, party.cat):
                key = each.player.link_key
                page, view = client.get(f"/play/{key}/"), client.get("/api/v1/seat", HTTP_AUTHORIZATION=f"Bearer {key}")
                assert (page.status_code, view.status_code) == (200, 200)
                sent[each.name] += [page.text, view.text]
        assert len(party.events("shown")) == 3 and party.events("peeked") and party.ann.view.step == "move"
        for each in (party.ann, party.cat):
            for mail in each.mails:
                pictures = [part.get_content() for part in mail.walk() if part.get_content_maintype() == "image"]
                sent[each.name] += [mail["Subject"], mail["Date"], text_of(mail), text_of(mail, "html"), repr(pictures)]
        transaction.set_rollback(True)
    keys = re.compile(rf'[A-Za-z0-9]{{26,}}|{party.id}|cid:[^"]+|"ticket" value="[^"]+"')
    return {name: [keys.sub("KEY", text) for text in texts] for name, texts in sent.items()}


@pytest.mark.parametrize(
    ("code", "options"), [("en", ()), *((code, ("notebook=deduce", "teaching=true")) for code in [*languages()][1:])]
)
@pytest.mark.slow
def test_a_seats_mails_page_and_json_do_not_depend_on_cards_that_it_has_not_seen(db, client, clock, code, options):
    one = all_that_is_sent(client, clock, options, code, {}, "ballroom")
    other = all_that_is_sent(client, clock, options, code, SWAPPED, "mustard")
    assert one["Ann"] == other["Ann"] and f'<html lang="{code}"' in one["Ann"][0]
    assert one["spectator"] == other["spectator"]
    assert one["Cat"] != other["Cat"]
