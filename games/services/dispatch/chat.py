"""A host gives a game or a club a chat, or takes it away."""

from dataclasses import dataclass

from games.messages import channels as m
from games.orders import kinds as o
from games.services.clubs.orders import InClub, locked_member
from games.services.gameplay.handlers import DailyLimit, InGame, Result, Sender, handler
from games.services.lobby.transaction import InLobby
from games.services.notifications.chat import webhooks
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

CHANGES_A_DAY = 10
LIMIT = DailyLimit(CHANGES_A_DAY, m.TooManyWebhooks(CHANGES_A_DAY))


@dataclass(frozen=True)
class GameChat:
    url: str


@dataclass(frozen=True)
class ClubChat:
    url: str
    club: str


@handler()
def whose(sender: Sender, order: o.Chat) -> Result:
    """A club's host need not be the game's."""
    if order.club is None and not isinstance(sender, InClub):
        return Result(then=[GameChat(order.url)], changed=False)
    return Result(then=[ClubChat(order.url, order.club or "")], changed=False)


@handler(host_only=True, limit=LIMIT)
def for_the_game(sender: InGame | InLobby, order: GameChat) -> Result:
    game = sender.locked.row if isinstance(sender, InGame) else sender.lobby.game
    news: Message
    if order.url:
        service = webhooks.connect_game(game, sender.address, order.url).service
        news, result = m.TableHasChat((service,)), Result(m.ChatConnected(service))
    elif webhooks.disconnect_game(game):
        news, result = m.TableLostChat(), Result(m.ChatDisconnected())
    else:
        raise Refused(m.ChatIsTheClubs() if game.feeds.exists() else m.NoChat())
    if isinstance(sender, InGame):  # a lobby hears of it at the deal
        sender.locked.announce(news)
    return result


@handler(limit=LIMIT)
def for_the_club(sender: Sender, order: ClubChat) -> Result:
    club = locked_member(sender, order.club, hosting=True).club
    if order.url:
        webhook = webhooks.connect_club(club, sender.address, order.url)
        return Result(m.ChatConnected(webhook.service, ref(club)))
    if not webhooks.disconnect_club(club):
        raise Refused(m.NoChat())
    return Result(m.ChatDisconnected())
