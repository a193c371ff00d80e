"""Erasure removes a person, and leaves other people's words alone."""

from email import message_from_bytes, policy
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.messages.lobby import HostGone, LobbyClosed
from games.messages.privacy import AskToErase
from games.messages.rematch import RematchOpened
from games.models import Address, Game, LocalMail, Mail, Player, Question
from games.models.moderation import Audit
from games.rules.options import choose_options
from games.rules.referee import call_off
from games.services import dispatch
from games.services.accounts.people import address_for
from games.services.dispatch import from_seat
from games.services.gameplay import deal
from games.services.gameplay.handlers import Origin
from games.services.gameplay.transaction import locked_game
from games.services.privacy import erasure, retention
from games.wording import words_for
from tests.friends import SOLVE, ann, answer, ben, cat, dev, open_game, seats, traces, zoe
from tests.helpers import Inbox, pass_time, person, start_party, words_of, work

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_erasure_asks_first_and_leaves_no_name_or_address_anywhere(party, client):
    link_key = party.ben.player.link_key
    party.ben.reply("say Ben was here")
    party.ben.reply("call me Benny")
    party.ann.reply("replace cat with ben@example.com")
    party.ann.reply("hall, suggest green with the rope")
    hosted, joined = open_game(ben, friends=(zoe,)), open_game(Inbox("Yan"), friends=(ben, Inbox("Xia")))
    ben.reply("join")
    assert AskToErase in answer(ben, "erase me", to=ben.mails[0]) and traces(r"\bben\b")
    assert ben.reply("confirm") is None
    assert not traces(r"\bben(ny)?\b")
    assert seats(party.row)["mustard"] == "normal" and party.table.turn.seat != "mustard"
    assert client.get(f"/play/{link_key}/").status_code == 404
    assert Game.objects.get(id=hosted.id).lobby.closed and joined.guests.count() == 2
    assert "Someone" in party.cat.reply("history")


def test_a_finished_game_stays_for_the_others(party, client):
    party.ann.reply(SOLVE)
    party.ann.reply("erase me")
    party.ann.reply("confirm")
    assert not traces(r"\bann\b") and "Someone held" in party.ben.reply("status")
    assert RematchOpened in answer(party.ben, "rematch")


def test_an_address_that_a_seat_was_moved_from_goes_too(party):
    moved = Inbox("Ben", "ben@new.example")
    party.ben.reply(f"change my address to {moved.address}")
    for typed in ("confirm", "erase me", "confirm"):
        moved.reply(typed)
    assert not traces(r"\bben\b")


def test_a_seats_link_alone_erases_nobody(party):
    for typed in ("erase me", "confirm"):
        from_seat(party.ben.player, typed, Origin("api"))
    work()
    assert party.ben.player.name == "Ben" and "shall I erase you" in party.ben.last["Subject"]
    party.ben.reply("confirm")
    assert not traces(r"\bben\b")


def test_erasure_on_a_bare_from_line_only_asks():
    open_game()
    assert "shall I erase you" in (ben.send(ben.compose("erase me")) and ben.last["Subject"])
    ben.send(ben.compose("confirm"))
    assert traces("ben@")
    ben.reply("confirm", to=ben.mails[1])
    assert not traces(r"\bben\b")


def test_erasing_the_last_guest_awaited_deals_and_erasing_a_host_calls_it_off():
    game = open_game()
    cat.reply("join")
    ben.reply("erase me")
    ben.reply("yes")
    assert list(seats(game).values()) == ["Ann", "Cat"]
    open_game(dev, friends=(ann, cat))
    cat.reply("join")
    dev.reply("erase me")
    dev.reply("yes")
    assert cat.was_told(HostGone) and not traces(r"\bdev\b") and LobbyClosed in answer(ann, "join")


def erase(inbox):
    inbox.reply("erase me")
    inbox.reply("confirm")
    assert not Address.objects.filter(email=inbox.address).exists()


def chat(party):
    words = words_for(party.row)
    return [words(row.says) for row in party.row.messages.order_by("id")]


def from_1_0_0(party, *sentences):
    for text in sentences:
        party.row.messages.create(channel="notice", text=text, after_event=0)


def test_what_others_wrote_stays_as_written():
    party = start_party(entrants=[person("Ann"), person("Will")])
    Game.objects.update(title="Will we solve it")
    party.ann.reply("say Will anyone be around? Ask will@example.com")
    party.will.reply("away")
    erase(party.will)
    assert chat(party)[:2] == ["Will anyone be around? Ask will@example.com", "Someone is away for now."]
    assert party.row.title == "Will we solve it"


