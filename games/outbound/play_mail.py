"""A mail about play. What it says follows from the seat's view, for it may be several things at once."""

from games.display import prompts
from games.display.narration import verdict
from games.outbound import asking, occasions, telling
from games.outbound.blocks import Section, Sheet
from games.outbound.harmless import quoted
from games.outbound.reader import Reader
from games.rules.events import Accused, Peeked
from games.words import listing

EXTRAS = {"status": "how things stand", "history": "the story so far", "help": "what you can send", "tips": "some tips"}
FOOTER = ("Only the game reads your reply.", "Stuck? Send the one word HELP for more examples.")


def play_sheet(reader: Reader) -> Sheet:
    view, opening = reader.view, reader.kind == "opening"
    sections: list[Section] = [occasions.welcome(reader)] if opening else []
    sections += telling.answer(reader)
    if view.table.over:
        sections += (*occasions.extras(reader), *occasions.ending(reader), *telling.news(reader))
    else:
        sections += (*telling.secrets(reader), *occasions.extras(reader))
        sections += (*asking.asked(reader), *asking.next_turn(reader))
        sections += occasions.opening(reader) if opening else ()
        sections += (*telling.news(reader), telling.notebook_page(reader), telling.board(reader))
    subject, headline = _lead(reader)
    shared = f" with {listing(reader.partners)}" if reader.partners else ""
    return Sheet(
        subject=subject,
        where=reader.game.title + f", round {view.table.round}" * (not opening and not view.table.over),
        headline=headline,
        whose=f"For: {reader.name} ({view.edition.short(view.me)}){shared}, in {quoted(reader.game.title)}",
        private=True,
        sections=sections,
        footer=FOOTER,
    )


def _lead(reader: Reader) -> tuple[str, str]:
    """The subject and the first line. Neither names a card, as both show on a locked phone."""
    facts, asks = reader.facts, _asks(reader)
    if facts.refusal and not reader.view.table.over:
        return _to(reader, "I could not do that", asks), "I could not do that. Here is why."
    if facts.extras and not facts.understood:
        return _to(reader, EXTRAS[facts.extras[0]], asks), f"As you asked: {EXTRAS[facts.extras[0]]}."
    if facts.question:
        return _to(reader, "a question for you", asks), "I have a question before I go on."
    if reader.view.table.over:
        ended = verdict(reader.view, reader.names)
        winner = reader.view.table.winner
        return f"{reader.voice.who(winner)} won" if winner else "the case is closed, unsolved", ended
    told, sentence = _tells(reader)
    if not asks:
        return _to(reader, told), sentence
    headline = prompts.headline(reader.view, reader.briefing, reader.names)
    if reader.briefing.step and reader.briefing.owed:
        headline += f" {prompts.card_headline(reader.voice, *reader.briefing.owed)}"
    if reader.kind == "reminder":
        return _to(reader, f"a reminder: {asks}"), f"A reminder: {headline}"
    return _to(reader, asks), headline


def _to(reader: Reader, *parts: str) -> str:
    return f"{' + '.join(filter(None, parts))}, {reader.player.name}"


def _asks(reader: Reader) -> str:
    briefing = reader.briefing
    first = "you go first" if reader.view.table.turn.number == 1 else "your turn"
    turn = {"move": first, "suggest": "your turn to suggest", "close": "accuse or end your turn", None: ""}
    who = [reader.voice.name(owed.to) for owed in briefing.owed]
    cards = f"{listing(who)} {reader.voice.does('need', *(o.to for o in reader.briefing.owed))} a card" if who else ""
    return " + ".join(filter(None, (turn[briefing.step], cards)))


def _tells(reader: Reader) -> tuple[str, str]:
    """What matters most, when nothing is asked."""
    facts, voice, me = reader.facts, reader.voice, reader.view.me
    if reader.kind == "opening":
        return "your cards are dealt", "Your cards are dealt, and the case is open."
    if any(isinstance(event, Accused) and event.seat == me for event in reader.events):
        return "your accusation was wrong", "Your accusation was wrong."
    if any(isinstance(event, Peeked) for event in reader.events):
        return "a look in the envelope", "You have opened the envelope."
    if shown := [event for event in reader.showings if event.to == me]:
        return f"{voice.name(shown[-1].seat)} showed you a card", f"{voice.subject(shown[-1].seat)} showed you a card."
    if telling.own_turn(reader):
        return "your turn is played", "Your turn is played."
    if any(orders.startswith("next turn") for orders in facts.understood):
        return "your plan is set", "Your plan is set."
    if reader.showings:
        return "your card is shown", "Your card is shown."
    if reader.kind == "answer":
        return "I have your reply", "I have your reply."
    return "news from the mansion", "There is news from the mansion."
