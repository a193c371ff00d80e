"""A server that was off, or whose clock was wrong, costs nobody any time.

A clock that jumps ahead looks like an outage, and is treated as one. When it is set back, that is undone.
"""

import logging
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import F, QuerySet, Value
from django.db.models.functions import Least

from games import jobs
from games.models import Address, Clock, Game, Heartbeat, Hold, Inbound, Mail, Player, RateCounter, Seat
from games.models.channels import Feed, Push
from games.models.club import BETWEEN_GAMES, Club
from games.models.lobby import Handover, Lobby, SignIn
from games.models.moderation import Dispute, Proposal
from games.models.review import Review
from games.services.accounts import sign_in
from games.services.clocks import deadlines
from games.services.gameplay import review
from games.services.lobby import transaction as lobbies
from games.services.moderation.disputes import CLOCK_STOPS_FOR
from games.services.notifications import outside, talk

logger = logging.getLogger(__name__)
NEVER = timedelta()
SLIP = timedelta(hours=2)  # a clock that is set back by no more leaves every deadline as its mail named it


class Time(NamedTuple):
    """A stored time that something waits on."""

    rows: QuerySet[Any]
    column: str
    ahead: timedelta = NEVER  # the furthest that it can rightly lie in the future


def _periods() -> list[Time]:
    """The beginnings and ends of the time that people have for something. Games come first, as for every writer."""
    running = Game.objects.filter(status=Game.Status.RUNNING)
    return [
        Time(running, "asleep_since"),
        Time(running, "warned"),
        Time(Lobby.objects.filter(closed=False), "expires", lobbies.GOOD_FOR),
        Time(Lobby.objects.filter(closed=False), "remind_at", lobbies.REMIND_AFTER),
        Time(Handover.objects.filter(state=Handover.State.OPEN), "created"),
        Time(Proposal.objects.all(), "created"),
        Time(Address.objects.all(), "failing_since"),
        Time(Mail.objects.filter(state=Mail.State.QUEUED), "created"),
        Time(Hold.open_pauses(), "began"),
        Time(Hold.objects.filter(reason=Hold.Reason.DISPUTE), "ends", CLOCK_STOPS_FOR),
        Time(Dispute.objects.filter(settled=None), "stopped_until", CLOCK_STOPS_FOR),
    ]


def make_up_for(before: datetime, now: datetime) -> None:
    """One sweep was at `before`, and the next is at `now`. Call it in a transaction."""
    if now > before:
        _give_back(before, now)
    else:
        logger.warning("the machine's clock has been set back by %s", before - now)
        _bring_forward(now, deadlines_too=before - now > SLIP)


def _give_back(before: datetime, now: datetime) -> None:
    """Turn clocks need only the outage's hold. Every other period is moved on."""
    gap, pauses = now - before, list(Hold.open_pauses())
    for rows, column, ahead in _periods():
        running = rows.filter(**{f"{column}__gt": before} if ahead else {f"{column}__isnull": False})
        running.update(**{column: Least(F(column) + gap, Value(now + ahead))})
    # Clocks stood still from where a pause really began.
    Hold.objects.bulk_create(
        Hold(game_id=pause.game_id, reason=Hold.Reason.OUTAGE, began=pause.began, ends=min(pause.began + gap, now))
        for pause in pauses
    )


def _bring_forward(now: datetime, deadlines_too: bool) -> None:
    """Records of what happened keep their times. Whatever is waited on comes back within reach."""
    Game.objects.filter(wake_at__gt=now).update(wake_at=now)
    for rows, column, ahead in (
        *_periods(),
        Time(Hold.objects.all(), "began"),
        Time(Hold.objects.exclude(reason=Hold.Reason.DISPUTE), "ends"),
        Time(Clock.objects.all(), "since"),
        Time(Seat.objects.all(), "plan_dated"),
        Time(Player.objects.all(), "talk_due", timedelta(seconds=talk.WAIT)),
        Time(Mail.objects.all(), "due_at", timedelta(seconds=3 * settings.EMAIL_TIMEOUT)),  # one may be on its way
        Time(Inbound.objects.all(), "due_at", jobs.GRACE),
        Time(Review.objects.all(), "due_at", review.LEASE),
        Time(Push.objects.all(), "due_at", outside.LEASE),  # one that waits for the morning is put off again
        Time(Feed.objects.all(), "due_at", outside.LEASE),
        Time(Club.objects.all(), "next_at", BETWEEN_GAMES),
        Time(RateCounter.objects.all(), "resets", deadlines.LONGEST_PAUSE),
        Time(SignIn.objects.all(), "expires", sign_in.GOOD_FOR),
        Time(Heartbeat.objects.all(), "at"),
    ):
        rows.filter(**{f"{column}__gt": now + ahead}).update(**{column: now + ahead})
    if deadlines_too:
        Clock.objects.update(due_at=None)  # each game works them out again as it wakes
