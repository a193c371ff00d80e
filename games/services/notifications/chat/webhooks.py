"""Give a game or a club a chat, and take it away."""

from datetime import timedelta

from django.db.models import Max, Q
from django.utils import timezone

from games import jobs
from games.messages.channels import NotAWebhook
from games.models import Address, Club, Game
from games.models.channels import Feed, Webhook
from games.services.notifications import outside
from games.services.notifications.chat.outbox import next_post
from games.services.notifications.chat.services import SERVICES
from games.services.refused import Refused

KEPT_FOR = timedelta(days=60)  # after a game has ended, for its rematch


def connect_game(game: Game, owner: Address, url: str) -> Webhook:
    webhook = _create(owner, url)
    disconnect_game(game)
    _follow(webhook, game)
    return webhook


def connect_club(club: Club, owner: Address, url: str) -> Webhook:
    disconnect_club(club)
    webhook = _create(owner, url, club)
    for game in club.games.filter(status=Game.Status.RUNNING):
        _follow(webhook, game)
    return webhook


def disconnect_game(game: Game) -> bool:
    """Returns whether it had a chat of its own. Other games of its series keep theirs."""
    own = list(Webhook.objects.filter(feeds__game=game, club=None).values_list("id", flat=True))
    Feed.objects.filter(Q(game=game) | Q(game=None), webhook__in=own).delete()
    Webhook.objects.filter(id__in=own, feeds=None).delete()
    return bool(own)


def disconnect_club(club: Club) -> bool:
    return bool(Webhook.objects.filter(club=club).delete()[0])


def _create(owner: Address, url: str, club: Club | None = None) -> Webhook:
    """The chat is greeted at once, so that the host sees it work."""
    url = url.strip().strip("<>\"'").rstrip("/")
    service = next((each for each in SERVICES.values() if outside.is_allowed(url, each.urls)), None)
    if not service:
        raise Refused(NotAWebhook())
    webhook = Webhook.objects.create(url=url, service=service.name, owner=owner, club=club)
    jobs.queue("send_chat", webhook.feeds.create(due_at=jobs.sweep_time()).id, 0)
    return webhook


def _follow(webhook: Webhook, game: Game) -> None:
    """From now on: what has happened so far is not told."""
    event, message = game.events.aggregate(last=Max("n"))["last"], game.messages.aggregate(last=Max("id"))["last"]
    due_at = next_post() if game.started else None
    webhook.feeds.create(game=game, due_at=due_at, told_event=event or 0, told_message=message or 0)


def at_the_deal(game: Game) -> list[str]:
    """It takes over its club's chat, and that of the game before if whoever gave it is still at the table.

    Returns the services that will hear of it.
    """
    at_the_table = Q(owner__in=game.players.exclude(address=None).values("address")) | Q(owner=game.host_id or 0)
    inherited = Q(at_the_table, club=None, feeds__game__rematches__game=game)
    own = Webhook.objects.filter(feeds__game=game, club=None).exists()
    wanted = Q(club=game.club_id or "") if own else Q(club=game.club_id or "") | inherited
    for webhook in Webhook.objects.filter(wanted).exclude(feeds__game=game).distinct():
        webhook.feeds.create(game=game)
    return sorted(set(Webhook.objects.filter(feeds__game=game).values_list("service", flat=True)))


def forget_unused() -> None:
    Feed.objects.filter(game__ended__lt=timezone.now() - KEPT_FOR).delete()
    Webhook.objects.filter(club=None, feeds=None).delete()
