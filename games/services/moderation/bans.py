"""Ban a person from the server, and lift the ban."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from games.messages import admin as a
from games.messages import remedies as m
from games.messages.moderation import BanDecided, TheModerator
from games.models import Game, Person, Player
from games.models.moderation import Dispute
from games.services import notifications
from games.services.moderation import moderators, own_words
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.base import Terms
from games.services.moderation.remedies.conduct import Remove
from games.services.refused import Refused
from games.wording import ref


def _seats(person: Person) -> QuerySet[Player]:
    return Player.objects.filter(address__person=person, left="", game__status=Game.Status.RUNNING)


def terms(person: Person) -> Terms:
    """Of a ban or, for someone who is banned, of lifting it."""
    if person.banned:
        return Terms(m.ToLiftBan(ref(person)))
    return Terms(m.ToBan(ref(person)), tuple(m.WouldLeaveGame(player.game.title) for player in _seats(person)))


def set_banned(user: User, person: Person, banned: bool, reason: str, dispute: Dispute | None = None) -> None:
    """Call it outside any transaction: each of their games is locked in turn."""
    if not user.has_perm("games.apply_remedy"):
        raise Refused(a.LacksPermission())
    reason, deed = own_words.one_paragraph(reason), terms(person).deed
    if person.banned == banned:
        raise Refused((a.PersonIsAlready if banned else a.PersonIsNot)(ref(person), "banned"))
    # Seats first: if one of them fails, the ban can simply be tried again.
    for player in _seats(person) if banned else ():
        here = dispute if dispute and dispute.game_id == player.game_id else None
        try:
            decisions.decide(user, player.game, Remove(player.id), reason, here)
        except Refused:
            if _seats(person).filter(id=player.id).exists():
                raise
    with transaction.atomic():
        person.banned = banned
        person.save(update_fields=["banned"])
        notice = BanDecided(TheModerator(ref(user), seated=False), reason, "", deed, banned)
        notifications.notify(person.addresses.last(), notice)
        action, detail = "ban" if banned else "unban", a.AuditDecided(deed)
        if dispute:
            moderators.at_table(user, dispute.game).record(action, detail, reason, dispute)
        else:
            moderators.record(user, action, detail, reason)
