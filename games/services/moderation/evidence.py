"""A player releases one mail of their own to the moderators."""

from django.db.models import QuerySet

from games.messages.moderation import AskToRelease
from games.models import Inbound, Mail, Player
from games.models.moderation import Dispute, Statement
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame
from games.services.moderation import disputes
from games.services.refused import Refused
from games.wording import words_for

READ = ("accepted", "refused", "asked", "stale", "ignored")  # the outcomes of mail that was taken as the player's


def own_mails(player: Player) -> QuerySet[Inbound]:
    """Newest first."""
    return Inbound.objects.filter(game=player.game_id, mail__player=player, outcome__in=READ).order_by("-id")


def read_back(inbound: Inbound) -> str:
    """How our answer put the mail's orders. Empty if another mail's answer could be taken for it."""
    assert inbound.mail
    if Inbound.objects.filter(game=inbound.game_id, received=inbound.received).count() > 1:
        return ""
    answers = Mail.objects.filter(player=inbound.mail.player_id, prompted=inbound.received)
    words = words_for(inbound.game)
    return "; ".join(words(order) for answer in answers for order in answer.play.understood)


def has_released(player: Player, dispute: Dispute) -> bool:
    return dispute.statements.filter(player=player, kind=Statement.Kind.MAIL).exists()


def release(player: Player, dispute: Dispute, inbound_id: int) -> Done:
    inbound = own_mails(player).defer("raw").filter(id=inbound_id).first()
    if not inbound:
        raise Refused("not_yours", "That is not a mail of yours from this game.")
    _require_none(player, dispute)
    disputes.add(player, dispute, kind=Statement.Kind.MAIL, inbound=inbound, text=read_back(inbound))
    return Done("The moderators can now read what you typed in that mail, and how I read it, but not its quote.")


def ask_to_release(locked: LockedGame, player: Player) -> Done:
    """By mail, it is the latest that was more than a dispute or a yes."""
    dispute = disputes.current(player)
    if not dispute:
        raise Refused("no_dispute", "You have no open dispute. First write DISPUTE and then what is wrong.")
    _require_none(player, dispute)
    inbound = own_mails(player).defer("raw").exclude(orders__in=("dispute", "confirm", "no")).first()
    if not inbound:
        raise Refused("no_mail", "I have no earlier mail from you in this game.")
    when = inbound.received.astimezone(player.zone)
    text = (
        f"The moderators would see all that you typed in your mail of {when:%A} {when.day} {when:%B} at {when:%H:%M}, "
        "with any card that it names, and how I read it. Reply YES to release it."
    )
    locked.ask_player(player, AskToRelease(dispute.id, inbound.id), text)
    return Done(changed=False)


def answer_release(locked: LockedGame, player: Player, prompt: AskToRelease, yes: bool) -> Done:
    if not yes:
        return Done("Your mail stays private.", changed=False)
    dispute = locked.row.disputes.get(id=prompt.dispute)
    done = release(player, dispute, prompt.inbound)
    disputes.ask_to_share(locked, player, dispute)
    return done


def _require_none(player: Player, dispute: Dispute) -> None:
    if has_released(player, dispute):
        raise Refused("released", "You have released one mail for this dispute already.")
