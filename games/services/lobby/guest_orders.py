"""Obey one mail from somebody in a lobby: whole or not at all, with one answer."""

from collections.abc import Callable

from django.db import transaction

from games.models.lobby import Guest
from games.orders import kinds as o
from games.orders.reading import Reading
from games.services.accounts.people import clean_name
from games.services.lobby import create, invitations, notices, seats, start
from games.services.lobby.transaction import LockedLobby, State
from games.services.refused import Refused

HELP = "The game has not begun. Once it has, every mail says what you can write."
TOO_SOON = "Part of that works only once the game has begun, so I did none of it. Please answer again without it."
NO_ANSWER = "I could not tell what you want, so nothing has changed."


def obey(lobby: LockedLobby, guest: Guest, reading: Reading, may_answer: Callable[[], bool]) -> str:
    """Returns the outcome. `may_answer` takes from the ration of answers to mail that changed nothing."""
    before = _snapshot(lobby)
    try:
        with transaction.atomic():
            remarks, outcome = _obey(lobby, guest, reading), "accepted"
    except Refused as refused:
        lobby.game.refresh_from_db()
        lobby.row.refresh_from_db()
        remarks, outcome = [str(refused)], "refused"
    guest.refresh_from_db()
    if reading.skipped and reading.orders:
        remarks.append("I passed over the sentences that I did not understand.")
    if lobby.game.started and guest.state == State.JOINED:
        return outcome  # their opening mail is the answer
    if _snapshot(lobby) != before or may_answer():
        _answer(lobby, guest, remarks, outcome)
    return outcome


def _snapshot(lobby: LockedLobby) -> object:
    guests = list(lobby.game.guests.order_by("id").values_list("name", "state", "suspect", "picked"))
    return guests, lobby.row.confirmed, lobby.is_open


def _answer(lobby: LockedLobby, guest: Guest, remarks: list[str], outcome: str) -> None:
    hosting, refused = lobby.hosts(guest), outcome == "refused"
    gone = guest.state == State.REMOVED or (guest.state == State.DECLINED and not hosting and not refused)
    if not lobby.is_open or gone:
        subject = "the game has begun" if lobby.game.started else "you are out" if gone else "the game is off"
        notices.last_word(lobby.game, guest, subject, *remarks)
    elif not lobby.row.confirmed:
        notices.ask_host(lobby, *remarks)
    else:
        subject = "your game is open" if hosting else "you are in" if guest.state == State.JOINED else "will you play?"
        if not refused and guest.state == State.JOINED and lobby.guests(State.INVITED):
            waits = "everyone has answered, or " * lobby.row.starts_itself
            remarks.append(f"The game begins when {waits}{'you say' if hosting else 'the host says'} so.")
        unsettled = "you are not in yet" if guest.state in (State.INVITED, State.KNOCKING) else "that did not work"
        notices.report(lobby, guest, unsettled if refused else subject, *remarks)


def _obey(lobby: LockedLobby, guest: Guest, reading: Reading) -> list[str]:
    lobby.require_open()
    if guest.state == State.REMOVED:
        raise Refused("removed", "The host has withdrawn your invitation.")
    if not reading.orders:
        raise Refused("no_orders", reading.problem.message if reading.problem else NO_ANSWER)
    if {o.Join, o.No} <= {type(order) for order in reading.orders}:
        raise Refused("unclear", "You wrote both yes and no, so I did nothing. Which is it?")
    # In the order in which they make sense: the table must be complete before the cards are dealt.
    last = (o.Confirm, o.Join, o.Start)
    orders = sorted(reading.orders, key=lambda order: last.index(type(order)) + 1 if type(order) in last else 0)
    take = _from_host if lobby.hosts(guest) else _from_guest
    remarks: list[str] = []
    for order in orders:
        remarks += take(lobby, guest, order) if lobby.is_open else []
    if lobby.is_open and lobby.hosts(guest) and not {o.Status(), o.Help()} & {*orders}:
        start.start_if_ready(lobby)
    return remarks or ["The cards are dealt." if lobby.game.started else "This is how the lobby stands."]


def _from_host(lobby: LockedLobby, host: Guest, order: o.Order) -> list[str]:
    match order:
        case o.Confirm():
            return create.confirm(lobby)
        case o.Join():
            seats.seat(lobby, host, order.suspect, order.partner)
            return [*create.confirm(lobby), _seated(lobby, host)]
        case o.Invite():
            return [invitations.invite(lobby, order.address, order.name)]
        case o.Start() if lobby.row.confirmed or not lobby.guests(State.LISTED):
            create.confirm(lobby)
            start.start(lobby, order.bots, order.fill)
            return []
        case o.Start():
            return [*create.confirm(lobby), "I have not dealt yet, as nobody has had time to answer."]
        case o.No() if lobby.row.confirmed:
            raise Refused("unclear", "I was not sure what that refers to, so your game is still open.")
        case o.Cancel() | o.No():
            start.call_off(lobby, "The host has called the game off.")
            return ["I have called the game off."]
        case o.Resign():
            invitations.remove(lobby, host)
            return ["You are the host, and have no seat."]
    return _from_anyone(lobby, host, order)


def _from_guest(lobby: LockedLobby, guest: Guest, order: o.Order) -> list[str]:
    match order:
        case o.Confirm() | o.Join():
            wish = order if isinstance(order, o.Join) else o.Join()
            start.answer(lobby, guest, True, wish.suspect, wish.partner)
            return [_seated(lobby, guest)]
        case o.No() | o.Cancel() | o.Resign() | o.Pass():
            start.answer(lobby, guest, yes=False)
            return ["You are not playing, and will hear no more of this game."]
        case o.Invite() | o.Start():
            raise Refused("not_host", f"Only the host, {lobby.host.name}, can do that.")
    return _from_anyone(lobby, guest, order)


def _from_anyone(lobby: LockedLobby, guest: Guest, order: o.Order) -> list[str]:
    assert guest.address
    match order:
        case o.Status():
            return []
        case o.Help():
            return [notices.WHAT_IT_IS, HELP, *notices.house_rules(lobby.game.house_rules)]
        case o.Mention() if order.card in lobby.edition.suspects:
            return (_from_host if lobby.hosts(guest) else _from_guest)(lobby, guest, o.Join(order.card))
        case o.CallMe():
            guest.name = clean_name(order.name)
            guest.save(update_fields=["name"])
            return [f"The table will know you as {guest.name}."]
        case o.Timezone():
            guest.address.person.time_zone = order.zone
            guest.address.person.save(update_fields=["time_zone"])
            return [f"Your time zone is now {order.zone}."]
    raise Refused("too_soon", TOO_SOON)


def _seated(lobby: LockedLobby, guest: Guest) -> str:
    suspect = lobby.edition.name(guest.suspect)
    return f"You play {suspect}." if guest.picked else f"You play {suspect}, unless somebody asks for that suspect."
