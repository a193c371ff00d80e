"""A player's side of a dispute: open one, add to it, and say who may read it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.messages.moderation import AskToShare
from games.models import Hold, Player, Question
from games.models.moderation import Dispute, Statement
from games.services.accounts import rate_limits
from games.services.gameplay import holds
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import moderators, own_words
from games.services.refused import Refused
from games.words import listing

CLOCK_STOPS_FOR = timedelta(days=1)
STOPS_A_GAME = 2  # for each seat
DISPUTES_A_DAY = 3  # for each person, over all their games
STATEMENTS_A_DAY = 20
THEIRS = (Statement.Kind.WORDS, Statement.Kind.MAIL)
TABLE_NEWS = "A dispute has been opened, and the moderators will look into it."
WARNING = "Moderators see your words as you typed them, so name a card of yours only if you must."
ALREADY = Done("The moderators have those words from you already.", changed=False)


@contextmanager
def locked_for(player: Player) -> Iterator[tuple[LockedGame, Player]]:
    """For a page: the game's desk and the player as it has them, if their link is still good."""
    with locked_game(player.game_id) as locked:
        seated = locked.roster.player(player.id)
        if not seated or seated.link_key != player.link_key:
            raise Refused("no_seat", "You no longer have a seat in this game.")
        yield locked, seated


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
    locked: LockedGame, player: Player, text: str, event: int | None = None, rationed: bool = True
) -> tuple[Dispute, Done]:
    """A player has one open dispute at most, and more words go into that one."""
    if dispute := unsettled(player).filter(player=player).first():
        return dispute, add_words(locked, player, dispute, text)
    said, latest = own_words.clean(text, "statement"), locked.live.game.n
    if event is not None and not 1 <= event <= latest:
        raise Refused("no_such_event", "There is no such event in this game.")
    if rationed and not rate_limits.take("dispute", player.person and player.person.id, DISPUTES_A_DAY):
        raise Refused("too_many_disputes", f"You can open {DISPUTES_A_DAY} disputes a day. Please try again tomorrow.")
    dispute = Dispute(game=locked.row, player=player, event=event or latest, event_named=bool(event))
    clock = _stop_clock(locked, player, dispute)
    dispute.save()
    dispute.statements.create(player=player, text=said)
    locked.announce(TABLE_NEWS)
    moderators.call(dispute, "a dispute needs you", f"{player.name} has opened a dispute.")
    opened = "Your dispute is with the moderators. The table learns that there is one, but not what you wrote."
    return dispute, Done(" ".join(filter(None, (opened, clock, WARNING))))


def _stop_clock(locked: LockedGame, player: Player, dispute: Dispute) -> str:
    if locked.over or holds.in_force(locked, Hold.Reason.DISPUTE, player.seat):
        return ""
    if locked.row.disputes.filter(player__seat=player.seat).exclude(stopped_until=None).count() >= STOPS_A_GAME:
        return "Your clock keeps running: disputes have stopped it twice in this game already."
    dispute.stopped_until = timezone.now() + CLOCK_STOPS_FOR
    holds.hold(locked, Hold.Reason.DISPUTE, player.seat, dispute.stopped_until)
    return "Your clock stops until the ruling, for a day at most, and you can go on playing."


def add_words(locked: LockedGame, player: Player, dispute: Dispute, text: str) -> Done:
    said = own_words.clean(text, "statement")
    if dispute.statements.filter(player=player, kind=Statement.Kind.WORDS, text=said).exists() and (
        player not in awaited(dispute)
    ):
        return ALREADY
    add(player, dispute, text=said)
    return Done(f"Your words are added to the open dispute. The table does not see them. {WARNING}")


def add(player: Player, dispute: Dispute, **fields: Any) -> None:
    dispute.refresh_from_db()
    if not dispute.unsettled:
        raise Refused("settled", "That dispute has been settled. You can open a new one.")
    if not rate_limits.take("statement", player.id, STATEMENTS_A_DAY):
        raise Refused("too_many_statements", f"You can add {STATEMENTS_A_DAY} statements a day.")
    newcomer, was_awaited = not _own(player, dispute).exists(), player in awaited(dispute)
    dispute.statements.create(player=player, shared_with=_readers(player, dispute), **fields)
    _note_answer(player, dispute, newcomer or was_awaited)


def _note_answer(player: Player, dispute: Dispute, is_news: bool) -> None:
    if not awaited(dispute):
        dispute.status = Dispute.Status.OPEN
        dispute.save(update_fields=["status"])
    if is_news:
        moderators.call(dispute, "a dispute has a new statement", f"{player.name} has added to a dispute.")


def _own(player: Player, dispute: Dispute) -> QuerySet[Statement]:
    return dispute.statements.filter(player=player, kind__in=THEIRS)


def _readers(player: Player, dispute: Dispute) -> list[int]:
    return sorted({user for readers in _own(player, dispute).values_list("shared_with", flat=True) for user in readers})


def kept_from(player: Player, dispute: Dispute | None) -> list[User]:
    """The seated moderators who cannot read what the player writes here."""
    readers = _readers(player, dispute) if dispute else []
    return [user for user in moderators.seated_beside(player) if user.id not in readers]


def about_seated(seated: list[User]) -> str:
    names, one = listing([moderators.name_of(user) for user in seated]), len(seated) == 1
    who = f"{names} {'moderates, and also sits' if one else 'moderate, and also sit'} at this table"
    alone = {*moderators.on_duty()} <= {*seated}
    return f"{who}, so your words are kept from them unless you agree.{' There is no other moderator.' * alone}"


def ask_to_share(locked: LockedGame, player: Player, dispute: Dispute) -> Question | None:
    if not _own(player, dispute).exists() or not (seated := kept_from(player, dispute)):
        return None
    text = f"{about_seated(seated)} Reply YES to let them read what you write in this dispute."
    return locked.ask_player(player, AskToShare(dispute.id, tuple(user.id for user in seated)), text)


def answer_share(locked: LockedGame, player: Player, prompt: AskToShare, yes: bool) -> Done:
    if not yes:
        return Done("Your words stay hidden from everyone at this table.", changed=False)
    dispute = locked.row.disputes.get(id=prompt.dispute)
    share(player, dispute, list(prompt.users))
    if dispute.unsettled:
        moderators.call(dispute, "a statement is open to you", f"{player.name} lets you read their statement.")
    return Done("The moderators at this table can now read what you write in this dispute.")


def share(player: Player, dispute: Dispute, users: list[int]) -> None:
    """`users` are those whom the player was told of. Anyone who becomes a moderator later is still kept out."""
    _own(player, dispute).update(shared_with=sorted({*_readers(player, dispute), *users}))
    player.questions.filter(code="share", data__dispute=dispute.id).update(open=False)


def readable_by(player: Player, dispute: Dispute) -> QuerySet[Statement]:
    """Their own exchange with the moderators, and a ruling that went to the whole table."""
    return dispute.statements.filter(Q(player=player) | Q(player=None)).order_by("id")
