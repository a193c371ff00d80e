"""An address's standing: failing or bouncing. Each of its games is woken to draw the consequences."""

from datetime import datetime

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from games.messages.dispatch import MailIsBouncing
from games.models import Address, Game, Mail
from games.services.notifications.notify import tell_host
from games.wording import ref

address_bounced = Signal()  # with `address`, for the features above this one


def games_running(address: Address) -> list[str]:
    players = address.players.filter(left="", game__status=Game.Status.RUNNING)
    return list(players.values_list("game_id", flat=True).distinct())


def failing(address: Address) -> None:
    """Mail to it was put off. If that lasts a day, its players are absent."""
    now = timezone.now()
    if Address.objects.filter(id=address.id, failing_since=None).update(failing_since=now):
        for game_id in games_running(address):
            Game.objects.filter(id=game_id).update(wake_at=now)


def working(address: Address) -> None:
    if address.failing_since and address.standing == Address.Standing.GOOD:
        Address.objects.filter(id=address.id, standing=Address.Standing.GOOD).update(failing_since=None)


def alive(address: Address, at: datetime) -> None:
    """Something shows that mail reached it at that time, which clears any earlier mark."""
    if address.failing_since and address.failing_since <= at:
        marked = Address.objects.filter(id=address.id).exclude(standing=Address.Standing.COMPLAINED)
        marked.update(standing=Address.Standing.GOOD, failing_since=None)


def bounced(address: Address, mail: Mail | None = None, why: str = "") -> None:
    """A permanent bounce: mark the address and tell each host, once. Call it outside any transaction."""
    if mail:
        Mail.objects.filter(id=mail.id, state=Mail.State.SENT).update(state=Mail.State.BOUNCED, error=why[:200])
    failing(address)
    good = Address.objects.filter(id=address.id, standing=Address.Standing.GOOD)
    is_news = good.update(standing=Address.Standing.BOUNCING)
    Game.objects.filter(status=Game.Status.LOBBY, guests__address=address).update(wake_at=timezone.now())
    address_bounced.send(Address, address=address)
    if not is_news:
        return
    for player in address.players.filter(left="", game__status=Game.Status.RUNNING).exclude(game__host=address):
        with transaction.atomic():
            tell_host(player.game, MailIsBouncing(ref(player), ref(address), player.seat.suspect))
