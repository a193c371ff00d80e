"""Take a person who is being erased out of their clubs, and their name out of what clubs and series have kept."""

from django.db.models import CharField, Q, Value
from django.db.models.functions import Coalesce, NullIf

from games import store
from games.messages.notices import Purpose
from games.models import Address, Club, Game, Inbound, Mail, Member, Question
from games.models.game import TITLE_LENGTH
from games.models.people import NAME_LENGTH
from games.services.clubs.membership import leave_clubs
from games.services.privacy.redaction import Redactor, redact_copies, redact_post_office


def forget_in_clubs(address: Address) -> None:
    """Call it outside any transaction. Their rows go with the address."""
    played_as = set(address.players.values_list("name", flat=True))
    for member in address.memberships.select_related("club"):
        _forget_member(member, played_as)
    firsts = address.players.annotate(
        first=Coalesce(NullIf("game__series", Value("")), "game", output_field=CharField())
    ).values("first")
    rematches = Game.objects.filter(series__in=firsts)
    _purge(Q(game__in=rematches))
    others = rematches.exclude(players__address=address)  # whose score names them all the same
    redact_post_office({game.id: Redactor(store.edition_of(game), {address.email}, names=played_as) for game in others})
    Question.objects.filter(game=None, mails__address=address).delete()  # it may hold their words
    leave_clubs(address)


def _forget_member(member: Member, played_as: set[str]) -> None:
    club, address = member.club, member.address
    redactor = Redactor(store.edition_of(club), {address.email}, names={member.name, address.person.name})
    redactor.kept = set(club.members.exclude(id=member.id).values_list("name", flat=True))
    titles = dict(club.games.values_list("id", "title"))
    if member.state not in (Member.State.INVITED, Member.State.DECLINED):  # nothing is called after those
        for game_id, title in titles.items():
            if (redacted := redactor.title(title)) != title:
                Game.objects.filter(id=game_id).update(title=redacted[:TITLE_LENGTH])
        Club.objects.filter(id=club.id, name=club.name).update(name=redactor.title(club.name)[:NAME_LENGTH])
    to_fellows = Mail.objects.filter(kind__in=(Purpose.CLUB, Purpose.CLUB_INVITATION), address__memberships__club=club)
    _purge(Q(mail__in=to_fellows) | Q(game__club=club))
    redactor.names |= played_as
    redact_copies(to_fellows, lambda _: redactor.title)
    redact_post_office(dict.fromkeys(titles, redactor))


def _purge(replies: Q) -> None:
    """They quote scores and lists of members. One that is yet to be played, or is a dispute's evidence, must stay."""
    Inbound.objects.filter(replies, state=Inbound.State.HANDLED, releases=None).update(raw=b"", purged=True)
