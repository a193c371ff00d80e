"""What a seat's page and a spectator's have in common: the board, the seats, the story and the talk."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import store
from games.deduction.lessons import lesson, taught
from games.display import prompts, scenes
from games.display.board_svg import board_svg
from games.display.board_text import whereabouts
from games.display.narration import Entry, story
from games.display.recap import recap
from games.display.teaching import house_rules
from games.models import ChatMessage
from games.rules.cards import DUMMY
from games.web.seat_context import SeatContext

RECENT_ENTRIES, RECENT_MESSAGES = 8, 8  # the rest are on the story's own page


class SeatRow(NamedTuple):
    suspect: str
    name: str
    cards: int
    character: str
    badges: list[tuple[str, str]]  # the words, and their class
    short: str
    awaited: bool


class Told(NamedTuple):
    entry: Entry
    lesson: tuple[str, ...]


def scene(here: SeatContext, links: Mapping[str, str] | None = None, routes: str = "") -> dict[str, Any]:
    view, names, briefing = here.view, here.names, here.briefing
    readable, notes = store.messages_for(here.game, here.player), Q(channel=ChatMessage.Channel.NOTE)
    messages = list(readable.filter(notes | Q(id__in=readable.exclude(notes).reverse().values("id")[:RECENT_MESSAGES])))
    entries = story(view, names)
    return {
        "game": here.game,
        "view": view,
        "edition": view.edition,
        "briefing": briefing,
        "headline": prompts.headline(view, briefing, names),
        "paused": here.paused,
        "board": SafeString(board_svg(view, links, routes)),
        "recap": recap(view, names),
        "as_of": view.events[-1].n,
        "whereabouts": whereabouts(view, names),
        "words": here.words,
        "detectives": [_detective(here, suspect) for suspect in view.table.seats],
        "dummy_cards": view.table.hand_sizes.get(DUMMY),
        "house_rules": house_rules(view),
        "story": told(here, entries[-RECENT_ENTRIES:]),
        "opening": scenes.opening(view) if len(entries) <= RECENT_ENTRIES else (),
        "denouement": view.table.over and scenes.denouement(view, names, store.hindsight(here.game)),
        "talk": [message for message in messages if message.channel != ChatMessage.Channel.NOTE],
        "notes": [message for message in messages if message.channel == ChatMessage.Channel.NOTE],
    }


def told(here: SeatContext, entries: list[Entry]) -> list[Told]:
    """The newest first."""
    view = here.view
    explained = {inquiry.n: inquiry for inquiry in taught(view)}
    return [
        Told(entry, lesson(view, explained[entry.suggestion], here.names) if entry.suggestion in explained else ())
        for entry in reversed(entries)
    ]


def _detective(here: SeatContext, suspect: str) -> SeatRow:
    table, bot = here.view.table, here.roster.seats[suspect].bot
    waited_for = suspect == here.briefing.waiting_for and not here.view.between_rounds
    badges = (
        (suspect == table.winner and not here.game.annulled, _("won"), "good"),
        (waited_for, _("to show") if here.briefing.waiting_for_card else _("to play"), "now"),
        (suspect in table.out, _("out"), "bad"),
        (suspect == table.key_holder, _("has the key"), ""),
        (suspect == here.view.seat, _("you"), ""),
        (bot, {"easy": _("easy bot"), "normal": _("normal bot"), "sharp": _("sharp bot")}.get(bot, ""), ""),
        (not bot and not any(player.present for player in here.roster.at(suspect)), _("away"), ""),
    )
    shown = [(words, tone) for applies, words, tone in badges if applies]
    character = scenes.character(here.view, suspect)
    name, edition = here.names[suspect], here.view.edition
    short = edition.short(suspect) if name == edition.name(suspect) else name
    return SeatRow(suspect, name, table.hand_sizes[suspect], character, shown, short, waited_for)
