"""A mail that asks for a new game."""

import hashlib
import re
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from msgspec.structs import replace

from games.inbound.reading import Heading, Received, subject_orders
from games.mailmarks import SUBJECT_PREFIX
from games.models import Address, Inbound
from games.models.game import TITLE_LENGTH
from games.models.lobby import Lobby
from games.models.people import NAME_LENGTH
from games.orders import Reading, Vocabulary, parse
from games.orders import kinds as o
from games.outbound.facts import Notice
from games.rules.editions import edition_files, load_edition
from games.rules.options import choose_options
from games.rules.refusal import SetupError
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, is_ours, name_from
from games.services.dispatch import inbox
from games.services.lobby import create, notices
from games.services.lobby.transaction import State, locked_lobby
from games.services.notifications.mail import outbox
from games.services.refused import Refused

MENTIONS_ONE = re.compile(r"\bnew\s+(?:\w+\s+){0,2}game\b", re.IGNORECASE)
ASKS_FOR_ONE = re.compile(r"^[^\w\n]*new\s+(?:\w+\s+){0,2}game\b", re.IGNORECASE | re.MULTILINE)
LONGEST_GIST, QUOTED_WORDS = 12, 3  # words
NOT_OPENED = "No game was opened, and nobody else has been mailed. When you try again, put your friends in Cc again."


def thread_of(message_id: str) -> str:
    return hashlib.sha256(message_id.encode(errors="replace")).hexdigest() if message_id else ""


def read_request(received: Received) -> Reading | None:
    """None unless the mail asks for a game. The subject of a reply is somebody else's words, and does not count."""
    subject = _own_subject(received.heading)
    if MENTIONS_ONE.search(subject) and _asks(alone := _read(subject), subject):
        both = _read(f"{subject}\n\n{received.typed}")
        if both.problem and alone.orders:  # the body may be all talk to friends, and the host confirms anyway
            return replace(alone, skipped=(received.typed,))
        return both if _wish(both) else _gist(alone, subject, received.typed)
    if MENTIONS_ONE.search(received.typed) and _asks(reading := _read(received.typed), received.typed):
        return reading if _wish(reading) or received.heading.references else _gist(reading, received.typed)
    return None


def _gist(reading: Reading, text: str, rest: str = "") -> Reading:
    """As much of "new quick game for Ben and Cat?" as can be read. The host checks it before anyone is invited."""
    found = ASKS_FOR_ONE.search(text)
    if not found or (reading.problem and reading.problem.code != "unread_card"):
        return reading
    words = text[found.start() :].strip().partition("\n")[0].split()[:LONGEST_GIST]
    for end in range(len(words), 0, -1):
        line = " ".join(words[:end]).rstrip("?:,")
        if _wish(gist := _read(line)):
            both = _read(f"{line}\n\n{rest}")
            return replace(both if _wish(both) else gist, skipped=(" ".join(words[end:]) or text,))
    return reading


def _own_subject(heading: Heading) -> str:
    words = subject_orders(heading.subject)
    if heading.references or not words:
        return ""
    before = heading.subject.partition(words)[0]
    return words if ":" not in before or before.strip().lower() == SUBJECT_PREFIX.strip().lower() else ""


def _wish(reading: Reading) -> o.NewGame | None:
    return next((order for order in reading.orders if isinstance(order, o.NewGame)), None)


def _asks(reading: Reading, text: str) -> bool:
    return bool(_wish(reading) or ASKS_FOR_ONE.search(text))


def _read(text: str) -> Reading:
    """Which names are suspects depends on the edition, which the text itself chooses."""
    readings = []
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):
            readings.append(parse(text, Vocabulary(load_edition(name, settings.CLUE_EDITIONS_DIR))))
            wish = _wish(readings[-1])
            if wish and choose_options(wish.options, wish.preset or "classic").edition == name:
                return readings[-1]
    return next(filter(_wish, readings), readings[0])


@transaction.atomic
def open_game(inbound: Inbound, heading: Heading, reading: Reading) -> None:
    """From is easily forged, so the sender gets one of a few confirmations a day, and nobody else gets anything."""
    if not inbox.claim(inbound):
        return
    try:
        host = address_for(inbound.sender, _name(heading.sender_name, inbound.sender))
    except Refused:
        inbox.settle(inbound, "no_sender")
        return
    if not permissions.is_welcome(host) or not permissions.take_prompt(host.email):
        inbox.settle(inbound, "rationed")
        return
    try:
        wish, name = _whole_wish(heading, reading), _name(heading.sender_name, host.email)
        with transaction.atomic():
            lobby = create.open_lobby(host, name, wish, _take_back(inbound, host) + _friends(heading, reading))
    except Refused as refused:
        paragraphs = (str(refused), NOT_OPENED)
        outbox.notify(host, "no_game", Notice(subject="I could not open your game", paragraphs=paragraphs))
        inbox.settle(inbound, "refused", reading.orders)
        return
    lobby.row.thread = thread_of(heading.message_id)
    lobby.save()
    notices.ask_host(lobby, *map(_passed_over, reading.skipped[:1]))
    Inbound.objects.filter(id=inbound.id).update(game=lobby.game)
    inbox.settle(inbound, "asked", reading.orders)


def _passed_over(words: str) -> str:
    """The sender may be forged, so no more than a few plain words go back."""
    start = " ".join(re.findall(r"[^\W_]{1,20}", words)[:QUOTED_WORDS])
    return (
        f'I passed over what I could not read as orders, from "{start}" on, so please check what follows. '
        "To change it, reply with another request for a new game."
    )


def _take_back(inbound: Inbound, host: Address) -> list[o.Invite]:
    """A request in reply to our question about another corrects that one, and keeps its friends."""
    if not inbound.game_id or not Lobby.objects.filter(game=inbound.game_id, game__host=host).exists():
        return []
    with locked_lobby(inbound.game_id) as earlier:
        if earlier.row.confirmed or not earlier.is_open:
            return []
        earlier.close()
        return [o.Invite(str(guest.address), guest.name) for guest in earlier.guests(State.LISTED)]


def _whole_wish(heading: Heading, reading: Reading) -> o.NewGame:
    wish = _wish(reading)
    if not wish:
        example = 'A request looks like this: "new quick game with 2 bots, called Sunday night".'
        raise Refused("unread", reading.problem.message if reading.problem else f"I could not read that. {example}")
    subject = _own_subject(heading)
    titled = len(subject) <= TITLE_LENGTH and not MENTIONS_ONE.search(subject)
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
