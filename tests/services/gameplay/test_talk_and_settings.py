import pytest

from games.models import ChatMessage
from games.services.gameplay.deal import Entrant
from games.services.gameplay.transaction import locked_game
from tests.helpers import person, start_party, work


@pytest.fixture
def partners(db, clock):
    child = Entrant("Tim", None, "mustard")
    people = [person("Ann", "scarlet"), person("Zoe", "scarlet"), person("Ben", "mustard"), child]
    return start_party(entrants=[*people, person("Cat"), person("Dev")])


def test_talk_rides_in_the_next_mail_and_only_once(party):
    party.cat.reply("say Getting warm!")
    assert len(party.ben.mails) == 1
    party.ann.reply("library, done")
    assert "Getting warm!" in party.ben.reads
    assert "Getting warm!" not in party.ben.reply("status")
    assert "Getting warm!" in party.ben.reply("history")


def test_whispers_reach_partners_alone_and_notes_only_their_writer(partners):
    partners.ann.reply("whisper Ben is bluffing\n\nnote trust nobody")
    heard = {each.name: each.reply("history\nnotebook") for each in partners.detectives}
    assert [name for name, text in heard.items() if "Ben is bluffing" in text] == ["Ann", "Zoe"]
    assert [name for name, text in heard.items() if "trust nobody" in text] == ["Ann"]


def test_a_whisper_with_no_partner_and_overlong_talk_are_refused(party):
    assert "you have none" in party.ann.reply("whisper hello")
    assert "1000 characters" in party.ann.reply("say " + "la " * 400)
    assert not ChatMessage.objects.exists()


def test_a_refused_setting_undoes_the_turn_that_came_with_it(party):
    assert "14 hours at most" in party.ann.reply("library, plum with the rope\nquiet 18-9\nsay here I come")
    assert not party.events("moved") and not ChatMessage.objects.exists()


def test_talk_waits_with_the_question_about_the_turn_that_it_came_with(party):
    assert "With which weapon?" in party.ann.reply("library, plum\nsay here I come")
    assert not ChatMessage.objects.exists()
    party.ann.reply("the rope")
    assert party.events("suggested") and ChatMessage.objects.get().text == "here I come"


def test_partners_share_a_seat_and_the_first_valid_orders_count(partners):
    anns, zoes = partners.ann.last, partners.zoe.last
    assert anns["Reply-To"] != zoes["Reply-To"] and partners.ann.player.link_key != partners.zoe.player.link_key
    partners.zoe.reply("hall, done")
    assert "Zoe played for your seat" in partners.ann.reads
    assert "already been played" in partners.ann.reply("library, done", anns)
    assert partners.table.tokens["scarlet"] == "hall"


def test_one_address_serves_two_seats(db, clock):
    party = start_party(
        entrants=[person("Ann"), person("Ben", address="ann@example.com"), person("Cat"), person("Dev")]
    )
    for_ann, for_ben = party.ann.mails
    assert "Ann" in for_ann["Subject"] and "Ben" in for_ben["Subject"]
    party.ann.reply("dining, done", for_ben)
    assert party.ben.player.seat.plan and party.ann.view.step == "move"


def test_resigning_asks_first_and_hands_the_seat_to_a_bot(party):
    opening = party.ann.last
    assert "Reply CONFIRM to resign" in party.ann.reply("resign")
    question = party.ann.last
    assert "no open yes-or-no question" in party.ann.reply("yes", opening)
    assert "You have left the game" in party.ann.reply("confirm", question)
    assert party.ann.player.seat.bot and party.table.turn.seat != "scarlet"
    assert party.ann.reply("status", opening) is None


def test_saying_it_again_confirms_only_in_answer_to_the_question(party):
    opening = party.ann.last
    party.ann.reply("resign")
    assert "Reply CONFIRM to resign" in party.ann.reply("Yes, resign", opening)
    assert "You have left the game" in party.ann.reply("Yes, resign")


def test_a_notice_that_a_mail_opens_with_is_not_repeated_in_its_news(party):
    with locked_game(party.id) as locked:
        locked.announce("The game is paused for tea.", mail=True)
    work()
    assert party.ben.reads.count("paused for tea") == 1


def test_a_resigned_partner_leaves_the_seat_to_the_other(partners):
    partners.ann.reply("resign")
    partners.ann.reply("confirm")
    partners.zoe.reply("library, done")
    assert partners.table.tokens["scarlet"] == "library" and not partners.zoe.player.seat.bot


def test_unsubscribing_covers_the_ending_too(party):
    assert "no more mail" in party.ben.reply("unsubscribe")
    party.ann.reply("library, plum with the knife, accuse if nobody disproves")
    assert len(party.ben.mails) == 2 and party.row.winner == "scarlet"


def test_pencil_marks_are_kept_and_rubbed_out(party):
    party.ann.reply("mark knife ben no\nmark knife envelope maybe")
    assert party.ann.player.seat.marks == {"knife": {"mustard": "no", "envelope": "maybe"}}
    party.ann.reply("unmark knife ben\nunmark knife envelope")
    assert party.ann.player.seat.marks == {}


def test_of_two_plans_that_cross_the_later_written_stands(party, clock):
    older = party.ben.draft("lounge, plum with the rope")
    clock.shift(60)
    party.ben.reply("dining, plum with the rope")
    assert "the newer one stands" in party.ben.send(older)
    assert party.ben.player.seat.plan["orders"]["ways"] == ["dining"]


def test_the_opening_mail_says_who_is_a_bot(db, clock):
    assert "Mrs. White and Mr. Green are bots." in start_party(people=2, bots=("easy", "easy")).ann.reads
