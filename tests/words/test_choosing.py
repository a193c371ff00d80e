"""How a language is chosen, and who then gets it."""

import pytest
from django.test import Client

from games.display.board_png import board_png
from games.display.board_svg import board_svg
from games.messages.languages import ConfirmLanguage, LanguageChanged, LanguageSet
from games.models import Person
from games.orders import Vocabulary, parse
from games.orders import kinds as o
from games.rules import load_edition
from games.rules.cards import VICTIM
from games.rules.edition_check import check_edition
from games.rules.refusal import SetupError
from games.rules.story import story_of
from games.services.accounts import sign_in
from games.wording import speaking
from games.words import Words, language, languages
from games.words.folders import order_for
from tests.helpers import Inbox, person, start_party, work

CLASSIC = load_edition("classic")


def lang_of(response):
    return response.text.partition('<html lang="')[2][:2]


@pytest.mark.parametrize("now", languages())
def test_any_language_can_be_asked_for_in_any_other(now):
    wishes = {order_for(code): code for code in languages()}
    wishes |= {"language french": "fr", "En francais !": "fr", "language: English": "en", "German please": "de"}
    for typed, code in wishes.items():
        assert parse(typed, Vocabulary(CLASSIC, language=now)).orders == (o.Language(code),), typed
    assert parse("language klingon", Vocabulary(CLASSIC, language=now)).reason.code == "unknown_language"


@pytest.mark.parametrize("typed", ["hall\n\nFrances", "say: in French", "I am not sure how to say it in French"])
def test_a_name_or_talk_chooses_no_language(typed):
    assert not any(isinstance(order, o.Language) for order in parse(typed, Vocabulary(CLASSIC)).orders)


def test_partners_may_differ_and_a_choice_by_mail_holds_in_all_games(db, clock):
    party = start_party(entrants=[person("Ann", "scarlet"), person("Zoe", "scarlet"), person("Ben")])
    party.zoe.reply("en français")
    assert party.zoe.was_told(LanguageSet) and "status" in party.zoe.row.play.extras
    party.ann.reply("whisper hello")
    party.ann.reply("hall, green with the rope")
    assert [each.last["Content-Language"] for each in party.detectives[:2]] == ["en", "fr"]
    assert start_party(entrants=[person("Zoe"), person("Cat")]).zoe.last["Content-Language"] == "fr"
    assert language() == "en"


def test_a_page_follows_the_person_else_the_browser_and_a_link_chooses_for_its_seat_alone(party, client):
    seat = f"/play/{party.ann.player.link_key}/"
    for path in (seat, "/", "/nowhere/"):
        assert lang_of(client.get(path, HTTP_ACCEPT_LANGUAGE="it, de-AT;q=0.8, fr;q=0.5")) == "de"
    assert lang_of(client.get("/admin/login/", HTTP_ACCEPT_LANGUAGE="de")) == "en"
    assert lang_of(client.post(seat, {"do": "language", "language": "fr", "ticket": "a" * 26})) == "fr"
    assert lang_of(client.get(seat, HTTP_ACCEPT_LANGUAGE="de")) == "fr"
    assert (party.ann.player.speaks, party.ann.player.person.language, language()) == ("fr", "", "en")


def test_a_page_understands_the_orders_of_the_language_that_it_is_in(party, client):
    typed = {"do": "typed", "typed": "je soupçonne Olive avec la Corde dans le Hall", "ticket": "a" * 26}
    client.post(f"/play/{party.ann.player.link_key}/", typed, HTTP_ACCEPT_LANGUAGE="fr")
    assert party.events("suggested")


def test_the_settings_page_chooses_for_every_seat_and_page(party):
    party.ann.player.game.players.update(language="de")
    client = Client()
    client.post(f"/sign-in/{sign_in.issue_link(party.ann.address).link_key}/")
    values = {"name": "Ann", "quiet_start": "22:00", "quiet_end": "08:00", "mail_amount": "usual", "language": "es"}
    assert lang_of(client.post("/games/settings/", values, follow=True)) == "es"
    assert (party.ann.player.speaks, lang_of(client.get("/how-to-play/"))) == ("es", "es")


def test_a_game_started_on_a_page_is_in_that_pages_language(db, clock, client):
    form = {"name": "Ann", "email": "ann@example.com", "preset": "classic", "friends": "ben@example.com"}
    client.post("/new/", form, HTTP_ACCEPT_LANGUAGE="fr")
    work()
    Inbox("Ann").reply("oui")
    assert Inbox("Ben").last["Content-Language"] == "fr"


@pytest.mark.parametrize("answer", ["langue Français", "oui"])
def test_with_no_game_a_from_line_is_only_asked_and_in_the_language_that_it_wants(party, answer):
    party.ann.send(party.ann.compose("language french"))
    assert party.ann.was_told(ConfirmLanguage) and party.ann.last["Content-Language"] == "fr"
    assert not Person.objects.exclude(language="").exists()
    party.ann.reply(answer)
    assert party.ann.was_told(LanguageChanged) and party.ann.player.speaks == "fr"


def test_the_api_keeps_its_ids_and_codes(party, client):
    party.ann.reply("language french")
    key = {"HTTP_AUTHORIZATION": f"Bearer {party.ann.player.link_key}"}
    refused = client.post("/api/v1/orders", {"text": "show rope"}, "application/json", **key)
    assert refused.json()["error"]["code"] == "nothing_owed"
    assert "rope" in client.get("/api/v1/seat", **key).json()["hand"]


def test_no_picture_is_kept_for_another_language(party):
    def pictures(code):
        with speaking(code):
            return board_png(party.ann.view), board_svg(party.ann.view)

    english, french = pictures("en"), pictures("fr")
    assert english[0] != french[0] and "Cuisine" in french[1] and "Kitchen" not in french[1]
    assert pictures("en") == english


OWN = CLASSIC.source.replace('name = "Rope"', 'name = "Teapot"').replace('name = "Hall"', 'name = "Shed"')


def test_an_operators_cards_keep_their_names_unless_the_edition_gives_others():
    story = '[story.lines]\nright = ["Bingo."]\n'
    french = '[languages.fr]\ncards.rope = { name = "Théière", like = "la" }\nvictim = { name = "Oncle Fred" }'
    edition = check_edition(OWN + story + french, "own.toml")
    with speaking("fr"):
        said = Words(edition).fill("{cards:to commas}", cards=("rope", "hall", "lounge", VICTIM))
        assert said == "à la Théière, à la pièce Shed, au Salon, à Oncle Fred"
        assert story_of(edition).lines["right"] != ("Bingo.",)
    assert parse("montrer la theiere", Vocabulary(edition, language="fr")).orders == (o.Show("rope"),)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("[languages.xx]", "unknown key 'xx'"),
        ('[languages.fr]\ncards.spoon = { name = "Cuillère" }', "no card has the id"),
        ('[languages.fr]\ncards.rope = { name = "Salon" }', "also a name of"),
        ('[languages.fr]\ncards.rope = { name = "Théière", like = "der" }', "nothing is like"),
        ('[languages.fr]\ncards.rope = { name = "Théière", forms.the = "la {the}" }', "must be a few words"),
        ('[languages.fr]\nstory.lines.stayed = ["{who} {room:under}"]', "no form called"),
    ],
)
def test_a_fault_in_an_editions_translation_is_named(table, cause):
    with pytest.raises(SetupError, match=cause):
        check_edition(OWN + table, "own.toml")
