"""Talk: to the table, to partners, to oneself."""

from datetime import timedelta

from django.utils import timezone

from games.messages import gameplay as m
from games.orders import kinds as o
from games.services.gameplay.handlers import DailyLimit, Result, Seated, handler
from games.services.notifications.talk import expect
from games.services.refused import Refused
from games.webhook_urls import without_webhooks

LONGEST = 1000  # characters
MOST_A_DAY = 100
REPEATED_WITHIN = timedelta(days=1)


def clean_words(text: str) -> str:
    words = " ".join(without_webhooks(text.replace("\0", "")).split())
    if not words:
        raise Refused(m.NoWords())
    if len(words) > LONGEST:
        raise Refused(m.TalkTooLong(LONGEST, len(words)))
    return words


@handler(limit=DailyLimit(MOST_A_DAY, m.TooMuchTalk(MOST_A_DAY)))
def talk(sender: Seated, order: o.Talk) -> Result:
    locked, player, words = sender.locked, sender.player, clean_words(order.text)
    if order.channel == "whisper" and len(locked.roster.at(player.seat.suspect)) < 2:
        raise Refused(m.NobodyToWhisperTo())
    # The same words again are a person's own, but they count as a mail that changed nothing: an auto-responder whose
    # line happens to begin with "Note" must not be answered without end.
    today = player.messages.filter(created__gt=timezone.now() - REPEATED_WITHIN, channel=order.channel, text=words)
    repeated = today.exists()
    if repeated and order.channel == "note":
        return Result(m.SaidAlready(), changed=False)
    locked.add_to_chat(player=player, channel=order.channel, text=words)
    locked.table_sees |= order.channel == "say"
    audience = {"say": locked.roster.players, "whisper": locked.roster.at(player.seat.suspect)}.get(order.channel, [])
    expect([listener for listener in audience if listener != player])
    return Result(m.TalkTaken(order.channel), changed=not repeated)
