"""The orders about a club. They can come in a reply to any mail of ours, or from the club's own page."""

from dataclasses import dataclass

import msgspec
from django.utils import timezone

from games import scores, store
from games.messages import clubs as m
from games.messages.lobby_orders import WillBeKnownAs
from games.models import Member
from games.models.lobby import Guest
from games.orders import kinds as o
from games.rules.options import choose_options, find_preset
from games.services.accounts.people import clean_name
from games.services.clubs import membership, new_games, notices
from games.services.clubs.standings import standings_of
from games.services.gameplay import deal
from games.services.gameplay.handlers import InGame, Result, Sender, handler
from games.services.lobby.transaction import InLobby, game_of, refusing_bad_setups
from games.services.refused import Refused
from games.wording import ref

State = Member.State


@dataclass
class InClub(Sender):
    """On a club's page, or in a reply to its mail. They need not be a member yet."""

    member: Member


@dataclass(frozen=True)
class SetClubRules:
    """Only the page gives this."""

    preset: str


def _meant(sender: Sender, name: str, *states: State) -> list[Member]:
    """The sender's place in the club that they name, or that the mail is about, or else in each of theirs."""
    if not (isinstance(sender, InClub) or sender.origin.proves_inbox):
        raise Refused(m.ClubNeedsInbox())
    theirs = sender.address.memberships.filter(state__in=(State.JOINED, *states))
    if isinstance(sender, InClub) and not (name and sender.origin.proves_inbox):  # a link opens one club
        theirs = theirs.filter(id=sender.member.id)
    found, game = list(theirs.select_related("club").order_by("id")), game_of(sender)
    found = membership.named(found, name) if name else found
    about = sender.member.club_id if isinstance(sender, InClub) else game and game.club_id
    return [member for member in found if member.club_id == about] or found


def _one(found: list[Member]) -> Member:
    if len(found) != 1:
        raise Refused(m.WhichClub(tuple(ref(member.club) for member in found)) if found else m.NoSuchClub())
    return found[0]


def locked_member(sender: Sender, name: str = "", hosting: bool = False) -> Member:
    """With their club locked."""
    member = _one(_meant(sender, name))
    membership.lock(member)
    if member.state != State.JOINED:
        raise Refused(m.NoSuchClub())
    if hosting and not member.hosts:
        raise Refused(m.OnlyTheClubsHost(ref(member.club.hosting_member)))
    return member


@handler()
def keep(sender: Sender, order: o.KeepClub) -> Result:
    if not isinstance(sender, InGame):
        raise Refused(m.NoTableToKeep())
    if not (club := sender.locked.row.club):
        return Result(then=[FoundClub(order.name)], changed=False)
    host = locked_member(sender, club.name, hosting=True)
    membership.rename(host, order.name or club.name)
    membership.take_rules(host.club, sender.locked)
    return Result(m.ClubRenamed(ref(club)), m.ClubRulesChanged())


@handler()
def rename_club(sender: Sender, order: o.RenameClub) -> Result:
    host = locked_member(sender, hosting=True)
    membership.rename(host, order.name)
    return Result(m.ClubRenamed(ref(host.club)))


@dataclass(frozen=True)
class FoundClub:
    name: str


@handler(host_only=True)
def found(sender: InGame, order: FoundClub) -> Result:
    return Result(membership.found(sender.locked, sender.address, order.name))


@handler()
def set_rules(sender: InClub, order: SetClubRules) -> Result:
    club = locked_member(sender, hosting=True).club
    with refusing_bad_setups():
        club.preset = find_preset(order.preset).name
        options = choose_options((), club.preset)
        club.options, club.edition = msgspec.to_builtins(options), store.freeze(deal.edition_for(options))
    club.save()
    return Result(m.ClubRulesChanged())


@handler()
def new_game(sender: Sender, order: o.ClubGame) -> Result:
    member = locked_member(sender, order.club)
    new_games.open_game(member, order)
    return Result(m.ClubDetailsMailed(m.ClubGameOpened(ref(member.club))))


