"""Showing a card, and pencil marks in the notebook."""

from collections.abc import Sequence
from typing import Literal

from games.orders import kinds
from games.orders.grammar.notation import Clause, Doubt, Meaning, Rules
from games.orders.grammar.phrases import CARD, I_AM, I_WILL, SEAT, named, one, unclear
from games.orders.messages import OnlyExcluded, TwoToShow
from games.orders.tokens import CARDS

RULES = Rules()

SHOW = f"({I_WILL} [can | just] (show [:] | reveal | give) | you (can | may) show | [{I_AM}] showing)"
HAVE = "((i | we) [do | only] (have [got] | hold | got) | (ive | weve) [only] [got] | heres | here is)"
THEM = "(him | her | them)"
# A card that more cards follow belongs to a suggestion: "show rope, plum with the knife".
ALONE = "!([,] [and] (with | in | using | [the] (S | W | R)))"
TO_SEAT = f"[to (S | P | {THEM})]"
MORE = f"(([,] (and | or) {CARD} | , !([the] R) {CARD}) {ALONE} {TO_SEAT}){{0,5}}"
MARKS: dict[str, Literal["yes", "no", "maybe"]] = {"yes": "yes", "no": "no", "maybe": "maybe"}
HOLDER = f"holder=({SEAT} | [the] (envelope | dummy))"


@RULES.reads(f"({SHOW} [[to] to=(P) [,] | {THEM}] | {HAVE}) cards=({CARD} {TO_SEAT} {MORE})")
@RULES.reads(f"cards=({CARD}) (for | to) to=(P)")
@RULES.reads(f"let (to=(S | P) | {THEM}) see cards=({CARD})")
@RULES.reads(f"(to=(S | P) | he | she | they) (can | may) see cards=({CARD})")
def show(clause: Clause) -> list[Meaning]:
    shows: list[kinds.Show] = []
    before = ""
    for token in clause.part("cards"):
        if token.cards and before == "to":
            shows[-1] = kinds.Show(shows[-1].card, token.cards[0])
        elif token.symbol in CARDS:
            shows.append(kinds.Show(token.cards[0], one(clause, "to")))
        before = token.symbol
    if "or" in clause.words("cards").split():
        return [Doubt(TwoToShow(tuple(show.card for show in shows if show.card)))]
    return [*unclear(clause)] or [*shows]


CARD_LIST = f"cards=({CARD} ((, [and | then] | and [then] | then | or) {CARD}){{0,11}})"


@RULES.reads(f"(prefer [:] [to show] | [i] always show) {CARD_LIST} [first] &(. | $)")
def prefer(clause: Clause) -> list[Meaning]:
    return [*unclear(clause)] or [kinds.Prefer(tuple(dict.fromkeys(name[0] for name in named(clause, "cards"))))]


@RULES.reads(f"(id | wed | (i | we) would) (rather | prefer to) show {CARD_LIST} [first] &(. | $)")
def rather_show(clause: Clause) -> list[Meaning]:
    """It settles a card that is owed. In rounds none ever is, and it is taken for a preference."""
    return [*unclear(clause)] or [kinds.Show(name[0]) for name in named(clause, "cards")]


RULES.means(kinds.Prefer(), "prefer (no card | nothing | none)")


@RULES.reads(f"{SHOW} [to] to=(S) cards=({CARD} {ALONE} {MORE})")
def show_to_suspect(clause: Clause) -> Sequence[Meaning] | None:
    # "show peacock" with "library" on the next line is two orders.
    wrapped = clause.part("to")[0].line != clause.part("cards")[0].line
    return None if wrapped and clause.part("cards")[0].symbol in CARDS else show(clause)


@RULES.reads(f"{I_WILL} show (a | the | my) card to to=(S)")
@RULES.reads(f"{I_WILL} show [it | a card | the card | my card] [[to] (to=(P) | {THEM})]")
def show_unnamed(clause: Clause) -> list[Meaning]:
    return [*unclear(clause)] or [kinds.Show(to=one(clause, "to"))]


@RULES.reads(
    f"""([{SHOW} [P | {THEM}]] (anything | any [card | one] | whichever | whatever) (but | except [for]
    | other than | apart from)
    | [just] not | (dont | do not | never) show [P | {THEM}]) cards=({CARD} ([,] (or | and | nor) {CARD}){{0,2}})"""
)
def anything_but(clause: Clause) -> list[Meaning]:
    cards = tuple(card for name in named(clause, "cards") for card in name)
    return [Doubt(OnlyExcluded(), excluded=cards)]


@RULES.reads(f"mark card=({CARD}) [,] [for | in] {HOLDER} [,] [as] mark=(yes | no | maybe)")
@RULES.reads(f"mark [that] {HOLDER} mark=(has | does not have | doesnt have | (may | might) have) card=({CARD})")
@RULES.reads(f"unmark card=({CARD}) [,] [for | in | from] {HOLDER}")
def mark(clause: Clause) -> list[Meaning] | None:
    card, word = one(clause, "card"), clause.words("mark").partition(" ")[0]
    last = clause.part("holder")[-1].symbol
    holder = last if last in ("envelope", "dummy") else one(clause, "holder")
    if not card or not holder:
        return [*unclear(clause)] or None
    word = {"has": "yes", "does": "no", "doesnt": "no", "may": "maybe", "might": "maybe"}.get(word, word)
    return [kinds.Mark(card, holder, MARKS.get(word))]
