"""A table's chat, against a stand-in for Discord and Slack."""

import json
import logging
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core import mail

from clue_site.logs import Scrubbed
from games.display.narration import story
from games.messages import channels as m
from games.messages.dispatch import OnlyTheHost
from games.models import ChatMessage, Game, Inbound, Mail, Player
from games.models.channels import Feed, Webhook
from games.orders import kinds as o
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.rewind import Rewind
from games.services.notifications import outside
from games.services.notifications.chat.services import DISCORD, SERVICES, SLACK
from games.services.privacy import erasure, retention
from games.words import Words
from tests.helpers import Party, start_party, work
from tests.orders.table import orders
from tests.other_services import send_due

TOKEN = "s3cret-T0ken_9"
ON_DISCORD, ON_SLACK = f"https://discord.com/api/webhooks/12/{TOKEN}", "https://hooks.slack.com/services/T0/B0/s3cret"
ANNS_TURN = "library, suggest plum with the revolver"


@pytest.fixture
def posted(service, clock):
    """`posted()` lets five minutes pass, and gives the texts that are new."""

    def posted(minutes=5):
        had = len(service.posts)
        clock.shift(timedelta(minutes=minutes))
        send_due()
        work()
        return [said.get("content") or said["text"] for said in (json.loads(p.body) for p in service.posts[had:])]

    return posted


@pytest.fixture
def table(party, posted):
    party.ann.reply(f"chat {ON_DISCORD}")
    greeting, first = posted()
    assert greeting == Words()(m.ChatGreeting(False)) and "Ann" in first.splitlines()[-1]
    return party


def test_it_is_told_what_a_spectator_sees_gathered_and_whose_turn_it_is(table, posted, service):
    table.ann.reply(f"{ANNS_TURN}\n\nsay Nobody expects this")
    table.dev.reply("show revolver")
    table.ben.reply("dining, suggest white with the rope")
    assert posted(4) == []
    (post,) = posted(1)

    seen = story(table.game.view(None), {who.suspect: who.name for who in table.detectives})
    assert post.splitlines()[1:-1] == [DISCORD.text(" ".join(entry.lines)) for entry in seen]
    assert "Cat" in post.splitlines()[-1] and "expects" not in post and table.row.watch_key not in post
    assert not any(key in post for key in Player.objects.values_list("link_key", flat=True))
    assert {each.url for each in service.posts} == {ON_DISCORD} and posted() == []


def test_what_is_private_changes_neither_a_post_nor_its_time(table, posted, clock):
    table.ann.reply(ANNS_TURN)
    assert len(posted()) == 1
    table.dev.reply("show revolver")
    table.cat.reply("billiard, suggest plum with the rope\n\nnote Plum?")
    assert posted() == []
    table.dev.reply("say Hm")
    clock.shift(timedelta(minutes=3))
    table.ann.reply("pause")
    assert posted(1) == [] and Words()(m.ChatSaysPaused()) in posted(1)[0].splitlines()[-1]


def test_a_move_that_is_made_while_a_post_is_under_way_is_not_lost(table, posted, monkeypatch):
    table.ann.reply("library, done")
    post = outside.post
    with monkeypatch.context() as patch:
        patch.setattr(outside, "post", lambda *a, **k: (table.ben.reply("dining, done"), post(*a, **k))[1])
        assert "Ben" in posted()[0].splitlines()[-1]
    assert "Cat" in posted()[0].splitlines()[-1]


def test_what_was_undone_or_hidden_before_the_post_is_left_out(table, posted):
    table.ann.reply("library, done")
    table.ben.reply("call me Rude")
    table.ben.reply("call me Ben")
    ChatMessage.objects.filter(notice__kind="Renamed").update(hidden=True)
    decisions.decide(User.objects.create_superuser("mod", "mod@example.com"), table.row, Rewind(1), "A slip.", None)
    (post,) = posted()
    assert "Library" not in post and "Rude" not in post and "A slip" in post and "Ann" in post.splitlines()[-1]


