"""Finding the cards, players and squares among the words."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from games.orders import typos
from games.orders.grammar import KNOWN_WORDS
from games.orders.lexicon import Lexicon, lexicon
from games.orders.reading import Vocabulary
from games.orders.tokens import (
    CARDS,
    PLAYER,
    PUNCTUATION,
    QUOTED,
    ROOM,
    SHORTENED,
    SIGNATURE,
    SQUARE,
    SUSPECT,
    WEAPON,
    Token,
    scan,
    starts_line,
)
from games.rules.card_names import fold, spellings
from games.rules.cards import Edition
from games.words.folders import ENGLISH

Name = tuple[str, ...]
SYMBOLS = {"suspect": SUSPECT, "weapon": WEAPON, "room": ROOM}
TITLES = {"mr", "mrs", "ms", "miss", "mister", "missus", "dr", "doctor", "sir", "lady", "madam", "kernel"}
SHORT_TITLES = {"col": "colonel", "prof": "professor", "rev": "reverend", "revd": "reverend", "sgt": "sergeant"}
SHORT_TITLES |= {"capt": "captain", "mme": "madame", "doc": "doctor"}
TEXTING = {"pls": "please", "plz": "please", "u": "you", "thx": "thanks", "ty": "thanks", "w": "with"}
TEXTING |= {"n": "and"}
TEXTING |= {"teh": "the", "wiht": "with", "wth": "with", "tmrw": "tomorrow", "noone": "nobody", "jaccuse": "accuse"}
LONG_VERBS = ["suggest", "suggestion", "accuse", "accusation", "passage", "confirm", "disproves", "unsubscribe"]
LONG_VERBS += ["cancel", "history", "status", "secret", "please"]
# After these a name is due, so "Will" and "Mark" are players, and the writer's own name is no signature.
BEFORE_A_NAME = {"to", "show", "suggest", "accuse", "suspect", "try", "was", "it", "as", "with", "replace", "mend"}
BEFORE_A_NAME |= {"me", "invite", "called"}
BEFORE_A_QUOTED_NAME = {"called", "named", "titled", "title", "me", "it"}


class CardNames:
    def __init__(self, edition: Edition, language: str) -> None:
        self.lexicon = lexicon(language)
        self.cards: dict[Name, str] = {}
        self.parts: dict[str, set[str]] = defaultdict(set)  # every word of each card's names
        written = {c.id: (c.name, c.short, *c.nicknames) for c in edition.cards.values()}
        local = {card: local_names(edition, card, language) for card in edition.cards}
        stopped = (word for names in written.values() for name in names for word in re.findall(r"(\w+)\.", name))
        self.shortened = (
            SHORTENED | set(map(fold, stopped)) | {title for title in self.lexicon.titles if len(title) < 5}
        )
        for card in edition.cards.values():
            for name in spellings(card):
                self.cards[tuple(name.split())] = card.id
                self.parts[card.id].update(name.split())
        for owner, called in local.items():
            for words in (tuple(token.symbol for token in scan(name, self.shortened, self.lexicon)) for name in called):
                self.cards.setdefault(words, owner)
                self.parts[owner].update(words)
        for words, owner in list(self.cards.items()):
            self.cards.setdefault(("".join(words),), owner)
        for owner, ways in written.items():
            for spelling in filter(None, ways):
                tokens = scan(spelling, self.shortened, self.lexicon)
                self.cards.setdefault(tuple(token.symbol for token in tokens), owner)
        self.words = {name[0]: owner for name, owner in self.cards.items() if len(name) == 1}

    def is_known(self, word: str) -> bool:
        return word in KNOWN_WORDS or word in self.lexicon.words

    def close_to(self, word: str) -> tuple[tuple[str, ...], bool]:
        """The cards that a word may be a typo for, and whether that is a mere guess."""
        if self.is_known(word) or word in typos.ORDINARY or not word.isalpha() or word.isupper():
            return (), False
        near = {n: card for n, card in self.words.items() if typos.is_typo(word, n) or typos.may_be_typo(word, n)}
        return tuple(dict.fromkeys(near.values())), not any(typos.is_typo(word, name) for name in near)


def local_names(edition: Edition, card: str, language: str) -> list[str]:
    """What a card is called in that language, as people may type it."""
    return [each for name in edition.called(card, language) for each in sorted(lexicon(language).spellings(name))]


@lru_cache(maxsize=64)
def card_names(edition: Edition, language: str = ENGLISH) -> CardNames:
    return CardNames(edition, language)


def read_words(text: str, vocabulary: Vocabulary) -> list[Token]:
    """The text's tokens, with each name made into one."""
    names = card_names(vocabulary.edition, vocabulary.language)
    tokens = _find_names(text, _join_quoted(scan(text, names.shortened, names.lexicon), names), names, vocabulary)
    return _mark_signatures(text, _join_titles(tokens, names), vocabulary)


