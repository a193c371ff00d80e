"""The news as a story: exact, varied, short, and chosen by public facts alone."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import mean

import pytest
from msgspec.structs import replace as changed

from games.display.narration import story
from games.display.narrator import Storyteller
from games.orders import Vocabulary, parse
from games.rules import events as e
from games.rules import load_edition
from games.rules.card_names import fold, spellings
from games.rules.story import read, story_of
from games.rules.story_check import WITH_DICE
from games.wording import speaking
from games.words import i18n, languages
from games.words.folders import FOLDER
from tests.display.positions import TABLES, names_in, played
from tests.rules.random_play import random_steps

EDITIONS = [load_edition(name) for name in ("classic", "cluedo", "orchid", "grand")]
NEWS = read(FOLDER / "en" / "story" / "news.toml").lines.keys()
TYPICAL = range(1, 9)


def every_line(edition):
    words = story_of(edition)
    for lines in (words.lines, words.you, *words.cards.values()):
        yield from ((beat, line) for beat, choices in lines.items() for line in choices)


@pytest.fixture(params=languages())
def code(request):
    with speaking(request.param):
        yield request.param


def test_no_news_names_a_card_by_accident(code):
    for edition in EDITIONS:
        # In other languages a card's name may be a common word, which only its capital tells apart.
        plain = fold if code == "en" else str
        names = (spellings(card) if code == "en" else [edition.short(card.id)] for card in edition.cards.values())
        cards = re.compile(r"\b(" + "|".join(name for each in names for name in each) + r")\b")
        assert not [line for beat, line in every_line(edition) if beat in NEWS and cards.search(plain(line))]


@pytest.mark.parametrize("reader", ["mustard", "white"])
def test_no_line_is_orders_when_a_reply_brings_it_back(reader, code):
    game = played(4)
    view, names = game.view(reader), names_in(game)
    vocabulary = Vocabulary(view.edition, reader, {seat: (name,) for seat, name in names.items()}, language=code)
    teller = Storyteller(view, names, story_of(view.edition))
    facts = {
        **dict.fromkeys(("suspect", "culprit", "name"), "plum"),
        **dict.fromkeys(("weapon", "card", "mistake"), "rope"),
        **dict.fromkeys(("passed", "walkers"), ("green", "scarlet")),
        "who": "mustard",
        "to": "white",
        "room": "hall",
        "square": "G18",
        "dice": (4,),
        "when": "on turn 9",
        "left": "3 solutions",
        "words": "Alas.",
    }
    lines = {pair for edition in EDITIONS for pair in every_line(edition) if reader == "white" or "{who}" in pair[1]}
    told = [teller.fill(beat, line, facts) for beat, line in sorted(lines)]
    assert not [line for line in told if parse(line, vocabulary).orders]


class Deducer:
    """Reads sentences back into facts, knowing the phrase book but not the game."""

    def __init__(self, view, names):
        edition, self.throws = view.edition, story_of(view.edition).throws
        self.reader = view.seat
        self.people = {name.lower(): seat for seat, name in names.items()} | {
            "you": view.seat,
            "the dummy hand": "dummy",
        }
        self.cards = {edition.the(card).lower(): card for card in edition.cards}
        self.cards |= {f"the {edition.short(card).lower()} card": card for card in edition.suspects}
        person, card = (f"(?:{'|'.join(map(re.escape, words))})" for words in (self.people, self.cards))
        shapes = dict.fromkeys(("who", "to"), person) | dict.fromkeys(("suspect", "weapon", "room", "card"), card)
        shapes |= dict.fromkeys(("passed", "walkers"), f"{person}(?:(?:, | and ){person})*")
        shapes |= {"throw": "|".join(self.throws), "square": r"[a-z]\d+"}
        self.phrases = [
            (
                beat,
                re.compile(re.sub(r"\\\{(\w+)\\\}", lambda f: f"(?P<{f[1]}>{shapes[f[1]]})", re.escape(form.lower()))),
            )
            for beat, line in every_line(edition)
            if beat in NEWS
            for form in {WITH_DICE.sub(r"\1", line), WITH_DICE.sub("", line)}
        ]

    def facts(self, entries):
        for line in (line for entry in entries if entry.kind not in ("rewind", "peek") for line in entry.lines):
            readings = [(beat, found) for beat, phrase in self.phrases if (found := phrase.fullmatch(line.lower()))]
            if line is entries[-1].lines[-1] and not readings:
                return  # the verdict, which is plain
            assert len(readings) == 1, (line, readings)
            yield from self.facts_in(readings[0][0], readings[0][1].groupdict())

    def facts_in(self, beat, said):
        who = self.people.get(said.get("who"))
        suspect, weapon, room, card = (self.cards.get(said.get(key)) for key in ("suspect", "weapon", "room", "card"))
        thrown = self.throws.index(said["throw"]) + 1 if "throw" in said else 0
        if "passed" in said:
            yield ("passed", {self.people[name] for name in re.split(", | and ", said["passed"])})
        if beat in ("entered", "passage", "stayed", "cleared_door"):
            self.mover, self.room = who, room
            yield (beat, who, room, thrown)
        elif beat == "you_walked":
            yield (beat, said["square"].upper(), thrown)
        elif beat == "asked":
            yield ("asked", self.mover, suspect, weapon, self.room)
        elif beat == "summoned":
            yield (beat, who, room)
        elif beat in ("disproved", "passed_and_disproved", "shown", "passed_and_shown"):
            yield ("disproved", who, card)
        elif beat in ("accused", "locked", "unlocked"):
            yield (beat, who, *filter(None, (suspect, weapon, room)))
        elif beat in ("unanswered", "right", "wrong", "key_returned"):
            yield (beat,)
        elif beat in ("key_taken", "out_of_points"):
            yield (beat, who)


def public_facts(game, reader):
    view, thrown = game.view(reader), 0
    inquiries, seats = {inquiry.n: inquiry for inquiry in view.inquiries}, view.table.seats
    for event in view.events:
        match event:
            case e.TurnBegan() | e.Rolled():
                thrown = sum(getattr(event, "dice", ()))
            case e.Moved(by="walk") if event.to in view.edition.rooms:
                yield ("entered", event.token, event.to, thrown)
            case e.Moved(by="walk") if event.token == reader:
                yield ("you_walked", event.to, thrown)
            case e.Moved(by="passage" | "door"):
                yield ("passage" if event.by == "passage" else "cleared_door", event.token, event.to, 0)
            case e.Moved(by="summons") if event.token in seats:
                yield ("summoned", event.token, event.to)
            case e.Stayed():
                yield ("stayed", event.seat, game.until(event.n).table.tokens[event.seat], 0)
            case e.Suggested():
                inquiry = inquiries[event.n]
                yield ("asked", event.seat, *event.cards)
            case e.Passed() if event.seat == inquiry.passed[-1]:
                yield ("passed", set(inquiry.passed)) if inquiry.disprover else ("unanswered",)
            case e.Disproved():
                yield ("disproved", event.seat, inquiry.card)
            case e.Accused():
                yield from (("accused", event.seat, *event.cards), ("right" if event.correct else "wrong",))
            case e.Locked() | e.Unlocked():
                yield (type(event).__name__.lower(), event.seat, event.room)
            case e.KeyTaken():
                yield ("key_taken", event.seat)
            case e.KeyReturned():
                yield ("key_returned",)
            case e.TurnEnded(may_stay=True):
                yield ("out_of_points", event.seat)


@cache
def wild(seed):
    """Random play, with wrong accusations, keys and rewinds."""
    return [*random_steps(seed, 120, edition=EDITIONS[0])][-1][-1]


@pytest.mark.parametrize("table", [*TABLES, *range(6)], ids=str)
@pytest.mark.slow
def test_a_deducer_can_rebuild_every_fact(table):
    game = wild(table) if isinstance(table, int) else played(*table)
    reader, names = game.table.seats[1], names_in(game)
    view = game.view(reader)
    view = replace(view, table=changed(view.table, options=changed(view.options, story=True)))
    assert list(Deducer(view, names).facts(story(view, names))) == list(public_facts(game, reader))


def as_mailed(game, reader):
    """Every sentence that a reader gets, in a mail at each of their turns and each card of theirs."""
    own = (e.TurnBegan, e.Disproved, e.Shown)
    cuts = [x.n for x in game.events if isinstance(x, own) and reader in (x.seat, getattr(x, "to", None))]
    for since, until in zip([0, *cuts], [*cuts, game.n], strict=True):
        for entry in story(game.until(until).view(reader), names_in(game), since):
            yield from entry.lines


@pytest.mark.parametrize("run", TYPICAL)
def test_no_sentence_comes_twice_in_a_typical_game(run):
    game = played(4, run=run)
    told = Counter(as_mailed(game, game.table.seats[run % 4]))
    assert len(told) > game.table.turn.number and max(told.values()) == 1, told.most_common(3)


def test_a_turn_takes_about_twenty_words():
    games = [played(4, run=run) for run in TYPICAL]
    told = [" ".join(line for entry in story(g.view("white"), names_in(g)) for line in entry.lines) for g in games]
    assert mean(len(words.split()) / game.table.turn.number for words, game in zip(told, games, strict=True)) < 21


def test_a_mail_has_the_words_that_the_page_has():
    game = played(4)
    view, names = game.view(None), names_in(game)
    whole = [entry for entry in story(view, names) if entry.kind == "turn"]
    assert [entry for entry in story(view, names, whole[9].n - 1) if entry.kind == "turn"] == whole[9:]


def test_the_card_that_was_shown_chooses_no_words():
    game = played(4)
    view, names = game.view("mustard"), names_in(game)

    def told(events):
        lines = (line for entry in story(replace(view, events=events), names) for line in entry.lines)
        return [re.sub(cards, "CARD", line) for line in lines]

    cards = "|".join(f"the {view.edition.short(card)}( card)?" for card in view.edition.cards)
    ropes = tuple(changed(x, card="rope") if isinstance(x, e.Shown) else x for x in view.events)
    assert ropes != view.events and told(ropes) == told(view.events)


def test_an_undisproved_suggestion_and_a_wrong_accusation_are_marked():
    marked = Counter()
    for game in (played(4), *map(wild, range(6))):
        view = game.view(None)
        entries = story(view, names_in(game))
        assert [x.suggestion for x in entries if x.unanswered] == [i.n for i in view.inquiries if not i.disprover]
        assert sum(x.wrong for x in entries) == sum(isinstance(x, e.Accused) and not x.correct for x in game.events)
        marked.update(unanswered=sum(x.unanswered for x in entries), wrong=sum(x.wrong for x in entries))
    assert min(marked.values()) > 0


def test_a_language_with_no_story_gets_the_plain_facts(monkeypatch):
    class Elvish(i18n.NullTranslations):
        def get_language(self):
            return "qya"

    game = played(4)
    plain = story(game.view(None), {}, plain=True)
    assert story(game.view(None), {}) != plain
    monkeypatch.setattr(i18n, "_catalogue", Elvish())
    assert story(game.view(None), {}) == plain


def test_the_news_does_not_guess_whether_its_subject_is_one_or_several():
    agreeing = re.compile(r"\{(who|passed|walkers|to)\}('s| (was|were|is|are|has|have)\b)")
    assert not [line for _, line in every_line(EDITIONS[3]) if agreeing.search(line)]
