"""A player's side of a dispute: open one, add to it, say who may read it, and have it looked at again."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.messages import moderation as m
from games.messages import moderation_notices as notices
from games.models import Hold, Player
from games.models.moderation import Dispute, Statement
from games.services.accounts import rate_limits
from games.services.gameplay import holds
from games.services.gameplay.handlers import Result
from games.services.gameplay.transaction import LockedGame
from games.services.moderation import moderators, own_words
from games.services.refused import Refused
from games.words import Message

CLOCK_STOPS_FOR = timedelta(days=1)
STOPS_A_GAME = 2  # for each seat
DISPUTES_A_DAY = 3  # for each person, over all their games
STATEMENTS_A_DAY = 20
THEIRS = (Statement.Kind.WORDS, Statement.Kind.MAIL)


def unsettled(player: Player) -> QuerySet[Dispute]:
    return Dispute.objects.filter(game=player.game_id, status__in=Dispute.UNSETTLED).order_by("-id")


def current(player: Player) -> Dispute | None:
    """Where their next words belong: where a moderator waits for them, else their own, else one that they have joined.

    Never another's that they have had no part in: they cannot know what it is about, so theirs is a new complaint.
    """
    found = unsettled(player)
    theirs = found.filter(statements__player=player)
    asked = theirs.filter(status=Dispute.Status.WAITING, id__in=[d.id for d in theirs if player in awaited(d)])
    return asked.first() or found.filter(player=player).first() or theirs.first()


def awaited(dispute: Dispute) -> list[Player]:
    """Those who have been asked something and have not written since."""
    latest = {s.player: s.kind for s in dispute.statements.select_related("player").order_by("id")}
    return [player for player, kind in latest.items() if player and not player.left and kind == Statement.Kind.QUESTION]


def open_dispute(
    locked: LockedGame, player: Player, text: str, event: int | None = None, limited: bool = True
) -> tuple[Dispute, Result]:
    """A player has one open dispute at most, and more words go into that one."""
    latest = locked.live.game.n
    if event is not None and not 1 <= event <= latest:
        raise Refused(m.NoSuchEvent())
    if dispute := unsettled(player).filter(player=player).first():
        return dispute, add_words(player, dispute, text, event)
    said = own_words.paragraphs(text)
    if limited:
        _take_dispute(player)
    dispute = Dispute(game=locked.row, player=player, event=event or latest, event_named=bool(event))
    clock = _stop_clock(locked, player, dispute)
    dispute.save()
    dispute.statements.create(player=player, text=said)
    locked.announce(m.TableHasDispute())
    moderators.call(notices.CaseOpened, dispute, player)
    return dispute, Result(m.DisputeOpened(), *clock, m.MindYourCards())


def _take_dispute(player: Player) -> None:
    if not rate_limits.take("dispute", player.person and player.person.id, DISPUTES_A_DAY):
        raise Refused(m.TooManyDisputes(DISPUTES_A_DAY))


def _stop_clock(locked: LockedGame, player: Player, dispute: Dispute) -> list[Message]:
    if locked.over or holds.in_force(locked, Hold.Reason.DISPUTE, player.seat):
        return []
    if locked.row.disputes.filter(player__seat=player.seat).exclude(stopped_until=None).count() >= STOPS_A_GAME:
        return [m.DisputeLeavesClock()]
    dispute.stopped_until = timezone.now() + CLOCK_STOPS_FOR
    holds.hold(locked, Hold.Reason.DISPUTE, player.seat, dispute.stopped_until)
    return [m.DisputeStopsClock()]


def add_words(player: Player, dispute: Dispute, text: str, event: int | None = None) -> Result:
    said, event = own_words.paragraphs(text), None if dispute.event_named and event == dispute.event else event
    latest = dispute.statements.filter(player=player).order_by("id").last()
    if latest and (latest.kind, latest.text, latest.event) == (Statement.Kind.WORDS, said, event):
        return Result(m.StatementRepeated(), changed=False)
    add(player, dispute, text=said, event=event)
    return Result(m.StatementAdded(), m.MindYourCards())


def add(player: Player, dispute: Dispute, **fields: Any) -> None:
    dispute.refresh_from_db()
    if not dispute.unsettled:
        raise Refused(m.DisputeIsSettled())
    if not rate_limits.take("statement", player.id, STATEMENTS_A_DAY):
        raise Refused(m.TooManyStatements(STATEMENTS_A_DAY))
    is_news = not _own(player, dispute).exists() or player in awaited(dispute)
    dispute.statements.create(player=player, shared_with=_readers(player, dispute), **fields)
    if not awaited(dispute):
        dispute.status = Dispute.Status.OPEN
        dispute.save(update_fields=["status"])
    if is_news:
        moderators.call(notices.CaseAddedTo, dispute, player)


def was_appealed(dispute: Dispute) -> bool:
    return dispute.statements.filter(kind=Statement.Kind.REOPENED, moderator="").exists()


def reopenable(player: Player) -> Dispute | None:
    """Their latest dispute, if it was dismissed. They get one second look."""
    latest = player.disputes.order_by("id").last()
    dismissed = latest and latest.status == Dispute.Status.DISMISSED and not was_appealed(latest)
    return latest if dismissed and not unsettled(player).filter(player=player).exists() else None


def appeal(locked: LockedGame, player: Player) -> tuple[Dispute, Result]:
    if not (dispute := reopenable(player)):
        raise Refused(m.NothingToReopen())
    reopen(locked, dispute)
    moderators.call(notices.CaseReopened, dispute, player)
    return dispute, Result(m.DisputeReopened())


def reopen(locked: LockedGame, dispute: Dispute, moderator: str = "") -> None:
    """It stops no clock again."""
    if dispute.stopped_until and dispute.settled:
        dispute.stopped_until = min(dispute.stopped_until, dispute.settled)
    dispute.status, dispute.settled = Dispute.Status.OPEN, None
    dispute.save(update_fields=["status", "settled", "stopped_until"])
    dispute.statements.create(player=dispute.player, kind=Statement.Kind.REOPENED, moderator=moderator)
    locked.announce(m.TableHasDisputeAgain())


def _own(player: Player, dispute: Dispute) -> QuerySet[Statement]:
    return dispute.statements.filter(player=player, kind__in=THEIRS)


def _readers(player: Player, dispute: Dispute) -> list[int]:
    return sorted({user for readers in _own(player, dispute).values_list("shared_with", flat=True) for user in readers})


def consent_needed(player: Player, dispute: Dispute | None) -> m.AskToShare | None:
    """The question about those seated moderators who cannot read what the player writes here, if there are any."""
    readers = _readers(player, dispute) if dispute else []
    seated: list[User] = [user for user in moderators.seated_beside(player) if user.id not in readers]
    if not seated:
        return None
    alone = {*moderators.on_duty()} <= {*seated}
    return m.AskToShare(dispute.id if dispute else 0, tuple(user.id for user in seated), alone)


def ask_to_share(locked: LockedGame, player: Player, dispute: Dispute) -> None:
    if _own(player, dispute).exists() and (prompt := consent_needed(player, dispute)):
        locked.ask_player(player, prompt)


def share(locked: LockedGame, player: Player, dispute: Dispute, users: tuple[int, ...]) -> Result:
    """`users` are those whom the player was told of. Anyone who becomes a moderator later is still kept out."""
    readers = _readers(player, dispute)
    _own(player, dispute).update(shared_with=sorted({*readers, *users}))
    locked.close_questions(player, lambda prompt: isinstance(prompt, m.AskToShare) and prompt.dispute == dispute.id)
    if dispute.unsettled and not {*users} <= {*readers}:
        moderators.call(notices.CaseShared, dispute, player)
    return Result(m.StatementsShared())


def readable_by(player: Player, dispute: Dispute) -> QuerySet[Statement]:
    """Their own exchange with the moderators, and a ruling that went to the whole table."""
    return dispute.statements.filter(Q(player=player) | Q(player=None)).order_by("id")
