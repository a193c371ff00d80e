"""What needs someone: the front page, and the queries that the lists share with it."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.admin.blind import user_of
from games.models import Address, Clock, Game, Hold, Inbound, Mail, Player
from games.models.lobby import Handover
from games.models.moderation import Dispute
from games.services.clocks import heartbeat
from games.services.moderation import moderators
from games.web.reply_shares import reply_counts
from games.wording import name_of

SHOWN = 5
LATE = timedelta(minutes=5)  # for work that should take a second
LONG_PAUSE, LONG_WAIT = timedelta(days=2), timedelta(days=7)


def _stalls() -> dict[str, Q]:
    now = timezone.now()
    paused = Hold.open_pauses().filter(began__lt=now - LONG_PAUSE)
    return {
        "it raises an error when woken; the server's log has the cause": ~Q(trouble=""),
        "its work is overdue, so a worker may be down": Q(wake_at__lt=now - LATE),
        "paused for more than two days": Q(id__in=paused.values("game")),
        "asleep, as everyone who could win is absent": ~Q(asleep_since=None),
        "waiting for one player for more than a week": Q(
            id__in=Clock.objects.filter(binding=True, since__lt=now - LONG_WAIT).values("game")
        ),
    }


def stalled(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(Q(*_stalls().values(), _connector=Q.OR), status=Game.Status.RUNNING)


def why_stalled(game: Game) -> str:
    running = Game.objects.filter(id=game.id, status=Game.Status.RUNNING)
    return next((why for why, stall in _stalls().items() if running.filter(stall).exists()), "")


def failed_mail() -> QuerySet[Mail]:
    return Mail.objects.filter(state=Mail.State.FAILED)


def waiting_mail() -> QuerySet[Mail]:
    """Mail in its first seconds is left out: it would show a seated moderator who has just written in."""
    now = timezone.now()
    queued = Mail.objects.filter(due_at__range=(now - timedelta(days=3650), now + timedelta(days=1)))  # by the index
    return queued.filter(~Q(error="") | Q(created__lt=now - LATE))


def _replies(user: User) -> dict[str, Any]:
    """Not at their own tables, where a count that rises would show that a rival has written in, and how it went."""
    counts = reply_counts(Inbound.objects.exclude(game__in=moderators.tables_of(user)))
    return counts | {"total": sum(counts.values())}


def front_page(request: HttpRequest) -> dict[str, Any]:
    user, now = user_of(request), timezone.now()
    if not user.has_perm("games.view_dispute"):
        return {"powerless": True}
    disputes = Dispute.objects.filter(status__in=Dispute.UNSETTLED).select_related("game", "player").order_by("opened")
    games = stalled(Game.objects.all())
    seated = Player.objects.filter(left="", game__status=Game.Status.RUNNING)
    # The newest offer for a seat: a later one has put right an address that was mistyped.
    later = Handover.objects.filter(seat=OuterRef("seat"), id__gt=OuterRef("id"))
    offered = Handover.objects.filter(~Exists(later), game__status=Game.Status.RUNNING, by_moderator=True)
    needed = Q(id__in=seated.values("address")) | Q(
        id__in=offered.exclude(state=Handover.State.TAKEN).values("address")
    )
    bouncing = Address.objects.filter(needed, standing=Address.Standing.BOUNCING)
    swept, collected, week = heartbeat.last(heartbeat.SWEEP), heartbeat.last(heartbeat.COLLECT), now - timedelta(days=7)
    unread = Inbound.objects.filter(due_at__range=(now - timedelta(days=3650), now + timedelta(days=1)))
    return {
        "disputes": disputes[:SHOWN],
        "dispute_count": disputes.count(),
        "stalled": [(game, why_stalled(game)) for game in games.order_by("created")[:SHOWN]],
        "stalled_count": games.count(),
        "bouncing": bouncing.select_related("person").order_by("-failing_since")[:SHOWN],
        "bouncing_count": bouncing.count(),
        "mail": {
            "failed": failed_mail().filter(created__gt=week - timedelta(days=4)).count(),
            "waiting": waiting_mail().count(),
            "unread": unread.filter(received__lt=now - LATE).count(),
            "unreadable": Inbound.objects.filter(state=Inbound.State.FAILED, received__gt=week).count(),
        },
        "replies": _replies(user),
        "swept": swept,
        "sweep_is_late": not swept or now - swept > heartbeat.GAP,
        "collects": bool(settings.IMAP_URL),
        "collected": collected,
        "collection_is_late": bool(settings.IMAP_URL) and (not collected or now - collected > heartbeat.GAP),
        "on_duty": [name_of(each) for each in moderators.on_duty()],
        "post_office": settings.CLUE_POST_OFFICE,
    }
