"""Whole games through the inbound path, the services and the rendered mail."""

import pytest

from games.models import Inbound
from games.play.verify import faults
from games.rules.chance import fingerprint
from games.services.gameplay.deal import Entrant
from tests.helpers import SEED, person, start_party, text_of, words_of
from tests.journeys.players import play_by_mail

pytestmark = pytest.mark.usefixtures("db", "clock")


def assert_fair_and_told(party):
    game = party.game
    assert faults(game, fingerprint(SEED)) == []
    for detective in party.detectives:
        opening, ending = ("".join(text_of(mail).split()) for mail in (detective.mails[0], detective.last))
        assert fingerprint(SEED) in opening and SEED in ending
        assert all(game.table.edition.short(card) in detective.reads for card in game.deal.envelope)
        assert not any(SEED in "".join(text_of(mail).split()) for mail in detective.mails[:-1])


@pytest.mark.slow
def test_a_partners_game():
    entrants = [person("Ann", "scarlet"), person("Zoe", "scarlet"), person("Ben", "plum"), Entrant("Tim", None, "plum")]
    party = start_party("teaching=true", entrants=[*entrants, Entrant(bot="normal")])
    party.zoe.reply("whisper leave Plum to me")
    play_by_mail(party, 14)
    assert_fair_and_told(party)
    senders = set(Inbound.objects.exclude(orders="whisper").values_list("sender", flat=True))
    assert senders == {"ann@example.com", "zoe@example.com", "ben@example.com"}
    heard = [each.name for each in party.detectives if any("leave Plum to me" in words_of(m) for m in each.mails)]
    assert "Ann" in heard and "Ben" not in heard


@pytest.mark.slow
def test_a_nine_moves_game():
    party = start_party("movement=nine_moves", "notebook=deduce", people=3)
    play_by_mail(party, 16)
    assert_fair_and_told(party)
    assert party.events("suggested") and not party.events("rolled")
    assert any(event.may_stay for event in party.events("turn_ended"))


@pytest.mark.slow
def test_a_game_in_which_the_key_locks_someone_out():
    tokens = {"scarlet": "Q12", "mustard": "X20", "plum": "A18", "white": "H7", "green": "Q7"}
    party = start_party("skeleton_key=true", tokens=tokens, dice=[[1], [1], [2], [2], [2], [6]])
    party.ann.reply("go P12")
    assert party.table.key_holder == "scarlet"
    party.ben.reply("study, plum with the rope")
    party.cat.reply("ballroom, done")
    party.dev.reply("ballroom, done")
    party.ann.reply("lock study, then go P14")
    assert "Your plan has stopped" in party.ben.reads and "it is locked" in party.ben.reads
    assert "it is locked" in party.ben.reply("study, plum with the rope")
    assert party.ben.view.step == "move" and "study" not in party.ben.view.reach
    play_by_mail(party, 8)
    assert_fair_and_told(party)


@pytest.mark.slow
def test_a_ten_seat_grand_game():
    party = start_party("edition=grand", "movement=two_dice", "notebook=deduce", people=10)
    play_by_mail(party, 22)
    assert_fair_and_told(party)
    assert len({event.seat for event in party.events("turn_began")}) == 10 and party.events("shown")
    assert max(len(text_of(mail, "html").encode()) for each in party.detectives for mail in each.mails) < 100_000


@pytest.mark.slow
def test_a_duel_with_a_dummy_hand():
    party = start_party("movement=up_to_six", "accuse_after_disproof=true", "edition=cluedo", people=2)
    play_by_mail(party, 18)
    assert_fair_and_told(party)
    assert any(event.seat == "dummy" for event in party.events("shown"))
