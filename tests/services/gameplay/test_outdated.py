"""Remarks and questions that play has overtaken are not told."""

from games.models import Question
from games.play.messages import NotThereYet
from tests.helpers import start_party


def test_a_walk_that_has_ended_by_the_time_of_the_mail_is_not_told_as_under_way(db, clock):
    party = start_party(people=1, bots=("easy", "easy"), tokens={"scarlet": "P17"}, dice=[[5], [1], [1], [6]])
    party.ann.reply("study")
    assert party.table.tokens["scarlet"] == "study"
    assert not any(isinstance(told, NotThereYet) for mail in party.row.mails.all() for told in mail.play.remarks)


def test_a_walk_that_is_under_way_is_told(party):
    party.ann.reply("study")
    assert party.ann.was_told(NotThereYet)


def test_a_question_about_a_card_closes_when_the_card_is_shown_for_the_player(party):
    party.ann.reply("hall, suggest mustard with the pipe")
    party.ben.reply("show")
    assert Question.objects.get().open
    party.ben.reply("auto on")
    party.ben.reply("status")
    assert not Question.objects.get().open and not party.ben.row.play.question
