"""All that the seat's page shows."""

from collections.abc import Mapping
from typing import Any

from django.urls import reverse
from django.utils import timezone

from games.deduction import notebook
from games.display.teaching import steps_for
from games.links import absolute
from games.models import Player
from games.models.keys import new_key
from games.orders.help import help_for, tips
from games.orders.turns import describe
from games.rules.cards import KINDS
from games.rules.voice import Voice
from games.web.paths import Paths
from games.web.seat_context import SeatContext
from games.web.table import stamps
from games.web.table.notebook import notebook_page
from games.web.table.outcome import FormOutcome
from games.web.table.scene import scene
from games.web.table.status import status
from games.web.table.turn import chosen_in, turn_choices
from games.wording import GameWords
from games.words import listing


def seat_page(here: SeatContext, player: Player, filled: Mapping[str, str], outcome: FormOutcome) -> dict[str, Any]:
    """`filled` is what the forms hold: a mail's link, or what was sent and not accepted."""
    current = stamps.of_loaded_seat(player)  # first, so that a change made while the rest is read is fetched again
    view, names, briefing = here.view, here.names, here.briefing
    book, voice = notebook(view, names), Voice(view, names)
    playing = not (view.table.over or briefing.out or here.paused)
    chosen = filled if set(KINDS) & set(filled) else chosen_in(here.plan.orders if here.plan else None)
    turn = turn_choices(here, book, player.seat.marks, chosen) if playing else None
    is_host = player.address_id is not None and here.game.host_id == player.address_id
    shared = scene(here, turn.links, turn.routes) if turn else scene(here)
    return {
        **shared,
        **status(here, player),
        "player": player,
        "paths": Paths(player.link_key),
        "stamp": current,
        "ticket": new_key(),
        "filled": filled,
        "outcome": outcome,
        "turn": turn,
        "due": not here.paused and (briefing.asked or (view.between_rounds and playing and not here.plan)),
        "plan": [describe(each, view.edition) for each in here.plan.turns] if here.plan else (),
        "accusation": _accusation(here, book.left if book.level == "deduce" else {}),
        "hand": [(card, listing([voice.name(seat) for seat in view.shown.get(card, ())])) for card in view.hand],
        "seen": [(card, voice.name(seat)) for card, seat in reversed([*view.seen.items()])],
        "news": _news(here, player, shared),
        "notebook": notebook_page(view, book, names, player.seat.marks),
        "partners": listing([other.name for other in here.roster.at(view.me) if other.id != player.id]),
        "auto": briefing.out if player.seat.auto is None else player.seat.auto,
        "today": timezone.now().astimezone(player.zone).date(),
        "quiet": _quiet_hours(player),
        "rematch": here.game.ended and here.game.rematches.filter(closed=False).exists(),
        "is_host": is_host,
        "watch_url": (absolute(path := reverse("watch", args=[here.game.watch_key])) or path) if is_host else None,
        "steps": steps_for(view) if view.options.teaching else (),
        "help": help_for(view.edition, view.options, is_host) if "help" in outcome.extras else (),
        "tips": tips() if "tips" in outcome.extras else (),
    }


def _accusation(here: SeatContext, left: Mapping[Any, tuple[str, ...]]) -> dict[str, str]:
    """The cards to start from: a suggestion that stands, or what the notebook has proved."""
    stood = dict(zip(KINDS, here.briefing.standing or (), strict=False))
    return {**stood, **{kind: cards[0] for kind, cards in left.items() if len(cards) == 1}}


def _news(here: SeatContext, player: Player, shared: Mapping[str, Any]) -> dict[str, int]:
    """For each tab, a number that grows when it has something new. The browser remembers which it has shown."""
    view = here.view
    said = [message.created.timestamp() for message in shared["talk"] if message.player_id != player.id]
    return {
        "cards": 1 + len(view.seen),
        "notebook": len(view.seen) + len(view.inquiries) * (view.options.notebook != "blank"),
        "story": max((told.entry.last for told in shared["story"] if told.entry.seats != (view.me,)), default=0),
        "talk": int(max(said, default=0) * 1000),
    }


def _quiet_hours(player: Player) -> list[str]:
    minutes = player.quiet_hours if player.person else ()
    return [GameWords().as_clock(minute) for minute in minutes]
