"""A moderator's side of a dispute: ask a player, rule, and reopen."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from games.messages import admin as a
from games.messages import moderation as m
from games.messages import moderation_notices as notices
from games.models import Hold, Player
from games.models.moderation import Dispute, Statement
from games.services import notifications
from games.services.gameplay import holds
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.moderation import disputes, moderators, own_words
from games.services.moderation.moderators import Moderator, at_table
from games.services.refused import Refused
from games.wording import ref
from games.words import Reason


def ask(user: User, dispute: Dispute, player_id: int, text: str) -> None:
    with locked_game(dispute.game_id) as locked:
        moderator, question = _take_up(locked, user, dispute), own_words.one_paragraph(text)
        player = locked.roster.player(player_id)
        if not player or not _takes_mail(player):
            raise Refused(a.GetsNoMail())
        if player in disputes.awaited(dispute) and dispute.statements.filter(player=player, text=question).exists():
            return  # the form was sent twice
        statement = _write(moderator, dispute, player, Statement.Kind.QUESTION, question)
        dispute.status = Dispute.Status.WAITING
        dispute.save(update_fields=["status"])
        _mail(locked, player, notices.ModeratorsQuestion(moderator.introduced, question, _page_of(player)))
        if moderator.own:  # in a mail of its own: "yes" to a moderator's question must not open a statement
            disputes.ask_to_share(locked, player, dispute)
        moderator.record("ask", a.AuditAsked(dispute.id, ref(player), statement.id), dispute=dispute)


def objection(moderator: Moderator, dispute: Dispute, upheld: bool) -> Reason | None:
    """A dispute may be about a moderator at that table, who therefore never has the last word against it."""
    if not moderator.own or (upheld and dispute.player_id not in moderator.own):
        return None
    if others := moderators.impartial(moderator.game):
        return a.LeaveItToAnother(tuple(map(ref, others)))
    return a.CannotDismissTwice() if not upheld and disputes.was_appealed(dispute) else None


def rule(user: User, dispute: Dispute, upheld: bool, text: str, to_table: bool = False) -> None:
    """The ruling's words go to those who took part, as they may repeat a statement; the table learns the outcome."""
    with locked_game(dispute.game_id) as locked:
        moderator, ruling = _take_up(locked, user, dispute), own_words.one_paragraph(text)
        if reason := objection(moderator, dispute, upheld):
            raise Refused(reason)
        dispute.status, dispute.settled = Dispute.Status.UPHELD if upheld else Dispute.Status.DISMISSED, timezone.now()
        dispute.save(update_fields=["status", "settled"])
        complainant = dispute.player
        restarted = bool(dispute.stopped_until and dispute.stopped_until > dispute.settled)
        if restarted:
            holds.lift(locked, Hold.Reason.DISPUTE, locked.roster.seats[complainant.seat.suspect])
        concerned = list(Player.objects.filter(id__in=dispute.statements.values("player")).order_by("id"))
        readers: list[Player | None] = [None] if to_table else [*concerned]
        first, *_ = [_write(moderator, dispute, reader, Statement.Kind.RULING, ruling) for reader in readers]
        for player in (*locked.roster.players, *(player for player in concerned if player.left)):
            if (player in concerned or (to_table and player.present)) and _takes_mail(player):
                yours, here = player == complainant, not player.left
                clock_runs = restarted and here and player.seat_id == complainant.seat_id and not locked.over
                may_reopen = yours and here and disputes.reopenable(player) == dispute
                notice = notices.ModeratorsRuling(
                    moderator.introduced, ruling, _page_of(player), upheld, yours, clock_runs, may_reopen
                )
                _mail(locked, player, notice)
        for player in concerned:
            locked.close_questions(
                player, lambda q: isinstance(q, m.AskToShare | m.AskToRelease) and q.dispute == dispute.id
            )
        locked.announce(m.TableHasRuling(moderator.introduced, upheld))
        moderator.record("rule", a.AuditRuled(dispute.id, ref(complainant), first.id, upheld), dispute=dispute)


def reopen(user: User, dispute: Dispute) -> None:
    with locked_game(dispute.game_id) as locked:
        moderator = at_table(user, locked.row)
        moderator.require("rule_dispute")
        dispute.refresh_from_db()
        if dispute.player.disputes.filter(status__in=Dispute.UNSETTLED).exists():
            raise Refused(a.StillUnsettled())
        disputes.reopen(locked, dispute, moderator.name)
        moderator.record("reopen", a.AuditReopened(dispute.id, ref(dispute.player), None), dispute=dispute)


def _take_up(locked: LockedGame, user: User, dispute: Dispute) -> Moderator:
    moderator = at_table(user, locked.row)
    moderator.require("rule_dispute")
    dispute.refresh_from_db()
    if not dispute.unsettled:
        raise Refused(a.RuledAlready(dispute.status))
    return moderator


def _takes_mail(player: Player) -> bool:
    return bool(player.address) and player.absence != Player.Absence.UNSUBSCRIBED


def _write(moderator: Moderator, dispute: Dispute, to: Player | None, kind: Statement.Kind, text: str) -> Statement:
    return dispute.statements.create(
        player=to, kind=kind, text=text, moderator=moderator.name, shared_with=[moderator.user.id]
    )


def _page_of(player: Player) -> str:
    return "" if player.left else reverse("dispute", args=[player.link_key])


def _mail(locked: LockedGame, player: Player, notice: notices.FromModerator) -> None:
    """The link of one who has left is dead, and so would a reply address be."""
    notifications.notify(player.address, notice, game=locked.row, player=None if player.left else player)
