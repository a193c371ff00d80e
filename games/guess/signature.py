"""Taking the signature off a reply, so that neither "Luca x" nor "Town Hall" is read as a card."""

import re

from games.guess.language import Language
from games.guess.situation import Situation
from games.orders.names import BEFORE_A_NAME, card_names
from games.rules.card_names import fold

RULE = "--"  # under which the exact grammar expects small print
LONGEST_NAME, LONGEST_LABEL = 4, 12  # words


def unsigned(text: str, situation: Situation, language: Language) -> str:
    """Whole sentences under the signature stay, since they may be an afterthought."""
    lines = text.strip().split("\n")
    own = {fold(situation.name).partition(" ")[0]} - {""}
    cards = card_names(situation.vocabulary.edition, situation.language).words
    kinds = situation.vocabulary.edition.kinds
    above, kept, signed = "", list[str](), False
    for line in lines:
        words = language.lexicon.split(line)
        named: set[str] = {kinds[cards[word]] for word in words if word in cards}
        if not (words and above):
            kept.append(line)
        elif signed:
            afterthought = (
                (len(named) > 1 and "weapon" in named)
                or _starts(words, "correction", language)
                or _starts(words, "ordering", language)
            )
            kept.append("" if _is_label(line, words) and not afterthought else line)
        elif signed := len(named) < 2 and _signs(line, words, above, own - cards.keys(), named, language):
            kept += ["", RULE]
        else:
            kept.append(line)
        above = " ".join(words) or above
    if own and not signed:  # "…with the rope. Luca x"
        kept[-1] = _without_kiss(kept[-1], own, language)
    return "\n".join(kept)


def _signs(line: str, words: list[str], above: str, own: set[str], named: set[str], language: Language) -> bool:
    name = language.cue("kisses").sub("", _row(words)).split()
    if _starts(words, "device", language):
        return True
    if not name or len(name) > LONGEST_NAME or any(word.isdigit() for word in name):
        return False
    if name[0] in own:
        return len(name) == 1 or all(word[0].isupper() for word in re.findall(r"[^\W\d_]{2,}", line)[: len(name)])
    kissed = len(name) < len(words) and len(name) <= 2 and named <= {"suspect"}
    closed = language.cue("sign_off").fullmatch(f"{above} ") and not _starts(name, "ordering", language)
    if named:  # "Thanks⏎Rope" is an answer
        return kissed or bool(closed and len(name) > 1 and _is_label(line, words) and name[0] not in language.known)
    return bool(kissed or closed) and line.strip()[0].isupper() and name[0] not in language.known


def _is_label(line: str, words: list[str]) -> bool:
    """A name, a job, an address or a number, and no sentence."""
    initials = [word[0] for word in re.findall(r"[^\W\d_]{2,}", re.sub(r"\S*[@./]\w\S*", "", line[:200]))]
    return (
        len(words) <= LONGEST_LABEL
        and 2 * sum(map(str.isupper, initials)) > len(initials) - (not initials)
        and not (line.isupper())
    )


def _without_kiss(line: str, own: set[str], language: Language) -> str:
    match line.rsplit(maxsplit=2):
        case [rest, name, kiss] if fold(name) in own and language.cue("kisses").fullmatch(f"{fold(kiss)} "):
            return line if fold(rest).rpartition(" ")[2] in BEFORE_A_NAME | language.lexicon.before_a_name else rest
    return line


def _row(words: list[str]) -> str:
    return "".join(f"{word} " for word in words)


def _starts(words: list[str], cue: str, language: Language) -> bool:
    return bool(language.cue(cue).match(_row(words[:LONGEST_LABEL])))
