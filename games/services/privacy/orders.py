"""The order to be erased, and the answer to our question about it."""

from games.messages.lobby_orders import ErasureAnswered, ErasureMailed, ErasureNotAsked
from games.messages.privacy import AskToErase
from games.orders import kinds as o
from games.services.gameplay.handlers import Result, Seated, Sender, handler
from games.services.privacy import erasure
from games.services.refused import Refused


@handler()
def ask_to_erase(sender: Sender, order: o.Erase) -> Result:
    if isinstance(sender, Seated) and sender.origin.proves_inbox:
        sender.locked.ask_player(sender.player, AskToErase())
        return Result(changed=False)
    # A link opens one seat, and may have been passed on. It must not reach their other games.
    if not erasure.ask(sender.address):
        raise Refused(ErasureNotAsked())
    return Result(ErasureMailed(), changed=False)


@handler()
def erase(sender: Sender, prompt: AskToErase, yes: bool) -> Result:
    if yes and not sender.origin.proves_inbox:
        return ask_to_erase(sender, o.Erase())
    if yes:
        erasure.erase_soon(sender.address)
    return Result(ErasureAnswered(yes), changed=yes)
