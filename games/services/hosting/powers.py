"""What a host can do about a game's pace. Each returns the answer for the host, or raises Refused."""

from datetime import timedelta

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from games.messages import hosting as say
from games.messages.notices import Purpose
from games.messages.rounds import RoundsSwitched, RoundsUnchanged, SwitchedEnough
from games.models import Hold, Player
from games.models.keys import new_key
from games.orders.kinds import Rounds
from games.rules.state import lay_table
from games.services.accounts import rate_limits
from games.services.clocks.deadlines import ANYONE_RESUMES_AFTER
from games.services.gameplay import holds
from games.services.gameplay.handlers import require_running
from games.services.gameplay.transaction import LockedGame
from games.services.gameplay.turns import open_question
from games.services.refused import Refused
from games.wording import ref
from games.words import Message

USUAL_EXTENSION, LONGEST_EXTENSION = 14, 168  # waking hours
PAUSES_A_DAY = 3  # each one mails the whole table twice
SWITCHES_A_DAY = 3


def awaited(locked: LockedGame) -> list[Player]:
    seats = {clock.seat_id for clock in locked.clocks if clock.binding}
    return [player for player in locked.roster.players if player.seat_id in seats and player.present]


def host_is_removed(locked: LockedGame) -> bool:
    theirs = locked.row.players.filter(address=locked.row.host).exclude(address=None)
    return theirs.filter(left=Player.Leaving.REMOVED).exists() and not theirs.filter(left="").exists()


def nudge(locked: LockedGame) -> Message:
    require_running(locked)
    if locked.paused:
        raise Refused(say.NobodyAwaitedInPause())
    waited_for = [player for player in awaited(locked) if player.address != locked.row.host]
    if not waited_for:
        raise Refused(say.NobodyToNudge())
    nudged = [p for p in waited_for if rate_limits.take("nudge", p.address_id, rate_limits.PROMPTS)]
    if not nudged:
        raise Refused(say.NudgedEnough(tuple(map(ref, waited_for)), rate_limits.PROMPTS))
    for player in nudged:
        update = locked.update_for(player)
        update.purpose, update.question = Purpose.REMINDER, open_question(locked, player)
        update.remarks.append(say.HostNudges())
    return say.Nudged(tuple(map(ref, nudged)))


def pause(locked: LockedGame) -> Message:
    require_running(locked)
    if holds.in_force(locked, Hold.Reason.HOST):
        raise Refused(say.HostPausedAlready())
    if not rate_limits.take("pause", locked.row.id, PAUSES_A_DAY):
        raise Refused(say.PausedEnough(PAUSES_A_DAY))
    holds.hold(locked, Hold.Reason.HOST)
    news = say.HostPaused(ANYONE_RESUMES_AFTER.days)
    locked.announce(news, mail=True)
    return news


def resume(locked: LockedGame) -> Message:
    require_running(locked)
    if not holds.in_force(locked, Hold.Reason.HOST):
        raise Refused(say.NoPauseOfHost(locked.paused))
    holds.lift(locked, Hold.Reason.HOST)
    news = say.HostResumed(locked.paused)
    locked.announce(news, mail=not locked.paused)
    return news


def is_forgotten(locked: LockedGame) -> bool:
    """Whether the host's pause has lasted so long that any player may end it."""
    return any(timezone.now() - hold.began > ANYONE_RESUMES_AFTER for hold in holds.in_force(locked, Hold.Reason.HOST))


def extend(locked: LockedGame, hours: int | None = None) -> Message:
    require_running(locked)
    hours = USUAL_EXTENSION if hours is None else hours
    if not 1 <= hours <= LONGEST_EXTENSION:
        raise Refused(say.ExtensionOutOfRange(LONGEST_EXTENSION))
    seats = holds.extend(locked, timedelta(hours=hours))
    if not seats:
        raise Refused(say.NoDeadlineRuns())
    news = say.HostExtended(tuple(seats), hours)
    locked.announce(news)
    return news


def switch_rounds(locked: LockedGame, order: Rounds) -> Message:
    require_running(locked)
    game = locked.live.game
    options = replace(game.table.options, rounds=order.often)
    if options == game.table.options:
        raise Refused(RoundsUnchanged())
    if clash := options.clash():
        raise Refused(clash)
    if not rate_limits.take("rounds", locked.row.id, SWITCHES_A_DAY):
        raise Refused(SwitchedEnough(SWITCHES_A_DAY))
    locked.row.options, locked.row.told_slow = msgspec.to_builtins(options), True
    locked.row.save(update_fields=["options", "told_slow"])
    switched = lay_table(game.table.edition, options, game.deal).after(game.events)
    locked.live = replace(locked.live, game=switched, released=0)
    locked.drop_clocks()
    news = RoundsSwitched(order.often)
    locked.announce(news, mail=True)
    return news


def new_watch_link(locked: LockedGame) -> Message:
    locked.row.watch_key = new_key()
    locked.row.save(update_fields=["watch_key"])
    return say.WatchLinkReplaced()
