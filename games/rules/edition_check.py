"""Whether an edition file makes a game that can be played. Stored games are never put through this."""

import re
import tomllib
import unicodedata
from functools import lru_cache

import msgspec

from games.rules.board import ARROWS, CORRIDOR, OUTSIDE, STAIRCASE, Board
from games.rules.card_names import ORDER_WORDS, fold, spellings
from games.rules.cards import DUMMY, VICTIM, Card, Edition, EditionFile, Translation, parse_edition
from games.rules.files import LARGEST_FILE, TOO_LARGE, Fault, judging, misshapen, quoted
from games.rules.story_check import check_story
from games.words.folders import ENGLISH, PART, languages, names_in

FEWEST_OF_A_KIND = 2
MOST = {"suspects": 12, "weapons": 12, "rooms": 16}
MOST_COLUMNS, MOST_ROWS = 26, 40
LONGEST_NAME = 40
RESERVED_IDS = (DUMMY, "envelope", "face_up")  # the other holders of cards
SIGNS = (CORRIDOR, STAIRCASE, OUTSIDE, *ARROWS)


@lru_cache(maxsize=32)
def check_edition(source: str, filename: str) -> Edition:
    """The edition, or a SetupError that gives the file, the place and the cause."""
    with judging(filename):
        if len(source) > LARGEST_FILE:
            raise Fault("", TOO_LARGE)
        source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
        try:
            file = msgspec.convert(tomllib.loads(source), EditionFile)
        except msgspec.ValidationError as error:
            raise misshapen(error) from None
        except ValueError as error:
            raise Fault("", f"this is not valid TOML: {error}{_unseen_cause(source, error)}") from None
        _check_cards(file)
        _check_rooms(file)
        edition = parse_edition(source)
        _check_grid(edition.board)
        _check_floors(edition.board)
        _check_starts(edition)
        _check_ways(edition)
        check_story(edition, edition.story)
        for code, translation in edition.languages.items():
            _check_translation(edition, code, translation)
        return edition


def _unseen_cause(source: str, error: ValueError) -> str:
    """A French keyboard puts a no-break space before a sign, and it looks like any other."""
    at = re.search(r"line (\d+), column (\d+)", str(error))
    found = source.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :] if at else ""
    return ". Replace the no-break space there with a plain one" if found.startswith(("\xa0", "\u202f")) else ""


def _check_cards(file: EditionFile) -> None:
    _check_text("title", file.title)
    _check_text("victim", file.victim)
    decks: dict[str, tuple[Card, ...]] = {"suspects": file.suspects, "weapons": file.weapons, "rooms": file.rooms}
    ids: set[str] = set()
    owners: dict[str, str] = {}
    for kind, deck in decks.items():
        if not FEWEST_OF_A_KIND <= len(deck) <= MOST[kind]:
            raise Fault(kind, f"an edition has {FEWEST_OF_A_KIND} to {MOST[kind]}, not {len(deck)}")
        for number, card in enumerate(deck, 1):
            _check_id(f"{kind}, entry {number}", card.id, ids)
            ids.add(card.id)
            place = f"{kind}, {card.id}"
            for name in (card.id, card.name, card.short or card.name, *card.nicknames):
                _check_name(place, name)
            for spelling in sorted(spellings(card)):
                if owners.setdefault(spelling, card.id) != card.id:
                    raise Fault(place, f"{quoted(spelling)} is also a name of {owners[spelling]}")
    if len(file.rooms) < len(file.weapons):
        raise Fault("rooms", f"{len(file.weapons)} weapons each start in a room, but there are only {len(file.rooms)}")
    for suspect in file.suspects:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", suspect.colour):
            raise Fault(f"suspects, {suspect.id}", f"the colour {quoted(suspect.colour)} is not of the form #d2283c")


def _check_translation(edition: Edition, code: str, translation: Translation) -> None:
    place, names = f"languages.{code}", names_in(code)
    if code == ENGLISH or code not in languages():
        raise Fault("languages", f"unknown key {quoted(code)}. Choose from: {', '.join([*languages()][1:])}")
    if unknown := sorted(translation.cards.keys() - edition.cards.keys()):
        raise Fault(f"{place}.cards", f"no card has the id {quoted(unknown[0])}")
    _check_text(f"{place}.title", translation.title or edition.title)
    owners: dict[str, str] = {}
    for card in (VICTIM, *edition.cards):
        at, naming = f"{place}.victim" if card == VICTIM else f"{place}.cards.{card}", edition.naming(card, code)
        for name in edition.called(card, code):
            _check_text(at, name)
            if card != VICTIM and owners.setdefault(fold(name), card) != card:
                raise Fault(at, f"{quoted(name)} is also a name of {owners[fold(name)]}")
        if naming.like and naming.like not in names.forms:
            raise Fault(at, f"nothing is like {quoted(naming.like)}. Choose from: {', '.join(names.forms)}")
        for style, form in naming.forms.items():
            if style not in names.forms["any"]:
                raise Fault(at, f"unknown form {quoted(style)}. Choose from: {', '.join(names.forms['any'])}")
            if set(PART.findall(form)) - {"name", "short"} or len(form) > 2 * LONGEST_NAME or not form.isprintable():
                raise Fault(at, f"the form {quoted(style)} must be a few words, which may hold {{name}} or {{short}}")
    check_story(edition, translation.story, f"{place}.story", code)


