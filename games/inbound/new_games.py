"""A mail that asks for a new game."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from games.guess import Situation, understand
from games.guess.detecting import plainly_in
from games.inbound.covering_note import covering_note
from games.inbound.reading import Heading, Received, subject_orders
from games.mailmarks import SUBJECT_PREFIX
from games.messages.lobby import NoteWillGo, RequestPartlyRead, UnreadRequest
from games.models import Address, Inbound
from games.models.game import TITLE_LENGTH
from games.models.people import NAME_LENGTH
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.rules.editions import edition_files, load_edition
from games.rules.options import choose_options
from games.rules.refusal import SetupError
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, is_ours, name_from
from games.services.dispatch import inbox
from games.services.lobby import requests
from games.services.refused import Refused
from games.wording import speaking
from games.words import Message
from games.words.folders import ENGLISH
from games.words.signs import in_any_language, signs

MENTIONS_ONE = re.compile(rf"\b{in_any_language('new_game')}\b", re.IGNORECASE)
ASKS_FOR_ONE = re.compile(rf"^[^\w\n]*{in_any_language('new_game')}\b", re.IGNORECASE | re.MULTILINE)
NAMES_THE_GAME = re.compile(r"\bclue(?:do)?\b", re.IGNORECASE)
LONGEST_GIST, QUOTED_WORDS = 12, 3  # words


def read_request(received: Received, may_be_private: bool = True) -> Reading | None:
    """None unless the mail asks for a game. One that `may_be_private`, in a shared mailbox, must say which game."""
    language = _language_of(received) or ENGLISH
    plain = _plain_request(received, language)
    text = f"{own_subject(received.heading)}\n\n{received.typed}"
    unread = not plain or plain.skipped or (plain.reason and plain.reason.code == "unread_card")
    if received.heading.references or not unread or (may_be_private and not (plain or NAMES_THE_GAME.search(text))):
        return plain
    guessed = _guess(text, language)
    wish, known = _wish(guessed), (plain and _wish(plain)) or o.NewGame()
    if not wish or (plain and plain.orders and wish in (known, o.NewGame())):
        return plain
    options = tuple({choice.partition("=")[0]: choice for choice in (*wish.options, *known.options)}.values())
    details = {
        name: getattr(known, name) or getattr(wish, name) for name in ("title", "preset", "bots", "suspect", "fill")
    }
    friends = (order for order in guessed.orders if isinstance(order, o.Invite))
    return Reading(orders=(o.NewGame(options=options, **details), *friends))


def _language_of(received: Received) -> str | None:
    """That of most of its words, or else of those that ask for a game. Anybody may write "new game"."""
    text = f"{own_subject(received.heading)}\n\n{received.typed}"
    asking = (code for code, each in signs().items() if code != ENGLISH and re.search(each.new_game, text, re.I))
    return plainly_in(text) or next(asking, None)


def _guess(text: str, language: str) -> Reading:
    """The host is asked before anybody is invited, and sees then what we made of it."""
    return understand(text, Situation(Vocabulary(load_edition("classic"), language=language), role="stranger")).reading


def _plain_request(received: Received, language: str) -> Reading | None:
    """The subject of a reply is somebody else's words, and does not count."""
    subject, read = own_subject(received.heading), partial(_read, language=language)
    if MENTIONS_ONE.search(subject) and _asks(alone := read(subject), subject):
        both = read(f"{subject}\n\n{received.typed}")
        if both.problem and alone.orders:  # the body may be all talk to friends, and the host confirms anyway
            return replace(alone, skipped=(received.typed,))
        return both if _wish(both) else _gist(alone, read, subject, received.typed)
    if MENTIONS_ONE.search(received.typed) and _asks(reading := read(received.typed), received.typed):
        return reading if _wish(reading) or received.heading.references else _gist(reading, read, received.typed)
    return None


def _gist(reading: Reading, read: Callable[[str], Reading], text: str, rest: str = "") -> Reading:
    """As much of "new quick game for Ben and Cat?" as can be read. The host checks it before anyone is invited."""
    found = ASKS_FOR_ONE.search(text)
    if not found or (reading.problem and reading.problem.code != "unread_card"):
        return reading
    words = text[found.start() :].strip().partition("\n")[0].split()[:LONGEST_GIST]
    for end in range(len(words), 0, -1):
        line = " ".join(words[:end]).rstrip("?:,")
        if _wish(gist := read(line)):
            both = read(f"{line}\n\n{rest}")
            return replace(both if _wish(both) else gist, skipped=(" ".join(words[end:]) or text,))
    return reading


