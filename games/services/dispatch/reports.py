"""What a provider or another mail server reports about an address, and what follows in every game."""

from django.dispatch import receiver

from games.models import Address
from games.services import notifications
from games.services.gameplay.absence import stop_mail
from games.services.gameplay.transaction import locked_game
from games.services.hosting import handovers
from games.services.lobby.departures import leave_lobbies
from games.services.notifications.mail import bounces


@receiver(bounces.address_bounced)
def _lapse_offers(address: Address, **_: object) -> None:
    handovers.bounced(address)


def complained(address: Address) -> None:
    """They marked our mail as spam: nothing more goes to them, from any game. Call it outside any transaction."""
    Address.objects.filter(id=address.id).update(standing=Address.Standing.COMPLAINED)
    notifications.withdraw(address=address)
    leave_lobbies(address)
    for game_id in bounces.games_running(address):
        with locked_game(game_id) as locked:
            stop_mail(locked, address)
