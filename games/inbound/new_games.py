"""Open the lobby that a mail asks for."""

import re
from contextlib import suppress
from functools import partial

from django.db import transaction
from msgspec.structs import replace

from games.inbound.covering_note import covering_note
from games.inbound.game_requests import MENTIONS_ONE, guess_request, language_of, own_subject, parse_request, wish_in
from games.inbound.reading import Heading, Received
from games.messages.lobby import NoteWillGo, RequestPartlyRead, UnreadRequest
from games.models import Address, Inbound
from games.models.game import TITLE_LENGTH
from games.models.people import NAME_LENGTH
from games.orders import Reading
from games.orders import kinds as o
from games.services.accounts import permissions
from games.services.accounts.people import address_for, clean_name, is_ours, name_from
from games.services.dispatch import inbox
from games.services.lobby import requests
from games.services.refused import Refused
from games.wording import speaking
from games.words import Message
from games.words.folders import ENGLISH

QUOTED_WORDS = 3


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
    with speaking(language := language_of(received) or host.person.language or ENGLISH):
        _open(inbound, received, reading, host, language)


def _open(inbound: Inbound, received: Received, reading: Reading, host: Address, language: str) -> None:
    heading = received.heading
    try:
        wish, name = _whole_wish(heading, reading, language), _name(heading.sender_name, host.email)
        note = covering_note(received.typed, partial(parse_request, language=language), MENTIONS_ONE.search)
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
    wish = wish_in(reading)
    if not wish:
        raise Refused(UnreadRequest(reading.reason))
    subject = own_subject(heading)
    titled = len(subject) <= TITLE_LENGTH and not (
        MENTIONS_ONE.search(subject) or (subject.endswith("?") and wish_in(guess_request(subject, language)))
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
