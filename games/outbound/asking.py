"""The parts of a mail that ask for something: cards owed, the turn, the next plan."""

import re
from collections.abc import Iterator

from games.display import prompts
from games.display.briefing import Owed
from games.display.examples import DONE, suggesting
from games.display.voice import counted
from games.outbound.blocks import Aside, Block, Caption, Choice, Sample, Section, WebLink
from games.outbound.reader import Reader

FEWEST_ROOMS = 3  # that get buttons
# A tap must never be enough to lose the game, so the cards are left for the player to type.
BLANK_ACCUSATION = "I accuse SUSPECT with the WEAPON in the ROOM"


def asked(reader: Reader) -> Iterator[Section]:
    briefing = reader.briefing
    sections = [Section(f"A card for {reader.voice.name(o.to)}", [*_card(reader, o)], "ask") for o in briefing.owed]
    if briefing.step:
        sections.append(Section("Your turn", [*_turn(reader)], "ask"))
    if len(sections) > 1:
        sections[0].blocks.insert(0, Aside("One reply can settle it all."))
    if sections:
        sections[-1].blocks.extend((*_deadline(reader), *page_link(reader)))
    yield from sections


def page_link(reader: Reader) -> Iterator[Block]:
    if url := reader.page():
        yield WebLink("Your page", url)


def _card(reader: Reader, owed: Owed) -> Iterator[Block]:
    edition = reader.view.edition
    yield from prompts.card_lines(reader.view, owed, reader.names)
    yield Sample(owed.orders[owed.default])
    for card, orders in owed.orders.items():
        note = "the default" if card == owed.default else "your other match"
        yield Choice(edition.short(card), note, orders, reader.page(show=card, to=owed.to))
    if owed.awaited:
        yield "The table is waiting for this card."
    if reader.briefing.out:
        yield f"If you do not choose, they see {edition.the(owed.default)}."
    else:
        yield f"If you play your turn without choosing, they see {edition.the(owed.default)}."


def _turn(reader: Reader) -> Iterator[Block]:
    view, briefing, example = reader.view, reader.briefing, reader.briefing.example
    yield from prompts.turn_lines(view, briefing, reader.names)
    if example:
        yield Sample(example.orders)
    if briefing.step == "close" and not (example and example.kind == "accuse"):
        sure = briefing.standing and view.cleared.isdisjoint(briefing.standing)
        yield Sample(
            f"I accuse {reader.voice.theory(briefing.standing)}" if sure and briefing.standing else BLANK_ACCUSATION,
            "To accuse",
        )
    if briefing.step != "move" and example != DONE:
        yield Sample(DONE.orders, "Or, to end your turn")
    if briefing.may_use_key and (order := _key_order(reader)):
        yield Sample(order, "To use the key, begin")
    yield from _choices(reader)
    if briefing.step == "close":
        yield Aside(
            "Ending your turn? Put your next one on the line below, and it plays by itself when the time comes."
        )
    yield from map(Aside, prompts.distance_lines(view, briefing, reader.names))


def _key_order(reader: Reader) -> str | None:
    table, edition = reader.view.table, reader.view.edition
    if reader.briefing.locked:
        return f"Unlock {edition.the(reader.briefing.locked[0])}"
    taken = {table.tokens[seat] for seat in table.seats}
    empty = next((room for room, _ in reversed(reader.briefing.further) if room not in taken), None)
    return empty and f"Lock {edition.the(empty)}"


