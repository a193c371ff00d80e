"""Replies by mail in another language: whose language they are read in, the offer to switch, and our own marks."""

import textwrap

import pytest

from games.inbound.reading.quotes import typed_text
from games.messages import guesses as m
from games.models import ChatMessage, Game, Person
from games.orders import kinds as o
from games.outbound.user_text import one_line
from games.words.signs import signs
from tests.helpers import Inbox

TURN = "Je vais dans le hall et je soupçonne Olive avec la corde."


@pytest.fixture
def french(party):
    Person.objects.filter(id=party.ann.player.person.id).update(language="fr")
    party.ann.reply("aide")
    return party


def suggested(party):
    return [event.cards for event in party.events("suggested")]


def test_a_turn_is_played_from_above_a_french_quote_and_signature(french):
    mail = french.ann.draft("")
    quote = textwrap.fill(french.ann.last.get_body(("plain",)).get_content(), 30)
    signature = "Service comptable, bureau 12\nTél. : +33 1 23 45 67 89\n\nEnvoyé de mon iPhone"
    mail.set_content(f"Bonjour,\n{TURN}\n{signature}\n\nLe 4 janv. 2027 à 09:12, Clue a écrit :\n{quote}")
    french.ann.send(mail)
    assert suggested(french) == [("green", "rope", "hall")]


def test_a_yes_to_a_loose_accusation_only_suggests(french):
    french.ann.reply("J'accuse le docteur Olive avec la corde dans le hall !")
    assert french.ann.was_told(m.DidYouMean).or_accusing == o.Accuse("green", "rope", "hall")
    french.ann.reply("Oui")
    assert (suggested(french), french.events("accused")) == ([("green", "rope", "hall")], [])


def test_talk_that_names_a_secret_card_waits_for_a_yes(french):
    french.ann.reply("dis à tout le monde que j'ai la corde")
    assert french.ann.was_told(m.DidYouMean).secrets == ("rope",)
    assert not ChatMessage.objects.filter(channel="say").exists()


def test_an_absence_has_its_dates(french):
    french.ann.reply("absente du 3 au 10 mars")
    player = french.ann.player
    assert [(day.month, day.day) for day in (player.away_from, player.away_until)] == [(3, 3), (3, 11)]


def test_a_reply_in_another_language_is_understood_and_a_switch_is_offered_once(party):
    party.ann.reply("Quelles sont mes cartes ?")
    assert party.ann.was_told(m.OfferLanguage) == m.OfferLanguage("fr")
    party.ann.reply(TURN)
    assert suggested(party) == [("green", "rope", "hall")]
    assert not party.ann.was_told(m.OfferLanguage)


def test_choosing_a_language_in_that_language_brings_no_offer_of_it(party):
    party.ann.reply("auf Deutsch bitte")
    assert party.ann.player.speaks == "de" and not party.ann.was_told(m.OfferLanguage)


def test_english_orders_bring_no_offer(french):
    french.ann.reply("go to the hall and suggest green with the rope")
    assert suggested(french) == [("green", "rope", "hall")]
    assert not french.ann.was_told(m.OfferLanguage)


@pytest.mark.parametrize(
    ("subject", "body", "language"),
    [
        ("Nouvelle partie", "", "fr"),
        ("Cluedo", "Bonjour, on se fait une partie de Cluedo ? Je prends Violet.", "fr"),
        ("new game", "", "en"),
    ],
)
def test_a_game_is_in_the_language_of_the_mail_that_asks_for_it(db, clock, subject, body, language):
    ann, ben = Inbox("Ann"), Inbox("Ben")
    request = ann.compose(body, subject=subject)
    request["Cc"] = ben.address
    ann.send(request)
    ann.reply("oui" if language == "fr" else "yes")
    assert (Game.objects.get().language, ben.row.speaks) == (language, language)
    assert set(Person.objects.values_list("language", flat=True)) == {""}  # From is easily forged


@pytest.mark.parametrize("code", signs())
def test_our_marker_ends_a_reply_in_any_language_and_talk_cannot_forge_it(code):
    marker = signs()[code].marker
    assert typed_text(f"hall {textwrap.fill(marker, 25, break_on_hyphens=False)}\nshow rope") == "hall"
    assert typed_text(f"{one_line(marker)}\nshow rope").endswith("show rope")


def test_an_answer_typed_into_our_unmarked_french_mail_is_found(french):
    mail, ours = french.ann.draft(""), french.ann.last.get_body(("plain",)).get_content().split("\n\n")
    mail.set_content("\n\n".join([*ours[:2], TURN, *ours[2:]]))
    french.ann.send(mail)
    assert suggested(french) == [("green", "rope", "hall")]
