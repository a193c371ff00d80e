import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import ChatMessage
from games.services.gameplay.deal import Entrant
from tests.helpers import pass_time, person, start_party
from tests.web.tabs import Tab, seat_path

HALL = {"room": "hall", "suspect": "plum", "weapon": "pipe"}


def sit(detective):
    return Tab(seat_path(detective))


def test_what_is_asked_comes_first_with_its_deadline_and_what_is_in_reach(party):
    ann, ben = sit(party.ann), sit(party.ben)
    assert ann.words("h1") == "You go first."
    assert "Your time runs out on Tuesday 5 January, 9:00 a.m. London time." in ann.words("#ask")
    assert "Ann's time runs out on Tuesday 5 January" in ben.words("#ask")
    assert ann.values(".near input") == ann.values(".board .room.reach", "data-place") == ["library", "hall"]
    assert ann.values("#squares input") and not ben.values(".board .reach", "data-place")


def test_a_turn_and_a_card(party):
    ann = sit(party.ann).press("Play this turn", **HALL)
    assert "Ben is choosing a card for you." in ann.words("#ask")
    ben = sit(party.ben)
    assert ben.values(".owed button") == ["pipe", "hall"]
    ben.press("pipe")
    assert "Ben showed you the Lead Pipe." in ann.go().words("#ask")
    assert "Lead Pipe" in ann.words(".notebook .cleared th")


def test_a_room_out_of_reach_becomes_a_plan_that_can_be_changed_and_cancelled(party):
    ann = sit(party.ann).press("Play this turn", room="kitchen", suspect="plum", weapon="knife")
    assert ann.words("#plan li") == "Go to the Kitchen, then suggest Plum with the Knife"
    assert ann.values(".turn [checked]") == ["kitchen", "plum", "knife"]
    assert "Plum with the Rope" in ann.press("Replace my plan", weapon="rope").words("#plan")
    assert not ann.press("Cancel the plan").words("#plan")
    assert not party.ann.player.seat.plan


def test_half_a_suggestion_plays_nothing_and_keeps_the_choices(party):
    ann = sit(party.ann).press("Play this turn", room="hall", suspect="plum")
    assert "also names a weapon" in ann.words("#outcome")
    assert ann.values(".turn [checked]") == ["hall", "plum"]
    assert not party.events("moved")


def test_a_link_fills_in_the_form_and_plays_nothing(party):
    ann = Tab(f"{seat_path(party.ann)}?room=hall&suspect=plum&weapon=pipe")
    assert not party.events("moved")
    ann.press("Play this turn")
    assert party.events("suggested")[0].cards == ("plum", "pipe", "hall")


def test_accusing_says_what_it_costs_before_anything_happens(party):
    ann = sit(party.ann).press("Accuse…", suspect="plum", weapon="rope", room="library")
    assert "If any one is wrong, you are out" in ann.words()
    assert "You have seen for yourself: Rope." in ann.words()
    assert not party.events("accused")
    ann.press("Yes, accuse")
    assert "you were wrong" in ann.words("#ask") and not ann.words("#turn")
    assert "Knife" in ann.press("Peek in the envelope").words("#ask .hand")
    assert "Knife" not in sit(party.ben).words("#ask")


def test_a_suggestion_that_stands_fills_in_the_accusation_and_the_end_links_to_the_review(party):
    ann = sit(party.ann).press("Play this turn", room="library", suspect="plum", weapon="knife")
    assert ann.press("Accuse…").press("Yes, accuse").words("h1") == "You solved the case."
    assert ann.go(ann.values("#after a", "href")[0]).response.status_code == 200


def test_a_form_sent_twice_plays_once_and_says_so(party):
    ann = sit(party.ann).press("Play this turn", **HALL)
    assert "sent twice" in ann.send_again().words("#outcome")
    assert len(party.events("suggested")) == 1 and not party.ann.player.seat.plan


def test_a_form_from_an_old_tab_is_not_played_but_offered_as_a_plan(party):
    old = sit(party.ann)
    party.ann.reply("hall, plum with the pipe")
    old.press("Play this turn", room="study", suspect="green", weapon="knife")
    assert "already been played. Choose Yes to do this on your next turn." in old.words("#ask")
    assert not party.ann.player.seat.plan
    assert "Go to the Study" in old.press("Yes").words("#plan")


def test_a_card_from_an_old_tab_is_not_shown_as_well(party):
    party.ann.reply("hall, plum with the pipe")
    old = sit(party.ben)
    party.ben.reply("show hall")
    assert "no longer owed" in old.press("pipe").words("#outcome")
    assert [shown.card for shown in party.events("shown")] == ["hall"]


def test_a_notebook_cell_goes_through_its_marks(party):
    ann = sit(party.ann)
    for press, mark in (("no", "×"), ("yes", "✓"), ("maybe", "?"), ("", "")):
        assert ann.press(f"plum mustard {press}".strip()).words("button[value^='plum mustard']") == mark


