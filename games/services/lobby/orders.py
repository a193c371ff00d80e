"""The orders of a guest or a host before the deal, and the mail that answers them."""

from games.messages import lobby_orders as m
from games.messages.dispatch import NotBeforeTheDeal
from games.messages.gameplay import ZoneSet
from games.messages.lobby import HostCalledOff, WhatItIs
from games.messages.lobby_notices import LobbySubject
from games.models.lobby import Guest
from games.orders import kinds as o
from games.services.accounts.people import clean_name
from games.services.gameplay.handlers import Result, handler
from games.services.lobby import create, invitations, notices, seats, start
from games.services.lobby.transaction import InLobby, LockedLobby, State
from games.services.notifications.fanout import Update
from games.services.refused import Refused
from games.wording import ref
from games.words import Message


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
    start.answer(lobby, guest, True, wish.suspect, wish.partner)
    return Result(m.YouPlay(guest.suspect, guest.picked))


@handler()
def decline(sender: InLobby, order: o.No | o.Cancel | o.Resign | o.Pass) -> Result:
    lobby, guest = sender.lobby, sender.guest
    if not lobby.hosts(guest):
        start.answer(lobby, guest, yes=False)
        return Result(m.YouDeclined())
    if isinstance(order, o.Resign):
        invitations.remove(lobby, guest)
        return Result(m.HostHasNoSeat())
    if isinstance(order, o.Pass):
        raise Refused(NotBeforeTheDeal())
    if isinstance(order, o.No) and lobby.row.confirmed:
        raise Refused(m.UnclearNo())
    start.call_off(lobby, HostCalledOff())
    return Result(m.YouCalledOff())


@handler(host_only=True)
def invite(sender: InLobby, order: o.Invite) -> Result:
    return Result(invitations.invite(sender.lobby, order.address, order.name))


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
    sender.guest.name = clean_name(order.name)
    sender.guest.save(update_fields=["name"])
    return Result(m.WillBeKnownAs(ref(sender.guest)))


@handler()
def set_time_zone(sender: InLobby, order: o.Timezone) -> Result:
    sender.address.person.time_zone = order.zone
    sender.address.person.save(update_fields=["time_zone"])
    return Result(ZoneSet(order.zone))


def snapshot(lobby: LockedLobby) -> object:
    """Differs after any change that its guests can see."""
    guests = list(lobby.game.guests.order_by("id").values_list("name", "state", "suspect", "picked"))
    return guests, lobby.row.confirmed, lobby.is_open


def answer_by_mail(sender: InLobby, update: Update, passed_over: bool) -> None:
    """`passed_over` is whether skipped sentences are worth a word."""
    lobby, guest, refused = sender.lobby, sender.guest, bool(update.refusal)
    guest.refresh_from_db()
    if lobby.game.started and guest.state == State.JOINED:
        return  # their opening mail is the answer
    remarks = [update.refusal] if update.refusal else update.remarks or [m.HowItStands(bool(lobby.game.started))]
    remarks += [m.SentencesPassedOver()] if passed_over and update.skipped else []
    hosting, joined = lobby.hosts(guest), guest.state == State.JOINED
    gone = guest.state == State.REMOVED or (guest.state == State.DECLINED and not hosting and not refused)
    if not lobby.is_open or gone:
        about = "begun" if lobby.game.started else "out" if gone else "off"
        notices.last_word(lobby.game, guest, LobbySubject(about), *remarks)
    elif not lobby.row.confirmed:
        notices.ask_host(lobby, *remarks)
    elif refused:
        about = "not_in" if guest.state in (State.INVITED, State.KNOCKING) else "refused"
        notices.report(lobby, guest, LobbySubject(about), *remarks)
    else:
        remarks += [m.BeginsWhen(lobby.row.starts_itself, hosting)] if joined and lobby.guests(State.INVITED) else []
        notices.report(lobby, guest, LobbySubject("open" if hosting else "in" if joined else "asked"), *remarks)


def send_current(lobby: LockedLobby, guest: Guest, why: Message) -> None:
    if lobby.row.confirmed:
        notices.report(lobby, guest, LobbySubject("answer_here"), why)
    else:
        notices.ask_host(lobby, why)
