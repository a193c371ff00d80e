"""How the mail from an address tends to end. It is kept on the address, so erasure forgets it."""

from games.models import Address


def remember(address: Address, endings: dict[str, str]) -> None:
    if endings != address.endings:
        Address.objects.filter(id=address.id).update(endings=endings)
