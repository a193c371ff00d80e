"""One mail about all a person's games: on request, or in place of reminders that fall due together."""

from datetime import timedelta

from django.utils import timezone

from games import waiting
from games.messages.person import GatheredReminders, Overview
from games.models import Address, Clock, Player, Question
from games.services.accounts import rate_limits
from games.services.notifications.notify import notify
from games.words import Message

TOGETHER = timedelta(hours=1)  # a reminder may come this much early, to share a mail


def send(
    address: Address, *remarks: Message, question: Question | None = None, kind: type[Overview] = Overview
) -> None:
    """It opens every seat, so it is never part of one game's mail, which may be passed on to a partner."""
    places = waiting.places_of(address)
    likely = [place for place in places if place.waits] or places
    notify(address, kind(remarks, likely[0].player.id if len(likely) == 1 else None), question=question)


def gathers_reminder(player: Player, clock: Clock) -> bool:
    """Whether this clock's reminder goes, or has gone, in one mail with those of their other games."""
    assert player.address
    if rate_limits.used("reminder", _reminder(player, clock)):
        return True
    soon = Clock.objects.filter(
        seat__in=player.address.players.filter(left="", absence="").exclude(game=player.game_id).values("seat"),
        binding=True,
        reminded=False,
        remind_at__lte=timezone.now() + TOGETHER,
    )
    # In the order of their ids, so that of two games which are woken at once, one takes them all.
    clocks = sorted([clock, *soon], key=lambda each: each.id)
    taken = [each for each in clocks if rate_limits.take("reminder", _reminder(player, each), 1)]
    if taken and taken != [clock]:
        send(player.address, kind=GatheredReminders)
    return taken != [clock]


def _reminder(player: Player, clock: Clock) -> object:
    return player.address_id, clock.id, clock.since and clock.since.timestamp()
