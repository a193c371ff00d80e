"""Unsubscribe from a game by a mail that went to no player: an invitation, a confirmation or a word to a host."""

from django.db import transaction

from games import store
from games.messages.clubs import ClubNotice
from games.models import Address, Game, Mail, Member
from games.models.lobby import Lobby, OptOut
from games.services import notifications
from games.services.clubs.membership import leave_clubs
from games.services.gameplay import absence
from games.services.gameplay.transaction import locked_game
from games.services.hosting import handovers
from games.services.lobby.departures import leave_lobby
from games.services.lobby.transaction import LockedLobby


@transaction.atomic
def unsubscribe(mail: Mail) -> None:
    """The address hears no more of the mail's games. Safe to repeat, and sends that address nothing."""
    if mail.purpose.is_about_all_games and mail.address and not mail.revoked:
        seats = mail.address.players.filter(left="", game__status=Game.Status.RUNNING, joined__lte=mail.created)
        for game_id in sorted(set(seats.values_list("game", flat=True))):
            _leave_game(store.lock(game_id), mail.address)
    if mail.address and mail.purpose.is_of_a_club and isinstance(notice := mail.notice, ClubNotice):
        leave_clubs(mail.address, Member.State.UNSUBSCRIBED, id=notice.member)
    if not (mail.game_id and mail.address) or mail.revoked:
        return
    row = store.lock(mail.game_id)
    OptOut.objects.get_or_create(game=row, address=mail.address)
    if row.started:
        _leave_game(row, mail.address)
    elif Lobby.objects.filter(game=row).exists():
        leave_lobby(LockedLobby.of(row), mail.address)
    notifications.withdraw(game=row, address=mail.address)


def _leave_game(row: Game, address: Address) -> None:
    with locked_game(row.id) as locked:
        for offer in row.handovers.filter(address=address):
            handovers.decline(locked, offer)
        absence.stop_mail(locked, address)
