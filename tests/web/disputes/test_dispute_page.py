"""A player's page for disputes."""

from games.models import Inbound
from games.models.moderation import Dispute
from games.services.moderation import rulings
from tests.admin.moderators import case_url, complain, moderator, signed_in, words_on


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