def _join_quoted(tokens: list[Token], names: CardNames) -> list[Token]:
    """A title or a person's name in quotes is one word, whatever it holds."""
    joined: list[Token] = []
    opened: int | None = None
    for at, token in enumerate(tokens):
        joined.append(token)
        if token.symbol != '"':
            continue
        if opened is None or joined[opened].paragraph != token.paragraph:
            opened = len(joined) - 1
            continue
        named = opened > 0 and joined[opened - 1].symbol in BEFORE_A_QUOTED_NAME | names.lexicon.before_a_quoted_name
        before = [earlier.symbol for earlier in joined[max(opened - 2, 0) : opened]]
        named |= before[-1:] == ["club"] or before in (["table", "as"], ["game", "for"])
        if named or [after.symbol for after in tokens[at + 1 : at + 2]] == ["A"]:
            joined[opened:] = [replace(joined[opened], symbol=QUOTED, end=token.end)]
        opened = None
    return joined


def _players(vocabulary: Vocabulary) -> dict[Name, tuple[str, ...]]:
    seats: dict[Name, dict[str, None]] = defaultdict(dict)
    whole: dict[Name, dict[str, None]] = defaultdict(dict)
    for seat, people in vocabulary.players.items():
        for name in filter(None, (tuple(lexicon(vocabulary.language).split(person)) for person in people)):
            whole[name][seat] = seats[name][seat] = None
            if name[0] not in TITLES and name[0] not in ("the", "a"):
                seats[name[:1]][seat] = None
    # Beside an Ann Lee, plain Ann has no other name to go by.
    return {name: tuple(found) for name, found in (seats | whole).items()}


def _find_names(text: str, tokens: list[Token], names: CardNames, vocabulary: Vocabulary) -> list[Token]:
    players, edition = _players(vocabulary), vocabulary.edition
    longest = max(map(len, (*names.cards, *players)))
    openers = {name[0] for name in (*names.cards, *players) if name}
    words = [t.symbol if t.symbol in openers else SHORT_TITLES.get(t.symbol, t.symbol) for t in tokens]
    found: list[Token] = []
    at = 0
    while at < len(tokens):
        token, size = tokens[at], 1
        for length in range(min(longest, len(tokens) - at), 0, -1) if words[at] in openers else ():
            name, last = tuple(words[at : at + length]), tokens[at + length - 1]
            if last.paragraph != token.paragraph:
                continue
            if (card := names.cards.get(name)) and (length > 1 or not _is_no_card(text, tokens, at, names.lexicon)):
                token, size = replace(token, symbol=SYMBOLS[edition.kinds[card]], end=last.end, cards=(card,)), length
                break
            if name in players and (length > 1 or _is_a_name(text, tokens, at, found, names.lexicon)):
                token, size = replace(token, symbol=PLAYER, end=last.end, cards=players[name]), length
                break
        else:
            token = _read_word(token, names, edition)
        found.append(token)
        at += size
    return found


def _is_no_card(text: str, tokens: list[Token], at: int, language: Lexicon) -> bool:
    """As in "ich weiß". In the middle of a sentence, a capital letter settles it."""
    before = tokens[at - 1].symbol if not starts_line(tokens, at) else "."
    if not language.no_card or (text[tokens[at].start : tokens[at].end].istitle() and before not in PUNCTUATION):
        return False
    word, after = tokens[at].symbol, [token.symbol for token in tokens[at + 1 : at + 2]]
    return not language.no_card.isdisjoint({(before, word), (word, *after)})