def _choices(reader: Reader) -> Iterator[Block]:
    view, briefing, example = reader.view, reader.briefing, reader.briefing.example
    rooms: dict[str, str] = {}
    if briefing.step == "suggest" or briefing.may_stay:
        rooms[view.place] = "you are here"
    if briefing.passage:
        rooms[briefing.passage] = "by the passage"
    rooms |= {room: "in reach" for room, _ in briefing.rooms if room not in rooms}
    for room, steps in () if briefing.boxed_in else briefing.further:
        if len(rooms) < FEWEST_ROOMS or (example and room == example.room):
            rooms[room] = f"{counted(steps, 'step')} away"
    for room, note in rooms.items():
        yield _suggestion(reader, room, note)
    if briefing.must_roll and not briefing.boxed_in:
        yield Choice("Throw first", "then choose", "Roll", reader.page())
    if briefing.step == "close" or (example and example.kind == "accuse"):
        yield Choice("Accusation", "you fill in the cards", BLANK_ACCUSATION, reader.page())
    if briefing.step != "move" or briefing.boxed_in:
        yield Choice("Nothing more", "ends your turn", DONE.orders, reader.page())
    if rooms:
        yield Caption("Each button fills in a suggestion for you to change and send.")


def _suggestion(reader: Reader, room: str, note: str) -> Choice:
    made = suggesting(reader.view, room, reader.book.left if reader.book.level == "deduce" else None)
    url = reader.page(room=room, suspect=made.suspect, weapon=made.weapon)
    return Choice(reader.view.edition.short(room), note, made.orders, url)


def _deadline(reader: Reader) -> Iterator[Block]:
    if not reader.deadline:
        return
    if not reader.briefing.step:
        yield f"Please answer by {reader.deadline}. After that I choose for you, if the table is waiting."
    elif reader.briefing.step == "close":
        yield f"Please answer by {reader.deadline}. After that your turn ends, as I never accuse for you."
    else:
        does = "only walk" if reader.player.seat.manual else "take one turn"
        yield f"Please answer by {reader.deadline}. After that I {does} for you. I never accuse for you."


def next_turn(reader: Reader) -> Iterator[Section]:
    """For a seat that is not asked for its turn: whom play waits for, and its plan or the invitation to make one."""
    view, briefing, voice = reader.view, reader.briefing, reader.voice
    if briefing.step or view.table.over:
        return
    blocks: list[Block] = []
    if briefing.owed_by:
        owes = voice.does("owe", briefing.owed_by)
        blocks.append(f"{voice.subject(briefing.owed_by)} {owes} you a card. I will write as soon as it is shown.")
    if not (briefing.waiting_for_card and briefing.waiting_for in (view.seat, briefing.owed_by)):
        blocks.append(prompts.waiting(view, briefing, reader.names))
    playing = not briefing.out and not reader.player.absence
    if playing:
        blocks += _plan(reader, reader.facts.plan) if reader.facts.plan else _invitation(reader)
    if not briefing.asked:
        blocks += page_link(reader)
    yield Section("Your next turn", blocks, "ask") if playing else Section("Meanwhile", blocks)


def _plan(reader: Reader, plan: str) -> Iterator[Block]:
    view = reader.view
    yield Sample(plan, "Your plan")
    if seen := [card for card in view.seen if re.search(rf"(?<!\w){re.escape(view.edition.the(card))}(?!\w)", plan)]:
        yield f"Take care: your plan names {reader.voice.cards(seen)}, which you have been shown."
    yield Aside("It plays by itself when your turn comes. New orders replace it, and the word CANCEL drops it.")


def _invitation(reader: Reader) -> Iterator[Block]:
    view, example = reader.view, reader.briefing.example
    yield f"Send your next turn now, as a plan, and it plays the moment your turn comes. {prompts.here(view)}."
    if example:
        yield Sample(example.orders)
        if example.kind == "suggest" and example.room:
            yield _suggestion(reader, example.room, "as your plan")
        else:
            yield Choice("Accusation", "you fill in the cards", BLANK_ACCUSATION, reader.page())
    if view.me in view.table.may_stay:
        yield Aside("You may remain in this room and suggest without moving.")
    if passage := view.edition.board.passages.get(view.place):
        yield Aside(f"The secret passage leads to {view.edition.the(passage)}.")
    yield from map(Aside, prompts.distance_lines(view, reader.briefing, reader.names))
