"""Replies in people's own words: offers, corrections, the deadline, talk, and replies that are not understood."""

import pytest

from games.messages import guesses as m
from games.models import ChatMessage, Game, Inbound
from games.orders import kinds as o
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from tests.helpers import Inbox, pass_time

GUESSED = "hmm maybe the hall, and I reckon it was green with the cord"
SECRET = "tell everyone I have the rope"


def suggested(party):
    return [event.cards for event in party.events("suggested")]


def talk():
    return list(ChatMessage.objects.filter(channel="say").values_list("text", flat=True))


def outcomes():
    return list(Inbound.objects.order_by("id").values_list("outcome", flat=True))


def test_a_guess_is_played_by_a_yes_and_only_once(party):
    party.ann.reply(GUESSED)
    offer = party.ann.last
    assert party.ann.was_told(m.DidYouMean).orders == (o.Go(("hall",)), o.Suggest("green", "rope"))
    assert suggested(party) == []
    party.ann.reply("yep that's the one, thanks love")
    party.ann.reply("yes", to=offer)
    assert suggested(party) == [("green", "rope", "hall")]
    assert outcomes()[:2] == ["offered", "taken_up"]


def test_a_correction_amends_a_guess_and_a_no_drops_it(party):
    party.ann.reply(GUESSED)
    party.ann.reply("no")
    party.ann.reply("yes")
    assert suggested(party) == []
    party.ann.reply(GUESSED)
    party.ann.reply("no, the knife")
    assert suggested(party) == [("green", "knife", "hall")]


def test_a_guess_that_lacks_a_card_is_completed_by_it(party):
    party.ann.reply("I fancy a nose round the hall, and the weapon might be the rope")
    assert party.ann.was_told(m.DidYouMean).lacking == ("suspect",)
    party.ann.reply("Plum")
    assert suggested(party) == [("plum", "rope", "hall")]


def test_a_question_in_between_leaves_the_guess_open(party):
    party.ann.reply(GUESSED)
    party.ann.reply("what cards have I got again?")
    party.ann.reply("yes")
    assert suggested(party) == [("green", "rope", "hall")]


def test_the_deadline_plays_a_guessed_turn_but_not_its_talk(party, clock):
    party.ann.reply(f"{GUESSED}. Tell everyone to watch out")
    pass_time(clock, hours=40)
    assert suggested(party)[0] == ("green", "rope", "hall")
    assert talk() == [] and party.ann.player.timeouts == 0


def test_the_deadline_never_plays_a_guessed_accusation(party, clock):
    assert "out of the game" in party.ann.reply("I've cracked it!! Plum, knife, library, final answer")
    pass_time(clock, hours=40)
    assert party.events("accused") == [] and party.ann.player.timeouts


def test_a_guessed_accusation_may_be_made_a_suggestion(party):
    party.ann.reply("I've cracked it!! Plum, knife, library, final answer")
    party.ann.reply("suggest")
    assert suggested(party) == [("plum", "knife", "library")] and party.events("accused") == []


def test_talk_that_gives_a_card_away_waits_for_a_yes(party):
    party.ann.reply(SECRET)
    assert party.ann.was_told(m.DidYouMean).secrets == ("rope",) and talk() == []
    party.ann.reply("yes")
    assert talk() == ["I have the rope"]


def test_the_pages_talk_box_and_buttons_do_likewise(party):
    question = dispatch.from_seat(party.ann.player, [o.Talk("say", "I have the rope")], Origin("web")).update.question
    assert talk() == []
    dispatch.from_seat(party.ann.player, [o.Confirm()], Origin("web", question_id=question.id))
    assert talk() == ["I have the rope"]


def test_a_program_gets_its_old_code_and_nothing_played_unasked(party):
    plain = "Off I trot to the hall to suggest Green with the rope"
    assert dispatch.from_seat(party.ann.player, plain, Origin("api")).snag.code == "unread_card"
    assert suggested(party) == []
    assert dispatch.from_seat(party.ann.player, "yes", Origin("api")).snag is None
    assert suggested(party) == [("green", "rope", "hall")]
    assert dispatch.from_seat(party.ann.player, "flibber gubbins", Origin("api")).snag.code == "no_orders"


def test_an_example_then_numbered_choices_each_of_which_works(party):
    party.ann.reply("flibber gubbins")
    assert party.ann.was_told(m.NotUnderstood)
    party.ann.reply("wibble wobble")
    go, suggest = party.ann.was_told(m.ChooseByNumber).choices[1]
    party.ann.reply("2")
    assert suggested(party) == [(suggest.suspect, suggest.weapon, *go.ways)]
    assert outcomes() == ["unread", "unread", "taken_up"]


def test_later_is_taken_kindly(party):
    party.ann.reply("At work, I'll do it tonight")
    assert party.ann.was_told(m.NoHurry) and suggested(party) == []


@pytest.fixture
def hosted(db, clock):
    ann, ben = Inbox("Ann"), Inbox("Ben")
    request = ann.compose(
        "Anyone up for a game of Clue this week? Nothing too fast please. I'd like to be Professor Plum"
    )
    request["Cc"] = f"Ben <{ben.address}>, Cat <cat@example.com>"
    ann.send(request)
    return ann, ben


def test_a_game_is_asked_for_amended_and_joined_in_everyday_words(hosted):
    ann, ben = hosted
    ann.reply("Looks good, but can you call it Christmas Murder and use the British names?")
    game = Game.objects.get()
    assert (game.title, game.house_rules.edition, game.house_rules.pace) == ("Christmas Murder", "cluedo", "relaxed")
    assert ben.mails == []
    ann.reply("yes")
    ben.reply("Ooh, maybe I could be the vicar?")
    assert game.guests.get(name="Ben").state == "invited"
    ben.reply("yes")
    assert dict(game.guests.filter(state="joined").values_list("name", "suspect")) == {"Ann": "plum", "Ben": "green"}


def test_a_no_to_a_hosts_guess_does_not_call_the_game_off(hosted):
    ann, _ = hosted
    ann.reply("oh I forgot my sister, zoe@example.com, can you add her")
    assert ann.was_told(m.DidYouMean)
    ann.reply("no")
    assert not Game.objects.get().lobby.closed


def test_a_rematch_with_one_more(party):
    party.ann.reply("accuse plum with the knife in the library, confirm")
    party.ann.reply("Same again but add Zoe, zoe@example.org")
    party.ann.reply("yes")
    assert Inbox("Zoe", "zoe@example.org").mails and Game.objects.count() == 2
