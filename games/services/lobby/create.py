"""Open a lobby, and let its host confirm it."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Address
from games.models.game import TITLE_LENGTH, UNTITLED
from games.models.lobby import Guest, Lobby
from games.orders import kinds as o
from games.rules.options import choose_options, find_preset
from games.services.accounts import permissions
from games.services.accounts.people import clean_name
from games.services.gameplay import deal
from games.services.lobby import invitations, seats
from games.services.lobby.transaction import LockedLobby, refusing_bad_setups
from games.words import Message

TO_CONFIRM = timedelta(days=7)


@transaction.atomic
def open_lobby(
    host: Address, name: str, wish: o.NewGame, friends: Sequence[o.Invite] = (), starts_itself: bool = True
) -> LockedLobby:
    """Nobody is mailed: `confirm` does that, or `notices.ask_host` if the request may be forged. Raises Refused."""
    permissions.require_host(host)
    name = clean_name(name)
    with refusing_bad_setups():
        preset = find_preset(wish.preset or "classic").name
        row = deal.create(wish.title or _title_for(name), choose_options(wish.options, preset), host)
    expires = timezone.now() + TO_CONFIRM
    settings = Lobby(game=row, preset=preset, starts_itself=starts_itself, fill=wish.fill or "", expires=expires)
    lobby = LockedLobby(row, settings)
    lobby.save()
    seats.seat(lobby, Guest.objects.create(game=row, address=host, name=name), wish.suspect)
    for level in wish.bots:
        seats.add_bot(lobby, level)
    for friend in friends:
        if friend.address.strip().lower() != host.email:
            invitations.list_guest(lobby, friend.address, friend.name)
    return lobby


def confirm(lobby: LockedLobby) -> list[Message]:
    """The host has shown that the address is theirs. Returns remarks for them; the game may have begun."""
    lobby.require_open()
    host = lobby.host
    assert host.address
    if lobby.row.confirmed:
        return []
    permissions.require_host(host.address)
    permissions.take_game(host.address)
    permissions.welcome_back(host.address, lobby.game)
    if not (
        lobby.row.rematch_of_id or lobby.game.club_id
    ):  # a link can ask for those, and must not rename them elsewhere
        host.address.person.name = host.name
        host.address.person.save(update_fields=["name"])
    lobby.row.confirmed = True
    lobby.keep_open()
    return invitations.invite_listed(lobby)


def rename(lobby: LockedLobby, guest: Guest, name: str) -> None:
    name = clean_name(name)
    if lobby.hosts(guest) and lobby.game.title == _title_for(guest.name):
        lobby.game.title = _title_for(name)
        lobby.game.save(update_fields=["title"])
    guest.name, guest.typed_name = name, ""
    guest.save(update_fields=["name", "typed_name"])


def _title_for(host: str) -> str:
    return UNTITLED.format(host=host)[:TITLE_LENGTH]
