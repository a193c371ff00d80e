"""Talk rides in the next mail. If none goes within a few waking hours, it goes by itself."""

from datetime import datetime

from django.utils import timezone

from games import store
from games.models import ChatMessage, Player
from games.services.accounts import rate_limits
from games.services.clocks.quiet_hours import Hours

WAIT = 3 * 3600  # waking seconds
MOST_A_DAY = 2  # for one player


def expect(listeners: list[Player]) -> None:
    """Later talk is gathered into the mail that the first has set a time for."""
    for player in listeners:
        if _listens(player) and not player.talk_due:
            _set_due(player, _hours(player).after(timezone.now(), WAIT))


def is_due(player: Player) -> bool:
    """Whether to send it now. If not now, it is put off or, when there is nothing left to send, forgotten."""
    now = timezone.now()
    if not player.talk_due or player.talk_due > now:
        return False
    if not (_listens(player) and _has_unheard(player)):
        forget(player)
    elif (awake := _hours(player).after(now, 0)) != now:
        _set_due(player, awake)
    elif rate_limits.take("talk mail", player.id, MOST_A_DAY):
        return True
    else:
        _set_due(player, _hours(player).after(now, WAIT))
    return False


def forget(player: Player) -> None:
    if player.talk_due:
        _set_due(player, None)


def _listens(player: Player) -> bool:
    """Whoever is away is left in peace, until the last mail has called them back to the table."""
    only_away = player.absence in (Player.Absence.AWAY, Player.Absence.TIMEOUTS)
    return player.present or bool(player.address_id and only_away and player.game.ended)


def _has_unheard(player: Player) -> bool:
    spoken = (ChatMessage.Channel.SAY, ChatMessage.Channel.WHISPER)
    untold = store.messages_for(player.game, player).filter(channel__in=spoken, id__gt=player.told_message)
    return untold.exclude(player=player).exists()


def _hours(player: Player) -> Hours:
    return Hours(player.zone, *player.quiet_hours)


def _set_due(player: Player, due: datetime | None) -> None:
    player.talk_due = due
    player.save(update_fields=["talk_due"])
