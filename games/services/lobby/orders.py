"""The orders and confirmations that this package takes from a seated player."""

from collections.abc import Mapping

from django.conf import settings

from games.models import Pending, Player
from games.orders import kinds as o
from games.services.desk import Desk
from games.services.handling import Confirmation, Done, Handler
from games.services.lobby import addresses, erasing, opening, powers, replacing
from games.services.lobby.seats import is_bouncing, seat_of
from games.services.refused import Refused

HostOrder = o.Replace | o.Mend | o.Nudge | o.Pause | o.Extend


def obey_host(desk: Desk, order: HostOrder) -> str:
    """Whoever calls this has made sure that it is the host who asks. Raises Refused."""
    if powers.host_is_removed(desk):
        raise Refused("removed", "A moderator has removed you from this game, so you no longer host it.")
    match order:
        case o.Replace():
            return replacing.invite_replacement(desk, order.seat, order.address, order.name)
        case o.Mend():
            people = [player for player in desk.company.at(seat_of(desk, order.seat).suspect) if player.address]
            if not people:
                raise Refused("no_address", "A bot plays that seat, so it has no address to mend.")
            return addresses.mend(desk, max(people, key=is_bouncing), order.address)
        case o.Nudge():
            return powers.nudge(desk)
        case o.Pause():
            return powers.pause(desk) if order.on else powers.resume(desk)
        case o.Extend():
            return powers.extend(desk, order.hours)


def as_host(desk: Desk, player: Player, order: HostOrder) -> Done:
    host = desk.row.host
    if player.address != host and not (order == o.Pause(False) and powers.is_forgotten(desk)):
        raise Refused("not_host", "Only the host can do that." if host else "This game no longer has a host.")
    text = obey_host(desk, order)
    return Done("" if text in desk.letter(player).remarks else text)


def change_address(desk: Desk, player: Player, order: o.ChangeAddress) -> Done:
    return Done(addresses.move(desk, player, order.address))


def new_link(desk: Desk, player: Player, order: o.NewLink) -> Done:
    return Done(addresses.new_link(desk, player))


def rematch(desk: Desk, player: Player, order: o.Rematch) -> Done:
    return Done(opening.rematch(desk, player))


def new_game(desk: Desk, player: Player, order: o.NewGame) -> Done:
    raise Refused(
        "not_here", f"Another game needs a fresh mail to {settings.CLUE_ADDRESS}, not a reply, with friends in Cc."
    )


def ask_to_erase(desk: Desk, player: Player, order: o.Erase) -> Done:
    assert player.address
    if desk.prompted:
        desk.ask_player(player, "erase", f"{erasing.QUESTION} Reply CONFIRM to be erased.")
        return Done(changed=False)
    # A link opens one seat, and may have been passed on. It must not reach their other games.
    if not erasing.ask(player.address):
        raise Refused("not_asked", "I cannot send you the confirmation just now. Try again tomorrow.")
    return Done("Erasing covers all your games, so I have mailed you a question. Reply to it to be erased.", False)


def erase(desk: Desk, player: Player, question: Pending, yes: bool) -> Done:
    assert player.person
    if not yes:
        return Done("Nothing was erased.", changed=False)
    if not desk.prompted:
        return ask_to_erase(desk, player, o.Erase())
    erasing.erase(player.person, desk)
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
