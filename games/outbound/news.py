"""What a mail tells: the answer to a reply, cards just seen, what happened, and what is still possible."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.deduction.lessons import lesson, taught
from games.display.narration import Entry, showing
from games.messages.notices import Purpose
from games.models import ChatMessage
from games.orders.kinds import Accuse
from games.outbound.blocks import Block, Button, Buttons, Decks, Labelled, Lines, Section, Text
from games.outbound.recipient import Recipient
from games.outbound.user_text import quoted
from games.play.messages import Planned, PlayPrompt
from games.rules.events import Accused, Peeked, Suggested, in_force
from games.words import to_type

# Mail programs clip a long mail. Nothing is lost: `history` has no limit.
MOST_ENTRIES, MOST_MESSAGES, MOST_TALK_BYTES = 30, 30, 8000
MOST_SKIPPED, LONGEST_SKIPPED, MOST_CARDS_SEEN = 5, 200, 4


def answer(to: Recipient) -> Iterator[Section]:
    facts = to.facts
    if facts.refusal:
        yield Section([Text(to.words(facts.refusal))], "trouble")
    yield Section([block for remark in facts.remarks for block in _paragraphs(to.words(remark))])
    if facts.question and facts.question != facts.refusal:
        yield Section([*_paragraphs(to.words(facts.question)), *_yes_or_no(to)], "ask")


def _paragraphs(said: str) -> list[Block]:
    return [Lines(part.splitlines()) if "\n" in part else Text(part) for part in said.split("\n\n")]


def _yes_or_no(to: Recipient) -> Iterator[Block]:
    """A tap must never be enough to lose the game, so an accusation's yes has to be typed."""
    question = to.facts.question
    if isinstance(question, PlayPrompt) and question.on_yes and not any(isinstance(o, Accuse) for o in question.on_yes):
        yield Buttons([Button(_("Yes"), to_type("yes")), Button(_("No"), to_type("no"))])


def reading(to: Recipient) -> Section:
    """How the reply was read. A plan is read back in its own place."""
    facts, blocks = to.facts, list[Block]()
    if orders := [to.words(order) for order in facts.understood if not isinstance(order, Planned)]:
        blocks.append(Text(_("Understood: {orders}.").format(orders="; ".join(orders)), "small"))
    for words in facts.skipped[:MOST_SKIPPED]:
        cut = words if len(words) <= LONGEST_SKIPPED else f"{words[:LONGEST_SKIPPED]}…"
        blocks.append(Labelled(_("I passed over:"), quoted(cut), "quote"))
    if more := len(facts.skipped[MOST_SKIPPED:]):
        blocks.append(Text(ngettext("I passed over {n} more.", "I passed over {n} more.", more).format(n=more)))
    if facts.skipped:
        blocks.append(Text(_('Nobody else sees that. To talk to the table, begin with "tell everyone".'), "small"))
    return Section(blocks)


def unanswered(to: Recipient) -> Section:
    """A suggestion that nobody could disprove may end the game, so nobody must miss it."""
    standing = {entry.suggestion for entry in to.news if entry.unanswered and not entry.undone}
    if to.briefing.standing and to.own_turn:  # the turn that is asked for begins with it
        standing.discard(to.own_turn.suggestion)
    text = _("Nobody could disprove what {seat:who} suggested: {theory}.")
    suggestions = (event for event in to.events if isinstance(event, Suggested) and event.n in standing)
    said = (to.say(text, seat=each.seat, theory=to.voice.theory(each.cards)) for each in suggestions)
    return Section([Text(sentence, "loud") for sentence in said], "alert")


def secrets(to: Recipient) -> Section:
    seen = [] if to.purpose == Purpose.OPENING else to.cards_seen[-MOST_CARDS_SEEN:]
    blocks: list[Block] = [Text(showing(to.voice, shown), "loud") for shown in seen]
    for peek in (event for event in to.events if isinstance(event, Peeked)):
        blocks.append(Text(to.say(_("It was {theory}."), theory=to.voice.theory(peek.cards)), "loud"))
        blocks.append(Text(_("Please keep it to yourself.")))
    return Section(blocks, "secret")


