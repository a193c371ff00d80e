"""What a seat's page and a spectator's have in common: the board, the company, the story and the talk."""

import hashlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils.safestring import SafeString

from games import store
from games.deduction.lessons import lesson, taught
from games.display import prompts
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.display.narration import Entry, story
from games.display.teaching import house_rules
from games.models import ChatMessage
from games.rules.cards import DUMMY
from games.web.visit import Visit

RECENT_ENTRIES, RECENT_MESSAGES = 8, 8  # the rest are on the story's own page


class Detective(NamedTuple):
    suspect: str
    name: str
    cards: int
    badges: list[tuple[str, str]]  # the words, and their class


class Told(NamedTuple):
    entry: Entry
    lesson: tuple[str, ...]


def stamp(visit: Visit) -> str:
    """Changes whenever the page would, and with nothing that its reader may not know. It loads no events."""
    game, player = visit.game, visit.player
    parts: list[object] = [
        game.version,
        store.messages_for(game, player).aggregate(last=Max("id")),
        [(clock.seat_id, clock.due_at) for clock in visit.clocks],
        [hold.id for hold in visit.holds],
    ]
    if player:
        seat = player.seat
        parts += (seat.plan, seat.marks, seat.auto, seat.manual, player.absence, [q.id for q in visit.questions])
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def scene(visit: Visit, links: Mapping[str, str] | None = None) -> dict[str, Any]:
    view, names, briefing = visit.view, visit.names, visit.briefing
    talk = store.messages_for(visit.game, visit.player).exclude(channel=ChatMessage.Channel.NOTE)
    entries = story(view, names)
    return {
        "game": visit.game,
        "view": view,
        "edition": view.edition,
        "briefing": briefing,
        "headline": prompts.headline(view, briefing, names),
        "paused": visit.paused,
        "board": SafeString(board_svg(view, links)),
        "whereabouts": whereabouts(view, names),
        "words": visit.words,
        "company": [_detective(visit, suspect) for suspect in view.table.seats],
        "dummy_cards": view.table.hand_sizes.get(DUMMY),
        "house_rules": house_rules(view),
        "story": told(visit, entries[-RECENT_ENTRIES:]),
        "talk": list(talk.reverse()[:RECENT_MESSAGES])[::-1],
    }


def told(visit: Visit, entries: list[Entry]) -> list[Told]:
    """The newest first."""
    view = visit.view
    explained = {inquiry.n: inquiry for inquiry in taught(view)}
    return [
        Told(entry, lesson(view, explained[entry.suggestion], visit.names) if entry.suggestion in explained else ())
        for entry in reversed(entries)
    ]


def _detective(visit: Visit, suspect: str) -> Detective:
    table, bot = visit.view.table, visit.roster.seats[suspect].bot
    waited_for = suspect == visit.briefing.waiting_for
    badges = (
        (suspect == table.winner, "won", "good"),
        (waited_for, "to show" if visit.briefing.waiting_for_card else "to play", "now"),
        (suspect in table.out, "out", "bad"),
        (suspect == table.key_holder, "has the key", ""),
        (suspect == visit.view.seat, "you", ""),
        (bot, f"{bot} bot", ""),
        (not bot and not any(player.present for player in visit.roster.at(suspect)), "away", ""),
    )
    shown = [(words, tone) for applies, words, tone in badges if applies]
    return Detective(suspect, visit.names[suspect], table.hand_sizes[suspect], shown)
