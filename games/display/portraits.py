"""The suspects' faces. Each is a file that pages fetch once, laid on a disc of the edition's colour."""

from html import escape

from games.display import board_art as art
from games.display.board_plan import Box, ems, initials
from games.display.svg_to_png import STATIC_URL, palette_png, render
from games.rules.cards import Edition
from games.words.i18n import cached_by_language

STRANGER = "stranger"
# By full name, since the edition that a game stored may be older than these pictures.
FACES = {
    "Miss Scarlet": "scarlet",
    "Miss Scarlett": "scarlet",
    "Colonel Mustard": "mustard",
    "Mrs. White": "white",
    "Mr. Green": "green",
    "Reverend Green": "reverend",
    "Mrs. Peacock": "peacock",
    "Professor Plum": "plum",
    "Dr. Orchid": "orchid",
    "Captain Tangerine": "tangerine",
    "Dame Flamingo": "flamingo",
    "Judge Onyx": "onyx",
    "Baron Chestnut": "chestnut",
}
DISC = Box(-10.5, -10.5, 21, 21)
MAIL_PIXELS = 192


def face_of(edition: Edition, suspect: str) -> str:
    return FACES.get(edition.cards[suspect].name, STRANGER)


def portrait(edition: Edition, suspect: str, *, lettered: bool = False) -> str:
    """20 units across. A stranger always wears initials, or only colour would tell one from another."""
    face = face_of(edition, suspect)
    drawing = (
        f'<circle class="rim" r="10" fill="{edition.colours[suspect]}" stroke="{art.INK}" stroke-width=".8"/>'
        f'<image href="{STATIC_URL}games/portraits/{face}.svg" x="-9.7" y="-9.7" width="19.4" height="19.4"/>'
    )
    return drawing + _badge(edition, suspect) * (lettered or face == STRANGER)


def token(edition: Edition, suspect: str, *, mine: bool = False, out: bool = False) -> str:
    """For the board. The reader's own wears a ring and a pointer; one who is out, a cross."""
    return art.RING * mine + portrait(edition, suspect, lettered=True) + art.CROSS * out


@cached_by_language(64)
def portrait_png(edition: Edition, suspect: str) -> bytes:
    """For mail, at twice the size at which it is shown. Its corners are clear, for any background."""
    return palette_png(render(portrait(edition, suspect), DISC, MAIL_PIXELS / DISC.width), colours=48)


def _badge(edition: Edition, suspect: str) -> str:
    colour, letters = edition.colours[suspect], initials(edition)[suspect]
    size = min(7, 7 / ems(letters))
    return (
        f'<circle cx="-5.8" cy="5.8" r="4.3" fill="{colour}" stroke="{art.INK}" stroke-width=".6"/>'
        f'<text x="-5.8" y="{5.8 + size * 0.35:.3g}" font-size="{size:.3g}" fill="{art.lettering_on(colour)}">'
        f"{escape(letters)}</text>"
    )
