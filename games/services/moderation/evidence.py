"""A player releases mail of their own to the moderators, having seen what they will."""

from textwrap import shorten

from django.db.models import QuerySet

from games.inbound.reading import read_mail, subject_orders
from games.messages import moderation as m
from games.models import Inbound, Mail, Player
from games.models.moderation import Dispute, Statement
from games.services.gameplay.handlers import Result
from games.services.gameplay.transaction import LockedGame
from games.services.moderation import disputes
from games.services.moderation.own_words import without_keys
from games.services.refused import Refused
from games.words import Message, dump

MOST = 3  # mails from one player for one dispute
SHOWN = 300  # characters of a mail, in the question about it
NOT_THEIRS = ("", "machine", "bounce", "other_address", "disowned", "erased")  # outcomes
NOT_EVIDENCE = ("dispute", "confirm", "no")  # mail with no other order
TALK = ("say", "whisper", "note")


def own_mails(player: Player, dispute: Dispute) -> QuerySet[Inbound]:
    """Those that they could release, newest first."""
    theirs = Inbound.objects.filter(game=player.game_id, mail__player=player).exclude(outcome__in=NOT_THEIRS)
    return theirs.exclude(orders="dispute").exclude(releases__dispute=dispute).order_by("-id")


def typed_in(inbound: Inbound | None) -> Message:
    """Never the quote, which holds the hand, nor a key."""
    if not inbound or not (content := inbound.content):
        return m.MailIsDeleted()
    ours = bytes(inbound.mail.text_digest) if inbound.mail else b""  # so that a quote with no marks is left out too
    received = read_mail(content, inbound.envelope_from, ours)
    typed = without_keys(received.typed or subject_orders(received.heading.subject))
    return m.TypedInMail(typed) if typed else received.problem or m.MailIsBlank()


def read_back(inbound: Inbound) -> list[Message]:
    """How our answer put the mail's orders. Empty if another mail's answer could be taken for it."""
    assert inbound.mail
    if Inbound.objects.filter(game=inbound.game_id, received=inbound.received).count() > 1:
        return []
    answers = Mail.objects.filter(player=inbound.mail.player_id, prompted=inbound.received)
    return [order for answer in answers for order in answer.play.understood]


def may_release(player: Player, dispute: Dispute) -> bool:
    return dispute.statements.filter(player=player, kind=Statement.Kind.MAIL).count() < MOST


def release(player: Player, dispute: Dispute, inbound_id: int) -> Result:
    if dispute.statements.filter(player=player, inbound=inbound_id).exists():
        return Result(m.MailReleased(), changed=False)
    if not (inbound := own_mails(player, dispute).defer("raw").filter(id=inbound_id).first()):
        raise Refused(m.NotYourMail())
    if not may_release(player, dispute):
        raise Refused(m.ReleasedEnough(MOST))
    disputes.add(player, dispute, kind=Statement.Kind.MAIL, inbound=inbound, understood=dump(read_back(inbound)))
    return Result(m.MailReleased())


def ask_to_release(locked: LockedGame, player: Player) -> Result:
    if not (dispute := disputes.current(player)):
        raise Refused(m.NoOpenDispute())
    if not may_release(player, dispute):
        raise Refused(m.ReleasedEnough(MOST))
    if not offer(locked, player, dispute):
        raise Refused(m.NoMailToRelease())
    return Result(changed=False)


def offer(locked: LockedGame, player: Player, dispute: Dispute, after: int | None = None) -> bool:
    """Ask about their likeliest mail, or the next after one that they turned down: the newest first, mere talk last."""
    mails = own_mails(player, dispute).exclude(orders__in=NOT_EVIDENCE).exclude(purged=True)
    ids = [id for id, _ in sorted(mails.values_list("id", "orders"), key=lambda mail: mail[1] in TALK)]
    if not (ids := ids[ids.index(after) + 1 :] if after in ids else [] if after else ids):
        return False
    inbound = mails.get(id=ids[0])
    typed = typed_in(inbound)
    beginning = shorten(typed.words, SHOWN, placeholder="…") if isinstance(typed, m.TypedInMail) else ""
    locked.ask_player(player, m.AskToRelease(dispute.id, inbound.id, inbound.received, beginning))
    return True