def test_an_old_sentence_loses_the_name_but_not_a_longer_one_or_the_reason_that_it_quotes():
    party = start_party(entrants=[person("Mary"), person("Mary Ann", address="ma@example.com"), person("Cat")])
    entry = Audit.objects.create(game=party.row, detail="Decided to mute Mary", reason="Mary was rude")
    from_1_0_0(party, "Mary Ann has played for Mary.", "Mo mutes Mary. The reason: Mary was rude")
    facts = {"subject": "Mary left", "paragraphs": ["mary@example.com bounced"], "quotes": [["Mary", "Hail Mary"]]}
    mail = Mail.objects.create(game=party.row, address=party.cat.player.address, kind="ruling", facts=facts)
    play = {"remarks": ["Mary is back."], "skipped": ["Mary had a lamb"]}
    answer = Mail.objects.create(game=party.row, address=party.cat.player.address, kind="answer", facts=play)
    erase(party.mary)
    for row in (entry, mail, answer):
        row.refresh_from_db()
    assert chat(party)[:2] == ["Mary Ann has played for Someone.", "Mo mutes Someone. The reason: Mary was rude"]
    assert (entry.detail, entry.reason) == ("Decided to mute Someone", "Mary was rude")
    assert mail.facts == {
        "subject": "Someone left", "paragraphs": ["Someone bounced"], "quotes": [["Someone", "Hail Mary"]]
    }  # fmt: skip
    assert answer.facts == {"remarks": ["Someone is back."], "skipped": ["Mary had a lamb"]}


def test_a_name_taken_for_the_purpose_rewrites_nothing(party):
    entry = Audit.objects.create(game=party.row, detail="Decided to mute Cat", reason="Cat was rude to the host")
    for name in ("rude to the host", "mute Cat"):
        party.ben.reply(f'call me "{name}"')
    erase(party.ben)
    entry.refresh_from_db()
    assert (entry.detail, entry.reason) == ("Decided to mute Cat", "Cat was rude to the host")
    assert chat(party)[:2] == ["Someone now goes by Someone."] * 2


def test_a_name_given_up_under_1_0_0_goes_too(party):
    from_1_0_0(party, "Benjamin is back.", "Benjamin now goes by Ben.", "Kitty now goes by Cat.")
    import_module("games.migrations.0009_fill_zones_and_renamings").type_renamings(apps, None)
    erase(party.ben)
    assert chat(party)[:3] == ["Someone is back.", "Someone now goes by Someone.", "Kitty now goes by Cat."]
    assert not traces("benjamin")


def test_the_post_office_loses_the_name_and_keeps_the_talk(party):
    party.cat.reply("say I think Ben has it")
    party.ann.reply("hall, suggest green with the rope")
    party.dev.reply("status")
    LocalMail.objects.create(recipient=dev.address, raw=dev.last.as_bytes())
    assert dev.reads.count("Ben") > 1
    erase(party.ben)
    copy = words_of(message_from_bytes(bytes(LocalMail.objects.get().raw), policy=policy.default))
    assert copy.count("Ben") == 1 and "I think Ben has it" in copy


def test_a_title_loses_its_authors_name_in_rematches_that_she_never_heard_of(party):
    Game.objects.update(title="Ann's game")
    party.ann.reply(SOLVE)
    party.ann.reply("unsubscribe")
    ending = party.ben.last
    party.ben.reply("rematch")
    party.ben.reply("cancel", to=next(mail for mail in party.ben.mails if "rematch is open" in mail["Subject"]))
    party.ben.reply("rematch", to=ending)
    erase(party.ann)
    assert sorted(Game.objects.values_list("title", flat=True)) == ["Someone's game", *["Someone's game #2"] * 2]


def test_moving_a_seat_by_its_link_and_being_erased_reaches_nothing_else(party):
    lobby, thief = open_game(zoe, friends=(ben, cat)), Inbox("Thief")
    ben.reply("join")
    dispatch.from_seat(party.ben.player, f"change my address to {thief.address}", Origin("api"))
    work()
    thief.reply("confirm")
    erase(thief)
    assert lobby.guests.get(address__email=ben.address).state == "joined" and not traces("thief")
    assert "Your cards" in cat.reply("join") and list(seats(lobby).values()) == ["Zoe", "Ben", "Cat"]


def test_finished_games_cost_no_more_queries_than_one():
    def queries(name, games):
        for _ in range(games):
            row = deal.start([person(name), person("Ann")], choose_options())
            Game.objects.filter(id=row.id).update(status="ended", ended=timezone.now())
        with CaptureQueriesContext(connection) as counted:
            erasure.erase(address_for(f"{name}@example.com"))
        assert not traces(rf"\b{name}\b")
        return len(counted)

    assert queries("Yan", 12) == queries("Xia", 1)


def test_an_erasure_that_breaks_off_is_finished_by_the_sweep(party, monkeypatch):
    start_party()
    detach = erasure._detach
    steps = iter([detach, None])
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(erasure, "_detach", lambda found: next(steps)(found))
        erasure.erase(party.ben.player.address)
    assert Player.objects.filter(name="Ben").count() == 1
    retention.tidy()
    assert not traces(r"\bben\b")


def test_a_hosts_covering_note_and_talk_that_waited_for_them_go_too(clock):
    game = open_game(friends=(ben,), body="Bring biscuits, everybody")
    assert traces("biscuits")
    ben.reply("join")
    with locked_game(game.id) as locked:
        locked.live = locked.live.after(call_off(locked.live.game, "asleep"), "clock")
    work()
    ben.reply("say well played")
    erase(ann)
    pass_time(clock, days=1)
    assert not traces("biscuits") and not traces(r"\bann\b")


def test_talk_that_waited_with_a_guess_goes_too(party):
    party.ann.reply("say gl noobs\nlibrary green knife")
    assert "noobs" in str(list(Question.objects.values("data")))
    erasure.erase(party.ann.player.address)
    assert "noobs" not in str([*Question.objects.values("data"), *Mail.objects.values("facts")])
