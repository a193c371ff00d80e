"""Whether a mail asks for a new game, and for which."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from msgspec.structs import replace

from games.guess import Situation, understand
from games.guess.detecting import plainly_in
from games.inbound.reading import Heading, Received, subject_orders
from games.mailmarks import SUBJECT_PREFIX
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.rules.editions import edition_files, load_edition
from games.rules.options import choose_options
from games.rules.refusal import SetupError
from games.words.folders import ENGLISH
from games.words.signs import in_any_language, signs

MENTIONS_ONE = re.compile(rf"\b{in_any_language('new_game')}\b", re.IGNORECASE)
ASKS_FOR_ONE = re.compile(rf"^[^\w\n]*{in_any_language('new_game')}\b", re.IGNORECASE | re.MULTILINE)
NAMES_THE_GAME = re.compile(r"\bclue(?:do)?\b", re.IGNORECASE)
LONGEST_GIST = 12  # words


def read_request(received: Received, may_be_private: bool = True) -> Reading | None:
    """None unless the mail asks for a game. One that `may_be_private`, in a shared mailbox, must say which game."""
    language = language_of(received) or ENGLISH
    plain = _plain_request(received, language)
    text = f"{own_subject(received.heading)}\n\n{received.typed}"
    unread = not plain or plain.skipped or (plain.reason and plain.reason.code == "unread_card")
    if received.heading.references or not unread or (may_be_private and not (plain or NAMES_THE_GAME.search(text))):
        return plain
    guessed = guess_request(text, language)
    wish, known = wish_in(guessed), (plain and wish_in(plain)) or o.NewGame()
    if not wish or (plain and plain.orders and wish in (known, o.NewGame())):
        return plain
    options = tuple({choice.partition("=")[0]: choice for choice in (*wish.options, *known.options)}.values())
    details = {
        name: getattr(known, name) or getattr(wish, name) for name in ("title", "preset", "bots", "suspect", "fill")
    }
    friends = (order for order in guessed.orders if isinstance(order, o.Invite))
    return Reading(orders=(o.NewGame(options=options, **details), *friends))


def language_of(received: Received) -> str | None:
    """That of most of its words, or else of those that ask for a game. Anybody may write "new game"."""
    text = f"{own_subject(received.heading)}\n\n{received.typed}"
    asking = (code for code, each in signs().items() if code != ENGLISH and re.search(each.new_game, text, re.I))
    return plainly_in(text) or next(asking, None)


def guess_request(text: str, language: str) -> Reading:
    """The host is asked before anybody is invited, and sees then what we made of it."""
    return understand(text, Situation(Vocabulary(load_edition("classic"), language=language), role="stranger")).reading


def _plain_request(received: Received, language: str) -> Reading | None:
    """The subject of a reply is somebody else's words, and does not count."""
    subject, read = own_subject(received.heading), partial(parse_request, language=language)
    if MENTIONS_ONE.search(subject) and _asks(alone := read(subject), subject):
        both = read(f"{subject}\n\n{received.typed}")
        if both.problem and alone.orders:  # the body may be all talk to friends, and the host confirms anyway
            return replace(alone, skipped=(received.typed,))
        return both if wish_in(both) else _gist(alone, read, subject, received.typed)
    if MENTIONS_ONE.search(received.typed) and _asks(reading := read(received.typed), received.typed):
        return reading if wish_in(reading) or received.heading.references else _gist(reading, read, received.typed)
    return None


def _gist(reading: Reading, read: Callable[[str], Reading], text: str, rest: str = "") -> Reading:
    """As much of "new quick game for Ben and Cat?" as can be read. The host checks it before anyone is invited."""
    found = ASKS_FOR_ONE.search(text)
    if not found or (reading.problem and reading.problem.code != "unread_card"):
        return reading
    words = text[found.start() :].strip().partition("\n")[0].split()[:LONGEST_GIST]
    for end in range(len(words), 0, -1):
        line = " ".join(words[:end]).rstrip("?:,")
        if wish_in(gist := read(line)):
            both = read(f"{line}\n\n{rest}")
            return replace(both if wish_in(both) else gist, skipped=(" ".join(words[end:]) or text,))
    return reading


def own_subject(heading: Heading) -> str:
    words = subject_orders(heading.subject)
    if heading.references or not words:
        return ""
    before = heading.subject.partition(words)[0]
    return words if ":" not in before or before.strip().lower() == SUBJECT_PREFIX.strip().lower() else ""


def wish_in(reading: Reading) -> o.NewGame | None:
    return next((order for order in reading.orders if isinstance(order, o.NewGame)), None)


def _asks(reading: Reading, text: str) -> bool:
    return bool(wish_in(reading) or ASKS_FOR_ONE.search(text))


def parse_request(text: str, language: str) -> Reading:
    """Which names are suspects depends on the edition, which the text itself chooses."""
    readings = []
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):
            readings.append(parse(text, Vocabulary(load_edition(name, settings.CLUE_EDITIONS_DIR), language=language)))
            wish = wish_in(readings[-1])
            if wish and choose_options(wish.options, wish.preset or "classic").edition == name:
                return readings[-1]
    return next(filter(wish_in, readings), readings[0])
