"""What ends several of a person's mails is their signature.

`Endings` holds a digest of each line that has lately ended one of their mails, with a digest of that mail's first
line. Once a line has come below two different ones, it holds LEARNT instead.
"""

import hashlib
from collections.abc import Callable

from games.inbound.reading.signatures import has_order_words

Endings = dict[str, str]
LEARNT = ""
_LONGEST_SIGNATURE = 12  # lines
_MOST = 40


def without_learnt(typed: str, endings: Endings, is_orders: Callable[[str], bool]) -> str:
    """A signature never begins with a line that could be orders, however often that is repeated."""
    lines = typed.split("\n")
    cut = len(lines)
    for number in reversed(range(len(lines))):
        if lines[number] and (endings.get(_digest(lines[number])) != LEARNT or has_order_words(lines[number])):
            break
        if lines[number] and not is_orders(lines[number]):
            cut = number
    return "\n".join(lines[:cut]).strip()


def learn(typed: str, endings: Endings) -> Endings:
    first, *others = [line for line in typed.split("\n") if line] or [""]
    opening, known = _digest(first), dict(endings)
    for line in others[-_LONGEST_SIGNATURE:]:
        if not has_order_words(line):
            known[_digest(line)] = opening if endings.get(_digest(line), opening) == opening else LEARNT
    # When there are too many, those that were seen only once, and not just now, go first.
    return dict(sorted(known.items(), key=lambda entry: (entry[1] == opening, entry[1] == LEARNT))[-_MOST:])


def _digest(line: str) -> str:
    return hashlib.blake2s(" ".join(line.split()).encode(), digest_size=6).hexdigest()
