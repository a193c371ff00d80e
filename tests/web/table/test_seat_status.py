"""The seat's page says what is so."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import ChatMessage, Game
from tests.helpers import pass_time
from tests.web.tabs import Tab, seat_path

SOLUTION = "accuse plum with the knife in the library, confirm"


def sit(detective):
    return Tab(seat_path(detective))


def test_a_turn_and_the_page_that_answers_it_take_at_most_22_statements(party, client):
    turn = {"do": "turn", "room": "hall", "suspect": "plum", "weapon": "pipe", "as_of": party.game.n, "ticket": "t"}
    path = seat_path(party.ann)
    with CaptureQueriesContext(connection) as made:
        assert "is choosing a card" in client.post(path, turn).text
    statements = [query["sql"] for query in made]
    assert len(statements) <= 22, "\n".join(statement[:70] for statement in statements)
    assert sum(statement.startswith('SELECT "games_game"."id"') for statement in statements) == 1


def test_it_says_that_a_stand_in_played_until_the_next_turn_is_played(party, clock):
    assert not sit(party.ann).words("#done-for-you")
    pass_time(clock, hours=25)
    assert "A stand-in played your last turn" in sit(party.ann).words("#done-for-you")
    assert not any("stand-in" in sit(other).words("#done-for-you") for other in (party.ben, party.cat))


def test_it_names_a_default_card_and_not_a_chosen_one(party):
    party.ann.reply("hall, plum with the pipe")
    ben = sit(party.ben).press("Play this turn", room="lounge", suspect="white", weapon="knife")
    card = party.events("shown")[0].card
    assert f"default card was shown to Ann: {party.table.edition.the(card)}" in ben.words("#done-for-you")
    assert not sit(party.ann).words("#done-for-you")
    assert not sit(party.cat).press("white").words("#done-for-you")


def test_a_wrong_accusation_is_still_told_when_the_game_is_over(party):
    party.ann.reply("accuse green with the knife in the library, confirm")
    party.ben.reply(SOLUTION)
    assert "Green with the Knife in the Library, and you were wrong" in sit(party.ann).words("#wrong")
    assert not sit(party.ben).words("#wrong")


def test_going_back_after_a_win_offers_no_accusation(party):
    ann = sit(party.ann).press("Accuse…", suspect="plum", weapon="knife", room="library")
    asking = ann.path
    assert ann.press("Yes, accuse").go(asking).path == seat_path(party.ann)


def test_an_annulled_win_has_no_badge(party):
    party.ann.reply(SOLUTION)
    pages = [seat_path(party.ann), f"{seat_path(party.ben)}review/", f"/watch/{party.row.watch_key}/"]
    assert all(Tab(page).words(".badge.good") for page in pages)
    Game.objects.update(annulled=True)
    assert all("annulled" in tab.words() and not tab.words(".badge.good") for tab in map(Tab, pages))


def test_the_away_banner_has_its_date_and_goes_with_the_return(party, clock):
    ben = sit(party.ben).press("Go away", until="2027-01-04")  # today, so for the rest of it
    assert "away until Tuesday 5 January" in ben.words("#absent")
    pass_time(clock, hours=23, minutes=30)
    assert not ben.go().words("#absent")


def test_an_unanswered_question_about_resigning_gives_way_to_the_next(party):
    ann = sit(party.ann).press("Resign…").press("Send", typed="accuse plum with the rope in the hall")
    assert len(ann.values("[id^=question]", "id")) == 1 and "resign" not in ann.words("[id^=question]").lower()
    assert not ann.press("No").words("[id^=question]")


def test_every_note_is_shown_and_only_its_writer_can_change_or_delete_it(party, client):
    for number in range(10):
        ChatMessage.objects.create(game=party.row, player=party.ann.player, channel="note", text=number, after_event=0)
    theft = {"do": "delete-note", "note_id": ChatMessage.objects.earliest("id").id}
    client.post(seat_path(party.ben), theft)
    ann = sit(party.ann)
    assert ann.words("#notes summary") == "0 1 2 3 4 5 6 7 8 9"
    assert ann.press("change-note", changed="<b>").words("#notes summary").startswith("<b> 1 2")
    assert ann.press("delete-note").words("#notes summary").startswith("1 2")


def test_a_city_with_namesakes_is_answered_with_the_choices(party):
    ben = sit(party.ben).press("Set zone", zone="Birmingham")
    assert "Birmingham in Alabama" in ben.words("#outcome") and ben.values("#zone") == ["Birmingham"]


def test_spectators_are_promised_no_talk(party):
    party.ann.reply("hall, plum with the pipe\n\nsay Hello")
    assert Tab(f"/watch/{party.row.watch_key}/").words("#story > p a") == "The whole story"


def test_a_pencil_mark_that_a_fact_has_overtaken_is_gone_from_page_and_mail(party):
    ann = sit(party.ann).press("pipe white no").press("knife white no")
    assert "Lead Pipe (no)" in party.ann.reply("notebook")
    party.ann.reply("hall, plum with the pipe")
    party.ben.reply("show pipe")
    notebook = party.ann.reply("notebook")
    assert "Knife (no)" in notebook and "Lead Pipe (no)" not in notebook
    assert not ann.go().values("button[value^='pipe white']")


def test_a_refused_form_that_is_sent_again_is_refused_again_and_keeps_its_text(party):
    ann = sit(party.ann).press("Send", typed="go to A99").send_again()
    assert ann.words("#outcome .error") and ann.values("#typed") == ["go to A99"]
