"""Words for the table. They go unasked only if the writer plainly said so, and give no card away."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from games.guess.detecting import plainly_in
from games.guess.language import QUESTION
from games.guess.names import LONGEST_NAME
from games.guess.phrase import Phrase
from games.guess.situation import Guess, Situation
from games.orders import kinds as o
from games.orders.lexicon import lexicon
from games.orders.names import local_names
from games.orders.tokens import PLAYER, SUSPECT, WEAPON
from games.rules.card_names import APOSTROPHES, fold
from games.rules.cards import Edition
from games.words import languages

LIKELY, ALONE = 0.7, 0.4  # the chance of talk at which it is offered beside orders, and with nothing else to go on


def talk_starts(sentence: Phrase) -> int | None:
    """Where "tell everyone" or the like begins, with its "could you please"."""
    if _is_at_someone(sentence):
        return 0
    lead_ins = {end: start for start, end in sentence.spans("lead_in") if end > start}
    for start, _ in sorted((*sentence.spans("tell_all"), *sentence.spans("tell_one")))[:1]:
        if start == 0 or start in lead_ins or sentence.tokens[start - 1].cards:
            start = lead_ins.get(start, start)
            before = sentence.part(max(start - 2, 0), start)
            return None if before.says("negation") or before.says("hedge") else start
    return None


def _is_at_someone(sentence: Phrase) -> bool:
    first = sentence.tokens[0]
    named = first.symbol == PLAYER or sentence.part(0, 1).says("everyone")
    return named and sentence.source[: first.start].endswith("@")


def find_talk(phrases: Sequence[Phrase], situation: Situation) -> tuple[Guess, list[Phrase]]:
    """The talk that was asked for, and the phrases that are left."""
    said: list[list[Phrase]] = []
    rest: list[Phrase] = []
    sure, talking = True, False
    for phrase in phrases:
        asks_us = phrase.chance(QUESTION) >= 0.9 and not phrase.has(":")
        if talk_starts(phrase) == 0 and not asks_us and not _shows_a_card(phrase, situation):
            said.append([phrase])
            talking = True
        elif talking and _goes_on(said[-1], phrase):
            said[-1].append(phrase)
            sure &= phrase.chance("chat", "talk", "later") > 0.5
        else:
            sure &= not (talking and phrase.tokens[0].line == said[-1][-1].tokens[-1].line and not phrase.cards)
            rest.append(phrase)
            talking = False
    sure &= not any(phrase.has(SUSPECT, WEAPON) for run in said for phrase in run)
    sure &= all(run[0].chance("talk") > 0.5 or run[0].has(":") or _is_at_someone(run[0]) for run in said)
    sure &= not any(run[0].has("?") and run[0].length <= 3 for run in said)  # "Tell Ann? I don't think so."
    sure &= not any(phrase.purpose == "cancel" for phrase in rest)
    return Guess(tuple(o.Talk("say", words) for run in said if (words := _message(run))), sure), rest


def _shows_a_card(phrase: Phrase, situation: Situation) -> bool:
    """ "Tell Ann I have the rope" is for Ann alone, if she is owed a card."""
    view = situation.view
    return bool(view and any(set(view.showable(debt)) & set(phrase.cards) for debt in view.owed))


def _goes_on(run: list[Phrase], phrase: Phrase) -> bool:
    last = run[-1].tokens[-1]
    if last.symbol == ":" and len(run) == 1:
        return True
    if phrase.tokens[0].paragraph != last.paragraph or phrase.language.cue("sign_off").fullmatch(
        phrase.symbols.rstrip(",. ") + " "
    ):
        return False
    if phrase.tokens[0].line != last.line:
        return phrase.chance("chat", "talk") > 0.5 and not phrase.cards
    return not (phrase.names and phrase.chance("turn", "show", "accuse") > 0.4) and (
        phrase.chance("chat", "talk", "later", "yes", "no") > 0.3
        or (phrase.purpose == QUESTION and "you" in phrase.words)
    )


def _message(run: list[Phrase]) -> str:
    """What follows "tell everyone:". Words for one person keep their "tell Ben", so that all know whom they are for."""
    first = run[0]
    start = next((end for at, end in first.spans("lead_in") if at == 0), 0)
    for at, end in first.spans("tell_all"):
        if at == start:
            start = end + (first.tokens[end : end + 1] != [] and first.tokens[end].symbol in (":", ",", "."))
            begins = first.tokens[start - 1].end
            break
    else:
        begins = first.tokens[start].start - _is_at_someone(first)
    return " ".join(first.source[begins : run[-1].end].split())


def banter(phrases: Sequence[Phrase], alone: bool) -> Guess:
    """Words that seem meant for the table, though nobody said so."""
    wishes = [p for p in phrases if p.language.cue("good_wishes").fullmatch(p.symbols.strip(",. ") + " ")]
    said = [p for p in phrases if p in wishes or (p.chance("talk") > LIKELY and p.says("to_all") and p.length > 2)]
    if any(phrase.says("hush") for phrase in phrases):
        return Guess()
    if alone:
        said += [p for p in phrases if p.chance("talk") > (0.03 if p.says("to_all") and p.length > 3 else ALONE)]
        said = [p for p in phrases if any(p.tokens[0].paragraph == other.tokens[0].paragraph for other in said)]
    words = " ".join(" ".join(p.source[p.tokens[0].start : p.end].split()) for p in said)
    return Guess((o.Talk("say", words.lstrip(", ")),), said == wishes) if said else Guess()


def secrets_in(talk: Phrase, situation: Situation) -> tuple[str, ...]:
    """The cards named that the writer holds or has seen."""
    view = situation.view
    if not view or view.table.over:
        return ()
    known = {*view.hand, *view.seen, *(view.envelope or ())}
    named = (*talk.cards, *_in_other_languages(talk, view.edition))
    return tuple(dict.fromkeys(card for card in named if card in known))


def _in_other_languages(talk: Phrase, edition: Edition) -> Iterator[str]:
    """Somebody at the table may read any of them. A word of the writer's own language is not taken for a name."""
    words = _words(talk.text)
    foreign = written_in if (written_in := plainly_in(talk.text)) != talk.language.lexicon.code else None
    for code in languages():
        names = _names(edition, code) | (lexicon(code).everyday if code == foreign else {})
        for at, word in enumerate(words):
            shortest = 2 if word in talk.language.known and code != foreign else 1
            runs = (tuple(words[at : at + length]) for length in range(shortest, LONGEST_NAME + 1))
            yield from (names[run] for run in runs if run in names and len(run) >= shortest)


@lru_cache(maxsize=64)
def _names(edition: Edition, code: str) -> dict[tuple[str, ...], str]:
    return {tuple(_words(name)): card for card in edition.cards for name in local_names(edition, card, code)}


def _words(text: str) -> list[str]:
    return fold(re.sub(f"[{APOSTROPHES}]", " ", text)).split()
