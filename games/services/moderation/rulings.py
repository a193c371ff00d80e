"""A moderator's side of a dispute: ask a player, and rule."""

from django.contrib.auth.models import User
from django.utils import timezone
from msgspec.structs import replace

from games.models import Hold, Player, Question
from games.models.moderation import Dispute, Statement
from games.outbound.facts import Link, Notice
from games.services.gameplay import holds
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import disputes, own_words
from games.services.moderation.moderators import Moderator, at_table
from games.services.notifications.mail import outbox
from games.services.refused import Refused


def page_path(player: Player) -> str:
    return f"/play/{player.link_key}/dispute/"


def ask(user: User, dispute: Dispute, player_id: int, text: str) -> None:
    with locked_game(dispute.game_id) as locked:
        moderator, question = _take_up(locked, user, dispute), own_words.clean(text, "question")
        player = locked.roster.player(player_id)
        if not player or not _takes_mail(player):
            raise Refused("unreachable", "That player gets no mail from this game.")
        if player in disputes.awaited(dispute) and dispute.statements.filter(player=player, text=question).exists():
            return  # the form was sent twice
        _write(moderator, dispute, player, Statement.Kind.QUESTION, question)
        dispute.status = Dispute.Status.WAITING
        dispute.save(update_fields=["status"])
        consent = disputes.ask_to_share(locked, player, dispute)
        locked.updates.pop(player.id, None)  # the question goes in this notice
        notice = Notice(
            subject="a moderator has a question",
            paragraphs=(
                f"{moderator.introduced} is looking into a dispute, and has a question for you.",
                disputes.WARNING,
                *([consent.text] if consent else ()),
            ),
            quotes=((moderator.name, question),),
            replies=(("To answer", "dispute and then your answer"),),
        )
        _mail(locked, player, "question", notice, consent)
        moderator.record("ask", "Put a question to a player", dispute=dispute)


def rule(user: User, dispute: Dispute, upheld: bool, text: str, to_table: bool = False) -> None:
    """The ruling's words go to those who took part, as they may repeat a statement; the table learns the outcome."""
    with locked_game(dispute.game_id) as locked:
        moderator, ruling = _take_up(locked, user, dispute), own_words.clean(text, "ruling")
        outcome = dispute.status = Dispute.Status.UPHELD if upheld else Dispute.Status.DISMISSED
        dispute.settled = timezone.now()
        dispute.save(update_fields=["status", "settled"])
        restarted = bool(dispute.stopped_until and dispute.stopped_until > dispute.settled)
        if restarted:
            holds.lift(locked, Hold.Reason.DISPUTE, locked.roster.seats[dispute.player.seat.suspect])
        concerned = list(Player.objects.filter(id__in=dispute.statements.values("player")))
        for reader in [None] if to_table else concerned:
            _write(moderator, dispute, reader, Statement.Kind.RULING, ruling)
        for player in (*locked.roster.players, *(player for player in concerned if player.left)):
            if (player in concerned or (to_table and player.present)) and _takes_mail(player):
                whose = "your" if player == dispute.player else "the"
                again = restarted and player.seat_id == dispute.player.seat_id and not (locked.over or player.left)
                paragraphs = (
                    f"{moderator.introduced} has {outcome} {whose} dispute.",
                    *["Your clock runs again."] * again,
                )
                notice = Notice(
                    subject=f"{whose} dispute is {outcome}", paragraphs=paragraphs, quotes=((moderator.name, ruling),)
                )
                _mail(locked, player, "ruling", notice)
        locked.row.questions.filter(code__in=("share", "release"), data__dispute=dispute.id).update(open=False)
        locked.announce(f"{moderator.introduced} has {outcome} a dispute.")
        moderator.record("rule", f"{outcome.capitalize()} the dispute", dispute=dispute)


def _take_up(locked: LockedGame, user: User, dispute: Dispute) -> Moderator:
    moderator = at_table(user, locked.row)
    moderator.require("rule_dispute")
    dispute.refresh_from_db()
    if not dispute.unsettled:
        raise Refused("settled", f"This dispute has been {dispute.status} already.")
    return moderator


def _takes_mail(player: Player) -> bool:
    return bool(player.address) and player.absence != Player.Absence.UNSUBSCRIBED


def _write(moderator: Moderator, dispute: Dispute, to: Player | None, kind: Statement.Kind, text: str) -> None:
    dispute.statements.create(
        player=to, kind=kind, text=text, moderator=moderator.name, shared_with=[moderator.user.id]
    )


def _mail(locked: LockedGame, player: Player, kind: str, notice: Notice, question: Question | None = None) -> None:
    if player.left:  # their link is dead, and so would a reply address be
        outbox.notify(player.address, kind, notice, game=locked.row)
        return
    notice = replace(notice, links=(Link("The dispute", page_path(player)),))
    outbox.notify(player.address, kind, notice, game=locked.row, player=player, question=question)
