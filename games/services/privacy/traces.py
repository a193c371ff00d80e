"""Where a person turns up in some games, and what they were called there."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import store
from games.messages.gameplay import Renamed
from games.models import Address, ChatMessage, Game, Mail, Member, Person, Player
from games.models.lobby import Guest, Handover
from games.models.moderation import Audit, Proposal
from games.services.accounts.staff import emails_of
from games.services.privacy.redaction import Redactor
from games.wording import ref

USES_OF_AN_ADDRESS = (
    (Player, "address"), (Guest, "address"), (Game, "host"), (Mail, "address"), (Handover, "address"),
    (Handover, "former"),
)  # fmt: skip


def passers_by() -> QuerySet[Person]:
    """People of whom no game, club or mail speaks any more. A ban or a complaint must be remembered."""
    people = Person.objects.filter(banned=False).exclude(addresses__standing=Address.Standing.COMPLAINED)
    for model, column in USES_OF_AN_ADDRESS:
        people = people.exclude(Exists(model.objects.filter(**{f"{column}__person": OuterRef("id")})))
    return people.exclude(addresses__memberships__state__in=(Member.State.JOINED, Member.State.UNSUBSCRIBED))


class Traces:
    """It takes the same few queries however many games there are."""

    def __init__(self, games: list[Game], addresses: list[Address]) -> None:
        self.games, self.addresses = games, addresses
        self._everyone = [row for model in (Player, Guest, Handover) for row in model.objects.filter(game__in=games)]
        self.formers = self._formers()
        self._ids = {(game.id, address.id) for game in games for address in addresses}
        self._ids |= {(game_id, former.id) for game_id, former in self.formers}
        self.players = [row for row in self._everyone if isinstance(row, Player) and self._is_theirs(row)]
        self.emails = {email for _, email in emails_of(address.person_id for address in addresses)}
        self.emails |= {former.email for _, former in self.formers}

    def _formers(self) -> list[tuple[str, Address]]:
        """The addresses that their seat was moved from, each in that game alone, unless it still has a seat there."""
        seated = {(row.game_id, row.address_id) for row in self._everyone if isinstance(row, Player)}
        moves = [row for row in self._everyone if isinstance(row, Handover) and row.state == Handover.State.TAKEN]
        theirs, formers = {(game.id, address.id) for game in self.games for address in self.addresses}, []
        for move in sorted(moves, key=lambda move: -move.id):
            earlier = (move.game_id, move.former_id or 0)
            if (move.game_id, move.address_id) in theirs and earlier not in seated | theirs and move.former:
                theirs.add(earlier)
                formers.append((move.game_id, move.former))
        return formers

    def _is_theirs(self, row: Player | Guest | Handover) -> bool:
        return (row.game_id, row.address_id) in self._ids

    def theirs(self, column: str = "address") -> Q:
        """For any table that has a game and an address."""
        found = Q(game__in=self.games, **{f"{column}__in": self.addresses})
        for game_id, former in self.formers:
            found |= Q(game=game_id, **{column: former})
        return found

    def redactors(self) -> dict[str, Redactor]:
        redactors = {game.id: Redactor(store.edition_of(game), self.emails) for game in self.games}
        renamings = self._renamings()
        for row in self._everyone:
            redactor = redactors[row.game_id]
            if not self._is_theirs(row):
                redactor.kept |= {row.name, *(renamed.before for renamed, _ in renamings[ref(row)])}
                continue
            redactor.refs.add(ref(row))
            redactor.names |= {row.name, *(renamed.before for renamed, _ in renamings[ref(row)])}
            redactor.old_names |= _old_names(row.name, renamings[ref(row)])
        for model in (Audit, Proposal):
            for game_id, reason in model.objects.filter(game__in=self.games).values_list("game", "reason"):
                redactors[game_id].kept.add(reason)
        return redactors

    def _renamings(self) -> dict[str, list[tuple[Renamed, bool]]]:
        """By player, oldest first, and whether it happened under release 1.0.0."""
        found = defaultdict(list)
        for row in ChatMessage.objects.filter(game__in=self.games, notice__kind=Renamed.__name__).order_by("id"):
            assert isinstance(row.says, Renamed)
            found[row.says.player].append((row.says, bool(row.text)))
        return found


def _old_names(name: str, renamings: Iterable[tuple[Renamed, bool]]) -> set[str]:
    """Those that a sentence of 1.0.0 can hold. One that they have taken since could be any words at all."""
    names = set()
    for renamed, is_old in renamings:
        names.add(renamed.before)
        if not is_old:
            return names
    return names | {name}
