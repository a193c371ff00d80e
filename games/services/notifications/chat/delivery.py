"""Post to a chat, and switch off one that keeps failing."""

from django.db import transaction

from games import store
from games.messages.channels import ChatGreeting, ChatSwitchedOff
from games.models import Game, Member
from games.models.channels import Feed, Webhook
from games.services.accounts import permissions
from games.services.notifications import outside
from games.services.notifications.chat.news import News, news_for
from games.services.notifications.chat.outbox import next_post
from games.services.notifications.chat.services import SERVICES
from games.services.notifications.notify import notify, tell_host
from games.wording import ref, speaking, words_for

GONE = (401, 404, 410)  # the webhook or its channel has been deleted


def deliver(feed_id: int, attempts: int) -> None:
    feed = outside.claim(Feed.objects.select_related("webhook__owner__person", "webhook__club"), feed_id, attempts)
    if not feed:
        return
    webhook, service = feed.webhook, SERVICES[feed.webhook.service]
    if not _owner_is_welcome(webhook) or attempts > len(outside.WAITS):
        _switch_off(webhook, "owner" if attempts <= len(outside.WAITS) else "failing")
        return
    news, version = _read(feed)
    status = outside.post(webhook.url, service.urls, json=service.payload(news.text)) if news.text else None
    if status is None or outside.is_taken(status):
        _note_told(feed, news, version)
    elif status in GONE or not outside.retry(feed, status):
        _switch_off(webhook, "gone" if status in GONE else "failing")


def _owner_is_welcome(webhook: Webhook) -> bool:
    """The chat is theirs, so it hears no more once they are banned or have left the club."""
    owner, club = webhook.owner, webhook.club
    if not permissions.is_welcome(owner):
        return False
    return not club or club.members.filter(address=owner, state=Member.State.JOINED).exists()


@transaction.atomic
def _read(feed: Feed) -> tuple[News, int]:
    """With the version of the game that it tells of."""
    webhook, service = feed.webhook, SERVICES[feed.webhook.service]
    if not feed.game_id:
        table = webhook.club or Game.objects.filter(feeds__webhook=webhook).first()
        with speaking(table.language if table else ""):
            return News(service.text(words_for(None)(ChatGreeting(bool(webhook.club)))), {}), 0
    game = store.lock(feed.game_id)
    # A game whose own chat is also its club's is told once.
    twice = Feed.objects.filter(game=game, webhook__url=webhook.url, id__lt=feed.id).exists()
    with speaking(game.language):
        news = news_for(feed, game, service)
    return News("", news.told) if twice else news, game.version


@transaction.atomic
def _note_told(feed: Feed, news: News, version: int) -> None:
    row = Feed.objects.filter(id=feed.id)
    if not feed.game_id:
        row.delete()
        return
    changed = store.lock(feed.game_id).version != version  # while we posted
    row.update(attempts=0, due_at=next_post() if changed else None, **news.told)


@transaction.atomic
def _switch_off(webhook: Webhook, why: str) -> None:
    game = Game.objects.filter(feeds__webhook=webhook).order_by("created").last()
    if not Webhook.objects.filter(id=webhook.id).delete()[0]:
        return
    if webhook.club:
        notify(webhook.club.host, ChatSwitchedOff(webhook.service, why, ref(webhook.club)))
    elif game:
        tell_host(game, ChatSwitchedOff(webhook.service, why))
