"""The orders of a host in play, and those about a player's address, link and next game."""

from dataclasses import dataclass

from django.conf import settings

from games.messages.dispatch import NotInPlay
from games.messages.lobby_orders import BotHasNoAddress, NewGameNeedsFreshMail
from games.orders import kinds as o
from games.services.gameplay.handlers import InGame, Result, Seated, handler
from games.services.gameplay.transaction import LockedGame
from games.services.hosting import addresses, handovers, powers, replacements
from games.services.hosting.newcomers import is_bouncing, seat_of
from games.services.lobby import invitations
from games.services.lobby.rematch import latest, rematch
from games.services.lobby.transaction import locked_lobby
from games.services.refused import Refused
from games.words import Message


@dataclass(frozen=True)
class AnswerOffer:
    offer: int
    yes: bool


@dataclass(frozen=True)
class ReplaceWatchLink:
    pass


HostOrder = o.Replace | o.Mend | o.Withdraw | o.Nudge | o.Pause | o.Extend | o.Rounds | ReplaceWatchLink


@handler(host_only=True)
def as_host(sender: InGame, order: HostOrder) -> Result:
    done = _obey(sender.locked, order)
    told = isinstance(sender, Seated) and done in sender.locked.update_for(sender.player).remarks
    return Result() if told else Result(done)


def _obey(locked: LockedGame, order: HostOrder) -> Message:
    match order:
        case o.Replace():
            return replacements.invite_replacement(locked, order.seat, order.address, order.name)
        case o.Mend():
            people = [player for player in locked.roster.at(seat_of(locked, order.seat).suspect) if player.address]
            if not people:
                raise Refused(BotHasNoAddress())
            return addresses.mend(locked, max(people, key=is_bouncing), order.address)
        case o.Withdraw():
            return handovers.withdraw(locked, order.seat)
        case ReplaceWatchLink():
            return powers.new_watch_link(locked)
        case o.Nudge():
            return powers.nudge(locked)
        case o.Pause():
            return powers.pause(locked) if order.on else powers.resume(locked)
        case o.Rounds():
            return powers.switch_rounds(locked, order)
        case o.Extend():
            return powers.extend(locked, order.hours)


@handler()
def answer_offer(sender: InGame, order: AnswerOffer) -> Result:
    offer = sender.locked.row.handovers.get(id=order.offer, address=sender.address)
    (handovers.accept if order.yes else handovers.decline)(sender.locked, offer)
    return Result()


@handler()
def change_address(sender: Seated, order: o.ChangeAddress) -> Result:
    return Result(addresses.move(sender.locked, sender.player, order.address))


@handler()
def new_link(sender: Seated, order: o.NewLink) -> Result:
    return Result(addresses.new_link(sender.locked, sender.player, by_mail=sender.origin.proves_inbox))


@handler()
def play_again(sender: Seated, order: o.Rematch) -> Result:
    return Result(rematch(sender.locked, sender.player))


@handler()
def invite_to_rematch(sender: Seated, order: o.Invite) -> Result:
    """As in "same again, but add Zoe"."""
    again = latest(sender.locked.row) if sender.locked.over else None
    if not again or again.game.host != sender.address:
        raise Refused(NotInPlay())
    with locked_lobby(again.game_id) as lobby:
        lobby.require_open()
        return Result(invitations.invite(lobby, order.address, order.name))


@handler()
def new_game(sender: Seated, order: o.NewGame) -> Result:
    raise Refused(NewGameNeedsFreshMail(settings.CLUE_ADDRESS))