def accused_wrongly(to: Recipient) -> bool:
    """Since the last mail."""
    own = (e for e in in_force(to.view.events) if isinstance(e, Accused) and e.seat == to.view.seat and not e.correct)
    return any(event.n > to.facts.since_event for event in own)


def now_out(to: Recipient) -> Section:
    said = [_("You take no more turns, but your cards still disprove others.")]
    if to.player.seat.auto is not False:
        said.append(_("I show them for you, unless you reply AUTO OFF."))
    if not to.view.envelope:
        said.append(_("Curious? Reply PEEK to look in the envelope."))
    return Section([Text(" ".join(said))])


def happened(to: Recipient, most_entries: int = MOST_ENTRIES) -> Iterator[Section]:
    if "history" in to.facts.extras:
        return
    untold = [m for m in to.talk if m.player_id != to.player.id and m.says not in to.facts.remarks]
    talk = latest(untold[-MOST_MESSAGES:], MOST_TALK_BYTES)
    told_above = {shown.n for shown in to.cards_seen[-MOST_CARDS_SEEN:] if not to.view.table.over}
    entries = [entry for entry in to.news if entry.kind not in ("peek", "ending") and entry.n not in told_above]
    blocks = [*merged(to, entries[-most_entries:], talk)]
    if len(entries) > most_entries or len(talk) < len(untold):
        blocks.insert(0, Text(_("This is only the latest. Reply HISTORY for all of it."), "small"))
    yield Section(blocks)
    for inquiry in taught(to.view):
        if inquiry.n > to.facts.since_event:
            asked = to.say(_("{seat:who} asked about {cards:the}."), seat=inquiry.seat, cards=inquiry.cards)
            said = " ".join((asked, *lesson(to.view, inquiry, to.names)))
            yield Section([Text(said)], title=_("What anyone can tell"))


def latest(messages: Sequence[ChatMessage], most_bytes: int) -> Sequence[ChatMessage]:
    for count, message in enumerate(reversed(messages)):
        most_bytes -= len(message.text.encode())
        if most_bytes < 0 and count:
            return messages[-count:]
    return messages


def merged(to: Recipient, entries: list[Entry], talk: Sequence[ChatMessage], rounds: bool = False) -> Iterator[Block]:
    """Play and talk, in the order in which they came."""
    told: list[Entry | ChatMessage] = [*entries, *talk]
    round_ = 0
    for item in sorted(told, key=lambda item: item.n if isinstance(item, Entry) else item.after_event + 0.5):
        if isinstance(item, ChatMessage):
            yield _said(to, item)
            continue
        if rounds and item.round != round_:
            round_ = item.round
            yield Text(_("Round {number}").format(number=round_), "loud")
        lines = [" ".join(item.lines)] if to.view.options.story else item.lines
        yield Lines([_("Undone: {what}").format(what=line) if item.undone else line for line in lines])


def _said(to: Recipient, message: ChatMessage) -> Block:
    if message.channel == ChatMessage.Channel.NOTICE:
        return Text(to.words(message.says))
    if message.player_id == to.player.id:
        label = _("You said:") if message.channel == ChatMessage.Channel.SAY else _("You whispered:")
    else:
        label = _("{name} said:") if message.channel == ChatMessage.Channel.SAY else _("{name} whispered:")
    name = message.player.name if message.player else _("Someone")
    return Labelled(label.format(name=name), quoted(message.text), "quote")


def still_possible(to: Recipient) -> Section:
    if to.view.options.notebook == "blank":  # the player keeps track
        return Section([hand(to)])
    left = [to.say("{cards:short commas}", cards=cards) for cards in to.book.left.values()]
    return Section([Decks(_("Still possible:"), left)])


def hand(to: Recipient) -> Block:
    return Labelled(_("Your cards:"), to.say("{cards:short commas}.", cards=to.view.edition.in_order(to.view.hand)))
