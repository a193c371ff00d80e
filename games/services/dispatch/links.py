"""Orders from a page or the API, where a link or a sign-in shows who sends them. The response is their answer."""

from collections.abc import Sequence

from django.db import transaction

from games.messages.dispatch import NoSeat, SentTwice
from games.models import Address, Member, Player
from games.models.lobby import Guest
from games.services.accounts import rate_limits
from games.services.clubs.orders import InClub
from games.services.dispatch.guesses import read
from games.services.dispatch.orders import Answer, carry_out
from games.services.gameplay.handlers import InGame, Origin, Seated, Sender
from games.services.gameplay.transaction import locked_game
from games.services.lobby.transaction import InLobby, locked_lobby
from games.services.notifications.fanout import Update
from games.services.refused import Refused
from games.words import Reason

Given = str | Sequence[object]  # as typed, or as a form has built them


def from_seat(player: Player, orders: Given, origin: Origin) -> Answer:
    """Raises Refused if the player's link has died meanwhile; any other refusal is the answer's `snag`."""
    with locked_game(player.game_id) as locked:
        seated = locked.roster.player(player.id)
        if not seated or not seated.address or seated.link_key != player.link_key:
            raise Refused(NoSeat())
        answer = _once(Seated(seated.address, origin, locked, seated), orders)
        answer.update.wanted = bool(locked.live.causes)  # only a change in play is worth a mail as well
    answer.update.question = answer.update.question or locked.asked.get(seated.seat.suspect)
    return answer


def from_guest(guest: Guest, orders: Given, origin: Origin) -> Answer:
    with locked_lobby(guest.game_id) as lobby:
        guest = lobby.guest(guest.address) or guest
        assert guest.address
        return _once(InLobby(guest.address, origin, lobby, guest), orders)


@transaction.atomic
def from_member(member: Member, orders: Sequence[object], origin: Origin) -> Answer:
    return _once(InClub(member.address, origin, member), orders)


def from_address(address: Address, game_id: str, orders: Given, origin: Origin) -> Answer:
    """In a game that has begun, from someone who need have no seat: its host, or whoever is offered one."""
    with locked_game(game_id) as locked:
        answer = _once(InGame(address, origin, locked), orders)
        for player in locked.roster.players if not locked.live.causes else ():
            if player.address == address == locked.row.host and player.id in locked.updates:
                locked.updates[player.id].wanted = False
    return answer


def _once(sender: Sender, orders: Given) -> Answer:
    ticket = sender.origin.ticket
    if ticket and not rate_limits.spend_ticket(ticket):
        return Answer(sender, Update(), SentTwice())
    answer = carry_out(sender, read(sender, orders) if isinstance(orders, str) else orders)
    if ticket and isinstance(answer.snag, Reason) and not answer.changed:  # if this is lost, a repeat must hear why
        rate_limits.return_ticket(ticket)
    return answer
