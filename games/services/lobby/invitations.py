"""Whom the host invites to a lobby, and whom they take off its list."""

from collections.abc import Callable

from django.db import transaction

from games.messages import lobby as say
from games.messages.lobby_notices import LobbySubject
from games.models.keys import new_key
from games.models.lobby import Guest
from games.services import notifications
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, name_from
from games.services.lobby import notices, seats
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


def list_guest(lobby: LockedLobby, email: str, name: str = "") -> Guest:
    """Note whom the host wants, without writing to them."""
    lobby.require_open()
    address = address_for(email)
    guest = lobby.guest(address)
    if guest and guest.state not in (State.LISTED, State.KNOCKING, State.REMOVED):
        raise Refused(say.InvitedAlready(address.email, guest.state))
    if permissions.has_unsubscribed(address, lobby.game):
        raise Refused(say.InvitedAlready(address.email, ""))
    if not guest or guest.state != State.LISTED:
        seats.require_room(lobby)
    # Not the name that we may know them by: that would tell a host who plays here.
    name = clean_name(name or (guest.name if guest else name_from(address.email)))
    fields: dict[str, object] = {"name": name, "state": State.LISTED}
    if address.person.chose_name:
        fields["typed_name"] = address.person.name  # which the host sees only once they have joined
    if guest and guest.state == State.REMOVED:  # perhaps because the wrong person had their link
        fields |= {"link_key": new_key(), "admitted": False}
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


def find_guest(lobby: LockedLobby, who: str) -> Guest:
    """By address, name or suspect, or "bot". Raises Refused."""
    guests = [guest for guest in lobby.guests() if guest.state != State.REMOVED]
    edition, wanted = lobby.edition, who.casefold()
    tests: tuple[Callable[[Guest], list[str]], ...] = (
        lambda guest: [str(guest.address or ""), guest.name],
        lambda guest: guest.name.split()[:1],
        lambda guest: (
            [
                guest.suspect,
                *(name for code in {"en", lobby.host.speaks} for name in edition.called(guest.suspect, code)),
            ]
            if guest.suspect
            else []
        ),
        lambda guest: ["bot", f"{guest.bot} bot"] if guest.bot else [],
    )
    for names_of in tests:
        found = [guest for guest in guests if wanted in map(str.casefold, names_of(guest))]
        if len(found) > 1 and not found[0].bot:
            raise Refused(say.SeveralGuests(tuple(notices.with_address(guest) for guest in found)))
        if found:
            return found[-1]
    raise Refused(say.NoSuchGuest(tuple(map(ref, guests))))


def remove(lobby: LockedLobby, guest: Guest) -> None:
    lobby.require_open()
    if guest.state == State.DECLINED and not lobby.hosts(guest):  # or removing them would earn a second invitation
        raise Refused(say.OffTheListAlready())
    had_joined = guest.state == State.JOINED
    seats.unseat(lobby, guest, State.DECLINED if lobby.hosts(guest) else State.REMOVED)
    if guest.address and not lobby.hosts(guest):
        notifications.withdraw(game=lobby.game, address=guest.address)
        if had_joined:
            notices.last_word(lobby.game, guest, LobbySubject("withdrawn"), say.TakenOffTheTable())