def own_subject(heading: Heading) -> str:
    words = subject_orders(heading.subject)
    if heading.references or not words:
        return ""
    before = heading.subject.partition(words)[0]
    return words if ":" not in before or before.strip().lower() == SUBJECT_PREFIX.strip().lower() else ""


def _wish(reading: Reading) -> o.NewGame | None:
    return next((order for order in reading.orders if isinstance(order, o.NewGame)), None)


def _asks(reading: Reading, text: str) -> bool:
    return bool(_wish(reading) or ASKS_FOR_ONE.search(text))


def _read(text: str, language: str) -> Reading:
    """Which names are suspects depends on the edition, which the text itself chooses."""
    readings = []
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):
            readings.append(parse(text, Vocabulary(load_edition(name, settings.CLUE_EDITIONS_DIR), language=language)))
            wish = _wish(readings[-1])
            if wish and choose_options(wish.options, wish.preset or "classic").edition == name:
                return readings[-1]
    return next(filter(_wish, readings), readings[0])


@transaction.atomic
def open_game(inbound: Inbound, received: Received, reading: Reading) -> None:
    """From is easily forged, so the sender gets one of a few confirmations a day, and nobody else gets anything."""
    if not inbox.claim(inbound):
        return
    heading = received.heading
    try:
        host = address_for(inbound.sender, _name(heading.sender_name, inbound.sender))
    except Refused:
        inbox.settle(inbound, "no_sender")
        return
    if not permissions.is_welcome(host) or not permissions.take_prompt(host.email, "new game by mail"):
        inbox.settle(inbound, "rationed")
        return
    with speaking(language := _language_of(received) or host.person.language or ENGLISH):
        _open(inbound, received, reading, host, language)


def _open(inbound: Inbound, received: Received, reading: Reading, host: Address, language: str) -> None:
    heading = received.heading
    try:
        wish, name = _whole_wish(heading, reading, language), _name(heading.sender_name, host.email)
        note = covering_note(received.typed, partial(_read, language=language), MENTIONS_ONE.search)
        lobby = requests.open_by_mail(
            host,
            name,
            wish,
            _friends(heading, reading),
            message_id=heading.message_id,
            corrects=inbound.game_id,
            note=note,
            remarks=_what_was_not_orders(reading.skipped, note),
        )
    except Refused as refused:
        requests.turn_down(host, refused.reason)
        inbox.settle(inbound, "refused", reading.orders)
        return
    requests.file_under(inbound, lobby)
    inbox.settle(inbound, "asked", reading.orders)


def _what_was_not_orders(skipped: tuple[str, ...], note: str) -> list[Message]:
    lost = [words for words in skipped if " ".join(words.split()[:QUOTED_WORDS]) not in note]
    remarks: list[Message] = [RequestPartlyRead(_start_of(words)) for words in lost[:1]]
    return [*remarks, NoteWillGo(_start_of(note))] if note else remarks


def _start_of(words: str) -> str:
    """The sender may be forged, so no more than a few plain words go back."""
    return " ".join(re.findall(r"[^\W_]{1,20}", words)[:QUOTED_WORDS])


def _whole_wish(heading: Heading, reading: Reading, language: str) -> o.NewGame:
    wish = _wish(reading)
    if not wish:
        raise Refused(UnreadRequest(reading.reason))
    subject = own_subject(heading)
    titled = len(subject) <= TITLE_LENGTH and not (
        MENTIONS_ONE.search(subject) or (subject.endswith("?") and _wish(_guess(subject, language)))
    )
    suspect = next((order.suspect for order in reading.orders if isinstance(order, o.Join)), None)
    return replace(wish, title=wish.title or subject * titled, suspect=wish.suspect or suspect)


def _friends(heading: Heading, reading: Reading) -> list[o.Invite]:
    copied = [o.Invite(email, _name(name, email)) for name, email in (*heading.to, *heading.cc) if not is_ours(email)]
    return copied + [order for order in reading.orders if isinstance(order, o.Invite)]


def _name(shown: str, email: str) -> str:
    """What a mail program shows beside an address may be empty, long, or the address again."""
    with suppress(Refused):
        if "@" not in shown:
            return clean_name(shown.strip("'\"")[:NAME_LENGTH])
    return name_from(email)
