"""Open a lobby: for a new game, or for a rematch."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.messages import rematch as say
from games.messages.lobby_notices import LobbySubject
from games.models import Address, Game, Player
from games.models.game import TITLE_LENGTH
from games.models.lobby import Guest, Lobby
from games.orders import kinds as o
from games.rules.options import choose_options, find_preset
from games.services.accounts import permissions
from games.services.accounts.people import ERASED, clean_name
from games.services.gameplay import deal
from games.services.gameplay.transaction import LockedGame
from games.services.lobby import invitations, notices, seats, start
from games.services.lobby.transaction import LockedLobby, State, locked_lobby, refusing_bad_setups
from games.services.refused import Refused
from games.wording import ref
from games.words import Message, Sentences, gettext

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
    host.address.person.name = host.name
    host.address.person.save(update_fields=["name"])
    lobby.row.confirmed = True
    lobby.keep_open()
    return invitations.invite_listed(lobby)


def _title_for(host: str) -> str:
    return gettext("{host}'s game").format(host=host)[:TITLE_LENGTH]


def rematch(locked: LockedGame, player: Player) -> Message:
    assert player.address
    if not locked.over:
        raise Refused(say.RematchTooSoon())
    if earlier := Lobby.objects.filter(rematch_of=locked.row).first():
        with locked_lobby(earlier.game_id) as lobby:
            if not lobby.row.closed:
                return _join_rematch(lobby, player)
        Lobby.objects.filter(game=earlier.game_id).update(rematch_of=None)
    if not permissions.is_listed_host(player.address.email):
        raise Refused(say.RematchNeedsHost())
    row = Game.objects.create(
        title=_sequel(locked.row.title),
        host=player.address,
        edition_id=locked.row.edition_id,
        options=locked.row.options,
    )
    lobby = LockedLobby(row, Lobby(game=row, rematch_of=locked.row, expires=timezone.now()))
    lobby.save()
    merged = _seat_again(locked, row, player)
    remarks = confirm(lobby)
    if start.start_if_ready(lobby):
        return Sentences((say.RematchDealt(), *merged))
    notices.report(lobby, lobby.host, LobbySubject("rematch"), *remarks)
    return Sentences((say.RematchOpened(), *merged))


def _seat_again(locked: LockedGame, row: Game, host: Player) -> list[Message]:
    """The same order round the table, beginning with the next person. Returns remarks for the host."""
    seats = list(locked.roster.seats.values())
    coming = [p for p in locked.roster.players if p.absence != Player.Absence.UNSUBSCRIBED or p == host]
    first = next((at for at, seat in enumerate(seats) if at and any(p.seat == seat and p.address for p in coming)), 1)
    readers: dict[Address | None, Guest] = {}
    merged: list[Message] = []
    for suspect, seat in zip(locked.live.game.table.edition.suspects, seats[first:] + seats[:first], strict=False):
        people = [player for player in coming if player.seat == seat]
        if seat.bot:
            Guest.objects.create(game=row, bot=seat.bot, state=State.JOINED, suspect=suspect, picked=True)
        for player in sorted(people, key=lambda p: not p.address) if any(p.address for p in people) else ():
            guest = Guest(game=row, name=player.name, state=State.JOINED, suspect=suspect, picked=True)
            if reader := readers.get(player.address):  # a lobby has one guest for each address
                guest.suspect = reader.suspect
                guest.save()
                merged.append(say.ShareAnAddress(tuple(map(ref, sorted((reader, guest), key=str)))))
            elif player.address:
                guest.address, readers[player.address] = player.address, guest
                guest.state = State.JOINED if player.address == host.address else State.LISTED
            elif player.name == ERASED:
                continue
            else:  # a partner by name alone goes where their adult does
                guest.suspect = readers[next(p.address for p in people if p.address)].suspect
            guest.save()
    return merged


def _join_rematch(lobby: LockedLobby, player: Player) -> Message:
    if lobby.game.started:
        raise Refused(say.RematchHasBegun())
    guest = lobby.guest(player.address)
    if guest and guest.state == State.JOINED:
        raise Refused(say.InRematchAlready())
    guest = guest or Guest.objects.create(game=lobby.game, address=player.address, name=player.name)
    start.answer(lobby, guest, yes=True)
    return say.RematchJoined(ref(lobby.host))


def _sequel(title: str) -> str:
    stem, number = re.fullmatch(r"(.*?)(?: #([0-9]{1,4}))?", title).groups()  # type: ignore[union-attr]
    suffix = f" #{int(number or 1) + 1}"
    return stem[: TITLE_LENGTH - len(suffix)] + suffix
