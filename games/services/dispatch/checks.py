"""What every order passes on its way to a handler, whether it came by mail, page or API. Each raises Refused."""

from games.messages import dispatch as m
from games.models.lobby import Guest
from games.orders import kinds as o
from games.services.accounts import rate_limits
from games.services.gameplay.handlers import Handler, InGame, Seated, Sender
from games.services.hosting import powers
from games.services.lobby.transaction import InLobby
from games.services.refused import Refused
from games.wording import ref


def check_sender(sender: Sender) -> None:
    if sender.address.person.banned:
        raise Refused(m.SenderIsBanned())
    if isinstance(sender, InLobby):
        sender.lobby.require_open()
        if sender.guest.state == Guest.State.REMOVED:
            raise Refused(m.SenderIsRemoved(hosted=False))


def check_order(sender: Sender, order: object, handler: Handler) -> None:
    if handler.host_only:
        _check_host(sender, order)
    speaks = isinstance(order, o.CallMe) or (isinstance(order, o.Talk) and order.channel == "say")
    if speaks and isinstance(sender, Seated) and sender.player.muted:
        raise Refused(m.SenderIsMuted(renaming=isinstance(order, o.CallMe)))
    if limit := handler.limit:
        whose = sender.player.id if isinstance(sender, Seated) else sender.address.email
        if not rate_limits.take(type(order).__name__, whose, limit.limit):
            raise Refused(limit.reason)


def _check_host(sender: Sender, order: object) -> None:
    if isinstance(sender, InLobby):
        if not sender.lobby.hosts(sender.guest):
            raise Refused(m.OnlyTheHost(ref(sender.lobby.host)))
        return
    assert isinstance(sender, InGame)
    locked = sender.locked
    if order == o.Pause(False) and isinstance(sender, Seated) and powers.is_forgotten(locked):
        return
    if sender.address != locked.row.host:
        raise Refused(m.OnlyTheHost() if locked.row.host else m.NoHost())
    if powers.host_is_removed(locked):
        raise Refused(m.SenderIsRemoved(hosted=True))
