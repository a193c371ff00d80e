"""The parts of a mail that come once, or on request: the opening, the ending, and the extras."""

import logging
from collections.abc import Iterable, Iterator
from itertools import groupby

from django.urls import reverse

from games.deduction.hindsight import Hindsight
from games.display import prompts
from games.display.board_plan import initials
from games.display.chart import chart_png
from games.display.review import CHART, ESTIMATES, Review
from games.display.teaching import Step, house_rules, steps_for
from games.display.voice import counted
from games.links import absolute
from games.orders.help import TIPS, help_for
from games.outbound import telling
from games.outbound.asking import page_link
from games.outbound.blocks import Aside, Block, Cards, Loud, Offer, Passage, Picture, Section, WebLink
from games.outbound.reader import Reader
from games.words import listing

logger = logging.getLogger(__name__)


def welcome(reader: Reader) -> Section:
    view = reader.view
    if reader.player.joined > (reader.game.started or reader.player.joined):
        case = "You take over this seat, with its cards and notebook."
    else:
        case = f"{view.edition.victim} is dead. Who did it, with what, and where?"
    blocks: list[Block] = [f"{case} You are {view.edition.name(view.me)}. To play, reply in plain words."]
    if reader.partners:
        blocks.append("You share one hand, and the first orders count. The word 'whisper' starts a private line.")
    return Section("", blocks)


def opening(reader: Reader) -> Iterator[Section]:
    view = reader.view
    if view.options.teaching:
        numbered = (Step(f"Step {at}, {title.lower()}", text) for at, (title, text) in enumerate(steps_for(view), 1))
        yield Section("The game in seven steps", _steps(numbered))
    table: list[Block] = [Passage(tuple(prompts.seat_lines(view, reader.names))), *_steps(house_rules(view))]
    if reader.bots:
        table.insert(1, f"{listing(reader.bots)} {'is a bot' if len(reader.bots) == 1 else 'are bots'}.")
    if view.arranged:
        table.append("This game is arranged: whoever set it up chose some of the deal, and may know it.")
    table.append(Aside("The last mail gives the seed that this fingerprint was made from, as proof of a fair deal."))
    table.append(Aside(f"Fair-deal fingerprint: {view.fingerprint}"))
    if url := absolute(reverse("how-to-play")):
        table.append(WebLink("The rules", url))
    yield Section("At the table", table)


def _steps(steps: Iterable[Step]) -> list[Block]:
    return [f"{title}: {text}" for title, text in steps]


def ending(reader: Reader) -> Iterator[Section]:
    view, voice, solution = reader.view, reader.voice, reader.view.solution
    assert solution
    yield Section("", [Loud(f"In the envelope: {voice.slashed(solution.envelope)}")], "secret")
    yield from case_review(reader)
    hands: list[Block] = [
        Cards(f"{voice.subject(holder)} held", tuple(map(view.edition.short, view.edition.in_order(hand))))
        for holder, hand in solution.hands.items()
    ]
    if view.table.face_up:
        hands.append(Cards("Face up", tuple(map(view.edition.short, view.table.face_up))))
    hands.append(Aside("The deal and every throw follow from the seed, whose SHA-256 was in your first mail."))
    hands += (Aside(f"Seed: {solution.seed}"), Aside(f"Fair-deal fingerprint: {view.fingerprint}"))
    yield Section("All the cards", hands)
    yield Section("Another case", [Offer("To invite the same table", "rematch"), *page_link(reader)], "ask")


def case_review(reader: Reader) -> Iterator[Section]:
    """What the closing mail says of how the game went."""
    view = reader.view
    blocks: list[Block] = []
    try:
        blocks += _in_hindsight(reader, reader.hindsight) if reader.hindsight else ()
    except Exception:  # the news that the game is over matters more than its chart
        logger.exception("the review was left out of a mail", extra={"game": reader.game.id})
    blocks.append(f"It took {counted(view.table.round, 'round')} and {counted(len(view.inquiries), 'suggestion')}.")
    if url := absolute(reverse("review", args=[reader.player.link_key])):
        blocks.append(WebLink("Replay the case", url))
    yield Section("The case in review", blocks)


def _in_hindsight(reader: Reader, hindsight: Hindsight) -> list[Block]:
    edition, review = reader.view.edition, Review(reader.view, hindsight, reader.names)
    voice, tokens = reader.voice, initials(edition)
    blocks: list[Block] = [Loud(review.headline())]
    if review.has_clues:
        blocks.append(Picture("chart", chart_png(edition, hindsight), CHART))
        for (verdict, clue), alike in groupby(review.findings(), key=lambda finding: (finding.verdict, finding.clue)):
            first, *others = (finding.seat for finding in alike)
            who = [f"{voice.subject(first)} ({tokens[first]})", *(f"{voice.who(s)} ({tokens[s]})" for s in others)]
            line = f"{listing(who)} {verdict}."
            blocks.append(Passage((line, f"The clue: {clue}") if clue else (line,)))
    if review.has_estimates:
        blocks.append(Aside(ESTIMATES))
    return blocks


def extras(reader: Reader) -> Iterator[Section]:
    for extra in reader.facts.extras:
        if extra == "status":
            yield _status(reader)
        elif extra == "history":
            yield telling.history(reader)
        elif extra == "tips":
            yield Section("A good detective's habits", [f"Tip {at}: {tip}" for at, tip in enumerate(TIPS, 1)])
        else:
            yield from _help(reader)


def _status(reader: Reader) -> Section:
    view, seat = reader.view, reader.player.seat
    auto = reader.briefing.out if seat.auto is None else seat.auto
    return Section(
        "How things stand",
        [
            f"Round {view.table.round}. {prompts.waiting(view, reader.briefing, reader.names)}",
            Passage(tuple(prompts.seat_lines(view, reader.names))),
            *_steps(house_rules(view)),
            f"Your settings: auto {'on' if auto else 'off'} / manual {'on' if seat.manual else 'off'}",
            f"Your time zone: {reader.player.zone}",
        ],
    )


def _help(reader: Reader) -> Iterator[Section]:
    entries = help_for(reader.view.edition, reader.view.options, host=reader.game.host_id == reader.player.address_id)
    for group, members in groupby(entries, key=lambda entry: entry.group):
        blocks: list[Block] = []
        for entry in members:
            blocks.append(Passage((reader.guard.sentence(entry.meaning), f"Example: {' / '.join(entry.examples)}")))
        yield Section(f"Orders: {group.lower()}", blocks)
