"""A player's page for disputes."""

import pytest

from games.messages.moderation import HowToRelease, TypedInMail
from games.models import Inbound
from games.models.moderation import Dispute
from games.services.moderation import rulings
from games.services.moderation.evidence import typed_in
from games.wording import words_for
from tests.admin.moderators import case_url, complain, moderator, signed_in, words_on
from tests.helpers import text_of


def page_of(detective):
    return f"/play/{detective.player.link_key}/dispute/"


def test_others_see_the_status_and_can_add_their_side_but_read_nobody_elses(party, client):
    dispute, mo = complain(party.ann, "Ben has the <i>rope</i>"), moderator()
    assert "Ben has the <i>rope</i>" in words_on(client.get(page_of(party.ann)))
    page = words_on(client.post(page_of(party.ben), {"dispute": dispute.id, "text": "I never."}, follow=True))
    assert "With the moderators" in page and "I never." in page and "rope" not in page
    rulings.rule(mo, dispute, False, "He has not.")
    assert "He has not." in words_on(client.get(page_of(party.ben)))
    page = words_on(client.get(page_of(party.cat)))
    assert "Dismissed" in page and "He has not." not in page


def test_a_form_sent_twice_opens_one_dispute(party, client):
    for _ in range(2):
        assert client.post(page_of(party.ann), {"text": "Help."}).status_code == 302
    assert Dispute.objects.get().statements.count() == 1


def test_a_refusal_names_its_cause_and_keeps_the_words(party, client):
    refused = client.post(page_of(party.ann), {"text": "Look here.", "event": 999})
    assert refused.status_code == 422
    assert "no such event" in words_on(refused) and "Look here." in words_on(refused)
    assert client.get("/play/nobody/dispute/").status_code == 404


def test_a_released_mail_shows_what_was_typed_and_not_the_hand_in_its_quote(party, client, clock):
    party.ann.reply("go to the hall")
    mail = Inbound.objects.get()
    assert b"Wrench" in bytes(mail.raw)
    clock.shift(60)
    dispute = complain(party.ann)
    assert client.post(page_of(party.ben), {"dispute": dispute.id, "mail": mail.id}).status_code == 422
    client.post(page_of(party.ann), {"dispute": dispute.id, "mail": mail.id})
    page = words_on(signed_in(moderator()).get(case_url(dispute)))
    assert "go to the hall" in page and "Wrench" not in page


def test_a_seated_moderator_reads_only_if_the_box_is_ticked(party, client):
    dev = moderator("Dev")
    client.post(page_of(party.ann), {"text": "An apple."})
    client.post(page_of(party.ben), {"text": "A pear.", "share": dev.id})
    queue = words_on(signed_in(dev).get("/admin/games/dispute/"))
    assert "A pear." in queue and "An apple." not in queue


def test_dispute_beside_another_turn_adds_that_turn_to_the_open_one(party, client):
    party.ann.reply("library, suggest plum with the candlestick")
    dispute, event = complain(party.ann), party.events("suggested")[0].n
    assert f'name="event" value="{event}"' in client.get(page_of(party.ann), {"event": event}).content.decode()
    client.post(page_of(party.ann), {"event": event, "text": "And this."})
    assert dispute.statements.latest("id").event == event
    shown = signed_in(moderator()).get(case_url(dispute)).context["statements"][-1]
    assert shown.text == "And this." and "Candlestick" in shown.about


def test_a_dismissed_dispute_is_reopened_from_the_page(party, client):
    dispute = complain(party.ann)
    rulings.rule(moderator(), dispute, False, "No.")
    assert b'name="reopen"' in client.get(page_of(party.ann)).content
    assert client.post(page_of(party.ben), {"dispute": dispute.id, "reopen": "yes"}).status_code == 422
    client.post(page_of(party.ann), {"dispute": dispute.id, "reopen": "yes"})
    assert Dispute.objects.get().unsettled


def test_no_page_tells_a_player_to_reply(party):
    assert "reply" not in words_for(party.row, on_page=True)(HowToRelease())
    assert "dispute release" in words_for(party.row)(HowToRelease())


@pytest.mark.parametrize("field", ["dispute", "event", "mail", "share"])
def test_a_field_that_is_no_id_is_a_bad_request(party, client, field):
    assert {client.post(page_of(party.ann), {"text": "Hm.", field: odd}).status_code for odd in ("x", "9" * 30)} == {
        400
    }


def test_a_quote_with_no_marks_reaches_the_moderators_neither_as_a_statement_nor_as_a_released_mail(party, clock):
    def reply_unmarked(typed):
        reply, ours = party.ann.draft(typed, opening), text_of(opening).partition("\n")[2]
        reply.set_content(f"{typed}\n{ours}")
        party.ann.send(reply)
        clock.shift(60)

    opening = party.ann.last
    assert "Wrench" in text_of(opening)
    reply_unmarked("go to the hall")
    reply_unmarked("dispute I meant the library")
    assert Dispute.objects.get().statements.get().text == "I meant the library"
    assert typed_in(Inbound.objects.earliest("id")) == TypedInMail("go to the hall")
