"""Five people play three games of a club by mail, and one of them is on holiday across two."""

from collections import Counter
from itertools import count
from random import Random

import pytest

from games.messages import clubs as m
from games.models import Club, Member
from games.services.gameplay.review import closed_case
from tests import friends
from tests.clubs import accuse, latest_of, running
from tests.helpers import NAMES, Inbox, Party, pass_time
from tests.journeys.players import words_for

pytestmark = pytest.mark.slow
ann, *others = EVERYONE = [*map(Inbox, NAMES[:5])]
ben, eve = others[0], others[-1]


def play(party, until_turn):
    luck = Random(until_turn)
    while (game := party.game).table.turn.number < until_turn or game.table.debts:
        asked = game.table.debts[0].holder if game.table.debts else game.table.turn.seat
        who = next(each for each in party.detectives if each.suspect == asked)
        view = game.view(asked)
        typed = f"show {view.showable(view.owed[0])[0]} to {view.owed[0].to}" if view.owed else words_for(view, luck)
        who.reply(typed, latest_of(who, party.id))
        if who.row.question and who.row.question.code == "must_leave":
            who.reply("yes")
        assert party.game.n > game.n, who.reads


def test_three_games_and_their_standings(db, time_machine, monkeypatch):
    seeds = count(11)
    monkeypatch.setattr("secrets.token_hex", lambda size: f"{next(seeds):0{2 * size}}")
    monkeypatch.setattr("games.services.clubs.new_games.SystemRandom", lambda: Random(1))
    time_machine.move_to("2027-01-04 12:00Z", tick=False)

    game = friends.open_game(ann, others, "new quick game")
    for each in others:
        each.reply("join")
    first = Party(game.id)
    ann.reply("keep this table as Sunday club")
    for each in others:
        each.reply("join")
    club = Club.objects.get()
    play(first, until_turn=7)
    eve.reply("away until 6 January in all my games")
    left_at = first.game.n
    play(first, until_turn=12)
    accuse(first, rightly=False)
    accuse(first)

    ben.send(ben.compose("", subject="new game for Sunday club"))
    ben.reply("yes")
    for each in (ann, *others[1:]):
        assert each.was_told(m.ClubScore)
        each.reply("join")
    (second,) = running(club)
    for each in EVERYONE[:4]:
        each.reply("play every game")
    play(second, until_turn=6)
    back_at = second.game.n
    eve.reply("back", latest_of(eve, second.id))
    eve.reply("play every game")
    play(second, until_turn=11)
    accuse(second)

    pass_time(time_machine, minutes=61)
    (third,) = running(club)
    play(third, until_turn=4)
    accuse(third, rightly=False)
    accuse(third)

    wins, wrong, turns, missed = Counter(), Counter(), Counter(), 0
    for party, away in ((first, range(left_at + 1, 999)), (second, range(back_at + 1)), (third, ())):
        record = closed_case(party.row).record()
        name = {each.suspect: each.name for each in party.detectives}
        assert sorted(name.values()) == NAMES[:5]
        for event in record["events"]:
            if event["type"] == "accused":
                (wins if event["correct"] else wrong)[name[event["seat"]]] += 1
            if event["type"] == "turn_ended" or event.get("correct"):
                turns[name[event["seat"]]] += 1
                missed += name[event["seat"]] == "Eve" and event["n"] in away
    assert missed >= 2 and wins.total() == 3 and wrong.total() == 2

    ann.reply("standings")
    names = {f"member:{each.id}": each.name for each in Member.objects.all()}
    told = {names[each.who]: each for each in ann.told if isinstance(each, m.MemberFigures)}
    assert ann.was_told(m.StandingsAfter).games == 3 and sorted(told) == NAMES[:5]
    for name, figures in told.items():
        own = 100 * (turns[name] - missed * (name == "Eve")) // turns[name]
        assert (figures.games, figures.wins, figures.wrong, figures.own_turns) == (3, wins[name], wrong[name], own)
        assert figures.by_chance == pytest.approx(3 / 5) and figures.proofs + figures.guesses == wins[name]
    against = {names[each.who]: (each.won, each.lost) for each in ann.was_told(m.YourHeadToHead).rivals}
    assert against == {name: (wins["Ann"], wins[name]) for name in NAMES[1:5]}
