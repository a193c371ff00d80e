"""What a moderator can do to a club: give it another name, or close it. Each raises Refused."""

from django.contrib.auth.models import User
from django.db import transaction

from games.messages import admin as a
from games.messages.clubs import ClubClosedByModerator, ClubRenamedByModerator
from games.models import Club, Game
from games.services.accounts.people import clean_name
from games.services.clubs import membership, notices
from games.services.moderation import moderators, own_words
from games.services.refused import Refused
from games.wording import ref


def rename(user: User, club: Club, name: str, reason: str) -> None:
    """Its games are called after it, so they are retitled. Call it outside any transaction."""
    reason, name = _reason(user, reason), clean_name(name)
    if name == club.name:
        raise Refused(a.SameAsBefore())
    for game_id, title in club.games.filter(title__startswith=f"{club.name} #").values_list("id", "title"):
        Game.objects.filter(id=game_id).update(title=name + title.removeprefix(club.name)[:10])
    with transaction.atomic():
        Club.objects.filter(id=club.id).update(name=name)
        membership.lock(host := club.hosting_member)
        notices.tell(host, "answer", ClubRenamedByModerator(ref(club), reason))
        moderators.record(user, "club", a.AuditClub(club.id, closed=False), reason)


@transaction.atomic
def close(user: User, club: Club, reason: str) -> None:
    reason = _reason(user, reason)
    membership.lock(club.hosting_member)
    for member in club.joined:
        notices.tell(member, "out", ClubClosedByModerator(club.name, reason))
    moderators.record(user, "club", a.AuditClub(club.id, closed=True), reason)
    membership.close(club)


def _reason(user: User, typed: str) -> str:
    if not user.has_perm("games.apply_remedy"):
        raise Refused(a.LacksPermission())
    return own_words.one_paragraph(typed)
