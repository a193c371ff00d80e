"""The record: a whole game as JSON, secrets included. docs/record.md describes it."""

from collections.abc import Iterator, Mapping
from typing import Any, get_args

import msgspec

from games.rules import chance
from games.rules.cards import DUMMY, Edition, Triple, parse_edition
from games.rules.deal import Deal
from games.rules.editions import edition_files, load_edition
from games.rules.events import Event, as_json
from games.rules.options import Options
from games.rules.refusal import SetupError
from games.rules.setup import Setup
from games.rules.state import Game, lay_table

FORMAT = 1
EVENT_TYPES = {kind.__struct_config__.tag for kind in get_args(Event)}


class RecordedSeat(msgspec.Struct, frozen=True):
    suspect: str
    hand: tuple[str, ...]
    name: str = ""


class Record(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str = ""
    options: dict[str, Any] = {}
    seats: tuple[RecordedSeat, ...]
    envelope: Triple
    face_up: tuple[str, ...] = ()
    dummy: tuple[str, ...] = ()
    tokens: dict[str, str]
    weapons: dict[str, str]
    seed: str = ""
    fingerprint: str = ""
    setup: Setup | None = None
    edition_file: str | None = None  # unless the edition is one that ships with the project
    events: tuple[dict[str, Any], ...]


def record_of(game: Game, id: str = "", names: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The game's record, ready for `json.dumps`."""
    deal, table = game.deal, game.table
    record = Record(
        id=id,
        options=msgspec.structs.asdict(table.options),
        seats=tuple(RecordedSeat(s, deal.hands[s], (names or {}).get(s, table.edition.name(s))) for s in table.seats),
        envelope=deal.envelope,
        face_up=deal.face_up,
        dummy=deal.hands.get(DUMMY, ()),
        tokens=deal.tokens,
        weapons=deal.weapons,
        seed=deal.seed,
        fingerprint=chance.fingerprint(deal.seed),
        setup=deal.setup,
        edition_file=None if _ships(table.options.edition, table.edition) else table.edition.source,
        events=tuple(map(as_json, game.events)),
    )
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(record))
    return fields


def read_record(text: str) -> tuple[Record, Game]:
    """Raises SetupError if the text is no record."""
    try:
        record = msgspec.json.decode(text, type=Record)
        if record.format != FORMAT:
            raise ValueError(f"its format is {record.format}, and this version reads format {FORMAT}")
        options = msgspec.convert(record.options, Options, strict=False)
        edition = parse_edition(record.edition_file) if record.edition_file else load_edition(options.edition)
        hands = {seat.suspect: seat.hand for seat in record.seats} | ({DUMMY: record.dummy} if record.dummy else {})
        dealt = sorted((*record.envelope, *record.face_up, *(card for hand in hands.values() for card in hand)))
        if dealt != sorted(edition.cards) or not edition.is_triple(record.envelope):
            raise ValueError("its cards are not one deck")
        deal = Deal(
            seed=bytes.fromhex(record.seed).hex(),
            envelope=record.envelope,
            hands=hands,
            face_up=record.face_up,
            tokens=record.tokens,
            weapons=record.weapons,
            setup=record.setup,
        )
        return record, lay_table(edition, options, deal).after(_events(record, edition))
    except (msgspec.MsgspecError, ValueError, LookupError, TypeError) as fault:
        raise SetupError(f"This is not a game record: {fault}.") from None


def _ships(name: str, edition: Edition) -> bool:
    return name in edition_files() and load_edition(name).source == edition.source


def _events(record: Record, edition: Edition) -> Iterator[Event]:
    """Other programs' records may leave out our own keys, and have types that we do not know."""
    suggestions: dict[str, int] = {}
    holders = {DUMMY, *(seat.suspect for seat in record.seats)}
    for fields in record.events:
        if fields["type"] not in EVENT_TYPES:
            continue
        cards = {*fields.get("cards", ()), fields.get("card")} - {None}
        if not cards.issubset(edition.cards) or fields.get("seat", DUMMY) not in holders:
            raise ValueError(f"event {fields['n']} names a card or seat that is not in the game")
        if fields["type"] == "suggested":
            suggestions[fields["seat"]] = fields["n"]
        elif fields["type"] == "shown":
            fields = {"suggestion": suggestions[fields["to"]]} | fields
        elif fields["type"] == "ended":
            fields = {"reason": "solved" if fields["winner"] else "called_off"} | fields
        yield msgspec.convert(fields, Event)
