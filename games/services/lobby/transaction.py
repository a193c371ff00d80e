"""A game before the deal, locked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import store
from games.messages.lobby import AlreadyBegun, BadSetup, LobbyClosed
from games.models import Address, Game
from games.models.lobby import Guest, Lobby
from games.rules.cards import Edition
from games.rules.options import FEWEST_SEATS, check_table
from games.rules.refusal import SetupError
from games.services.gameplay.handlers import InGame, Sender
from games.services.refused import Refused
from games.words import Reason

State = Guest.State
UNSEATED = tuple(state for state in State if state != State.JOINED)
GOOD_FOR = timedelta(days=14)  # after the latest invitation
REMIND_AFTER = timedelta(days=3)
KEPT_FOR = timedelta(days=30)  # once closed, so that a late answer is told what happened


@contextmanager
def locked_lobby(game_id: str) -> Iterator["LockedLobby"]:
    with transaction.atomic():
        yield LockedLobby.of(store.lock(game_id))


@contextmanager
def refusing_bad_setups() -> Iterator[None]:
    try:
        yield
    except SetupError as fault:
        raise Refused(BadSetup(fault.reason)) from None


@dataclass
class LockedLobby:
    game: Game
    row: Lobby

    @classmethod
    def of(cls, row: Game) -> "LockedLobby":
        return cls(row, Lobby.objects.get(game=row))

    @property
    def edition(self) -> Edition:
        return store.edition_of(self.game)

    @property
    def is_open(self) -> bool:
        return self.game.status == Game.Status.LOBBY and not self.row.closed

    def require_open(self) -> None:
        if self.game.started:
            raise Refused(AlreadyBegun())
        if not self.is_open:
            raise Refused(LobbyClosed())

    def guests(self, *states: State) -> list[Guest]:
        found = self.game.guests.select_related("address__person").order_by("id")
        return list(found.filter(state__in=states) if states else found)

    def guest(self, address: Address | None) -> Guest | None:
        return self.game.guests.select_related("address__person").filter(address=address).first() if address else None

    @property
    def host(self) -> Guest:
        host = self.guest(self.game.host)
        assert host
        return host

    def hosts(self, guest: Guest) -> bool:
        return guest.address_id is not None and guest.address_id == self.game.host_id

    def seats(self) -> list[list[Guest]]:
        """Who would play if the cards were dealt now, in playing order; bots that take what is left come last."""
        joined = self.guests(State.JOINED)
        held = {guest.suspect for guest in joined if guest.address or guest.bot}
        seats = [[g for g in joined if g.suspect == suspect] for suspect in self.edition.in_order(held)]
        return seats + [[guest] for guest in joined if not guest.suspect]

    def objection(self, seats: int) -> Reason | None:
        """Why so many seats could not play this game. A club's too many are split into tables."""
        return None if self.game.club_id and seats > self.capacity else self._objection_at_one_table(seats)

    def _objection_at_one_table(self, seats: int) -> Reason | None:
        try:
            check_table(self.edition, self.game.house_rules, seats, self.row.preset)
        except SetupError as fault:
            return fault.reason
        return None

    @property
    def capacity(self) -> int:
        """Raises Refused if no table of any size can play this way."""
        objections = {n: self._objection_at_one_table(n) for n in range(FEWEST_SEATS, len(self.edition.suspects) + 1)}
        fitting = [seats for seats, objection in objections.items() if not objection]
        if not fitting and (objection := objections[FEWEST_SEATS]):
            raise Refused(BadSetup(objection))
        return max(fitting)

    def keep_open(self) -> None:
        now = timezone.now()
        self.row.expires, self.row.remind_at = now + GOOD_FOR, now + REMIND_AFTER
        self.save()

    def close(self) -> None:
        self.row.closed, self.row.remind_at, self.row.expires = True, None, timezone.now() + KEPT_FOR
        self.save()

    def save(self) -> None:
        self.row.save()
        self.game.wake_at, self.game.trouble = self.row.remind_at or self.row.expires, ""
        self.game.save(update_fields=["wake_at", "trouble"])


@dataclass
class InLobby(Sender):
    """A guest or the host, before the deal."""

    lobby: LockedLobby
    guest: Guest


def game_of(sender: Sender) -> Game | None:
    return (
        sender.locked.row if isinstance(sender, InGame) else sender.lobby.game if isinstance(sender, InLobby) else None
    )
