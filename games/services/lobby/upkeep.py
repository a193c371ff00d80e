"""What the sweep does for lobbies, and what it throws away."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import jobs
from games.models import Address, Hold, Inbound, Letter, Mail, Person, Tally
from games.models.lobby import Lobby, SignIn
from games.services.lobby import dealing, notices, seating
from games.services.lobby.gathering import GOOD_FOR, Gathering, State, gather

MAIL_KEPT = timedelta(days=30)
TALLIES_KEPT = timedelta(days=8)  # the longest ration is a week's
HOLDS_KEPT = timedelta(days=365)
BATCH = 500


def wake(game_id: str) -> None:
    """A lobby's `wake_at` has come. Safe at any time."""
    if not Lobby.objects.filter(game=game_id).exists():
        return
    with gather(game_id) as gathering:
        lobby, now = gathering.lobby, timezone.now()
        if gathering.row.started:
            return
        if lobby.expires <= now and not (gathering.is_open and lobby.confirmed):
            _delete(gathering)
        elif lobby.expires <= now:
            why = f"The game did not begin within {GOOD_FOR.days} days of the last invitation, so it is off."
            dealing.call_off(gathering, why, tell_host=True)
        else:
            if gathering.is_open:
                _tell_host(gathering)
            gathering.save()


def _tell_host(gathering: Gathering) -> None:
    lobby, invited = gathering.lobby, gathering.guests(State.INVITED)
    bounced = [guest for guest in invited if guest.address and guest.address.standing == Address.Standing.BOUNCING]
    for guest in bounced:
        seating.unseat(gathering, guest, State.BOUNCED)
    if bounced:
        remark = "An invitation could not be delivered. The game waits for your word, or for a better address."
        notices.report(gathering, gathering.host, "an invitation bounced", remark)
    if lobby.remind_at and lobby.remind_at <= timezone.now():
        lobby.remind_at = None
        if not bounced:
            remark = "Your game has not begun. I send nobody a second invitation, so a word from you may help."
            notices.report(gathering, gathering.host, "your game is still waiting", remark)


def _delete(gathering: Gathering) -> None:
    guests = [guest.address_id for guest in gathering.guests()]
    gathering.row.inbound.update(game=None, raw=b"", purged=True, sender="", envelope_from=None)
    gathering.row.delete()
    _forget(guests)


def _forget(address_ids: Iterable[int | None]) -> None:
    """People who were only ever written to. A ban or a complaint must be remembered."""
    unused = dict.fromkeys(("players", "guests", "hosted", "mails", "handovers", "handed_over"))
    spare = Address.objects.filter(id__in=set(filter(None, address_ids)), person__banned=False, **unused)
    people = list(spare.exclude(standing=Address.Standing.COMPLAINED).values_list("id", "person"))
    Address.objects.filter(id__in=[address for address, _ in people]).delete()
    Person.objects.filter(id__in=[person for _, person in people], addresses=None).delete()


def tidy() -> None:
    """Delete what is no longer needed. The sweep calls it every hour; a full batch queues it again."""
    now = timezone.now()
    old = now - MAIL_KEPT
    replies = Inbound.objects.filter(Q(game=None) | Q(game__ended__lt=old), purged=False, received__lt=old)
    oldest_letters = list(Letter.objects.order_by("id").values_list("id", flat=True)[:BATCH])
    sizes = [
        _batch(replies.exclude(state=Inbound.State.WAITING), lambda rows: rows.update(raw=b"", purged=True)),
        _batch(Mail.objects.filter(game=None, created__lt=old), _delete_mail),
        _batch(Letter.objects.filter(id__in=oldest_letters, delivered__lt=old)),
        _batch(Tally.objects.filter(at__lt=now - TALLIES_KEPT)),
        _batch(SignIn.objects.filter(expires__lt=now)),
        _batch(Session.objects.filter(expire_date__lt=now)),
        _batch(Hold.objects.filter(game=None, ends__lt=now - HOLDS_KEPT)),
    ]
    if BATCH in sizes:
        jobs.queue("tidy")


def _batch(rows: QuerySet[Any], dispose: Callable[[QuerySet[Any]], object] = QuerySet.delete) -> int:
    ids = list(rows.values_list("pk", flat=True)[:BATCH])
    if ids:
        with transaction.atomic():
            dispose(rows.model.objects.filter(pk__in=ids))
    return len(ids)


def _delete_mail(mails: QuerySet[Mail]) -> None:
    recipients = list(mails.values_list("address", flat=True))
    Inbound.objects.filter(mail__in=mails).update(sender="", envelope_from=None)
    mails.delete()
    _forget(recipients)
