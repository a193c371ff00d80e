"""Phrases that many orders share, and the cards and seats that they name."""

from games.orders.grammar.notation import Clause, Doubt, echo
from games.orders.kinds import Order
from games.orders.messages import AmbiguousCard, AmbiguousPlayer
from games.orders.tokens import PLAYER, typed

# Apostrophes are folded away: "I'll" is "ill" and "we're" is "were".
I_AM = "(i am | im | we are | were)"
I_WANT = "((i | we) (would (like | love) | want | wish | choose) | (id | wed) (like | love))"
I_WILL = f"""[[i (think | guess)] (
    {I_WANT} to | [{I_AM}] (going to | gonna | ready to) | [i] wanna | (i | we) (will | shall) | ill | well | lets
    | let (me | us) | i | we
) [just | now | also | then | please | hereby]]"""
SEAT = "(S | P | me | myself)"
CARD = "([the | a | my] (S | W | R) [card])"
COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}
COUNTS |= {"nine": 9, "ten": 10, "twelve": 12}
COUNT = f"(9 | {' | '.join(COUNTS)})"


def count(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 4 else COUNTS.get(word)


def named(clause: Clause, part: str) -> list[tuple[str, ...]]:
    """What each name in a part may mean. "Me" means nothing to someone with no seat."""
    me = (clause.vocabulary.me,) if clause.vocabulary.me else ()
    return [token.cards or me for token in clause.part(part) if token.cards or token.symbol in ("me", "myself")]


def one(clause: Clause, part: str) -> str | None:
    """The card or seat that a part names, if it names just one."""
    names = named(clause, part)
    return names[0][0] if names and len(names[0]) == 1 else None


def unclear(clause: Clause, draft: tuple[Order, ...] = ()) -> list[Doubt]:
    """A question about the first name in the clause that could mean two things, if there is one."""
    for token in clause.tokens:
        if len(token.cards) > 1:
            which = AmbiguousPlayer if token.symbol == PLAYER else AmbiguousCard
            return [Doubt(which(echo(typed(clause.text, [token])), token.cards), draft)]
    return []
