"""A club's lobby takes everyone who joins. If they are too many for one table, the deal splits them."""

import itertools
import math
from secrets import SystemRandom

from games.models import Club, Game, Mail
from games.models.lobby import Guest, Lobby
from games.services.lobby import seats
from games.services.lobby.transaction import LockedLobby


def next_title(club: Club) -> str:
    """A lobby that was called off gives its number back."""
    taken = list(club.games.exclude(started=None, lobby__closed=True).values_list("title", flat=True))
    titles = (f"{club.name} #{number}" for number in itertools.count(len(taken) + 1))
    return next(title for title in titles if title not in taken)


def split(lobby: LockedLobby) -> list[LockedLobby]:
    """Tables as even as can be, drawn by lot. Partners stay together, and the host's table is this lobby."""
    game, sitting = lobby.game, lobby.seats()
    if len(sitting) <= lobby.capacity or not game.club:
        return [lobby]
    count = math.ceil(len(sitting) / lobby.capacity)
    SystemRandom().shuffle(sitting)
    sitting.sort(key=lambda sharing: (not any(map(lobby.hosts, sharing)), bool(sharing[0].bot)))
    tables = [lobby]
    for number in range(1, count):
        like_this = {"host": game.host, "club": game.club, "edition_id": game.edition_id, "options": game.options}
        row = Game.objects.create(title=next_title(game.club), language=game.language, **like_this)
        tables.append(
            LockedLobby(row, Lobby(game=row, preset=lobby.row.preset, confirmed=True, expires=lobby.row.expires))
        )
        tables[-1].save()
        moved = [guest for sharing in sitting[number::count] for guest in sharing]
        Guest.objects.filter(id__in=[guest.id for guest in moved]).update(game=row)
        # So that a late reply to an invitation reaches the table that its writer sits at.
        Mail.objects.filter(game=game, address__in=[guest.address for guest in moved]).update(game=row)
    for table in tables:
        while table.objection(len(table.seats())):  # as when three are split for duels
            seats.add_bot(table, "normal")
    return tables
