"""Take a person who is being erased out of their clubs, and their name out of what those are called."""

from games import store
from games.models import Address, Club, Game, Member, Question
from games.models.game import TITLE_LENGTH
from games.models.people import NAME_LENGTH
from games.services.clubs.membership import leave_clubs
from games.services.privacy.redaction import Redactor


def forget_in_clubs(address: Address) -> None:
    """Call it outside any transaction. Their rows go with the address."""
    never_in = (Member.State.INVITED, Member.State.DECLINED)
    for member in address.memberships.exclude(state__in=never_in).select_related("club"):
        club = member.club
        redactor = Redactor(store.edition_of(club), {address.email}, names={member.name, address.person.name})
        redactor.kept = set(club.members.exclude(id=member.id).values_list("name", flat=True))
        for game_id, title in club.games.values_list("id", "title"):
            if (redacted := redactor.title(title)) != title:
                Game.objects.filter(id=game_id).update(title=redacted[:TITLE_LENGTH])
        Club.objects.filter(id=club.id, name=club.name).update(name=redactor.title(club.name)[:NAME_LENGTH])
    Question.objects.filter(game=None, mails__address=address).delete()  # it may hold their words
    leave_clubs(address)
