"""What is one word away: the notebook, the board, the status, the history and help."""

from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from games.display import prompts
from games.display.board_png import board_png
from games.display.board_text import whereabouts
from games.display.grid import grid, open_marks, pencil_lines
from games.display.narration import story
from games.display.teaching import house_rules
from games.messages.notices import Extra
from games.orders.help import help_for, tips
from games.outbound import news
from games.outbound.blocks import Block, Labelled, Lines, NotebookGrid, Picture, Section, Text
from games.outbound.recipient import Recipient
from games.outbound.user_text import quoted

MOST_NOTE_BYTES = 3000  # unless the notebook was asked for


def title(extra: Extra) -> str:
    """As a subject has it."""
    return {
        "status": _("how things stand"),
        "history": _("the story so far"),
        "help": _("what you can send"),
        "tips": _("some tips"),
        "notebook": _("your notebook"),
        "board": _("the board"),
    }[extra]


def look_up(to: Recipient, extra: Extra) -> Iterator[Section]:
    match extra:
        case "status":
            yield _status(to)
        case "history":
            told = [*news.merged(to, story(to.view, to.names), to.talk, rounds=True)]
            yield Section(told or [Text(_("Nothing has happened yet."))], title=_("The story so far"))
        case "tips":
            yield Section([*map(Text, tips())], title=_("A good detective's habits"))
        case "help":
            yield from _help(to)
        case "notebook":
            yield _notebook(to)
        case "board":
            yield _board(to)


def table(to: Recipient) -> list[Block]:
    """Who plays, and by which rules."""
    rules = (_("{rule}: {value}").format(rule=rule, value=value) for rule, value in house_rules(to.view))
    return [Lines([*prompts.seat_lines(to.view, to.names)]), Lines([*rules])]


def _status(to: Recipient) -> Section:
    seat, switch = to.player.seat, {True: _("on"), False: _("off")}
    auto = to.briefing.out if seat.auto is None else seat.auto
    settings = _("Your settings: auto {auto}, manual {manual}, time zone {zone}.")
    now = _("The game is paused.") if to.facts.paused else prompts.waiting(to.view, to.briefing, to.names)
    blocks = [
        Text(_("Round {number}. {who_is_next}").format(number=to.view.table.round, who_is_next=now)),
        *table(to),
        Text(settings.format(auto=switch[auto], manual=switch[seat.manual], zone=to.player.zone), "small"),
    ]
    return Section(blocks, title=_("How things stand"))


def _help(to: Recipient) -> Iterator[Section]:
    entries = help_for(to.view.edition, to.view.options, host=to.game.host_id == to.player.address_id)
    for group, members in groupby(entries, key=lambda entry: entry.group):
        blocks: list[Block] = []
        for entry in members:
            blocks += (Text(entry.meaning), Labelled(_("Example:"), " / ".join(entry.examples), "orders"))
        yield Section(blocks, title=group)


def _notebook(to: Recipient) -> Section:
    view, book, marks = to.view, to.book, open_marks(to.book, to.player.seat.marks)
    signs = grid(view, book, to.names, marks)
    blocks = [news.hand(to), *(news.still_possible(to).blocks if book.level != "blank" else ())]
    if marks or signs.in_words or (view.inquiries and book.level != "blank"):
        blocks.append(NotebookGrid(signs))
    lines = [line for line in book.lines if line not in signs.in_words]
    blocks.append(Lines([*lines, *pencil_lines(view, to.names, marks)]))
    notes = to.notes if "notebook" in to.facts.extras else news.latest(to.notes, MOST_NOTE_BYTES)
    if len(notes) < len(to.notes):
        blocks.append(Text(_("These are your latest notes. Reply NOTEBOOK for all of them."), "small"))
    blocks += (Labelled(_("You noted:"), quoted(note.text), "quote") for note in notes)
    return Section(blocks, title=_("Your notebook"))


def board_picture(to: Recipient) -> Picture:
    return Picture("board", board_png(to.view), _("The board. Reply BOARD to have it in words."))


def _board(to: Recipient) -> Section:
    seats = {seat: to.voice.who(seat) for seat in to.view.table.seats}
    picture = Picture("board", board_png(to.view), _("The board, which the lines below describe"))
    steps = [line for line in prompts.distance_lines(to.view, to.briefing, to.names) if line.kind == "steps"]
    return Section([picture, Lines([*steps]), Lines([*whereabouts(to.view, seats)])], title=_("The board"))
