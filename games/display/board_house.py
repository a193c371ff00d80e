"""The empty mansion: everything in the picture that no move changes."""

from string import ascii_uppercase

from games.display.board_art import BRASS, INK, PAPER, SERIF, Decor, drawings, fitted, placed
from games.display.board_plan import CELL, Box, RoomPlan, box_of, ems, outline, room_plans, widest_block
from games.rules.board import ARROWS, OUTSIDE, Board
from games.rules.cards import Edition
from games.words import Words
from games.words import gettext as _
from games.words.i18n import cached_by_language

MARGIN, EDGE = 20, 10  # the frame: where the letters and numbers stand, and the other two sides
GRASS = '<path class="grain" d="M3 8l2-4 2 4m6 10l2-4 2 4" fill="none" stroke="#4a6d57"/>'


def frame_of(edition: Edition) -> Box:
    board = edition.board
    return Box(-MARGIN, -MARGIN, board.width * CELL + MARGIN + EDGE, board.height * CELL + MARGIN + EDGE)


@cached_by_language(32)
def house(edition: Edition) -> str:
    board, frame, plans = edition.board, frame_of(edition), room_plans(edition)
    indoors = outline(square for square, mark in board.cells.items() if mark != OUTSIDE)
    walls = "".join(outline(squares) for squares in (*board.floors.values(), board.staircase))
    return "".join((
        f'<rect x="{frame.left}" y="{frame.top}" width="{frame.width}" height="{frame.height}" fill="{INK}"/>',
        _coordinates(board),
        _pattern("garden", "#2f4a3c", GRASS),
        f'<path d="M0 0h{board.width * CELL}v{board.height * CELL}H0z" fill="url(#board-garden)"/>',
        _pattern("corridor", "#cdbb98", '<path class="tile" d="M.83 .83H20V20H.83z" fill="#faf2de"/>'),
        f'<path d="{outline(board.squares)}" fill="url(#board-corridor)"/>',
        *(_floor(edition, room) for room in edition.rooms),
        _staircase(board),
        f'<path class="wall" d="{indoors}{walls}" fill="none" stroke="#4a3340" stroke-width="3.33"/>',
        *(door(board, square) for square in board.room_behind),
        *(_start(edition, suspect) for suspect in edition.suspects),
        *(_signs(edition, room, plan) for room, plan in plans.items()),
    ))  # fmt: skip


def _pattern(name: str, ground: str, art: str) -> str:
    return (
        f'<pattern id="board-{name}" width="{CELL}" height="{CELL}" patternUnits="userSpaceOnUse">'
        f'<path d="M0 0h{CELL}v{CELL}H0z" fill="{ground}"/>{art}</pattern>'
    )


def _veil(shape: str, colour: str) -> str:
    """Invisible until the dark theme turns it up."""
    return f'<path class="night" d="{shape}" fill="{colour}" fill-opacity="0"/>'


def _coordinates(board: Board) -> str:
    columns = (f'<text x="{at * CELL + 10}">{ascii_uppercase[at]}</text>' for at in range(board.width))
    rows = (f'<text y="{at * CELL + 14}">{at + 1}</text>' for at in range(board.height))
    return f'<g font-size="12" fill="#ecd9a8">{placed("".join(columns), 0, -6)}{placed("".join(rows), -11, 0)}</g>'


def _decor(edition: Edition, room: str) -> tuple[str, Decor]:
    """A room's own look, or for a room without one, a look that no other room here has while any is left."""
    known = drawings().rooms
    if room in known:
        return room, known[room]
    spare = [look for look in known if look not in edition.rooms] or list(known)
    look = spare[[other for other in edition.rooms if other not in known].index(room) % len(spare)]
    return look, known[look]


