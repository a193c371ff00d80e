"""Browsers that want pushes, and the key that they know the site by."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from games.models import Address, Player
from games.models.channels import PushKey, Subscription
from games.services.notifications import outside

SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"  # Chrome, and Chromium's own builds
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))/[!-~]+"
)
MOST_BROWSERS = 10  # for one seat, or one person; another takes the place of the oldest


def site_key() -> PushKey:
    """Made when the first browser asks for it."""
    if found := PushKey.objects.first():
        return found
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    made = Vapid()
    made.generate_keys()
    point = made.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    halves = {"private": made.private_pem().decode(), "public": urlsafe_b64encode(point).decode().rstrip("=")}
    return PushKey.objects.get_or_create(id=1, defaults=halves)[0]


def subscribe(address: Address, player: Player | None, endpoint: str, p256dh: str, auth: str) -> bool:
    """With no player, for all games of the address. Returns False for what no browser would send."""
    if not (outside.is_allowed(endpoint, SERVICES) and _are_keys(p256dh, auth)):
        return False
    with transaction.atomic():
        alike = Subscription.objects.filter(address=address, player=player)
        alike.filter(endpoint=endpoint).delete()
        alike.create(address=address, player=player, endpoint=endpoint, keys={"p256dh": p256dh, "auth": auth})
        alike.filter(id__in=list(alike.order_by("-id").values_list("id", flat=True)[MOST_BROWSERS:])).delete()
    return True


def _are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    if not re.fullmatch(r"[\w-]{87}=? [\w-]{22}(==)?", f"{p256dh} {auth}", re.ASCII):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(f"{p256dh}="))
    except ValueError:
        return False
    return True


def covering(*players: Player) -> QuerySet[Subscription]:
    """Those made from these players' seats, and those for all their games."""
    for_all_games = Q(player=None, address__in=[player.address_id for player in players])
    return Subscription.objects.filter(Q(player__in=players) | for_all_games)


def end_for_seat(player: Player, *, lost_link: bool = False) -> None:
    """A push holds the seat's link. So after a lost one, not even a browser that was signed in is sent the next."""
    (covering(player) if lost_link else player.subscriptions.all()).delete()


def end_for_addresses(addresses: Iterable[Address]) -> None:
    Subscription.objects.filter(address__in=addresses).delete()


def unsubscribe(address: Address, player: Player | None, endpoint: str) -> None:
    """With no player, that browser hears of none of their games."""
    (covering(player) if player else address.subscriptions.all()).filter(endpoint=endpoint).delete()


def end(subscription_id: int, unless_of: Address | None) -> None:
    Subscription.objects.filter(id=subscription_id).exclude(address=unless_of).delete()
