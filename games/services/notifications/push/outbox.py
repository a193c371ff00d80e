"""Which browsers are to hear of a change."""

from collections.abc import Iterable, Sequence

from django.conf import settings

from games import jobs
from games.messages.notices import PlayFacts, Purpose
from games.models import Address, Game, Player
from games.models.channels import Push
from games.services.notifications.notify import Notification
from games.services.notifications.push.subscriptions import covering

# Not an answer: whoever has just given orders is at the table.
CALLING = (Purpose.OPENING, Purpose.TURN, Purpose.OWED, Purpose.REMINDER, Purpose.NEWS)
PATHS = {"game": "player__game", "player": "player", "address": "player__address"}


def post(notifications: Sequence[Notification]) -> None:
    asked = [player for each in notifications for player in _asked_by(each)] if settings.CLUE_HTTPS else []
    subscriptions = list(covering(*asked)) if asked else ()
    if not subscriptions:
        return
    Push.objects.filter(player__in=asked).delete()  # one that waits for the morning would say the same
    pushes = {
        (player.id, each.endpoint): Push(subscription=each, player=player, due_at=jobs.sweep_time())
        for player in asked
        for each in subscriptions
        if each.address_id == player.address_id and each.player_id in (None, player.id)
    }
    for push in Push.objects.bulk_create(pushes.values()):
        jobs.queue("send_push", push.id, 0)


def withdraw(**which: Game | Player | Address) -> None:
    Push.objects.filter(**{PATHS[name]: row for name, row in which.items()}).delete()


def _asked_by(notification: Notification) -> Iterable[Player]:
    if notification.purpose == Purpose.REMINDERS:  # one mail for several games
        return notification.address.players.filter(left="", seat__asked=True)
    facts, player = notification.content, notification.player
    asks = notification.purpose in CALLING and isinstance(facts, PlayFacts) and facts.clocks
    return [player] if asks and player else []
