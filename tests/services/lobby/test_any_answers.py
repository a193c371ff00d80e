"""Whatever a lobby is told, by mail or by form, it stays whole."""

import random
import textwrap

import pytest
from django.test import Client

from games.orders import Vocabulary, parse
from games.rules.editions import load_edition
from games.services.lobby.transaction import LockedLobby
from tests.friends import ann, ben, bounce, cat, dev, link_in, open_game, zoe
from tests.helpers import text_of, work

ANSWERS = ["join", "join as plum", "join as scarlet", "join with ann", "join with plum", "no", "resign", "status"]
ANSWERS += ["help", "invite zoe@example.com", "call me Say", "green", "OK"]
BUTTONS = ["seat", "leave", "child", "bot"]


@pytest.mark.parametrize("preset", ["classic", "duel"])
@pytest.mark.slow
def test_the_table_can_always_be_dealt_and_no_mail_reads_as_orders(db, clock, preset):
    chance, everyone = random.Random(preset), (ann, ben, cat, dev, zoe)
    game = open_game(friends=(ben, cat, dev), subject=f"new {preset} game")
    game.lobby.starts_itself = False
    game.lobby.save()
    bounce(dev.last)
    for _ in range(25):
        who = chance.choice([inbox for inbox in everyone if inbox.mails])
        if chance.random() < 0.6:
            who.reply(chance.choice(ANSWERS))
        else:
            action = chance.choice([*BUTTONS, f"remove {chance.choice(game.guests.order_by('id')).id}"])
            suspect = chance.choice(["", "plum", "with scarlet", "with plum"])
            Client().post(link_in(who, "lobby"), {"do": action, "suspect": suspect, "child": "Tim", "level": "easy"})
            work()
        lobby = LockedLobby.of(game)
        assert len(lobby.seats()) <= lobby.capacity
        for sharing in lobby.seats():
            assert len(sharing) == 1 if any(g.bot for g in sharing) else any(g.address for g in sharing)
    words = Vocabulary(load_edition("classic"))
    for paragraph in {p for inbox in everyone for mail in inbox.mails for p in text_of(mail).split("\n\n")}:
        for width in (30, 72):
            wrapped = "\n".join(textwrap.fill(line, width) for line in paragraph.splitlines())
            assert not parse(wrapped, words).orders, wrapped
    ann.reply("join")
    ann.reply("start with bots")
    game.refresh_from_db()
    assert game.started, ann.reads
