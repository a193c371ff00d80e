"""Erase a person: their names and addresses go, and the games they played remain."""

from contextlib import nullcontext

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q

from games import store
from games.messages.privacy import ConfirmErasure, SomeoneLeft
from games.models import Address, Alias, Game, Hold, Inbound, LocalMail, Mail, Person, Player, Question
from games.models.keys import new_key
from games.models.lobby import Guest, Handover, Lobby
from games.models.moderation import Statement
from games.services.accounts import permissions
from games.services.gameplay import absence, holds
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.lobby.departures import leave_lobby
from games.services.lobby.transaction import LockedLobby
from games.services.notifications import notify
from games.services.privacy.redaction import ERASED, Scrubber
from games.wording import ref

QUESTION = (
    "Erasing takes your name and address out of every game on this server, for good. "
    "You resign any seat that you hold, your links stop working, and I cannot write to say that it is done."
)


def ask(address: Address) -> bool:
    """Put the question to the inbox itself. Returns whether its rate limit allowed that."""
    return permissions.take_prompt(address.email) and notify(address, ConfirmErasure())


@transaction.atomic
def erase(person: Person, locked: LockedGame | None = None) -> None:
    """`desk` is that of one of their games, if it is open already.

    This is the one transaction that locks several games: a half-erased person could not ask again.
    """
    addresses = _addresses_of(person)
    emails = {a.email for a in addresses} | {alias.email for alias in Alias.objects.filter(person=person)}
    names = {address.person.name for address in addresses}
    game_ids = set(Game.objects.filter(host__in=addresses).values_list("id", flat=True))
    for model in (Player, Guest, Handover, Mail):
        game_ids |= set(model.objects.filter(address__in=addresses).exclude(game=None).values_list("game", flat=True))
    for row in [store.lock(game_id) for game_id in sorted(game_ids)]:
        scrub = Scrubber(row, _names_in(row, addresses) or names, emails)
        if row.started:
            with nullcontext(locked) if locked and locked.row.id == row.id else locked_game(row.id) as at:
                _leave_game(at, addresses, scrub)
        elif Lobby.objects.filter(game=row).exists():
            for address in addresses:
                leave_lobby(LockedLobby.of(row), address)
        scrub.scrub_game()
    theirs = Inbound.objects.filter(Q(sender__in=emails) | Q(mail__address__in=addresses))
    theirs.exclude(state=Inbound.State.HANDLED).update(state=Inbound.State.HANDLED, outcome="erased", due_at=None)
    theirs.update(raw=b"", purged=True, sender="", envelope_from=None)
    Mail.objects.filter(address__in=addresses, game=None).delete()
    Mail.objects.filter(address__in=addresses).update(facts={}, error="", revoked=True)
    LocalMail.objects.filter(recipient__in=emails).delete()
    LogEntry.objects.filter(content_type__app_label="games", object_repr__in=names | emails).update(object_repr=ERASED)
    Person.objects.filter(addresses__in=addresses).delete()


def _addresses_of(person: Person) -> list[Address]:
    """Their own, and those that they moved a seat away from and that nobody plays with any more."""
    addresses = list(person.addresses.all())
    for address in addresses:  # it grows as we go
        moves = Handover.objects.filter(address=address, state=Handover.State.TAKEN, former__players=None)
        formers = Address.objects.filter(id__in=moves.values("former"), hosted=None, person__banned=False)
        addresses += [former for former in formers if former not in addresses]
    return addresses


def _names_in(row: Game, addresses: list[Address]) -> set[str]:
    tables = (row.players, row.guests, row.handovers)
    names = {name for rows in tables for name in rows.filter(address__in=addresses).values_list("name", flat=True)}
    renamings = row.messages.filter(player=None, notice__icontains=" now goes by ").order_by("-id")
    for text in renamings.values_list("notice", flat=True):
        before, _, after = text.removesuffix(".").partition(" now goes by ")
        if after in names:
            names.add(before)
    return names


def _leave_game(locked: LockedGame, addresses: list[Address], scrub: Scrubber) -> None:
    row = locked.row
    for player in [player for player in locked.roster.players if player.address in addresses]:
        if not locked.over:
            absence.leave(locked, player, Player.Leaving.RESIGNED)
            locked.announce(SomeoneLeft(tuple(ref(p) for p in locked.roster.at(player.seat.suspect) if p.address)))
        player.name, player.address = ERASED, None
    for player in row.players.filter(address__in=addresses):
        player.messages.all().delete()
        Question.objects.filter(player=player).delete()
        Statement.objects.filter(player=player, kind__in=("words", "mail")).update(text="")
        Player.objects.filter(id=player.id).update(name=ERASED, address=None, link_key=new_key())
    if row.host in addresses:
        row.host = None
        holds.lift(locked, Hold.Reason.HOST)
    row.mails.filter(address__in=addresses, state=Mail.State.QUEUED).update(state=Mail.State.DROPPED, due_at=None)
    for seat in locked.roster.seats.values():
        seat.remarks = scrub(seat.remarks)
    locked.table_sees = True