@pytest.mark.parametrize("words", ["@everyone", "<@&1> <!channel> <#C1>", "[x](https://evil.example) **a**\n# b"])
def test_peoples_words_ping_nobody_and_stay_text(words):
    for service in SERVICES.values():
        text = service.text(words)
        assert not any(part in text for part in ("@e", "<@", "<!", "<#", "://", "\n")) or "\\<" in text
        assert "@&" not in text and "evil.example" not in text
    assert "**" not in DISCORD.text(words) and "<" not in SLACK.text(words)
    assert DISCORD.payload("")["allowed_mentions"] == {"parse": []} and SLACK.payload("")["mrkdwn"] is False


def test_a_long_silence_still_fits_one_post_and_tells_the_end(db, clock, posted):
    party = start_party(people=1, bots=("normal",) * 3)
    party.ann.reply(ON_DISCORD)
    party.ann.reply("play for me")
    party.ann.reply("back")
    party.ann.reply("accuse plum with the rope in the hall")
    party.ann.reply("yes")
    assert party.table.over
    post = posted()[-1]
    assert len(post) <= 2000 and Words()(m.ChatCutShort()) in post


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        (f"Here is our Discord: <{ON_DISCORD}>. Thanks!", o.Chat(ON_DISCORD)),
        (f"say look, {ON_SLACK}", o.Chat(ON_SLACK)),
        (f"chat for Sunday club\n{ON_SLACK}", o.Chat(ON_SLACK, "Sunday club")),
        (f"This is for the whole club: {ON_SLACK}", o.Chat(ON_SLACK, "")),
        (
            "https://filter.example/?url=https%3A%2F%2Fhooks.slack.com%2Fservices%2FT0%2FB0%2Fs3cret&n=1",
            o.Chat(ON_SLACK),
        ),
        ("turn off the chat", o.Chat()),
    ],
)
def test_it_is_read_however_it_is_pasted(typed, order):
    assert orders(typed) == [order]


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.com/api/webhooks/1/a",
        "https://discord.com@example.com/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/a/../../../users",
        "https://hooks.slack.com:444/services/T/B/x",
        "https://example.com/?https://hooks.slack.com/services/T/B/x",
    ],
)
def test_only_those_two_services_are_accepted(url):
    assert not any(outside.is_allowed(url, service.urls) for service in SERVICES.values())


def test_the_url_is_kept_in_one_row_and_never_said(party, posted, client, service):
    party.ben.reply(f"say Shall we use {ON_DISCORD} ?")
    assert party.ben.was_told(OnlyTheHost)
    party.ann.reply("chat https://example.com/hook")
    assert party.ann.was_told(m.NotAWebhook)
    party.ann.reply(f"Hello!\nchat {ON_DISCORD}\nI hope that {TOKEN} is right")
    assert party.ann.was_told(m.ChatConnected)
    party.cat.send(party.cat.compose(f"new game\n\nWe can use {ON_DISCORD} for it."))
    page = f"/play/{party.ann.player.link_key}/"
    client.post(page, {"do": "say", "words": ON_DISCORD, "ticket": "t", "as_of": 1})
    assert party.row.messages.filter(channel="say").count() == 1
    party.ben.reply("status")
    assert party.ben.was_told(m.TableHasChat)

    def holds(model):
        values = (value for row in model._base_manager.values_list() for value in row)
        return any(TOKEN in str(bytes(value) if isinstance(value, memoryview) else value) for value in values)

    assert [model for model in apps.get_models() if holds(model)] == [Webhook]
    assert TOKEN not in "".join([*(each.body for each in mail.outbox), *posted(), client.get(f"{page}host/").text])
    assert TOKEN not in Scrubbed().format(logging.makeLogRecord({"msg": f"POST {ON_DISCORD} failed"}))


@pytest.mark.parametrize(("status", "posts", "why"), [(404, 1, "gone"), (500, 6, "failing"), (302, 6, "failing")])
def test_one_that_keeps_failing_is_switched_off_and_the_host_told(table, posted, service, caplog, status, posts, why):
    service.status, had = status, len(service.posts)
    table.ann.reply("library, done")
    for _ in range(12):
        posted(60)
    assert [post.url for post in service.posts[had:]] == [ON_DISCORD] * posts and TOKEN not in caplog.text
    told = [row.notice for row in table.row.mails.filter(kind="to_host", address=table.row.host)]
    assert told.count(m.ChatSwitchedOff("Discord", why)) == 1 and not Webhook.objects.exists()


