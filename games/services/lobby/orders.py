"""The orders of a guest or a host before the deal."""

from dataclasses import dataclass

from games.messages import lobby_orders as m
from games.messages.dispatch import NotBeforeTheDeal
from games.messages.gameplay import ZoneSet
from games.messages.lobby import HostCalledOff, OffTheListAlready, WhatItIs
from games.models.lobby import Guest
from games.orders import kinds as o
from games.services.gameplay.handlers import Result, handler
from games.services.lobby import create, invitations, notices, seats, start
from games.services.lobby.amend import amend
from games.services.lobby.transaction import InLobby, LockedLobby, State
from games.services.refused import Refused
from games.wording import ref

# Only a page gives these.


@dataclass(frozen=True)
class AddBot:
    level: str


@dataclass(frozen=True)
class AddChild:
    name: str


@dataclass(frozen=True)
class RemoveGuest:
    guest: int


@dataclass(frozen=True)
class InviteAgain:
    guest: int


@dataclass(frozen=True)
class CallOffLobby:
    pass


@handler()
def join(sender: InLobby, order: o.Join | o.Confirm | o.Mention) -> Result:
    lobby, guest = sender.lobby, sender.guest
    if isinstance(order, o.Mention) and order.card not in lobby.edition.suspects:
        raise Refused(NotBeforeTheDeal())
    if isinstance(order, o.Confirm) and lobby.hosts(guest):
        return Result(*create.confirm(lobby))
    wish = order if isinstance(order, o.Join) else o.Join(order.card if isinstance(order, o.Mention) else None)
    if lobby.hosts(guest):
        seats.seat(lobby, guest, wish.suspect, wish.partner)
        return Result(*create.confirm(lobby), m.YouPlay(guest.suspect, guest.picked))
    if full := start.take_seat(lobby, guest, wish.suspect, wish.partner):
        return Result(snag=full)
    return Result(m.YouPlay(guest.suspect, guest.picked))


@handler()
def decline(sender: InLobby, order: o.No | o.Cancel | o.Resign | o.Pass) -> Result:
    lobby, guest = sender.lobby, sender.guest
    if not lobby.hosts(guest):
        seats.unseat(lobby, guest, State.DECLINED)
        return Result(m.YouDeclined())
    if isinstance(order, o.Resign):
        invitations.remove(lobby, guest)
        return Result(m.HostHasNoSeat())
    if isinstance(order, o.Pass):
        raise Refused(NotBeforeTheDeal())
    if isinstance(order, o.No) and lobby.row.confirmed:
        raise Refused(m.UnclearNo())
    return call_off(sender, CallOffLobby())


@handler(host_only=True)
def call_off(sender: InLobby, order: CallOffLobby) -> Result:
    start.call_off(sender.lobby, HostCalledOff())
    return Result(m.YouCalledOff())


@handler(host_only=True)
def change(sender: InLobby, order: o.NewGame) -> Result:
    return Result(*amend(sender.lobby, order))


@handler(host_only=True)
def invite(sender: InLobby, order: o.Invite) -> Result:
    return Result(invitations.invite(sender.lobby, order.address, order.name))


@handler(host_only=True)
def invite_again(sender: InLobby, order: InviteAgain) -> Result:
    return Result(invitations.invite(sender.lobby, str(_numbered(sender.lobby, order.guest).address or "")))


@handler(host_only=True)
def remove(sender: InLobby, order: o.Remove | RemoveGuest) -> Result:
    lobby = sender.lobby
    guest = invitations.find_guest(lobby, order.who) if isinstance(order, o.Remove) else _numbered(lobby, order.guest)
    if lobby.hosts(guest):
        return decline(sender, o.Resign())
    said = m.GuestRemoved(ref(guest), ref(guest.address)) if guest.address else m.SeatCleared(bool(guest.bot))
    invitations.remove(lobby, guest)
    return Result(said)


def _numbered(lobby: LockedLobby, guest_id: int) -> Guest:
    for guest in lobby.guests():
        if guest.id == guest_id:
            return guest
    raise Refused(OffTheListAlready())


@handler(host_only=True)
def add_bot(sender: InLobby, order: AddBot) -> Result:
    seats.add_bot(sender.lobby, order.level)
    return Result(m.BotSeated())


@handler()
def add_child(sender: InLobby, order: AddChild) -> Result:
    return Result(m.PlaysWithYou(ref(seats.add_child(sender.lobby, order.name, sender.guest.suspect))))


@handler(host_only=True)
def deal(sender: InLobby, order: o.Start) -> Result:
    lobby = sender.lobby
    if not lobby.row.confirmed and lobby.guests(State.LISTED):
        return Result(*create.confirm(lobby), m.NotDealtYet())
    create.confirm(lobby)
    start.start(lobby, order.bots, order.fill)
    return Result()


@handler()
def explain(sender: InLobby, order: o.Status | o.Help) -> Result:
    rules = notices.house_rules(sender.lobby.game.house_rules)
    return Result(*(WhatItIs(), m.HelpComesLater(), *rules) if isinstance(order, o.Help) else (), changed=False)


@handler()
def rename(sender: InLobby, order: o.CallMe) -> Result:
    if order.name == sender.guest.name and not sender.guest.typed_name and sender.origin.channel == "web":
        return Result(changed=False)  # a form sends the name whether or not it was edited
    create.rename(sender.lobby, sender.guest, order.name)
    return Result(m.WillBeKnownAs(ref(sender.guest)))


@handler()
def set_time_zone(sender: InLobby, order: o.Timezone) -> Result:
    sender.address.person.time_zone = order.zone
    sender.address.person.save(update_fields=["time_zone"])
    return Result(ZoneSet(order.zone))
