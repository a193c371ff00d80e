"""One game, from the invitation to the last mail, with everyone in a language of their own."""

import re

import pytest

from games.wording import speaking
from games.words import to_type
from tests.helpers import Inbox, Party, text_of, words_of
from tests.journeys.players import play_by_mail
from tests.words.catalogue import translations

SPEAKS = {"Ann": "fr", "Ben": "en", "Cat": "es", "Dev": "de"}


def sentences_of(code):
    """Those of its catalogue that no other language could have by chance."""
    texts = translations(code if code != "en" else "fr").items()
    said = (text.english if code == "en" else forms[0] for text, forms in texts if forms[0] != text.english)
    return {" ".join(each.split()) for each in said if each.count(" ") > 3 and not re.search("[{%<]", each)}


@pytest.mark.slow
def test_each_is_written_to_and_understood_in_their_own_language(db, clock, client):
    ann, *friends = map(Inbox, SPEAKS)
    request = ann.compose("nouvelle partie avec un robot")
    request["Cc"] = ", ".join(f"{friend.name} <{friend.address}>" for friend in friends)
    ann.send(request)
    ann.reply("confirmer")
    assert {friend.last["Content-Language"] for friend in friends} == {"fr"}
    for friend, wish in zip(friends, ("language english", "en español", "auf Deutsch"), strict=True):
        friend.reply(wish)
    for friend in friends:
        with speaking(SPEAKS[friend.name]):
            joining = to_type("join")
        friend.reply(joining)

    party = Party(ann.row.game_id)
    party.ann.reply("dire : Bonne chance à tous")
    play_by_mail(party, 16)

    sentences = {code: sentences_of(code) for code in SPEAKS.values()}
    for detective in party.detectives:
        own, mails = SPEAKS[detective.name], detective.mails[1:]
        page = client.get(f"/play/{detective.player.link_key}/", HTTP_ACCEPT_LANGUAGE="fr").text
        assert all(f'<html lang="{own}"' in html for html in (page, *(text_of(mail, "html") for mail in mails)))
        read = " ".join(" ".join((page, *map(words_of, mails))).split())
        assert sum(sentence in read for sentence in sentences[own]) > 10
        assert not [each for code in sentences for each in sentences[code] - sentences[own] if each in read]
        assert "Bonne chance à tous" in read
        assert ("Ann's game" in detective.last["Subject"]) == (own == "en")
        with speaking(own):
            assert all(party.table.edition.short(card) in detective.reads for card in party.game.deal.envelope)
