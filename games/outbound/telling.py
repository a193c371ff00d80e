"""The parts of a mail that tell: the answer to a reply, cards just shown, the news and the notebook."""

from collections.abc import Iterator, Sequence

from games.deduction.lessons import lesson, taught
from games.display.board_png import board_png
from games.display.board_text import whereabouts
from games.display.grid import grid, left_lines, pencil_lines
from games.display.narration import Entry, story
from games.models import ChatMessage
from games.outbound.blocks import Aside, Block, Cards, Loud, Passage, Picture, Said, Sample, Section
from games.outbound.harmless import one_line
from games.outbound.reader import Reader

# Mail programs clip a long mail. Nothing is lost: `history` has no limit.
MOST_ENTRIES, MOST_MESSAGES, MOST_TALK_BYTES, MOST_NOTE_BYTES = 30, 30, 8000, 3000
MOST_SKIPPED, LONGEST_SKIPPED, MOST_SHOWINGS = 5, 200, 4
VERBS = {ChatMessage.Channel.SAY.value: "said", ChatMessage.Channel.WHISPER.value: "whispered"}


def own_turn(reader: Reader) -> Entry | None:
    """The reader's latest turn, if it is news."""
    return next((e for e in reversed(reader.news) if e.seats == (reader.view.seat,) and not e.undone), None)


def _outcome(reader: Reader) -> Entry | None:
    """The turn that came of the reader's orders, or that a remark is about, as when a stand-in played it."""
    facts = reader.facts
    return own_turn(reader) if facts.understood or (facts.remarks and not reader.briefing.step) else None


def answer(reader: Reader) -> Iterator[Section]:
    facts, sentence = reader.facts, reader.guard.sentence
    if facts.refusal:
        yield Section("", [f"What went wrong: {one_line(facts.refusal)}"], "trouble")
    blocks: list[Block] = [*map(sentence, facts.remarks)]
    blocks += (Sample(one_line(orders), "Understood") for orders in facts.understood)
    if turn := _outcome(reader):
        blocks.append(Passage(tuple(turn.lines)))
    yield Section("", blocks)
    if facts.question and facts.question != facts.refusal:
        yield Section("A question for you", [sentence(facts.question)], "trouble")
    if facts.skipped:
        cut = [words if len(words) <= LONGEST_SKIPPED else f"{words[:LONGEST_SKIPPED]}…" for words in facts.skipped]
        passed: list[Block] = [Said("I passed over", words) for words in cut[:MOST_SKIPPED]]
        if more := facts.skipped[MOST_SKIPPED:]:
            passed.append(f"I passed over {len(more)} more.")
        passed.append(Aside("Nobody else sees those words. To talk to the table, start a line with the word 'say'."))
        yield Section("", passed)


def secrets(reader: Reader) -> Iterator[Section]:
    view, voice = reader.view, reader.voice
    blocks: list[Block] = [
        Loud(f"{voice.subject(shown.seat)} {voice.showed(shown.to, shown.card)}.")
        for shown in (() if reader.kind == "opening" else reader.showings[-MOST_SHOWINGS:])
    ]
    if reader.briefing.out and view.envelope:
        blocks += (Loud(f"In the envelope: {voice.slashed(view.envelope)}"), "Please keep it to yourself.")
    yield Section("", blocks, "secret")
    if reader.briefing.out:
        out: list[Block] = ["You accused wrongly, so you take no more turns, but your cards still disprove others."]
        if reader.player.seat.auto is not False:
            out.append("I show them for you. To choose for yourself, send the words AUTO OFF.")
        if not view.envelope:
            out.append("Curious? Send the one word PEEK to look in the envelope.")
        yield Section("", out)


def news(reader: Reader) -> Iterator[Section]:
    if "history" in reader.facts.extras:
        return
    untold = [m for m in reader.talk if m.channel in VERBS or m.text not in reader.facts.remarks]
    entries, talk = reader.news, _latest(untold[-MOST_MESSAGES:], MOST_TALK_BYTES)
    if entries and entries[0] is _outcome(reader):
        entries = entries[1:]  # the mail has just told it
    blocks = list(_merged(reader, entries[-MOST_ENTRIES:], talk))
    if len(entries) > MOST_ENTRIES or len(talk) < len(untold):
        blocks.insert(0, Aside("This is only the latest. Send the one word HISTORY for all of it."))
    yield Section("The story so far" if reader.kind == "opening" else "Since your last mail", blocks)
    yield from _lessons(reader)


def history(reader: Reader) -> Section:
    blocks = list(_merged(reader, story(reader.view, reader.names), reader.talk, rounds=True))
    return Section("The story so far", blocks or ["Nothing has happened yet."])


def _latest(messages: Sequence[ChatMessage], most_bytes: int) -> Sequence[ChatMessage]:
    for count, message in enumerate(reversed(messages)):
        most_bytes -= len(message.text.encode())
        if most_bytes < 0 and count:
            return messages[-count:]
    return messages


def _merged(reader: Reader, entries: list[Entry], talk: Sequence[ChatMessage], rounds: bool = False) -> Iterator[Block]:
    told: list[Entry | ChatMessage] = [*entries, *talk]
    round_ = 0
    for item in sorted(told, key=lambda item: item.n if isinstance(item, Entry) else item.after_event + 0.5):
        if isinstance(item, ChatMessage):
            yield _said(reader, item)
            continue
        if rounds and item.round != round_:
            round_ = item.round
            yield Loud(f"Round {round_}")
        yield Passage(tuple(f"Undone: {line}" if item.undone else line for line in item.lines))


def _said(reader: Reader, message: ChatMessage) -> Block:
    if message.channel not in VERBS:
        return Said("Notice", message.text)
    who = "Someone" if not message.player else reader.guard.name(message.player.name)
    return Said(f"{'You' if message.player_id == reader.player.id else who} {VERBS[message.channel]}", message.text)


def _lessons(reader: Reader) -> Iterator[Section]:
    view = reader.view
    for inquiry in taught(view):
        if inquiry.n > reader.facts.since_event:
            asked = f"{reader.voice.subject(inquiry.seat)} asked: {reader.voice.slashed(inquiry.cards)}"
            yield Section("What anyone can tell", [asked, *lesson(view, inquiry, reader.names)])


def notebook_page(reader: Reader) -> Section:
    view, book, marks = reader.view, reader.book, reader.player.seat.marks
    table = grid(view, book, reader.names, marks)
    worth_a_grid = marks or table.in_words or (view.inquiries and book.level != "blank")
    lines = (line for line in book.lines if line not in table.in_words)
    notes = _latest(reader.notes[-MOST_MESSAGES:], MOST_NOTE_BYTES)
    return Section(
        "Your notebook",
        [
            Cards("Your cards", tuple(map(view.edition.short, view.edition.in_order(view.hand)))),
            *left_lines(view, book),
            *([table] if worth_a_grid else []),
            Passage((*lines, *pencil_lines(view, reader.names, marks)), small=True),
            *(Said("You noted", note.text) for note in notes),
        ],
    )


def board(reader: Reader) -> Section:
    seats = {seat: reader.voice.who(seat) for seat in reader.view.table.seats}
    picture = Picture("board", board_png(reader.view), "A picture of the board, which the lines below describe")
    return Section("The mansion", [picture, Passage(whereabouts(reader.view, seats), small=True)])
