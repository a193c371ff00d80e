"""Bring people to a lobby: by the host's invitation, or by the link that the host shares."""

from django.db import transaction

from games.models import Address
from games.models.lobby import Guest
from games.rules.words import listing
from games.services import outbox, rations
from games.services.lobby import limits, notices, seating
from games.services.lobby.gathering import Gathering, State
from games.services.people import address_for, clean_name, name_from
from games.services.refused import Refused

KNOCKS_A_DAY = 40  # on one shared link


def list_guest(gathering: Gathering, email: str, name: str = "") -> Guest:
    """Note whom the host wants, without writing to them."""
    gathering.require_open()
    address = address_for(email)
    guest = gathering.guest(address)
    if guest and guest.state not in (State.LISTED, State.KNOCKING):
        raise Refused("invited_already", f"{address.email} {guest.get_state_display()}, and gets no second invitation.")
    if not guest:
        seating.require_room(gathering)
    # Not the name that we may know them by: that would tell a host who plays here.
    fields = {"name": clean_name(name or name_from(address.email)), "state": State.LISTED}
    return Guest.objects.update_or_create(game=gathering.row, address=address, defaults=fields)[0]


def invite(gathering: Gathering, email: str, name: str = "") -> str:
    guest = list_guest(gathering, email, name)
    if not gathering.lobby.confirmed:
        return f"{guest.name} ({guest.address}) is on the list."
    _send(gathering, guest)
    gathering.row.guests.filter(state=State.BOUNCED).update(state=State.REMOVED)  # this is the host's second try
    return f"I have invited {guest.name} ({guest.address})."


def invite_listed(gathering: Gathering) -> list[str]:
    """Returns sentences for the host. One address that cannot be invited does not hold up the others."""
    invited, remarks = [], []
    for guest in gathering.guests(State.LISTED):
        try:
            with transaction.atomic():
                _send(gathering, guest)
            invited.append(guest.name)
        except Refused as refused:
            remarks.append(str(refused))
            seating.unseat(gathering, guest, State.REMOVED)  # with any child who would have shared their seat
            guest.delete()
    if remarks:  # the table is not the one that the host asked for
        gathering.lobby.starts_itself = False
        gathering.save()
    return ([f"I have invited {listing(invited)}."] if invited else []) + remarks


def _send(gathering: Gathering, guest: Guest) -> None:
    assert guest.address
    limits.take_invitation(gathering.row.host, guest.address)
    guest.state = State.INVITED
    guest.save(update_fields=["state"])
    notices.invite(gathering, guest)
    gathering.keep_open()


def knock(gathering: Gathering, address: Address, name: str, proven: bool = False) -> Guest | None:
    """Somebody has used the shared link. Unless the address is `proven` theirs, it is asked to confirm."""
    gathering.require_open()
    name, guest = clean_name(name), gathering.guest(address)
    if not guest:
        seating.require_room(gathering)
    if rations.take("knock", gathering.row.id, KNOCKS_A_DAY) is None:
        raise Refused("too_many_knocks", "This link has been used too often today. Ask the host to invite you.")
    if not limits.is_welcome(address) or (guest and guest.state == State.REMOVED):
        return None
    if not proven and (limits.has_unsubscribed(address, gathering.row) or not limits.take_prompt(address.email)):
        return None
    guest = guest or Guest.objects.create(game=gathering.row, address=address, name=name, state=State.KNOCKING)
    if proven:
        guest.name = name
    else:
        notices.ask_joiner(gathering, guest)
    return guest


def remove(gathering: Gathering, guest: Guest) -> None:
    gathering.require_open()
    had_joined = guest.state == State.JOINED
    seating.unseat(gathering, guest, State.DECLINED if gathering.hosts(guest) else State.REMOVED)
    if guest.address and not gathering.hosts(guest):
        outbox.drop_unsent(game=gathering.row, address=guest.address)
        if had_joined:
            notices.last_word(gathering.row, guest, "your seat is withdrawn", "The host has taken you off the table.")
