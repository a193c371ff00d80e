"""An address's standing: failing, bouncing or complained. Each of its games is woken to draw the consequences."""

from django.db import transaction
from django.utils import timezone

from games import store
from games.models import Address, Game, Mail
from games.services import notifications
from games.services.gameplay.absence import stop_mail
from games.services.gameplay.transaction import locked_game
from games.services.hosting import handovers
from games.services.notifications.mail import outbox
from games.services.privacy import unsubscribe


def _running(address: Address) -> list[str]:
    players = address.players.filter(left="", game__status=Game.Status.RUNNING)
    return list(players.values_list("game_id", flat=True).distinct())


def failing(address: Address) -> None:
    """Mail to it was put off. If that lasts a day, its players are absent."""
    now = timezone.now()
    if Address.objects.filter(id=address.id, failing_since=None).update(failing_since=now):
        for game_id in _running(address):
            Game.objects.filter(id=game_id).update(wake_at=now)


def working(address: Address) -> None:
    if address.failing_since and address.standing == Address.Standing.GOOD:
        Address.objects.filter(id=address.id, standing=Address.Standing.GOOD).update(failing_since=None)


def bounced(address: Address, mail: Mail | None = None, why: str = "") -> None:
    """A permanent bounce: mark the address and tell each host, once. Call it outside any transaction."""
    if mail:
        Mail.objects.filter(id=mail.id, state=Mail.State.SENT).update(state=Mail.State.BOUNCED, error=why[:200])
    failing(address)
    good = Address.objects.filter(id=address.id, standing=Address.Standing.GOOD)
    is_news = good.update(standing=Address.Standing.BOUNCING)
    Game.objects.filter(status=Game.Status.LOBBY, guests__address=address).update(wake_at=timezone.now())
    handovers.bounced(address)
    if not is_news:
        return
    for player in address.players.filter(left="", game__status=Game.Status.RUNNING).exclude(game__host=address):
        seat = store.edition_of(player.game).short(player.seat.suspect)
        with transaction.atomic():
            outbox.tell_host(
                player.game,
                f"mail to {player.name} is bouncing",
                f"My mail to {address.email} came back. If that goes on for a day, a stand-in plays for {player.name}.",
                replies=(
                    ("To mend the address", f"mend {seat} new@example.com"),
                    ("To invite someone else", f"replace {seat} with Zoe <zoe@example.com>"),
                ),
            )


def complained(address: Address) -> None:
    """They marked our mail as spam: nothing more goes to them, from any game. Call it outside any transaction."""
    Address.objects.filter(id=address.id).update(standing=Address.Standing.COMPLAINED)
    notifications.withdraw(address=address)
    unsubscribe.leave_lobbies(address)
    for game_id in _running(address):
        with locked_game(game_id) as locked:
            stop_mail(locked, address)