def _is_a_name(text: str, tokens: list[Token], at: int, found: list[Token], language: Lexicon) -> bool:
    """A player may be called Will, or Pierre."""
    word = tokens[at].symbol
    if word in language.words:
        return text[tokens[at].start].isupper() or bool(found and found[-1].symbol in language.before_a_name)
    return word not in KNOWN_WORDS or _name_is_due(tokens, at, found) or tokens[at - 1].symbol in language.before_a_name


def _name_is_due(tokens: list[Token], at: int, found: list[Token]) -> bool:
    after = tokens[at + 1].symbol if at + 1 < len(tokens) else ""
    if starts_line(tokens, at):
        return after == "with"
    return found[-1].symbol in BEFORE_A_NAME | CARDS | {"thanks", "hi", "sorry"} or after == "with"


def _read_word(token: Token, names: CardNames, edition: Edition) -> Token:
    if token.symbol in names.lexicon.words:
        return token
    word = TEXTING.get(token.symbol, token.symbol)
    if re.fullmatch(r"[a-z][1-9][0-9]?", word):
        return replace(token, symbol=SQUARE, cards=(word.upper(),))
    cards, guessed = names.close_to(word)
    if cards:
        return replace(token, symbol=SYMBOLS[edition.kinds[cards[0]]], cards=cards, misspelt=True, guessed=guessed)
    if word not in KNOWN_WORDS:
        word = next((verb for verb in LONG_VERBS if typos.is_slip(word, verb)), word)
    return replace(token, symbol=word)


def _join_titles(tokens: list[Token], names: CardNames) -> list[Token]:
    """ "Mr White", "col mustard", "led pipe" and "dinning room" are one name each."""
    joined: list[Token] = []
    for token in tokens:
        before = joined[-1] if joined and joined[-1].paragraph == token.paragraph else None
        if before and token.symbol in CARDS and _leads_name(before, token, names):
            cards = tuple(card for card in token.cards if card in before.cards) or token.cards
            guessed = token.guessed and before.guessed
            joined[-1] = replace(
                before, symbol=token.symbol, end=token.end, cards=cards, misspelt=False, guessed=guessed
            )
        elif before and before.symbol == ROOM and token.symbol == "room":
            joined[-1] = replace(before, end=token.end, guessed=False)
        else:
            joined.append(token)
    return joined


def _leads_name(before: Token, name: Token, names: CardNames) -> bool:
    if before.symbol == name.symbol:
        return (before.misspelt or name.misspelt) and not set(before.cards).isdisjoint(name.cards)
    word = SHORT_TITLES.get(before.symbol, before.symbol)
    if name.symbol == SUSPECT and (word in TITLES or word in names.lexicon.titles):
        return True
    parts = names.parts[name.cards[0]]
    return not names.is_known(word) and (word in parts or any(word == part[:2] + part[3:] for part in parts))


def _mark_signatures(text: str, tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    """The writer's own name, ending a line where no name is due, signs the mail: it is not their suspect."""
    marked: list[Token] = []
    due = BEFORE_A_NAME | lexicon(vocabulary.language).before_a_name
    for at, token in enumerate(tokens):
        if marked and marked[-1].symbol == SIGNATURE and marked[-1].end >= token.end:
            continue
        before = tokens[at - 1].symbol if at else ""
        apart = before in (",", ".") or (starts_line(tokens, at) and before not in due)
        if token.symbol == PLAYER and vocabulary.me in token.cards and apart:
            rest = [t for t in tokens[at + 1 : at + 4] if t.line == token.line and t.symbol not in PUNCTUATION]
            surname = len(rest) == 1 and text[rest[0].start].isupper() and rest[0].symbol != WEAPON
            if not rest or (surname and tokens[at + 1] is rest[0]):
                token = replace(token, symbol=SIGNATURE, end=(rest or [token])[0].end, cards=())
        marked.append(token)
    return marked
