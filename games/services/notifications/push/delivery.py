"""Send a push, if the player is still asked for something and is awake."""

import json
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games import store
from games.messages.channels import PushText
from games.models import Clock, Player
from games.models.channels import Push, Subscription
from games.services.accounts import permissions
from games.services.clocks import deadlines
from games.services.clocks.quiet_hours import Hours
from games.services.notifications import outside
from games.services.notifications.push import subscriptions
from games.wording import speaking, words_for

GONE = (404, 410)
SHORTEST_LIFE = timedelta(minutes=1)  # Edge's service refuses a push that it may not keep at all


def deliver(push_id: int, attempts: int) -> None:
    push = outside.claim(Push.objects.select_related("player__game"), push_id, attempts)
    if not push:
        return
    row, roster, now = Push.objects.filter(id=push.id), store.roster(push.player.game), timezone.now()
    player = roster.player(push.player_id)
    clocks = _asked_of(player, roster) if player else []
    subscription = player and subscriptions.covering(player).filter(id=push.subscription_id).first()
    if not (player and clocks and subscription) or attempts > len(outside.WAITS):
        row.delete()
        return
    wakes, sleeps = Hours(player.zone, *player.quiet_hours).next_awake(now)
    if wakes > now:
        row.update(due_at=wakes, attempts=0)
        return
    # A phone that is switched off must not get it at night, nor after the stand-in has played.
    useful_until = min([sleeps, *(clock.due_at for clock in clocks if clock.due_at and clock.binding)])
    status = _send(subscription, player, _content(player, roster, clocks), useful_until)
    if status in GONE:
        Subscription.objects.filter(endpoint=subscription.endpoint).delete()
    elif outside.is_taken(status) or not outside.retry(push, status):
        row.delete()


def _asked_of(player: Player, roster: store.Roster) -> list[Clock]:
    welcome = player.address and permissions.is_welcome(player.address)
    if not (welcome and player.present) or deadlines.is_paused(roster.holds):
        return []
    return [clock for clock in roster.clocks if clock.seat_id == player.seat_id]


def _content(player: Player, roster: store.Roster, clocks: list[Clock]) -> dict[str, str]:
    """It shows on a locked screen, so it is made from the clocks alone, which know no card."""
    with speaking(player.speaks):
        body = words_for(roster, player)(PushText(tuple(sorted({clock.kind for clock in clocks}))))
    return {"title": roster.game.heading, "body": body, "path": reverse("seat", args=[player.link_key])}


def _send(subscription: Subscription, player: Player, content: dict[str, str], until: datetime) -> int:
    from py_vapid import Vapid
    from pywebpush import WebPusher  # late: with aiohttp and cryptography, it is large

    endpoint, key = subscription.endpoint, Vapid.from_pem(subscriptions.site_key().private.encode())
    claims = {
        "aud": f"https://{urlsplit(endpoint).netloc}",
        "sub": f"mailto:{settings.CLUE_ADDRESS}",
        "exp": int(timezone.now().timestamp()) + 3600,
    }
    headers = {
        **key.sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(int(max(until - timezone.now(), SHORTEST_LIFE).total_seconds())),
        "Topic": salted_hmac("push topic", str(player.id)).hexdigest()[:32],  # replaces one that is not yet delivered
        "Urgency": "high",  # or a phone that is dozing holds it back
    }
    sealed = WebPusher({"endpoint": endpoint, "keys": subscription.keys}).encode(json.dumps(content).encode())
    return outside.post(endpoint, subscriptions.SERVICES, data=sealed["body"], headers=headers)
