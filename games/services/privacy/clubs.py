"""Take a person who is being erased out of their clubs, and their name out of what clubs and series have kept."""

from django.db.models import CharField, Q, Value
from django.db.models.functions import Coalesce, NullIf

from games import store
from games.messages.notices import Purpose
from games.models import Address, Club, Game, Inbound, Member, Question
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
        fellows = Q(mail__kind__in=(Purpose.CLUB, Purpose.CLUB_INVITATION), mail__address__memberships__club=club)
        _purge(fellows | Q(game__club=club))
    firsts = address.players.annotate(
        first=Coalesce(NullIf("game__series", Value("")), "game", output_field=CharField())
    ).values("first")
    _purge(Q(game__series__in=firsts))
    Question.objects.filter(game=None, mails__address=address).delete()  # it may hold their words
    leave_clubs(address)


def _purge(replies: Q) -> None:
    """They quote scores and lists of members. One that is yet to be played, or is a dispute's evidence, must stay."""
    Inbound.objects.filter(replies, state=Inbound.State.HANDLED, releases=None).update(raw=b"", purged=True)
