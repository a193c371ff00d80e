"""What a host can do about a game's pace. Each returns a sentence for the host, or raises Refused."""

from datetime import timedelta

from django.utils import timezone

from games.models import Hold, Player
from games.models.keys import new_key
from games.services.accounts import rate_limits
from games.services.gameplay import holds
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.gameplay.turns import open_question
from games.services.refused import Refused

USUAL_EXTENSION, LONGEST_EXTENSION = 14, 168  # waking hours
PAUSES_A_DAY = 3  # each one mails the whole table twice
ANYONE_RESUMES_AFTER = timedelta(days=7)  # so that a host who vanishes cannot leave a game stuck


def awaited(locked: LockedGame) -> list[Player]:
    seats = {clock.seat_id for clock in locked.clocks if clock.binding}
    return [player for player in locked.roster.players if player.seat_id in seats and player.present]


def host_is_removed(locked: LockedGame) -> bool:
    theirs = locked.row.players.filter(address=locked.row.host).exclude(address=None)
    return theirs.filter(left=Player.Leaving.REMOVED).exists() and not theirs.filter(left="").exists()


def nudge(locked: LockedGame) -> str:
    require_running(locked)
    if locked.paused:
        raise Refused("paused", "The game is paused, so nobody is waited for.")
    waited_for = [player for player in awaited(locked) if player.address != locked.row.host]
    if not waited_for:
        raise Refused("nobody_to_nudge", "The table is not waiting for anyone else.")
    nudged = [p for p in waited_for if rate_limits.take("nudge", p.address_id, rate_limits.PROMPTS)]
    if not nudged:
        raise Refused(
            "nudged_enough", f"{_names(waited_for)} can get no more nudges today: {rate_limits.PROMPTS} is all."
        )
    for player in nudged:
        update = locked.update_for(player)
        update.kind, update.question = "reminder", open_question(player)
        update.remarks.append("A nudge from the host: the table is waiting for you.")
    return f"I have nudged {_names(nudged)}."


def pause(locked: LockedGame) -> str:
    require_running(locked)
    if holds.in_force(locked, Hold.Reason.HOST):
        raise Refused("paused", "The game is paused already.")
    if not rate_limits.take("pause", locked.row.id, PAUSES_A_DAY):
        raise Refused("paused_enough", f"A game can be paused {PAUSES_A_DAY} times a day.")
    holds.hold(locked, Hold.Reason.HOST)
    text = (
        "The host has paused the game. All clocks stand still until it goes on. "
        f"After {ANYONE_RESUMES_AFTER.days} days, any player can end the pause with the word RESUME."
    )
    locked.announce(text, mail=True)
    return text


def resume(locked: LockedGame) -> str:
    require_running(locked)
    if not holds.in_force(locked, Hold.Reason.HOST):
        why = "A moderator paused the game, and only a moderator can end that pause."
        raise Refused("not_paused", why if locked.paused else "The game is not paused.")
    holds.lift(locked, Hold.Reason.HOST)
    text = "The host's pause is over, but a moderator's goes on." if locked.paused else "The pause is over."
    locked.announce(text, mail=not locked.paused)
    return text


def is_forgotten(locked: LockedGame) -> bool:
    """Whether the host's pause has lasted so long that any player may end it."""
    return any(timezone.now() - hold.began > ANYONE_RESUMES_AFTER for hold in holds.in_force(locked, Hold.Reason.HOST))


def extend(locked: LockedGame, hours: int | None = None) -> str:
    require_running(locked)
    hours = USUAL_EXTENSION if hours is None else hours
    if not 1 <= hours <= LONGEST_EXTENSION:
        raise Refused("bad_extension", f"A deadline can be put back by 1 to {LONGEST_EXTENSION} waking hours.")
    seats = holds.extend(locked, timedelta(hours=hours))
    if not seats:
        raise Refused("no_deadline", "No deadline is running just now.")
    whom = " and ".join(locked.roster.names[suspect] for suspect in seats)
    text = f"The host has given {whom} {hours} more waking hour{'s' * (hours != 1)}."
    locked.announce(text)
    return text


def new_watch_link(locked: LockedGame) -> str:
    locked.row.watch_key = new_key()
    locked.row.save(update_fields=["watch_key"])
    return "The old link for watching no longer works."


def _names(players: list[Player]) -> str:
    return " and ".join(player.name for player in players)
