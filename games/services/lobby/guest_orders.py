"""Obey one mail from somebody in a lobby: whole or not at all, with one answer."""

from collections.abc import Callable

from django.db import transaction

from games.models.lobby import Guest
from games.orders import kinds as o
from games.orders.reading import Reading
from games.services.lobby import dealing, inviting, notices, opening, seating
from games.services.lobby.gathering import Gathering, State
from games.services.people import clean_name
from games.services.refused import Refused

HELP = "The game has not begun. Once it has, every mail says what you can write."
TOO_SOON = "Part of that works only once the game has begun, so I did none of it. Please answer again without it."
NO_ANSWER = "I could not tell what you want, so nothing has changed."


def obey(gathering: Gathering, guest: Guest, reading: Reading, may_answer: Callable[[], bool]) -> str:
    """Returns the outcome. `may_answer` takes from the ration of answers to mail that changed nothing."""
    before = _snapshot(gathering)
    try:
        with transaction.atomic():
            remarks, outcome = _obey(gathering, guest, reading), "accepted"
    except Refused as refused:
        gathering.row.refresh_from_db()
        gathering.lobby.refresh_from_db()
        remarks, outcome = [str(refused)], "refused"
    guest.refresh_from_db()
    if reading.skipped and reading.orders:
        remarks.append("I passed over the sentences that I did not understand.")
    if gathering.row.started and guest.state == State.JOINED:
        return outcome  # their opening mail is the answer
    if _snapshot(gathering) != before or may_answer():
        _answer(gathering, guest, remarks, outcome)
    return outcome


def _snapshot(gathering: Gathering) -> object:
    guests = list(gathering.row.guests.order_by("id").values_list("name", "state", "suspect", "picked"))
    return guests, gathering.lobby.confirmed, gathering.is_open


def _answer(gathering: Gathering, guest: Guest, remarks: list[str], outcome: str) -> None:
    hosting, refused = gathering.hosts(guest), outcome == "refused"
    gone = guest.state == State.REMOVED or (guest.state == State.DECLINED and not hosting and not refused)
    if not gathering.is_open or gone:
        subject = "the game has begun" if gathering.row.started else "you are out" if gone else "the game is off"
        notices.last_word(gathering.row, guest, subject, *remarks)
    elif not gathering.lobby.confirmed:
        notices.ask_host(gathering, *remarks)
    else:
        subject = "your game is open" if hosting else "you are in" if guest.state == State.JOINED else "will you play?"
        if not refused and guest.state == State.JOINED and gathering.guests(State.INVITED):
            waits = "everyone has answered, or " * gathering.lobby.starts_itself
            remarks.append(f"The game begins when {waits}{'you say' if hosting else 'the host says'} so.")
        unsettled = "you are not in yet" if guest.state in (State.INVITED, State.KNOCKING) else "that did not work"
        notices.report(gathering, guest, unsettled if refused else subject, *remarks)


def _obey(gathering: Gathering, guest: Guest, reading: Reading) -> list[str]:
    gathering.require_open()
    if guest.state == State.REMOVED:
        raise Refused("removed", "The host has withdrawn your invitation.")
    if not reading.orders:
        raise Refused("no_orders", reading.problem.message if reading.problem else NO_ANSWER)
    if {o.Join, o.No} <= {type(order) for order in reading.orders}:
        raise Refused("unclear", "You wrote both yes and no, so I did nothing. Which is it?")
    # In the order in which they make sense: the table must be complete before the cards are dealt.
    last = (o.Confirm, o.Join, o.Start)
    orders = sorted(reading.orders, key=lambda order: last.index(type(order)) + 1 if type(order) in last else 0)
    take = _from_host if gathering.hosts(guest) else _from_guest
    remarks: list[str] = []
    for order in orders:
        remarks += take(gathering, guest, order) if gathering.is_open else []
    if gathering.is_open and gathering.hosts(guest) and not {o.Status(), o.Help()} & {*orders}:
        dealing.start_if_ready(gathering)
    return remarks or ["The cards are dealt." if gathering.row.started else "This is how the lobby stands."]


def _from_host(gathering: Gathering, host: Guest, order: o.Order) -> list[str]:
    match order:
        case o.Confirm():
            return opening.confirm(gathering)
        case o.Join():
            seating.seat(gathering, host, order.suspect, order.partner)
            return [*opening.confirm(gathering), _seated(gathering, host)]
        case o.Invite():
            return [inviting.invite(gathering, order.address, order.name)]
        case o.Start() if gathering.lobby.confirmed or not gathering.guests(State.LISTED):
            opening.confirm(gathering)
            dealing.start(gathering, order.bots, order.fill)
            return []
        case o.Start():
            return [*opening.confirm(gathering), "I have not dealt yet, as nobody has had time to answer."]
        case o.No() if gathering.lobby.confirmed:
            raise Refused("unclear", "I was not sure what that refers to, so your game is still open.")
        case o.Cancel() | o.No():
            dealing.call_off(gathering, "The host has called the game off.")
            return ["I have called the game off."]
        case o.Resign():
            inviting.remove(gathering, host)
            return ["You are the host, and have no seat."]
    return _from_anyone(gathering, host, order)


def _from_guest(gathering: Gathering, guest: Guest, order: o.Order) -> list[str]:
    match order:
        case o.Confirm() | o.Join():
            wish = order if isinstance(order, o.Join) else o.Join()
            dealing.answer(gathering, guest, True, wish.suspect, wish.partner)
            return [_seated(gathering, guest)]
        case o.No() | o.Cancel() | o.Resign() | o.Pass():
            dealing.answer(gathering, guest, yes=False)
            return ["You are not playing, and will hear no more of this game."]
        case o.Invite() | o.Start():
            raise Refused("not_host", f"Only the host, {gathering.host.name}, can do that.")
    return _from_anyone(gathering, guest, order)


def _from_anyone(gathering: Gathering, guest: Guest, order: o.Order) -> list[str]:
    assert guest.address
    match order:
        case o.Status():
            return []
        case o.Help():
            return [notices.WHAT_IT_IS, HELP, *notices.house_rules(gathering.row.house_rules)]
        case o.Mention() if order.card in gathering.edition.suspects:
            return (_from_host if gathering.hosts(guest) else _from_guest)(gathering, guest, o.Join(order.card))
        case o.CallMe():
            guest.name = clean_name(order.name)
            guest.save(update_fields=["name"])
            return [f"The table will know you as {guest.name}."]
        case o.Timezone():
            guest.address.person.time_zone = order.zone
            guest.address.person.save(update_fields=["time_zone"])
            return [f"Your time zone is now {order.zone}."]
    raise Refused("too_soon", TOO_SOON)


def _seated(gathering: Gathering, guest: Guest) -> str:
    suspect = gathering.edition.name(guest.suspect)
    return f"You play {suspect}." if guest.picked else f"You play {suspect}, unless somebody asks for that suspect."