def _floor(edition: Edition, room: str) -> str:
    look, decor = _decor(edition, room)
    floor, box = drawings().floors[decor.floor], room_plans(edition)[room].pieces
    grain = (
        f'<path class="grain" d="{floor.tiles}" fill="{decor.shade}"/>'
        if floor.tiles
        else f'<path class="grain" d="{floor.lines}" fill="none" stroke="{decor.shade}" stroke-width=".83"/>'
    )
    name = f"{look}-{edition.rooms.index(room)}"
    art = _pattern(name, decor.colour, grain)
    shape = outline(edition.board.floors[room])
    art += f'<path d="{shape}" fill="url(#board-{name})"/>'
    veil = _veil(shape, decor.night)
    if look != room:
        return art + veil
    furniture = (
        f'<g class="furniture" stroke="{decor.ink}" stroke-width="1.2" opacity=".6">'
        f'<path d="{decor.body}" fill="{decor.shade}"/><path d="{decor.detail}" fill="none"/></g>'
    )
    return art + placed(furniture, *box.centre, max(0.1, min(1.25, box.width / 110, box.height / 54))) + veil


def _staircase(board: Board) -> str:
    if not board.staircase:
        return ""
    left, top, width, height = widest_block(board.staircase)
    treads = "".join(f"M{left:g} {y}h{width:g}v3.33h-{width:g}z" for y in range(int(top), int(top + height), 10))
    runner = f"M{left + width * 0.25:g} {top:g}h{width * 0.5:g}v{height:g}h-{width * 0.5:g}z"
    rails = f"M{left + 7:g} {top + 7:g}v{height - 14:g}M{left + width - 7:g} {top + 7:g}v{height - 14:g}"
    posts = "".join(f"M{x:g} {y:g}h.1" for x in (left + 7, left + width - 7) for y in (top + 7, top + height - 7))
    return (
        f'<path d="{outline(board.staircase)}" fill="#a9805a"/><path d="{runner}" fill="#93283a" stroke="{BRASS}"/>'
        f'<path class="tread" d="{treads}" fill="{INK}" opacity=".25"/>'
        f'<path d="{rails}" stroke="#4a3340" stroke-width="3"/>'
        f'<path d="{posts}" stroke="{BRASS}" stroke-width="7"/>'
    )


def door(board: Board, square: str, arrow: bool = True) -> str:
    """A brass threshold in the wall, and an arrow on the square that leads in."""
    dx, dy = ARROWS[board.cells[square]]
    x, y = box_of([square]).centre
    w, h = (8, 14) if dx else (14, 8)
    sill = f'<path d="M{x + dx * 11 - w / 2:g} {y + dy * 11 - h / 2:g}h{w}v{h}h-{w}z" fill="#f0c55e"/>'
    corners = f"{x + 4 * dy:g} {y + 4 * dx:g} {x + 6 * dx:g} {y + 6 * dy:g} {x - 4 * dy:g} {y - 4 * dx:g}"
    pointer = f'<path class="door" d="M{corners}z" fill="#8a6414"/>'
    return sill + pointer * arrow


def _start(edition: Edition, suspect: str) -> str:
    x, y = box_of([edition.starts[suspect]]).centre
    return f'<circle class="start" cx="{x:g}" cy="{y:g}" r="4" fill="{edition.colours[suspect]}" stroke="#8a7a66"/>'


def _signs(edition: Edition, room: str, plan: RoomPlan) -> str:
    name = fitted(edition.short(room), plan.name, 17, f'class="name" font-family="{SERIF}" fill="{INK}"')
    if room not in edition.board.passages:
        return name
    words = Words(edition).fill(_("to {room:short}"), room=edition.board.passages[room])
    (x, y), height = plan.passage.centre, plan.passage.height * 0.85
    width = min(plan.passage.width, ems(words) * 12.5 + 30)
    left = x - width / 2
    steps = f'<path d="M-5 4h3.3V1h3.4v-3H5v-3" fill="none" stroke="{BRASS}" stroke-width="1.6"/>'
    return (
        f'{name}<rect x="{left:.4g}" y="{y - height / 2:.4g}" width="{width:.4g}" height="{height:.3g}" rx="4" '
        f'fill="{INK}"/>{placed(steps, left + height * 0.6, y, height / 17)}'
        + fitted(
            words,
            Box(left + height * 1.1, y - height / 2, max(1, width - height * 1.35), height),
            12.5,
            f'fill="{PAPER}"',
        )
    )