@handler()
def tell_standings(sender: Sender, order: o.Standings) -> Result:
    found, game = _meant(sender, order.club), game_of(sender)
    if not found and not order.club and game and (score := scores.series_score(game)):
        return Result(score, changed=False)
    told = (said for member in found or [_one(found)] for said in standings_of(member.club).told_to(member))
    return Result(*told, changed=False)


@handler()
def join(sender: Sender, order: o.JoinClub) -> Result:
    found = _meant(sender, order.club, State.INVITED, State.DECLINED)
    if not found and isinstance(sender, InClub):
        raise Refused(m.ClubInvitationLapsed())
    member = _one([each for each in found if each.is_invited] or found)
    is_new = member.state != State.JOINED
    membership.join(member)
    says = m.JoinedClub(ref(member.club))
    if is_new and not (isinstance(sender, InClub) and sender.origin.proves_inbox):  # they need its link
        notices.tell(member, "welcome", says, notices.members_of(member.club))
    return Result(says, changed=is_new)


@handler()
def leave(sender: Sender, order: o.LeaveClub) -> Result:
    member = _one(_meant(sender, order.club, State.INVITED))
    membership.lock(member)
    if member.state == State.INVITED:
        membership.leave(member, State.DECLINED)
        return Result(m.DeclinedClub())
    club = ref(member.club)
    # Their invitation is answered too, or its game would wait for them.
    awaited = isinstance(sender, InLobby) and sender.guest.state == Guest.State.INVITED
    return Result(m.LeftClub(club if membership.leave(member) else ""), then=[o.No()] * awaited)


@handler()
def every_game(sender: Sender, order: o.EveryGame) -> Result:
    member = locked_member(sender, order.club)
    changed = bool(member.every_game_since) != order.on
    member.every_game_since = timezone.now() if order.on else None
    member.save(update_fields=["every_game_since"])
    return Result(m.PlaysEveryGame(ref(member.club), order.on, member.club.automatic), changed=changed)


@handler()
def automatic_games(sender: Sender, order: o.AutomaticGames) -> Result:
    club = locked_member(sender, order.club, hosting=True).club
    changed, club.automatic = club.automatic != order.on, order.on
    club.save(update_fields=["automatic"])
    return Result(m.AutomaticGamesSet(ref(club), order.on), changed=changed)


@handler()
def invite(sender: Sender, order: o.InviteToClub) -> Result:
    club = locked_member(sender, order.club, hosting=True).club
    return Result(m.MembersInvited((ref(membership.invite(club, order.address, order.name)),)))


@handler()
def remove(sender: Sender, order: o.RemoveFromClub) -> Result:
    host = locked_member(sender, order.club, hosting=True)
    member = membership.find_member(host.club, order.who)
    if member == host:
        return leave(sender, o.LeaveClub(order.club))
    membership.remove(member)
    return Result(m.MemberRemoved(ref(member)))


@handler()
def rename(sender: InClub, order: o.CallMe) -> Result:
    membership.lock(sender.member)
    Member.objects.filter(id=sender.member.id).update(name=clean_name(order.name))
    return Result(WillBeKnownAs(ref(sender.member)))


Plain = o.Join | o.Confirm | o.No | o.Resign | o.NewGame | o.Rematch | o.Invite | o.Remove | o.Status | o.Help


@handler()
def as_for_the_club(sender: InClub, order: Plain) -> Result:
    """In a reply to its mail, nobody need name the club."""
    invited = sender.member.state != State.JOINED
    meant: o.Order
    match order:
        case o.Join() | o.Confirm():
            meant = o.JoinClub()
        case o.No() | o.Resign() if invited or order == o.Resign():
            meant = o.LeaveClub()
        case o.NewGame():
            meant = o.ClubGame(**msgspec.structs.asdict(order))
        case o.Rematch():
            meant = o.ClubGame()
        case o.Invite(address, name):
            meant = o.InviteToClub(address, name)
        case o.Remove(who):
            meant = o.RemoveFromClub(who)
        case _:
            return Result(*[notices.members_of(sender.member.club)] * sender.member.may_look, changed=False)
    return Result(then=[meant], changed=False)


@handler()
def answer(sender: InClub, ask: o.Ask) -> Result:
    return Result(then=[o.Standings() if ask.topic == "score" else o.Help()], changed=False)