def test_words_stay_text_and_reach_only_their_audience(db, clock):
    entrants = [person("Ann", "scarlet"), person("Eve", "scarlet"), Entrant("Kit", None, "scarlet")]
    party = start_party(entrants=[*entrants, person("Ben"), person("Cat")])
    ann = sit(party.ann).press("Say", words="<b>all</b>").press("Whisper", words="psst").press("Note", note="mine")
    assert ann.words("#said") == "Ann <b>all</b> Ann (whisper) psst" and ann.words("#notes summary") == "mine"
    assert "psst" in sit(party.eve).words("#said") and not sit(party.eve).words("#notes")
    assert sit(party.ben).go("story/").words(".talk") == "Ann <b>all</b>"
    assert "Whisper" not in sit(party.ben).words("#say")


def test_typed_orders_play_and_a_refusal_keeps_the_text(party):
    ann = sit(party.ann).press("Send", typed="go to A99")
    assert ann.words("#outcome .error") and ann.values("#typed") == ["go to A99"]
    assert "accuse if nobody disproves" in ann.press("Send", typed="help all").words("#outcome")
    ann.press("Send", typed="Hall. I think it was Plum with the pipe")
    assert party.events("suggested") and not ann.values("#typed")[0]


def test_settings(party):
    ben = sit(party.ben).press("Turn auto on").press("Rename", name="Benji").press("Set zone", zone="tokyo")
    ben.press("quiet", quiet_start="23:30", quiet_end="07:00")
    player = party.ben.player
    assert (player.seat.auto, player.name, player.zone.key) == (True, "Benji", "Asia/Tokyo")
    assert player.quiet_hours == (23 * 60 + 30, 7 * 60)
    assert "no time zone called Narnia" in ben.press("Set zone", zone="Narnia").words("#outcome")
    ben.press("Go away", until="2027-02-03")
    assert party.ben.player.away_until.astimezone(player.zone).date().isoformat() == "2027-02-03"
    assert "away" in sit(party.cat).words("#detectives .badge")
    ben.press("I am back")
    assert party.ben.player.present


def test_a_replaced_link_dies_and_the_new_one_comes_by_mail(party):
    old = seat_path(party.ann)
    ann = Tab(old).press("New link")
    assert ann.words("h1") == "This link is closed" and seat_path(party.ann) not in ann.response.text
    assert {Tab(old + page).response.status_code for page in ("", "pulse/", "story/", "accuse/")} == {404}
    assert seat_path(party.ann) in party.ann.reads and sit(party.ann).words("h1") == "You go first."


def test_erasing_is_confirmed_by_mail_and_not_by_whoever_has_the_link(party):
    had = len(party.ben.mails)
    ben = sit(party.ben).press("Erase me…")
    assert not ben.words("[id^=question]") and party.ben.player.name == "Ben"
    assert len(party.ben.mails) == had + 1 and "eras" in party.ben.reads.lower()


def test_resigning_asks_first(party):
    ben = sit(party.ben).press("Resign…")
    assert "Choose Yes" in ben.words("#ask") and not party.ben.player.left
    assert ben.press("Yes, resign").words("h1") == "This link is closed"


def test_a_paused_game_says_so_and_offers_no_turn(party):
    party.ann.reply("pause")
    ben = sit(party.ben)
    assert ben.words("h1") == "The game is paused." and not ben.words("#turn")


def test_each_event_can_be_disputed(party):
    ann = sit(party.ann).press("Play this turn", **HALL)
    assert "the Lead Pipe" in ann.go(ann.values(".story a", "href")[0]).words()


@pytest.mark.parametrize("odd", ["", "\0", "<x>", "٣" * 5000, "hall hall"])
def test_a_damaged_form_plays_nothing(client, party, odd):
    names = ("room", "suspect", "weapon", "show", "to", "mark", "key", "as_of", "question", "zone", "quiet_start")
    for do in (odd, "turn", "accuse", "show", "mark", "zone", "quiet", "say", "typed"):
        assert "notice error" in client.post(seat_path(party.ann), dict.fromkeys(names, odd) | {"do": do}).text
    assert not party.events("moved") and not ChatMessage.objects.exists()


@pytest.mark.parametrize("options", [(), ("edition=grand", "movement=two_dice", "teaching=true", "notebook=deduce")])
@pytest.mark.slow
def test_turn_100_takes_about_the_queries_of_turn_1_and_weighs_under_30_kb(db, client, clock, options):
    party = start_party(*options, people=10 if options else 6)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(seat_path(party.ann))
        return len(made)

    first, tab, weights = queries(), sit(party.ann), []
    for detective in party.detectives[1:]:
        detective.reply("say Back soon!\n\naway")
    for number in range(100):
        if party.table.turn.number >= 100 and party.ann.view.step:
            break
        tab.press("Say", words=f"Round {number}")
        weights.append(len(client.get(seat_path(party.ann), headers={"Accept-Encoding": "gzip"}).content))
        pass_time(clock, hours=25)
    assert party.table.turn.number >= 100 and party.ann.view.step
    assert queries() <= first + 1  # once the seat has had a turn, the page asks who played it
    assert max(weights) < 24_000  # asking whether its twenty files have changed takes the rest
