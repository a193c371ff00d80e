"""Bring people to a lobby: by the host's invitation, or by the link that the host shares."""

from django.db import transaction

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models import Address
from games.models.lobby import Guest
from games.services import notifications
from games.services.accounts import permissions, rate_limits
from games.services.accounts.people import address_for, clean_name, name_from
from games.services.lobby import notices, seats
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

KNOCKS_A_DAY = 40  # on one shared link


def list_guest(lobby: LockedLobby, email: str, name: str = "") -> Guest:
    """Note whom the host wants, without writing to them."""
    lobby.require_open()
    address = address_for(email)
    guest = lobby.guest(address)
    if guest and guest.state not in (State.LISTED, State.KNOCKING):
        raise Refused(say.InvitedAlready(address.email, guest.state))
    if not guest:
        seats.require_room(lobby)
    # Not the name that we may know them by: that would tell a host who plays here.
    fields = {"name": clean_name(name or name_from(address.email)), "state": State.LISTED}
    return Guest.objects.update_or_create(game=lobby.game, address=address, defaults=fields)[0]


def invite(lobby: LockedLobby, email: str, name: str = "") -> Message:
    guest = list_guest(lobby, email, name)
    if not lobby.row.confirmed:
        return say.OnTheList(notices.with_address(guest))
    _send(lobby, guest)
    lobby.game.guests.filter(state=State.BOUNCED).update(state=State.REMOVED)  # this is the host's second try
    return say.GuestInvited(notices.with_address(guest))


def invite_listed(lobby: LockedLobby) -> list[Message]:
    """Returns remarks for the host. One address that cannot be invited does not hold up the others."""
    invited: list[str] = []
    remarks: list[Message] = []
    for guest in lobby.guests(State.LISTED):
        try:
            with transaction.atomic():
                _send(lobby, guest)
            invited.append(ref(guest))
        except Refused as refused:
            remarks.append(refused.reason)
            seats.unseat(lobby, guest, State.REMOVED)  # with any child who would have shared their seat
            guest.delete()
    if remarks:  # the table is not the one that the host asked for
        lobby.row.starts_itself = False
        lobby.save()
    return [say.GuestsInvited(tuple(invited)), *remarks] if invited else remarks


def _send(lobby: LockedLobby, guest: Guest) -> None:
    assert guest.address
    permissions.take_invitation(lobby.game.host, guest.address)
    guest.state = State.INVITED
    guest.save(update_fields=["state"])
    notices.invite(lobby, guest)
    lobby.keep_open()


def knock(lobby: LockedLobby, address: Address, name: str, proven: bool = False) -> Guest | None:
    """Somebody has used the shared link. Unless the address is `proven` theirs, it is asked to confirm."""
    lobby.require_open()
    name, guest = clean_name(name), lobby.guest(address)
    if not guest:
        seats.require_room(lobby)
    if not rate_limits.take("knock", lobby.game.id, KNOCKS_A_DAY):
        raise Refused(say.LinkOverused())
    if not permissions.is_welcome(address) or (guest and guest.state == State.REMOVED):
        return None
    if not proven and (permissions.has_unsubscribed(address, lobby.game) or not permissions.take_prompt(address.email)):
        return None
    guest = guest or Guest.objects.create(game=lobby.game, address=address, name=name, state=State.KNOCKING)
    if proven:
        guest.name = name
    else:
        notices.ask_joiner(lobby, guest)
    return guest


def remove(lobby: LockedLobby, guest: Guest) -> None:
    lobby.require_open()
    had_joined = guest.state == State.JOINED
    seats.unseat(lobby, guest, State.DECLINED if lobby.hosts(guest) else State.REMOVED)
    if guest.address and not lobby.hosts(guest):
        notifications.withdraw(game=lobby.game, address=guest.address)
        if had_joined:
            notices.last_word(lobby.game, guest, LobbySubject("withdrawn"), say.TakenOffTheTable())
