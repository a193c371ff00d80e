"""Hand notifications to every channel, in the transaction that calls for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import Protocol, cast

from django.conf import settings

from games.messages.notices import Notice, PlayFacts, Purpose
from games.models import Address, Game, Player, Question

FOR_THE_BANNED = (Purpose.BAN, Purpose.RULING, Purpose.TO_MODERATOR)


@dataclass(frozen=True)
class Notification:
    """Somebody has something to see or do. Its content may hold their secrets; its purpose never does."""

    purpose: Purpose
    address: Address
    content: PlayFacts | Notice
    game: Game | None = None
    player: Player | None = None  # with one, an answer is read as their orders
    question: Question | None = None
    as_of: int = 0  # the event that it speaks as of
    idle: bool = False  # it answers mail that changed nothing
    prompted: datetime | None = None  # when the reply that led to it arrived


class Channel(Protocol):
    """A module that `CLUE_CHANNELS` names. It stores what it needs now, and sends after the commit."""

    def post(self, notifications: Sequence[Notification]) -> None:
        """Those of one change, the most urgent first."""

    def withdraw(self, **which: Game | Player | Address) -> None:
        """Drop what has not gone out yet for this `game`, `player` or `address`."""


def _channels() -> Iterator[Channel]:
    return (cast(Channel, import_module(name)) for name in settings.CLUE_CHANNELS)


def post(notifications: Sequence[Notification]) -> None:
    """Someone who is banned hears only from moderators."""
    wanted = [each for each in notifications if each.purpose in FOR_THE_BANNED or not each.address.person.banned]
    for channel in _channels():
        channel.post(wanted)


def table_changed(game: Game) -> None:
    """For a channel that follows the table, and not a person. It need not have this function."""
    for channel in _channels():
        if follow := getattr(channel, "table_changed", None):
            follow(game)


def withdraw(**which: Game | Player | Address) -> None:
    for channel in _channels():
        channel.withdraw(**which)


def notify(
    address: Address | None,
    notice: Notice,
    *,
    game: Game | None = None,
    player: Player | None = None,
    question: Question | None = None,
) -> bool:
    """Returns False if the address wants nothing from us, or from that game."""
    if not address or address.standing == Address.Standing.COMPLAINED:
        return False
    if game and not player and game.opt_outs.filter(address=address).exists():
        return False
    as_of = max(player.told_event, 0) if player else 0
    post([Notification(notice.purpose, address, notice, game, player, question, as_of)])
    return True


def tell_host(game: Game, notice: Notice) -> None:
    player = game.players.filter(address=game.host, left="").first() if game.host else None
    if not (player and player.absence == Player.Absence.UNSUBSCRIBED):
        notify(game.host, notice, game=game, player=player)
