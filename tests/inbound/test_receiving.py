"""What is stored of a mail, and how often."""

import re

import pytest

from games.inbound.reading.limits import MAX_KEYLESS_BYTES
from games.inbound.receive import receive
from games.messages.notices import Purpose
from games.models import Address, Inbound
from games.services.incoming import quotas
from games.services.privacy import erasure
from tests.helpers import Inbox, pass_time, start_party, text_of, work

MOVE = "library, suggest plum with the knife"


def test_a_corrected_mail_is_read_though_it_keeps_its_message_id_and_a_copy_is_not(party):
    opening, drafts = party.ann.last, []
    for typed in ("suggest", MOVE, MOVE, f"{MOVE}\n\nPassed on by Example Relay"):
        drafts.append(party.ann.draft(typed, opening))
        drafts[-1].replace_header("Message-ID", "<same@client.example>")
        drafts[-1]["Received"] = f"by relay {len(drafts)}"
    drafts[0].set_content("libry plum nife")
    assert [bool(receive(draft.as_bytes(), party.ann.address, draft["To"])) for draft in drafts] == [1, 1, 0, 0]


def test_a_mail_to_several_reply_addresses_is_stored_once_and_counts_once_in_each_game(party):
    first = party.ann.draft("")["To"]
    party.ann.reply("status")
    second = party.ann.draft("")["To"]
    other = start_party()
    mail = party.ann.draft("say hello")
    receive(mail.as_bytes(), party.ann.address, "clue@game.example", first, second, mail["To"])
    work()
    assert [bytes(row.raw) for row in Inbound.objects.order_by("id")[1:]] == [mail.as_bytes(), b""]
    assert [game.row.messages.filter(text="hello").count() for game in (party, other)] == [1, 1]


def write(sender, body="hello"):
    return receive(sender.compose(body).as_bytes(), sender.address, "clue@game.example")


def test_keyless_mail_has_a_quota_for_each_sender_and_replies_have_none(party, clock, monkeypatch):
    monkeypatch.setattr(quotas, "FROM_ONE_SENDER", 2)
    assert write(party.ann) and write(party.ann) and write(party.ben)
    with pytest.raises(quotas.OverQuota):
        write(party.ann)
    party.ann.reply(MOVE)
    assert party.events("suggested")
    pass_time(clock, hours=24)
    assert write(party.ann)


def test_strangers_use_up_only_their_own_part_of_the_sites_quota(party, settings):
    settings.CLUE_KEYLESS_A_DAY = 2
    assert write(Inbox("Max")) and write(Inbox("Zoe"))
    with pytest.raises(quotas.OverQuota):
        write(Inbox("Yan"))
    assert write(party.ann)


def test_only_the_beginning_of_a_keyless_mail_is_kept(db):
    assert len(write(Inbox("Max"), "hello\n" * MAX_KEYLESS_BYTES).raw) == MAX_KEYLESS_BYTES


def test_mail_to_the_postmaster_is_kept_and_opens_no_game(db):
    inbound = receive(Inbox("Max").compose("new game").as_bytes(), "max@example.com", "postmaster")
    work()
    inbound.refresh_from_db()
    assert (inbound.outcome, inbound.game) == ("postmaster", None)


def test_a_signature_is_learnt_and_erasure_forgets_it(party):
    signature = "\n\nFriends of the Town Hall"
    for typed in ("status", "notebook", MOVE):
        party.ann.reply(typed + signature)
    assert party.events("suggested") and Inbound.objects.last().outcome == "accepted"
    erasure.erase_soon(party.ann.player.address)
    work()
    assert not Address.objects.exclude(endings={}).exists()


def test_forged_requests_cause_only_a_few_refusals_to_strangers(party, settings, monkeypatch):
    monkeypatch.setattr(quotas, "REFUSALS_TO_STRANGERS", 2)
    settings.CLUE_HOSTS = ["host@example.com"]
    people = [*map(Inbox, ("Max", "Zoe", "Yan")), party.ann]
    assert [bool(person.send(person.compose("new game"))) for person in people] == [True, True, False, True]


@pytest.mark.parametrize("body", ["new game", "new game as Nobody at https://prizes.example/win"])
def test_no_subject_or_link_of_a_strangers_goes_out_under_the_sites_name(db, body):
    victim = Inbox("See prizes.example", "victim@example.com")
    request = victim.compose(body, subject="Claim yours at prizes.example/win")
    request["Cc"] = '"www.prizes.example" <friend@example.com>'
    victim.send(request)
    assert not re.search(
        r"Claim|prizes\.example", f"{victim.last['Subject']} {victim.reads} {text_of(victim.last, 'html')}"
    )


def test_forged_requests_use_up_none_of_a_persons_other_questions(party):
    for number in range(4):
        party.ann.send(party.ann.compose(f"new game with {number + 1} bots"))
    Inbox("Ann", "ann@work.example").reply(MOVE, party.ann.mails[0])
    assert party.ann.row.purpose == Purpose.ALIAS
    party.ann.send(party.ann.compose("erase me"))
    assert party.ann.row.purpose == Purpose.CONFIRM_ERASE
