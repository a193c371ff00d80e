"""Names that the exact grammar will not risk: everyday words for cards, bad spellings, and friends' short names."""

import re
from dataclasses import replace
from functools import lru_cache

from rapidfuzz.distance import OSA

from games.guess.language import Language
from games.orders import Vocabulary, typos
from games.orders.names import SYMBOLS, card_names, read_words
from games.orders.tokens import CARDS, PLAYER, ROOM, SIGNATURE, Token
from games.rules.card_names import fold
from games.rules.cards import Edition

SHORTEST_START = 4  # letters of a card's name that may stand for it
LONGEST_NAME = 4  # words


def read_loosely(text: str, vocabulary: Vocabulary, language: Language) -> list[Token]:
    """The text's tokens. A name that was found only here is marked as `guessed`."""
    tokens, edition = read_words(text, vocabulary), vocabulary.edition
    said = [fold(text[token.start : token.end]) if token.cards else token.symbol for token in tokens]
    people = {fold(name).partition(" ")[0]: seat for seat, names in vocabulary.players.items() for name in names}
    found: list[Token] = []
    everyday = language.lexicon.everyday
    for at, token in enumerate(tokens):
        if token.symbol == SIGNATURE or (found and found[-1].cards and found[-1].end >= token.end):
            continue
        word = said[at]
        if token.misspelt and word in language.known:
            token = replace(token, symbol=word, cards=(), misspelt=False, guessed=False)
        runs = (said[at:end] for end in range(min(at + LONGEST_NAME, len(said)), at + 1, -1))
        if run := next((run for run in runs if everyday.get(tuple(run)) in edition.cards), None):
            token = _as_card(replace(token, end=tokens[at + len(run) - 1].end), everyday[tuple(run)], edition)
        elif not token.cards and (alike := _long_name(said[at : at + 3], edition, language)):
            token = _as_card(replace(token, end=tokens[at + 2].end), alike, edition)
        elif token.cards or not word.isalpha() or not word.islower():
            pass
        elif (card := everyday.get((word,), "")) in edition.cards:
            token = _as_card(token, card, edition)
        elif word in people and text[token.start].isupper() and at and said[at - 1] not in ".?":
            token = replace(token, symbol=PLAYER, cards=(people[word],))
        elif word in language.known:
            pass
        elif seat := _friend(word, people):
            token = replace(token, symbol=PLAYER, cards=(seat,), guessed=True)
        elif alike := _sounds_like(word, edition, language):
            token = _as_card(token, alike, edition)
        if found and token.symbol in CARDS and found[-1].cards == token.cards and found[-1].symbol == token.symbol:
            first = found.pop()  # "the Reverend Greene"
            token = replace(token, start=first.start, guessed=token.guessed and first.guessed)
        if not (found and found[-1].symbol == ROOM and token.symbol == "room"):
            found.append(token)
    return found


def _as_card(token: Token, card: str, edition: Edition) -> Token:
    return replace(token, symbol=SYMBOLS[edition.kinds[card]], cards=(card,), guessed=True)


def _friend(word: str, people: dict[str, str]) -> str | None:
    """As in "Jay" for jayyy, "Annie" for Ann, and "Ben's"."""
    single = re.sub(r"(.)\1+", r"\1", word)
    seats = {
        seat
        for name, seat in people.items()
        if min(len(word), len(name)) >= 3
        and (name.startswith(word) or single == re.sub(r"(.)\1+", r"\1", name) or word in (f"{name}s", f"{name}ie"))
    }
    return seats.pop() if len(seats) == 1 else None


def _sounds_like(word: str, edition: Edition, language: Language) -> str | None:
    if len(word) < SHORTEST_START or word in typos.ORDINARY:
        return None
    sound, slips = language.sound(word), (len(word) + 1) // 3 + (len(word) > 6)
    cards = {
        card
        for name, name_sound, card in _sounds(edition, language)
        if name.startswith(word)
        or word == f"{name}s"
        or (OSA.distance(sound, name_sound) <= (len(name_sound) > 4) and OSA.distance(word, name) <= slips)
    }
    return cards.pop() if len(cards) == 1 else None


def _long_name(words: list[str], edition: Edition, language: Language) -> str | None:
    """As in "sale a manger": three words, of which the middle one is right."""
    alike = _long_names(edition, language).get(words[1], ()) if len(words) == 3 else ()
    return next((card for sound, card in alike if sound == language.sound("".join(words))), None)


@lru_cache(maxsize=32)
def _long_names(edition: Edition, language: Language) -> dict[str, list[tuple[str, str]]]:
    found: dict[str, list[tuple[str, str]]] = {}
    for name, card in card_names(edition, language.lexicon.code).cards.items():
        if len(name) == 3:
            found.setdefault(name[1], []).append((language.sound("".join(name)), card))
    return found


@lru_cache(maxsize=32)
def _sounds(edition: Edition, language: Language) -> list[tuple[str, str, str]]:
    words = card_names(edition, language.lexicon.code).words
    return [(name, language.sound(name), card) for name, card in words.items() if len(name) > 3]
