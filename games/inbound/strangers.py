"""Mail that answers none of our mail to a player."""

from games.inbound.reading import Received
from games.models import Game, Inbound, Player
from games.services import inbox, replies

MOST_GAMES = 3


def handle_keyless(inbound: Inbound, received: Received, reply: inbox.Reply) -> None:
    players = Player.objects.filter(address__email=inbound.sender, left="", game__status=Game.Status.RUNNING)
    found = list(players.order_by("-seat__asked", "-id").values_list("game_id", "id")[:MOST_GAMES])
    for game_id, player_id in found:
        replies.resend(game_id, player_id)
    inbox.ignore(inbound, "resent" if found else "no_key")
