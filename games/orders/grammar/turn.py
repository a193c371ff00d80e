"""Moving, suggesting, accusing and ending a turn."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from games.orders import kinds
from games.orders.grammar.notation import Aside, Clause, Doubt, Meaning, Rules
from games.orders.grammar.phrases import I_AM, I_WANT, I_WILL, named, one, unclear
from games.orders.messages import CannotChoose, TwoForOneSlot
from games.orders.tokens import PLAYER, ROOM, SQUARE
from games.rules.cards import KINDS

RULES = Rules()

PLACE = "([the] R | [square] Q)"
TO = "(to | into | in to | in | towards | toward | for | over to | on to | back (to | into) | 2)"
GO = f"""(go | goto | move [me | my (token | piece)] | walk | head | run | enter | visit | proceed | return | take me
    | make my way | continue | carry on | keep (going | walking | heading)
    | [{I_AM}] (going | moving | heading | walking | off &(to)))"""
BY_PASSAGE = f"""([take | use | taking | using | [{GO}] (through | via | by | down)] [the] [secret]
    (passage | passageway | tunnel) [{TO} [the] R])"""
STAYING = (
    f"((stay | remain | [{I_AM}] staying) [put | here | there | where (i am | we are) | in this room | in [the] R])"
)
ROLLING = "((roll | throw &(the | a | dice)) [[the | a] (die | dice)] [for me])"
WAY = f"({BY_PASSAGE} | {STAYING} | {ROLLING} | [{GO}] [{TO}] {PLACE} [(via | by | through | using) {BY_PASSAGE}])"
OR_ELSE = "([,] (or [else | maybe] | otherwise | else | [or] failing that | [or] if not) [,])"

NAME = "([the | a] (S | W | R | P) | me | myself)"
DEED = """(did it | done it | dunnit | (killed | murdered) (him | [mr | dr] _) | of (murder | the (murder | crime))
    | of (committing the (crime | murder) | doing it | killing (him | [mr | dr] _)) | committed the (crime | murder)
    | (is | was | as) the (murderer | killer | culprit | weapon | murder weapon | suspect) | who did it | is guilty)"""
HOW = "(with [/] | using | used | in | inside | at | by)"
LABEL = "((suspect | who | murderer | weapon | what | room | where | place | location) (: | ,))"
LINK = f"[, | /] [and | or] [{HOW} | {LABEL}]"
CASE = f"(([{HOW} | {LABEL}] {NAME} [{DEED}]) ({LINK} {NAME} [{DEED}]){{0,8}} [[in] here | in this room])"
IT_WAS = """[,] [that] [the (crime | murder) was committed | its
    | (it | the (murderer | killer | culprit)) (was | is | must be | might be | could be)] [,]"""
SUGGEST = f"""({I_WILL} (suggest [:] | suspect | guess | propose | ask (about | for | if | whether | !(P))
        | try | make (a | the | my) (suggestion | guess) [of | :])
    | [{I_AM}] (suggesting | guessing | thinking | trying) | (i | we) (think | reckon | believe | bet | say | wonder if)
    | (and | ill) say
    | my (suggestion | guess) (is [:] | :) | suggestion | it was | maybe | perhaps)"""
ACCUSE = f"""({I_WILL} (accuse [:] | make (an | the | my) [final] accusation [of | :]) | [{I_AM}] accusing
    | my [final] accusation (is [:] | :) | [final] accusation [:] | [my] final answer [is] [:])"""
CHOOSING = f"[{I_WANT} | its | lets (do | say) | {I_WILL} (go with | pick | choose)]"
KEY = "((the | my) [skeleton] key)"
ASKING = "(was it | is it | could it (be | have been) | (how | what) about)"
THAT = "([with] (that | it | this | them | (those | these | the same) [three | cards] | (my | that | the) suggestion))"
ACCUSE_THAT = f"""({ACCUSE} [{THAT}] | {I_WILL} (make {THAT} (my | an) | turn {THAT} into an) [final] accusation
    | (that is | thats) my [final] accusation)"""
UNDISPROVED = """(if (
    (nobody | no one | none | no body) [can] (disproves | disprove | disproved | refutes | refute | objects | answers
        | shows | show | has) [it | that | this | me | them] [anything | any [of them] | a card | one]
    | (it | that | this) (stands | holds) | [it is | its] (not disproved | undisproved | unrefuted)
    | (everyone | everybody | all) (passes | pass)
) | unless [(someone | somebody | anyone)] (disproves | disproved) [it])"""


@RULES.reads(f"{I_WILL} [[{I_WANT}] | try] ways=({WAY} ({OR_ELSE} {I_WILL} {WAY}){{0,11}}) [to &(suggest | try | ask)]")
def go(clause: Clause) -> list[Meaning] | None:
    symbols = [token.symbol for token in clause.tokens]
    if symbols in ([ROOM], ["the", ROOM], ["in", ROOM], ["in", "the", ROOM]):
        return None  # a bare room may be a card to show
    ways = [""]
    for token in clause.part("ways"):
        if token.symbol in ("or", "otherwise", "else", "failing", "if"):
            ways.append("")
        elif token.symbol in (ROOM, SQUARE):
            ways[-1] = token.cards[0]  # the room named beats the means, so a passage never leads somewhere else
        elif not ways[-1]:
            ways[-1] = MEANS.get(token.symbol, "")
    return [*unclear(clause)] or [kinds.Go(tuple(dict.fromkeys(filter(None, ways))))]


MEANS = dict.fromkeys(("passage", "passageway", "tunnel"), kinds.PASSAGE)
MEANS |= dict.fromkeys(("stay", "remain", "staying"), kinds.STAY) | dict.fromkeys(("roll", "throw"), kinds.ROLL)


def _case(clause: Clause, order: type[kinds.Suggest | kinds.Accuse], again: bool = False) -> list[Meaning] | None:
    """One card of each kind at most. A slot with two candidates is left empty, and asked about."""
    names, edition = named(clause, "case"), clause.vocabulary.edition
    signs = {clause.text[token.start] for token in clause.part("case") if token.symbol == "/"}
    if not all(names) or signs - {"/", "|"}:  # a cross beside a card is no mere divider
        return None
    sure = dict.fromkeys(name[0] for name in names if len(name) == 1)
    slots = {kind: [card for card in sure if edition.kinds[card] == kind] for kind in KINDS}
    cards = [found[0] if len(found) == 1 else None for found in slots.values()]
    draft = kinds.Suggest(cards[0], cards[1], cards[2], again=True) if again else order(cards[0], cards[1], cards[2])
    for kind, found in slots.items():
        if len(found) > 1:
            return [Doubt(TwoForOneSlot(order is kinds.Accuse, kind, tuple(found)), (draft,))]
    if "or" in clause.words("case").split() and len(sure) > 1:
        return [Doubt(CannotChoose(tuple(sure)))]
    return [*unclear(clause, (draft,))] or [draft]


@RULES.reads(f"{SUGGEST} {IT_WAS} case=({CASE})")
def suggest(clause: Clause) -> list[Meaning] | None:
    if len(names := named(clause, "case")) == 1 and clause.tokens[0].symbol in ("maybe", "perhaps"):
        return None
    if clause.tokens[0].symbol == "try" and len(names) == 1 and clause.tokens[-1].symbol == ROOM:
        return None  # "try the library" is a move
    return _case(clause, kinds.Suggest)


@RULES.reads(f"{ASKING} [,] case=({CASE})")
def ask(clause: Clause) -> list[Meaning] | None:
    meanings = _case(clause, kinds.Suggest)
    return meanings and [Aside.REQUEST, *meanings]


@RULES.reads(f"(does (anyone | anybody) have | (has (anyone | anybody) | anyone) got) case=({CASE})")
def ask_the_table(clause: Clause) -> Sequence[Meaning] | None:
    """The "or" of "Plum, the rope or the hall" leaves nothing to choose."""
    case = [token for token in clause.part("case") if token.symbol != "or"]
    return ask(replace(clause, parts={"case": case})) if len(named(clause, "case")) > 1 else None


@RULES.reads(f"{ACCUSE} {IT_WAS} case=({CASE})")
def accuse(clause: Clause) -> list[Meaning] | None:
    return _case(clause, kinds.Accuse)


@RULES.reads(
    f"""[{SUGGEST}] ([the] same [suggestion | thing | guess] [again | as (before | last time)] | repeat (my
    | that) suggestion)
    [[,] [but | except | only] [this time] case=({CASE}) [instead | this time]]"""
)
def same_again(clause: Clause) -> list[Meaning] | None:
    return _case(clause, kinds.Suggest, again=True)


@RULES.reads(f"!([the] R {OR_ELSE}) {CHOOSING} case=({CASE}) [card] [it is | is fine | will do]")
def bare_cards(clause: Clause) -> list[Meaning] | None:
    names, symbols = named(clause, "case"), clause.words("case").split()
    if len(names) == 2 and symbols[:2] == [PLAYER, ","]:
        return None  # "Dev, the rope" speaks to Dev
    if any(a != "with" and b == "/" for a, b in pairwise(symbols)) and symbols[1] != ":":
        return None  # our own mail lists cards with slashes, so they need a verb or labels
    if len(names) > 1 or {"did", "done", "killed", "murdered", "guilty", "murderer", "killer"} & set(symbols):
        meanings = _case(clause, kinds.Suggest)
        if meanings and isinstance(doubt := meanings[0], Doubt) and doubt.draft == (kinds.Suggest(),):
            return [Doubt(doubt.reason)]
        return meanings
    card = one(clause, "case")
    return [*unclear(clause)] or ([kinds.Mention(card)] if card else None)


@RULES.reads(
    f"""{I_WILL} [use {KEY} (to | and)] verb=(lock | unlock) [the (door | doors) (to | of)] room=([the] R)
    [door | doors] [with {KEY}]"""
)
def turn_key(clause: Clause) -> list[Meaning] | None:
    order = kinds.Lock if clause.words("verb") == "lock" else kinds.Unlock
    return [order(room)] if (room := one(clause, "room")) else [*unclear(clause)]


RULES.means(
    kinds.Suggest(), f"{I_WILL} (suggest [it | that] | make (a | it a | that a) suggestion) | [just] [a] suggestion"
)
RULES.means(kinds.Accuse(), ACCUSE_THAT)
RULES.means(kinds.AccuseIfUndisproved(), f"{ACCUSE_THAT} [,] [but] [only] {UNDISPROVED}")
RULES.means(kinds.AccuseIfUndisproved(), f"{UNDISPROVED} [,] [then] {ACCUSE_THAT}")
RULES.means(
    kinds.Done(),
    f"""(thats | that is) (all | it) (for | from) me
    | [{I_AM}] [all] (done | finished) | {I_WILL} (end | finish) [of] [my | the] (turn | go) [here | there] | end
    | (that is | thats) my (turn | go) (done | over) | no (suggestion | accusation) [this (time | turn)]""",
)
RULES.means(
    kinds.No(),
    f"""([{I_AM}] not accusing | i (wont | will not | (dont | do not) want to) accuse)
    [yet | now | this (time | turn)] $""",
)
RULES.means(kinds.Pass(), f"{I_WILL} (pass | skip) [me | (my | this) (turn | go) | this time | turn]")
RULES.means(
    kinds.Cancel(),
    f"""{I_WILL} (cancel [that | it] !(my | the | plan) | (cancel | drop | forget | clear | scrap) [my
    | the] (plan | orders))""",
)
RULES.means(
    kinds.Peek(), f"{I_WILL} (peek [(in | at | inside) the envelope] | (look (in | inside) | open) the envelope)"
)
