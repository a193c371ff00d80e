"""The grammar alone cannot tell a club's name from other words, so the names of the writer's clubs are marked."""

import re
from collections.abc import Iterable

from games.guess import Situation, Understanding, understand
from games.models import Address, Member
from games.orders import Vocabulary, parse
from games.rules.card_names import fold


def understand_member(text: str, situation: Situation, writer: Address) -> Understanding:
    """Their clubs are looked up only for words that the grammar leaves over, so a plain move costs no query."""
    exact = parse(text, situation.vocabulary)
    if exact.skipped or exact.reason:
        theirs = writer.memberships.exclude(state__in=(Member.State.LEFT, Member.State.UNSUBSCRIBED))
        text = marked(text, theirs.values_list("club__name", flat=True), situation.vocabulary)
    return understand(text, situation)


def marked(text: str, names: Iterable[str], vocabulary: Vocabulary) -> str:
    """Unchanged, unless that makes an order for one of these clubs."""
    edition = vocabulary.edition
    cards = {
        fold(name)
        for card in edition.cards
        for code in {"en", vocabulary.language}
        for name in edition.called(card, code)
    }
    for name in sorted(names, key=len, reverse=True):
        bare = re.sub(r"(?i)^the ", "", name)
        words = r"\W+".join(re.findall(r"\w+", bare))
        if not words or fold(bare) in cards:  # "leave the library" is no way to leave a club
            continue
        quoted = f'the club "{name}"'.join(re.split(rf'(?i)(?<![\w"])(?:the\s+)?{words}(?![\w"])', text))
        if quoted != text and any(getattr(order, "club", "") for order in parse(quoted, vocabulary).orders):
            return quoted
    return text
