"""A game before the deal, locked."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import store
from games.models import Address, Game
from games.models.lobby import Guest, Lobby
from games.rules.cards import Edition
from games.rules.options import FEWEST_SEATS, check_table
from games.rules.refusal import SetupError
from games.services.refused import Refused

State = Guest.State
GOOD_FOR = timedelta(days=14)  # after the latest invitation
REMIND_AFTER = timedelta(days=3)
KEPT_FOR = timedelta(days=30)  # once closed, so that a late answer is told what happened


@contextmanager
def gather(game_id: str) -> Iterator["Gathering"]:
    with transaction.atomic():
        yield Gathering.of(store.lock(game_id))


@contextmanager
def refusing_bad_setups() -> Iterator[None]:
    try:
        yield
    except SetupError as fault:
        raise Refused("bad_setup", str(fault)) from None


@dataclass
class Gathering:
    row: Game
    lobby: Lobby

    @classmethod
    def of(cls, row: Game) -> "Gathering":
        return cls(row, Lobby.objects.get(game=row))

    @property
    def edition(self) -> Edition:
        return store.edition_of(self.row)

    @property
    def is_open(self) -> bool:
        return self.row.status == Game.Status.LOBBY and not self.lobby.closed

    def require_open(self) -> None:
        if self.row.started:
            raise Refused("begun", "The game has begun, so its seats are settled.")
        if not self.is_open:
            raise Refused("closed", "That game was called off before it began.")

    def guests(self, *states: State) -> list[Guest]:
        found = self.row.guests.select_related("address__person").order_by("id")
        return list(found.filter(state__in=states) if states else found)

    def guest(self, address: Address | None) -> Guest | None:
        return self.row.guests.select_related("address__person").filter(address=address).first() if address else None

    @property
    def host(self) -> Guest:
        host = self.guest(self.row.host)
        assert host
        return host

    def hosts(self, guest: Guest) -> bool:
        return guest.address_id is not None and guest.address_id == self.row.host_id

    def seats(self) -> list[list[Guest]]:
        """Who would play if the cards were dealt now, in playing order; bots that take what is left come last."""
        joined = self.guests(State.JOINED)
        held = {guest.suspect for guest in joined if guest.address or guest.bot}
        seats = [[g for g in joined if g.suspect == suspect] for suspect in self.edition.in_order(held)]
        return seats + [[guest] for guest in joined if not guest.suspect]

    def objection(self, seats: int) -> str | None:
        """Why so many seats could not play this game."""
        try:
            check_table(self.edition, self.row.house_rules, seats, self.lobby.preset)
        except SetupError as fault:
            return str(fault)
        return None

    @property
    def capacity(self) -> int:
        """Raises Refused if no table of any size can play this way."""
        with suppress(ValueError):
            return max(n for n in range(FEWEST_SEATS, len(self.edition.suspects) + 1) if not self.objection(n))
        raise Refused("bad_setup", self.objection(FEWEST_SEATS) or "")

    def keep_open(self) -> None:
        now = timezone.now()
        self.lobby.expires, self.lobby.remind_at = now + GOOD_FOR, now + REMIND_AFTER
        self.save()

    def close(self) -> None:
        self.lobby.closed, self.lobby.remind_at, self.lobby.expires = True, None, timezone.now() + KEPT_FOR
        self.save()

    def save(self) -> None:
        self.lobby.save()
        self.row.wake_at, self.row.trouble = self.lobby.remind_at or self.lobby.expires, ""
        self.row.save(update_fields=["wake_at", "trouble"])