def test_one_that_recovers_misses_nothing(table, posted, service):
    service.status = 429
    table.ann.reply("library, done")
    posted()
    service.status = 204
    table.ben.reply("dining, done")
    (post,) = posted()
    assert "Library" in post and "Dining" in post and Feed.objects.get().attempts == 0


def test_the_hosts_page_connects_and_disconnects_it(party, posted, client, service):
    page = f"/play/{party.ann.player.link_key}/host/"
    assert 'value="chat"' in client.post(page, {"do": "chat", "webhook": " "}, follow=True).text
    assert 'value="chat-off"' in client.post(page, {"do": "chat", "webhook": f" {ON_SLACK}\n"}, follow=True).text
    assert len(posted()) == 2 and service.posts[0].url == ON_SLACK
    party.ann.reply("library, done")
    client.post(page, {"do": "chat-off"})
    assert posted() == [] and not Webhook.objects.exists()


def test_the_host_can_switch_it_off_in_their_own_words(table):
    table.ann.reply("Please stop posting this to our Discord")
    table.ann.reply("yes")
    assert table.ann.was_told(m.ChatDisconnected) and not Webhook.objects.exists()


def test_it_follows_a_rematch_and_goes_with_its_owner(table, posted, clock):
    table.ann.reply("accuse plum with the knife in the library")
    table.ann.reply("yes")
    assert len(posted()) == 1
    table.ben.reply("rematch")
    for who in (table.ann, table.cat, table.dev):
        who.reply("join")
    again = Party(Game.objects.get(status="running").id)
    assert again.ben.was_told(m.TableHasChat) and "2" in posted()[0].splitlines()[0]
    clock.shift(timedelta(days=61))
    retention.tidy()
    assert Feed.objects.get().game == again.row
    erasure.erase(table.ann.player.address)
    assert not Webhook.objects.exists() and posted() == []


def test_a_clubs_chat_hears_of_each_of_its_games_until_its_owner_leaves(party, posted, client, service):
    party.ann.reply("keep this table as Sunday club")
    for who in (party.ben, party.cat, party.dev):
        who.reply("join the club")
    party.ben.reply(f"chat {ON_SLACK} for the club")
    assert not Webhook.objects.exists()
    page = f"/club/{party.ann.player.address.memberships.get().link_key}/"
    assert 'value="chat-off"' in client.post(page, {"do": "chat", "webhook": ON_DISCORD}, follow=True).text
    party.ann.reply(f"chat {ON_SLACK} for Sunday club")
    assert party.ann.was_told(m.ChatConnected).club
    assert posted()[0] == Words()(m.ChatGreeting(True)) and [post.url for post in service.posts] == [ON_SLACK] * 2
    party.ann.reply("chat off", to=party.ann.mails[0])
    assert party.ann.was_told(m.ChatIsTheClubs)

    party.ann.reply("new game for Sunday club")
    party.ann.reply(ON_SLACK, to=next(each for each in reversed(party.ann.mails) if is_of_a_lobby(each)))
    for who in (party.ben, party.cat, party.dev):
        who.reply("join")
    second = Party(Game.objects.exclude(id=party.id).get(status="running").id)
    assert second.row.feeds.count() == 2 and len(posted()) == 2  # a greeting, and the deal once

    party.ann.reply("leave the club")
    party.ann.reply("library, done", to=party.ann.mails[0])
    assert posted() == [] and not Webhook.objects.exclude(club=None).exists()
    assert party.ben.was_told(m.ChatSwitchedOff).why == "owner"


def is_of_a_lobby(sent):
    return Mail.objects.get(message_id=sent["Message-ID"]).purpose.is_before_the_deal


def test_a_refusal_also_says_that_nothing_beside_the_webhook_was_read(party):
    party.ben.reply(f"dining, suggest white with the rope\n{ON_DISCORD}")
    assert party.ben.was_told(OnlyTheHost) and party.ben.was_told(m.WebhookReadAlone)


def test_it_can_be_given_in_reply_to_the_overview_and_is_not_kept_from_a_subject(party, posted):
    party.ann.send(party.ann.compose("my games", subject=ON_DISCORD))
    assert not Inbound.objects.filter(purged=False).exists()
    party.ann.reply(ON_DISCORD)
    assert party.row.feeds.exists()
