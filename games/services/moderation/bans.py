"""Ban a person from the server, and lift the ban."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from games.models import Game, Person, Player
from games.models.moderation import Dispute
from games.outbound.facts import Notice
from games.services.moderation import moderators, own_words
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.base import Terms
from games.services.moderation.remedies.conduct import Remove
from games.services.notifications.mail import outbox
from games.services.refused import Refused


def _seats(person: Person) -> QuerySet[Player]:
    return Player.objects.filter(address__person=person, left="", game__status=Game.Status.RUNNING)


def terms(person: Person) -> Terms:
    """Of a ban or, for someone who is banned, of lifting it."""
    if person.banned:
        effects = ("They can join and host new games. Seats that they lost stay lost.", "They are told by mail.")
        return Terms(f"lift the ban on {person.name}", effects)
    tables = (f'They are removed from "{p.game.title}", and that table is mailed the reason.' for p in _seats(person))
    return Terms(
        f"ban {person.name} from this server",
        ("They can no longer join or host a game, and their replies are ignored.", *tables, "They are told by mail."),
    )


def set_banned(user: User, person: Person, banned: bool, reason: str, dispute: Dispute | None = None) -> None:
    """Call it outside any transaction: each of their games is locked in turn."""
    if not user.has_perm("games.apply_remedy"):
        raise Refused("not_allowed", "You do not have the permission for that.")
    reason, deed = own_words.clean(reason, "reason"), terms(person).deed
    if person.banned == banned:
        raise Refused("no_change", f"{person.name} is {'banned already' if banned else 'not banned'}.")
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
        name = moderators.name_of(user)
        notice = Notice(
            subject="you are banned from this server" if banned else "your ban is lifted",
            paragraphs=(f"The moderator {name} has decided to {deed}.",),
            quotes=((name, reason),),
        )
        outbox.notify(person.addresses.last(), "ban", notice)
        action, detail = "ban" if banned else "unban", f"Decided to {deed}"
        if dispute:
            moderators.at_table(user, dispute.game).record(action, detail, reason, dispute)
        else:
            moderators.record(user, action, detail, reason)
