"""The orders and confirmations that this package takes from a seated player."""

from collections.abc import Mapping

from django.conf import settings

from games.messages.privacy import AskToErase
from games.models import Player, Question
from games.orders import kinds as o
from games.services.gameplay.handlers import Confirmation, Done, Handler
from games.services.gameplay.transaction import LockedGame
from games.services.hosting import addresses, powers, replacements
from games.services.hosting.newcomers import is_bouncing, seat_of
from games.services.lobby import create
from games.services.privacy import erasure
from games.services.refused import Refused

HostOrder = o.Replace | o.Mend | o.Nudge | o.Pause | o.Extend


def obey_host(locked: LockedGame, order: HostOrder) -> str:
    """Whoever calls this has made sure that it is the host who asks. Raises Refused."""
    if powers.host_is_removed(locked):
        raise Refused("removed", "A moderator has removed you from this game, so you no longer host it.")
    match order:
        case o.Replace():
            return replacements.invite_replacement(locked, order.seat, order.address, order.name)
        case o.Mend():
            people = [player for player in locked.roster.at(seat_of(locked, order.seat).suspect) if player.address]
            if not people:
                raise Refused("no_address", "A bot plays that seat, so it has no address to mend.")
            return addresses.mend(locked, max(people, key=is_bouncing), order.address)
        case o.Nudge():
            return powers.nudge(locked)
        case o.Pause():
            return powers.pause(locked) if order.on else powers.resume(locked)
        case o.Extend():
            return powers.extend(locked, order.hours)


def as_host(locked: LockedGame, player: Player, order: HostOrder) -> Done:
    host = locked.row.host
    if player.address != host and not (order == o.Pause(False) and powers.is_forgotten(locked)):
        raise Refused("not_host", "Only the host can do that." if host else "This game no longer has a host.")
    text = obey_host(locked, order)
    return Done("" if text in locked.update_for(player).remarks else text)


def change_address(locked: LockedGame, player: Player, order: o.ChangeAddress) -> Done:
    return Done(addresses.move(locked, player, order.address))


def new_link(locked: LockedGame, player: Player, order: o.NewLink) -> Done:
    return Done(addresses.new_link(locked, player))


def rematch(locked: LockedGame, player: Player, order: o.Rematch) -> Done:
    return Done(create.rematch(locked, player))


def new_game(locked: LockedGame, player: Player, order: o.NewGame) -> Done:
    raise Refused(
        "not_here", f"Another game needs a fresh mail to {settings.CLUE_ADDRESS}, not a reply, with friends in Cc."
    )


def ask_to_erase(locked: LockedGame, player: Player, order: o.Erase) -> Done:
    assert player.address
    if locked.prompted:
        locked.ask_player(player, AskToErase(), f"{erasure.QUESTION} Reply CONFIRM to be erased.")
        return Done(changed=False)
    # A link opens one seat, and may have been passed on. It must not reach their other games.
    if not erasure.ask(player.address):
        raise Refused("not_asked", "I cannot send you the confirmation just now. Try again tomorrow.")
    return Done("Erasing covers all your games, so I have mailed you a question. Reply to it to be erased.", False)


def erase(locked: LockedGame, player: Player, question: Question, yes: bool) -> Done:
    assert player.person
    if not yes:
        return Done("Nothing was erased.", changed=False)
    if not locked.prompted:
        return ask_to_erase(locked, player, o.Erase())
    erasure.erase(player.person, locked)
    return Done("Your name and address are erased.")


HANDLERS: Mapping[str, Handler] = {
    **dict.fromkeys(("replace", "mend", "nudge", "pause", "extend"), as_host),
    "changeaddress": change_address,
    "newlink": new_link,
    "rematch": rematch,
    "newgame": new_game,
    "erase": ask_to_erase,
}
CONFIRMATIONS: Mapping[str, Confirmation] = {"erase": erase}
