"""Ban a mailbox from the server, under every spelling, and lift the ban."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from games.messages import admin as a
from games.messages import deeds
from games.messages import remedies as m
from games.messages.moderation import TheModerator
from games.messages.moderation_notices import BanDecided
from games.models import Address, Game, Hold, Member, Person, Player
from games.models.lobby import Guest, Handover
from games.models.moderation import BannedMailbox, Dispute
from games.services import notifications
from games.services.accounts.people import mailbox_digest, spellings_of
from games.services.clubs.membership import leave_clubs
from games.services.gameplay import holds
from games.services.gameplay.transaction import locked_game
from games.services.lobby.departures import leave_lobbies
from games.services.moderation import moderators, own_words
from games.services.moderation.remedies import decisions
from games.services.moderation.remedies.base import Terms
from games.services.moderation.remedies.conduct import RemovePlayer
from games.services.notifications.push import subscriptions
from games.services.refused import Refused
from games.wording import ref

RUNNING = Game.Status.RUNNING


def _addresses(person: Person) -> list[Address]:
    """Not their aliases: anybody can claim to reply from somebody else's address."""
    return [each for address in person.addresses.all() for each in spellings_of(address.email)]


def _seats(addresses: list[Address]) -> QuerySet[Player]:
    return Player.objects.filter(address__in=addresses, left="", game__status=RUNNING).order_by("id")


def _hosted_without_a_seat(addresses: list[Address]) -> QuerySet[Game]:
    return Game.objects.filter(host__in=addresses, status=RUNNING).exclude(players__in=_seats(addresses))


def terms(person: Person) -> Terms:
    """Of a ban or, for someone who is banned, of lifting it."""
    if person.banned:
        return Terms(deeds.ToLiftBan(ref(person)))
    addresses = _addresses(person)
    guests = Guest.objects.filter(address__in=addresses, game__started=None, game__lobby__closed=False)
    guests = guests.exclude(state__in=(Guest.State.DECLINED, Guest.State.REMOVED)).order_by("id")
    members = Member.objects.filter(address__in=addresses, state=Member.State.JOINED).order_by("id")
    effects = (
        *(m.WouldLeaveGame(player.game.title) for player in _seats(addresses)),
        *(m.WouldStopHosting(game.title) for game in _hosted_without_a_seat(addresses)),
        *(m.WouldLeaveLobby(guest.game.title, guest.address_id == guest.game.host_id) for guest in guests),
        *(a.WouldLeaveClub(member.club.name, member.hosts) for member in members.select_related("club")),
    )
    return Terms(deeds.ToBan(ref(person)), effects)


def set_banned(user: User, person: Person, banned: bool, reason: str, dispute: Dispute | None = None) -> None:
    """Call it outside any transaction: each of their games is locked in turn."""
    if not user.has_perm("games.apply_remedy"):
        raise Refused(a.LacksPermission())
    reason, deed, addresses = own_words.one_paragraph(reason), terms(person).deed, _addresses(person)
    if person.banned == banned:
        raise Refused((a.PersonIsAlready if banned else a.PersonIsNot)(ref(person), "banned"))
    if banned:  # games first: if one of them fails, the ban can simply be tried again
        _leave_games(user, addresses, deed, reason, dispute)
    with transaction.atomic():
        _mark(person, addresses, banned)
        notice = BanDecided(TheModerator(ref(user), seated=False), reason, "", deed, banned)
        notifications.notify(person.addresses.last(), notice)
        action, entry = "ban" if banned else "unban", a.AuditDecided(deed)
        if dispute:
            moderators.at_table(user, dispute.game).record(action, entry, reason, dispute)
        else:
            moderators.record(user, action, entry, reason)
    for address in _addresses(person) if banned else ():
        leave_lobbies(address)
        leave_clubs(address)


def _leave_games(user: User, addresses: list[Address], deed: deeds.Deed, reason: str, dispute: Dispute | None) -> None:
    for game in _hosted_without_a_seat(addresses):
        with locked_game(game.id) as locked:
            holds.lift(locked, Hold.Reason.HOST)
            locked.announce(m.RemedyDecided(moderators.at_table(user, game).introduced, deed, reason), mail=True)
    for player in _seats(addresses):
        here = dispute if dispute and dispute.game_id == player.game_id else None
        try:
            decisions.decide(user, player.game, RemovePlayer(player.id), reason, here)
        except Refused:
            if _seats(addresses).filter(id=player.id).exists():
                raise


def _mark(person: Person, addresses: list[Address], banned: bool) -> None:
    person.banned = banned
    Person.objects.filter(id__in=[person.id, *(address.person_id for address in addresses)]).update(banned=banned)
    digests = {mailbox_digest(address.email) for address in addresses}
    if not banned:
        BannedMailbox.objects.filter(digest__in=digests).delete()
        return
    BannedMailbox.objects.bulk_create([BannedMailbox(digest) for digest in digests], ignore_conflicts=True)
    subscriptions.end_for_addresses(addresses)
    made_by_them = Q(game__host__in=addresses, by_moderator=False) & ~Q(kind=Handover.Kind.MOVE)
    offers = Handover.objects.filter(Q(address__in=addresses) | made_by_them, state=Handover.State.OPEN)
    offers.update(state=Handover.State.LAPSED)
