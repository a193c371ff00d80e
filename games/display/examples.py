"""Orders that fit a seat's position, to show how it is done. They draw no conclusion of their own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from games.rules.cards import Edition, Kind
from games.rules.movement.nine_moves import COST, NineMoves
from games.rules.view import SeatView
from games.words import to_type

Left = Mapping[Kind, tuple[str, ...]]


@dataclass(frozen=True)
class Example:
    kind: Literal["suggest", "accuse", "done"]
    orders: str
    suspect: str | None = None
    weapon: str | None = None
    room: str | None = None


def done() -> Example:
    return Example("done", to_type("Done"))


def accusing(edition: Edition, suspect: str, weapon: str, room: str) -> Example:
    cards = {"suspect": suspect, "weapon": weapon, "room": room}
    orders = to_type("I accuse {suspect:the} with {weapon:the} in {room:the}", edition, **cards)
    return Example("accuse", orders, suspect, weapon, room)


def show_order(edition: Edition, card: str, to: str | None = None) -> str:
    if to:
        return to_type("Show {card:the} to {seat:short}", edition, card=card, seat=to)
    return to_type("Show {card:the}", edition, card=card)


def suggesting(view: SeatView, room: str, left: Left | None = None) -> Example:
    """Go to that room if need be, and ask about a suspect and a weapon that are not yet cleared."""
    left = left or _uncleared(view)
    suspect, weapon = _least_asked(view, left["suspect"]), _least_asked(view, left["weapon"])
    cards = {"suspect": suspect, "weapon": weapon, "room": room}
    orders = to_type("I suggest {suspect:the} with {weapon:the} in {room:the}", view.edition, **cards)
    return Example("suggest", orders, suspect, weapon, room)


def example_for(view: SeatView, steps: Mapping[str, int], left: Left | None = None) -> Example | None:
    """For this turn, or else as the next plan. `steps` has the rooms that can be walked to, nearest first."""
    left = left or _uncleared(view)
    if all(len(cards) == 1 for cards in left.values()):
        return accusing(view.edition, left["suspect"][0], left["weapon"][0], left["room"][0])
    if view.step == "close":
        return done()
    best = view.place if view.step == "suggest" else _best_room(view, steps, left["room"])
    return suggesting(view, best, left) if best else done() if view.boxed_in else None


def turn_after(view: SeatView, first: Example, left: Left | None = None) -> Example | None:
    """To follow `first` in a plan. It names other cards where it can, since one of the first three will be shown."""
    if first.kind != "suggest" or not first.room:
        return None
    asked, ahead = (first.suspect, first.weapon, first.room), view.looking_ahead(first.room)
    others = {
        kind: tuple(card for card in cards if card not in asked) or cards
        for kind, cards in (left or _uncleared(view)).items()
    }
    distances = view.edition.board.distances(first.room)
    rooms = [room for room in view.edition.rooms if room in distances and room not in (first.room, *view.table.locked)]
    room = _best_room(
        ahead, {room: distances[room] for room in sorted(rooms, key=distances.__getitem__)}, others["room"]
    )
    return suggesting(view, room, others) if room else None


def _uncleared(view: SeatView) -> Left:
    return {kind: tuple(c for c in deck if c not in view.cleared) for kind, deck in view.edition.decks.items()}


def _least_asked(view: SeatView, cards: tuple[str, ...]) -> str:
    """Ties fall differently for each seat, so that a table of beginners does not all ask the same."""
    asked = [card for inquiry in view.inquiries if inquiry.seat == view.seat for card in inquiry.cards]
    at = (view.table.seats.index(view.me) + 1) % len(cards)
    return min((*cards[at:], *cards[:at]), key=asked.count)


def _best_room(view: SeatView, steps: Mapping[str, int], wanted: tuple[str, ...]) -> str | None:
    table = view.table
    if view.step:
        stay, passage = view.may_stay, view.passage
    else:
        stay, passage = view.me in table.may_stay, view.edition.board.passages.get(view.place)
        passage = None if passage in table.locked else passage
    # With nine moves, a long walk leaves no points for the suggestion.
    most = NineMoves.longest - COST if view.options.movement == "nine_moves" else len(view.edition.board.squares)
    reached = [room for room in steps if room in view.reach]
    now = [*[view.place] * stay, *filter(None, [passage]), *(room for room in reached if steps[room] <= most)]
    can_walk_on = not view.step or (not view.boxed_in and (view.must_roll or len(view.reach) > len(reached)))
    later = list(steps) if can_walk_on else reached
    # A room of one's own cannot be shown by anyone, so the answer is about the other two cards.
    own = (*view.hand, *table.face_up)
    for rooms, among in ((now, wanted), (now, own), (later, wanted), (now, now), (later, later)):
        if found := next((room for room in rooms if room in among), None):
            return found
    return None
