"""Questions to the game, through the dispatcher. What each answer says is in tests/answers."""

from typing import get_args

import pytest

from games.answers.cards import AboutHand
from games.answers.help import HelpLine
from games.answers.rules import RuleOfPlay
from games.answers.turn import AboutTurn, ToDo
from games.messages import answers as m
from games.models.lobby import Lobby
from games.orders.kinds import Ask, Topic
from games.play.refusals import TwoMoves
from games.services.dispatch import from_guest, from_seat
from games.services.gameplay.handlers import Origin
from games.wording import words_for
from tests.clubs import accuse, dealt
from tests.helpers import messages_in, start_party

WIN = "accuse plum with the knife in the library, confirm"
EVERY_QUESTION = [Ask(topic) for topic in get_args(Topic)]


def on_page(detective, *orders):
    return from_seat(detective.player, orders, Origin("web"))


def state_of(party):
    row = party.row
    players = list(row.players.values_list("absence", "away_until"))
    return party.game.n, list(row.seats.values("plan")), list(row.questions.filter(open=True)), players, row.version


@pytest.mark.parametrize(
    "before", ["accuse green knife hall", "accuse green knife hall, confirm", "pause", "away", WIN, "study, plum rope"]
)
def test_every_question_is_answered_whatever_the_state_and_changes_nothing(party, before):
    party.ann.reply(before)
    state = state_of(party)
    answer = on_page(party.ann, *EVERY_QUESTION)
    assert (answer.snag, answer.changed, state_of(party)) == (None, False, state)
    assert answer.update.extras == ["notebook", "board"]
    said = [words_for(party.row, party.ann.player)(remark) for remark in answer.update.remarks]
    assert len(list(filter(None, said))) >= len(EVERY_QUESTION) - 2


def test_the_answer_opens_the_mail_and_tells_of_the_table_after_the_orders(party):
    party.ann.reply("library, suggest plum with the knife, done\nquestion=turn")
    assert party.dev.reply("whose turn is it?").count("Ben's turn") == 1
    assert party.ann.row.play.remarks[0].parts[0] == AboutTurn("theirs", seats=("mustard",))
    assert party.cat.reply("question=hand").index("You hold") < 100


def test_a_question_is_answered_though_the_orders_beside_it_are_refused(party):
    party.ann.reply("go to the hall\ngo to the library\nquestion=hand")
    assert party.ann.was_told(TwoMoves) and party.ann.was_told(AboutHand)


def test_a_yes_to_the_answer_still_answers_our_question(party):
    party.ann.reply("accuse plum with the knife in the library")
    party.ann.reply("question=rule_accusing")
    party.ann.reply("yes")
    assert party.row.winner == "scarlet"


def test_the_api_gives_the_answer_as_a_remark(party, client):
    headers = {"Authorization": f"Bearer {party.cat.player.link_key}"}
    response = client.post("/api/v1/orders", {"text": "question=me"}, "application/json", headers=headers)
    assert response.json()["answer"]["remarks"] == ["You are Mrs. White."]


def test_help_is_short_and_help_all_is_the_list(party):
    party.ann.reply("help")
    assert party.ann.was_told(HelpLine) and party.ann.was_told(ToDo).case == "move" and not party.ann.row.play.extras
    party.ann.reply("help all")
    assert party.ann.row.play.extras == ("help",)


def test_the_deadline_is_that_of_the_clock(party):
    party.ann.reply("question=deadline")
    assert party.ann.was_told(m.DueBy) == m.DueBy(party.row.clocks.get().due_at, for_a_card=False)
    party.cat.reply("question=deadline")
    assert party.cat.was_told(m.AboutDeadline).case == "nothing_asked"
    party.ann.reply("hall\nquestion=deadline")
    assert party.ann.was_told(m.AboutDeadline) == m.AboutDeadline("not_started", number=14)


def test_did_that_work(party, clock):
    def verdict(text=None):
        clock.shift(60)
        if text:
            party.ann.reply(text)
            clock.shift(60)
        party.ann.reply("question=worked")
        return party.ann.was_told(m.AboutLastOrders).case

    assert verdict() == "none"
    assert verdict("go to the hall\ngo to the library") == "refused" == verdict()
    assert party.ann.was_told(TwoMoves)
    clock.shift(60)
    from_seat(party.ann.player, "hall", Origin("web"))
    assert verdict() == "played"
    assert verdict("accuse green knife hall") == "asked"
    assert verdict("done") == "understood"


def test_other_games_are_named_only_to_the_inbox(party):
    start_party()
    party.ann.reply("question=games", to=party.ann.mails[0])
    assert party.ann.row.kind == "overview"
    assert m.AboutGames("by_mail") in messages_in(on_page(party.ann, Ask("games")).update.remarks)


def test_a_rematchs_lobby_answers_general_questions_and_knows_the_score(db):
    accuse(party := dealt())  # an arranged game would not count
    party.ann.reply("rematch")
    guest = Lobby.objects.get(rematch_of=party.id).game.guests.get(name="Ben")
    answer = from_guest(guest, EVERY_QUESTION, Origin("web"))
    words, told = words_for(guest.game), messages_in(answer.update.remarks)
    assert (answer.snag, answer.changed) == (None, False)
    assert len(list(filter(None, map(words, answer.update.remarks)))) == len(EVERY_QUESTION)
    assert {RuleOfPlay("keep"), m.BeforeTheDeal("not_dealt")} <= set(told)
    assert "Cases won so far in this series: Ann 1." in map(words, answer.update.remarks)
    party.ben.reply("question=players")
    assert party.ben.was_told(m.WhoIsAsked)
