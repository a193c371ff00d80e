"""Erase a person: their names and addresses go, and the games they played remain.

The wish is stored first. It is then carried out a few games at a time, holding no other lock, so it cannot deadlock
or hold up play. Each step takes the person out of its games, so after a crash the sweep goes on with the rest.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import F, Q, QuerySet

from games import jobs, store
from games.messages.guesses import DidYouMean
from games.messages.privacy import ConfirmErasure, SomeoneLeft
from games.models import Address, ChatMessage, Game, Hold, Inbound, LocalMail, Mail, Person, Player, Question
from games.models.game import TITLE_LENGTH
from games.models.keys import new_key
from games.models.lobby import Erasure, Guest, Handover, Lobby, OptOut
from games.models.moderation import Statement
from games.services import notifications
from games.services.accounts import permissions
from games.services.accounts.people import ERASED
from games.services.accounts.staff import emails_of
from games.services.gameplay import absence, holds
from games.services.gameplay.transaction import LockedGame
from games.services.lobby.departures import leave_lobby
from games.services.lobby.expiry import FORGOTTEN
from games.services.lobby.transaction import LockedLobby
from games.services.privacy.clubs import forget_in_clubs
from games.services.privacy.redaction import redact_games
from games.services.privacy.traces import USES_OF_AN_ADDRESS, Traces, passers_by

AT_ONCE = 50  # finished games in one transaction; any other has its own


def ask(address: Address) -> bool:
    """Put the question to the inbox itself. Returns whether its rate limit allowed that."""
    return permissions.take_prompt(address.email, "confirm erasure") and notifications.notify(address, ConfirmErasure())


def erase_soon(address: Address) -> None:
    """For a caller that holds a lock. From now on, nothing is sent to them and nobody can invite them."""
    Erasure.objects.get_or_create(person_id=address.person_id)
    address.standing = Address.Standing.COMPLAINED
    Address.objects.filter(person=address.person_id).update(standing=address.standing)
    jobs.queue("tidy")


def erase(address: Address) -> None:
    """Call it outside any transaction."""
    with transaction.atomic():
        erase_soon(address)
    carry_out(address.person_id)


def carry_out(person_id: int) -> None:
    """Safe to run twice, even at once."""
    addresses = list(Address.objects.filter(person=person_id).select_related("person"))
    for address in addresses:
        forget_in_clubs(address)
    _mend_titles(addresses)
    formers = set()
    while games := _games_of(addresses):
        alone = [[game_id] for game_id, ended in games.items() if not ended]
        for game_ids in (*alone, *_batches([game_id for game_id, ended in games.items() if ended])):
            with _locked(game_ids) as rows:
                traces = Traces(rows, addresses)
                formers |= {former.person_id for _, former in traces.formers}
                for row in rows:
                    _leave(row, addresses)
                redact_games(traces.redactors())
                _detach(traces)
    # Whoever had a seat's link can move that seat, so an earlier address goes only if nothing else speaks of it.
    _delete([person_id, *passers_by().filter(id__in=formers).values_list("id", flat=True)])


def _games_of(addresses: list[Address]) -> dict[str, object]:
    """When each of them ended, by id."""
    used = Q()
    for model, column in USES_OF_AN_ADDRESS:
        used |= Q(id__in=model.objects.filter(**{f"{column}__in": addresses}).values("id" if model is Game else "game"))
    return dict(Game.objects.filter(used).values_list("id", "ended"))


def _batches(game_ids: Sequence[str]) -> list[Sequence[str]]:
    return [game_ids[at : at + AT_ONCE] for at in range(0, len(game_ids), AT_ONCE)]


@contextmanager
def _locked(game_ids: Sequence[str]) -> Iterator[list[Game]]:
    with transaction.atomic():
        yield list(Game.objects.filter(id__in=game_ids).order_by("id").select_for_update(no_key=True))


def _mend_titles(addresses: list[Address]) -> None:
    """Those that they gave, which live on in rematches that they may never have heard of."""
    theirs = list(Game.objects.filter(host__in=addresses, lobby__rematch_of=None))
    redactors = generation = Traces(theirs, addresses).redactors() if theirs else {}
    while generation:
        rematches = Lobby.objects.filter(rematch_of__in=list(generation)).values_list("game", "rematch_of")
        generation = {game_id: redactors[earlier] for game_id, earlier in rematches}
        redactors = redactors | generation
    for game_ids in _batches(list(redactors)):
        with _locked(game_ids) as rows:
            for row in rows:
                row.title = redactors[row.id].title(row.title)[:TITLE_LENGTH]
            Game.objects.bulk_update(rows, ["title"])


def _leave(row: Game, addresses: list[Address]) -> None:
    if row.status == Game.Status.RUNNING:
        with LockedGame(store.lock(row.id)) as locked:
            for player in [player for player in locked.roster.players if player.address in addresses]:
                locked.announce(SomeoneLeft(absence.leave(locked, player, Player.Leaving.RESIGNED)))
            if locked.row.host in addresses:
                holds.lift(locked, Hold.Reason.HOST)
    elif not row.started and Lobby.objects.filter(game=row).exists():
        for address in addresses:
            leave_lobby(LockedLobby.of(row), address)


def _detach(traces: Traces) -> None:
    """Delete what they wrote in these games, and leave no row there that refers to them."""
    games, addresses, theirs = traces.games, traces.addresses, traces.theirs()
    ChatMessage.objects.filter(player__in=traces.players).delete()
    guessed = Q(data__kind=DidYouMean.__name__, mails__in=Mail.objects.filter(theirs))  # it may hold their words
    Question.objects.filter(Q(player__in=traces.players) | guessed).delete()
    Statement.objects.filter(player__in=traces.players, moderator="").update(text="", understood=[])
    for player in traces.players:
        player.name, player.address, player.link_key = ERASED, None, new_key()
        player.time_zone, player.talk_due, player.holiday = "", None, None
    Player.objects.bulk_update(traces.players, ["name", "address", "link_key", "time_zone", "talk_due", "holiday"])

    replies = Inbound.objects.filter(game__in=games)
    _forget(replies.filter(Q(mail__in=Mail.objects.filter(theirs)) | Q(sender__in=traces.emails)))
    # Every reply quotes our mail, with its names. One that is yet to be played, or is a dispute's evidence, must stay.
    unplayed = (Inbound.State.WAITING, Inbound.State.HELD)
    replies.filter(releases=None).exclude(state__in=unplayed).update(raw=b"", purged=True)

    unsent = Q(state=Mail.State.QUEUED)
    Mail.objects.filter(unsent, game__in=games, address__in=addresses).update(state=Mail.State.DROPPED, due_at=None)
    Mail.objects.filter(theirs).exclude(unsent).update(address=None, facts={}, text_digest=b"", error="", revoked=True)
    for model in (Guest, Handover):
        model.objects.filter(theirs).delete()
    OptOut.objects.filter(game__in=games, address__in=addresses).delete()
    Handover.objects.filter(traces.theirs("former")).update(former=None)
    rows = Game.objects.filter(id__in=[game.id for game in games])
    Lobby.objects.filter(game__in=rows.filter(host__in=addresses)).update(note="")
    rows.filter(host__in=addresses).update(host=None)
    rows.update(version=F("version") + 1)


@transaction.atomic
def _delete(people: list[int]) -> None:
    """What is left belongs to no game."""
    addresses = Address.objects.filter(person__in=people).select_related("person")
    emails = [email for _, email in emails_of(people)]
    _forget(Inbound.objects.filter(Q(sender__in=emails) | Q(mail__address__in=addresses)))
    Mail.objects.filter(address__in=addresses, game=None).delete()
    LocalMail.objects.filter(recipient__in=emails).delete()
    named = [*emails, *(address.person.name for address in addresses)]
    LogEntry.objects.filter(content_type__app_label="games", object_repr__in=named).update(object_repr=ERASED)
    Person.objects.filter(id__in=people).delete()


def _forget(replies: QuerySet[Inbound]) -> None:
    replies.exclude(state=Inbound.State.HANDLED).update(state=Inbound.State.HANDLED, outcome="erased", due_at=None)
    replies.update(**FORGOTTEN)