def _check_id(place: str, card: str, taken: set[str]) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,19}", card):
        raise Fault(place, f"the id {quoted(card)} must be up to 20 of a-z, 0-9 and _, and begin with a letter")
    if card in RESERVED_IDS:
        raise Fault(place, f"the id {card!r} is reserved, as are all of: {', '.join(RESERVED_IDS)}")
    if card in taken:
        raise Fault(place, f"the id {card!r} is used twice")


def _check_text(place: str, text: str) -> None:
    if not fold(text):
        raise Fault(place, f"the name {quoted(text)} has no letter or digit")
    if len(text) > LONGEST_NAME:
        raise Fault(place, f"the name {quoted(text)} is longer than {LONGEST_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") or letter in "\ufffe\uffff" for letter in text):
        raise Fault(place, f"the name {quoted(text)} holds a line break or a control character")


def _check_name(place: str, name: str) -> None:
    _check_text(place, name)
    if ORDER_WORDS.issuperset(fold(name).split()):
        raise Fault(place, f"the name {quoted(name)} would be read as an order")
    if re.fullmatch(r"[a-z] ?[0-9]{1,2}", fold(name)):
        raise Fault(place, f"the name {quoted(name)} would be read as a square")


def _check_rooms(file: EditionFile) -> None:
    ids = [room.id for room in file.rooms]
    marks: dict[str, str] = {}
    ends: dict[str, str] = {}
    for room in file.rooms:
        place = f"rooms, {room.id}"
        if len(room.mark) != 1 or room.mark.isspace() or room.mark in SIGNS:
            raise Fault(place, f"the mark {quoted(room.mark)} must be one character, and none of {' '.join(SIGNS)}")
        if marks.setdefault(room.mark, room.id) != room.id:
            raise Fault(place, f"the mark {room.mark!r} is also that of {marks[room.mark]}")
        if not room.passage:
            continue
        if room.passage not in ids or room.passage == room.id:
            others = ", ".join(other for other in ids if other != room.id)
            raise Fault(place, f"the passage to {quoted(room.passage)} leads nowhere. Choose from: {others}")
        for here, there in ((room.id, room.passage), (room.passage, room.id)):
            if ends.setdefault(here, there) != there:
                raise Fault(place, f"{here} would have two passages, to {ends[here]} and to {there}")


def _check_grid(board: Board) -> None:
    if not 1 <= board.height <= MOST_ROWS:
        raise Fault("board", f"a board has 1 to {MOST_ROWS} rows, not {board.height}")
    widths = [len(row) for row in board.rows]
    usual = max(widths, key=widths.count)
    for number, width in enumerate(widths, 1):
        if width != usual:
            raise Fault(f"board, row {number}", f"it has {width} cells, and other rows have {usual}")
    if board.width > MOST_COLUMNS:
        raise Fault("board", f"a board has at most {MOST_COLUMNS} columns, A to Z, not {board.width}")
    for square, mark in board.cells.items():
        if mark not in SIGNS and mark not in board.marks:
            raise Fault(f"board, {square}", f"{mark!r} is no room's mark, and none of {' '.join(SIGNS)}")


def _check_floors(board: Board) -> None:
    for square, mark in board.cells.items():
        if mark in ARROWS and square not in board.room_behind:
            raise Fault(f"board, {square}", f"the door {mark} leads nowhere: its arrow must point at a room")
    for mark, room in board.marks.items():
        floor = board.floors[room]
        if not floor:
            raise Fault(f"rooms, {room}", f"its mark {mark!r} is nowhere on the board")
        joined = [floor[0]]
        for cell in joined:
            joined += [near for near in board.around(cell) if board.cells[near] == mark and near not in joined]
        if apart := [cell for cell in floor if cell not in joined]:
            raise Fault(f"board, {apart[0]}", f"this part of {room} does not touch the part at {floor[0]}")
        if not board.doors[room]:
            raise Fault(f"rooms, {room}", "it cannot be reached, as no door points into it")


def _check_starts(edition: Edition) -> None:
    standing: dict[str, str] = {}
    for suspect, start in edition.starts.items():
        place = f"suspects, {suspect}"
        if start not in edition.board.squares:
            raise Fault(place, f"the start {quoted(start)} is not a corridor square, and each suspect needs one")
        if start in edition.board.room_behind:
            raise Fault(place, f"the start {start} is a door's square, which an unplayed token would block")
        if standing.setdefault(start, suspect) != suspect:
            raise Fault(place, f"the start {start} is also that of {standing[start]}, and each suspect needs its own")


def _check_ways(edition: Edition) -> None:
    board, starts = edition.board, frozenset(edition.starts.values())
    for suspect, start in edition.starts.items():
        # An unplayed token may stand on its start for the whole game.
        for blocked, why in (
            (frozenset[str](), "by the corridors"),
            (starts, "while other tokens are on their starts"),
        ):
            found = board.distances(start, blocked)
            if room := next((room for room in edition.rooms if room not in found), None):
                raise Fault(f"rooms, {room}", f"it cannot be reached from {suspect}'s start, {start}, {why}")
    start = edition.starts[edition.suspects[0]]
    joined = {start, *board.distances(start)}
    if square := next((s for s in board.cells if s in board.squares and s not in joined), None):
        raise Fault(f"board, {square}", f"no corridor leads to this square. Join it up, or make it {OUTSIDE}")
