"""Unsubscribe from a game by a mail that went to no player: an invitation, a confirmation or a word to a host."""

from django.db import transaction

from games import store
from games.models import Address, Game, Mail
from games.models.lobby import Lobby, OptOut
from games.services import absence, outbox
from games.services.desk import open_desk
from games.services.lobby import dealing, handovers
from games.services.lobby.gathering import Gathering, gather


@transaction.atomic
def unsubscribe(mail: Mail) -> None:
    """The address hears no more of the mail's game. Safe to repeat, and sends that address nothing."""
    if not (mail.game_id and mail.address) or mail.revoked:
        return
    row = store.lock(mail.game_id)
    OptOut.objects.get_or_create(game=row, address=mail.address)
    if row.started:
        _leave_game(row, mail.address)
    elif Lobby.objects.filter(game=row).exists():
        leave_lobby(Gathering.of(row), mail.address)
    outbox.drop_unsent(game=row, address=mail.address)


def leave_lobbies(address: Address) -> None:
    """After a complaint, so that nobody waits for their answer."""
    for game_id in address.guests.filter(game__started=None).values_list("game", flat=True):
        with gather(game_id) as gathering:
            leave_lobby(gathering, address)


def leave_lobby(gathering: Gathering, address: Address) -> None:
    guest = gathering.guest(address)
    if guest and gathering.is_open:
        if gathering.hosts(guest):
            dealing.call_off(gathering, "The host has called the game off.")
        else:
            dealing.answer(gathering, guest, yes=False)


def _leave_game(row: Game, address: Address) -> None:
    with open_desk(row.id) as desk:
        for offer in row.handovers.filter(address=address):
            handovers.decline(desk, offer)
        absence.stop_mail(desk, address)
