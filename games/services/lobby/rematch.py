"""The same table again, after a game has ended."""

import re

from django.utils import timezone

from games import scores
from games.messages import rematch as say
from games.messages.lobby_notices import LobbySubject
from games.models import Address, Club, Game, Player
from games.models.game import TITLE_LENGTH
from games.models.lobby import Guest, Lobby
from games.services.accounts import permissions
from games.services.accounts.people import ERASED
from games.services.gameplay.transaction import LockedGame
from games.services.lobby import create, notices, start, tables
from games.services.lobby.changes import changed_by
from games.services.lobby.transaction import LockedLobby, State, locked_lobby
from games.services.refused import Refused
from games.wording import ref
from games.words import Message, Sentences


def latest(game: Game) -> Lobby | None:
    """Earlier ones were called off."""
    return game.rematches.select_related("game").order_by("closed", "-game__created").first()


def _next_of_the_club(game: Game) -> Lobby | None:
    """A game for the whole club that is open or running, and came after this one, stands for its rematch."""
    later = Lobby.objects.filter(game__club=game.club_id, game__created__gte=game.ended, game__ended=None)
    return later.filter(rematch_of=None, closed=False).select_related("game").first()


def rematch(locked: LockedGame, player: Player) -> Message:
    assert player.address
    if not locked.over:
        raise Refused(say.RematchTooSoon())
    member = scores.member_for(locked.row, player.address)
    if earlier := (member and _next_of_the_club(locked.row)) or latest(locked.row):
        if earlier.game.started:
            raise Refused(say.RematchHasBegun())
        with locked_lobby(earlier.game_id) as lobby:
            if not lobby.row.closed:
                return _join_rematch(lobby, player)
    if not permissions.is_listed_host(player.address.email):
        raise Refused(say.RematchNeedsHost())
    club = Club.objects.select_for_update(no_key=True).filter(id=member.club_id).first() if member else None
    if club and _next_of_the_club(locked.row):  # it started by itself while we waited for that lock
        raise Refused(say.RematchHasBegun())
    row = Game.objects.create(
        title=tables.next_title(club) if club else _sequel(locked.row.title),
        club=club,
        series=locked.row.series or locked.row.id,
        host=player.address,
        edition_id=locked.row.edition_id,
        options=locked.row.options,
        language=locked.row.language,
    )
    preset = Lobby.objects.filter(game=locked.row).values_list("preset", flat=True).first() or "classic"
    lobby = LockedLobby(row, Lobby(game=row, preset=preset, rematch_of=locked.row, expires=timezone.now()))
    lobby.save()
    locked.table_sees = True  # every seat's page now links to it
    merged = _seat_again(locked, row, player)
    remarks = create.confirm(lobby)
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
    with changed_by(lobby, guest):
        if full := start.take_seat(lobby, guest):
            raise Refused(full)
    return say.RematchJoined(ref(lobby.host))


def _sequel(title: str) -> str:
    stem, number = re.fullmatch(r"(.*?)(?: #([0-9]{1,4}))?", title).groups()  # type: ignore[union-attr]
    suffix = f" #{int(number or 1) + 1}"
    return stem[: TITLE_LENGTH - len(suffix)] + suffix
