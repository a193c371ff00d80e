"""A club's host gives all its games one chat."""

from games.messages import channels as m
from games.orders import kinds as o
from games.services.clubs.orders import InClub, locked_member
from games.services.gameplay.handlers import Result, Sender, handler
from games.services.hosting.chat import LIMIT, ClubChat, connected
from games.services.notifications.chat import webhooks
from games.services.refused import Refused
from games.wording import ref


@handler()
def as_for_the_club(sender: InClub, order: o.Chat) -> Result:
    return Result(then=[ClubChat(order.url, order.club or "")], changed=False)


@handler(limit=LIMIT)
def for_the_club(sender: Sender, order: ClubChat) -> Result:
    club = locked_member(sender, order.club, hosting=True).club
    if order.url:
        webhook = webhooks.connect_club(club, sender.address, order.url)
        return connected(sender, m.ChatConnected(webhook.service, ref(club)))
    if not webhooks.disconnect_club(club):
        raise Refused(m.NoChat())
    return Result(m.ChatDisconnected())
