"""Talk: to the table, to partners, to oneself. It rides in the next mail."""

from django.utils import timezone

from games.models import ChatMessage, Player
from games.orders import kinds as o
from games.services.accounts import rate_limits
from games.services.gameplay.handlers import Done
from games.services.gameplay.transaction import LockedGame
from games.services.refused import Refused

LONGEST = 1000  # characters
MOST_A_DAY = 100
TOLD = {
    "say": "The table will see your words on the page and in their next mail.",
    "whisper": "Your partners will see your words on the page and in their next mail.",
    "note": "Your note is in your notebook.",
}


def clean_words(text: str) -> str:
    words = " ".join(text.replace("\0", "").split())
    if not words:
        raise Refused("empty", "There are no words after that order. Put them on the same line.")
    if len(words) > LONGEST:
        raise Refused("too_long", f"A message can have {LONGEST} characters, and this one has {len(words)}.")
    return words


def talk(locked: LockedGame, player: Player, order: o.Talk) -> Done:
    words = clean_words(order.text)
    if order.channel == "say" and player.muted:
        raise Refused("muted", "A moderator has muted you in this game, so your words were not passed on.")
    if order.channel == "whisper" and len(locked.roster.at(player.seat.suspect)) < 2:
        raise Refused("no_partner", "A whisper goes to your partners, and you have none. Use SAY for the table.")
    today = player.messages.filter(created__gt=timezone.now() - rate_limits.DAY).order_by("-id")
    said = list(today.values_list("channel", "text"))
    # A form sent twice, or an auto-responder whose line happens to begin with "Note".
    if (order.channel, words) in said[:3]:
        return Done("I have those words from you already.", changed=False)
    if len(said) >= MOST_A_DAY:
        raise Refused("too_much_talk", f"You can send {MOST_A_DAY} messages a day in one game.")
    ChatMessage.objects.create(
        game=locked.row, player=player, channel=order.channel, text=words, after_event=locked.live.game.n
    )
    locked.table_sees |= order.channel == "say"
    return Done(TOLD[order.channel])
