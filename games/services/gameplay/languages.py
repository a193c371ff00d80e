"""The language that a person is written to in."""

from games.messages.gameplay import ForThisSeatOnly
from games.messages.languages import LanguageSet
from games.orders import kinds as o
from games.services.gameplay.handlers import Result, Seated, Sender, handler
from games.services.gameplay.preferences import set_own, update


@handler()
def choose(sender: Sender, order: o.Language) -> Result:
    return Result(LanguageSet(order.code), changed=update(sender.address.person, language=order.code))


@handler()
def choose_at_the_table(sender: Seated, order: o.Language) -> Result:
    changed, everywhere = set_own(sender, language=order.code), sender.origin.proves_inbox
    if changed and sender.origin.channel == "mail":  # they may have understood nothing so far
        sender.locked.update_for(sender.player).extras.append("status")
    return Result(LanguageSet(order.code), *[ForThisSeatOnly()] * (not everywhere), changed=changed)
