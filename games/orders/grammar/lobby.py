"""Setting a game up, and the host's orders."""

from itertools import pairwise

from games.orders import kinds
from games.orders.grammar.notation import Clause, Doubt, Meaning, Rules
from games.orders.grammar.phrases import COUNT, I_AM, I_WANT, I_WILL, count, one, unclear
from games.orders.messages import ImpossibleBotCount, NameOrGuest
from games.orders.tokens import ADDRESS, QUOTED, Token, typed
from games.rules.options import OPTIONS, PRESETS, plain

RULES = Rules()
DETAILS = Rules()  # read only after "new game"; each gives a NewGame with that one detail, to be merged

MOST_BOTS = 25
LEVELS = {"easy": "easy", "normal": "normal", "sharp": "sharp", "medium": "normal", "hard": "sharp"}
LEVEL = f"({' | '.join(LEVELS)})"
BOT = "(bot | bots | robot | robots | computer (player | players))"
BOTS = f"bots=([{COUNT}] [{LEVEL}] {BOT} ([,] [and] {COUNT} [{LEVEL}] {BOT}){{0,9}})"
PRESET = f"preset=({' | '.join(name.replace('_', ' ') for name in PRESETS)})"
NEW_GAME = (
    f"[{I_WILL} (start | create | begin | play | host | set up | have) | {I_WANT}] [a] new [{PRESET}] [clue] game"
)
PERSON = "((T | (!(A | and) _){1,5} [,] | ) A [,])"
GUEST_WORD = "(!(A | W | R | and | from | please | me | my | us | our | remove | uninvite | invite | start) _)"
WITH = "[with | and | using | use | plus] [a | the]"
PLAIN_OPTIONS = {
    "(two | 2) dice": "movement=two_dice",
    "(one | 1) (die | dice)": "movement=die",
    "(no | without) dice | up to (six | 6)": "movement=up_to_six",
    "(nine | 9) moves": "movement=nine_moves",
    "[skeleton] key": "skeleton_key=true",
    "teaching | lessons": "teaching=true",
    "(no | without) (deadlines | deadline | clock | clocks | time limit)": "pace=none",
    "[[played | play] in] rounds !(: | off | on | daily | twice)": "rounds=twice_a_day",
    "brisk": "pace=brisk",
    "relaxed": "pace=relaxed",
    "[leftovers | leftover cards] face up [leftovers]": "leftovers=face_up",
    "last [one] standing wins": "last_standing=wins",
    "british names | cluedo": "edition=cluedo",
}
for option in OPTIONS.values():
    for value in option.values if option.name != "edition" else ():
        name_words = option.name.replace("_", " ")
        value_words = {"true": "(true | on | yes)", "false": "(false | off | no)"}.get(value, value.replace("_", " "))
        PLAIN_OPTIONS[f"{name_words} [:] {value_words} | {value_words} {name_words}"] = f"{option.name}={value}"
for words, choice in PLAIN_OPTIONS.items():
    DETAILS.means(kinds.NewGame(options=(choice,)), f"{WITH} ({words})")


@RULES.reads(f"{NEW_GAME} [of (clue | cluedo)] [:]")
@DETAILS.reads(f"[for] {WITH} {PRESET} [preset | game | rules]")
@DETAILS.reads(f"{WITH} preset [:] {PRESET}")
@DETAILS.reads(f"{WITH} preset [:] preset=(_)")
def new_game(clause: Clause) -> list[Meaning]:
    return [kinds.NewGame(preset=plain(clause.meant("preset")) or None)]


@DETAILS.reads(f"{WITH} [options [:]] option=(O)")
def with_option(clause: Clause) -> list[Meaning]:
    name, value = map(str.strip, clause.meant("option").split("=", 1))
    if name.lower() == "preset":
        return [kinds.NewGame(preset=value.lower())]
    return [kinds.NewGame(options=(f"{name}={value}",))]


@DETAILS.reads(f"{WITH} edition [:] name=(_)")
@DETAILS.reads(f"[in] {WITH} name=(_) edition")
def with_edition(clause: Clause) -> list[Meaning]:
    return [kinds.NewGame(options=(f"edition={clause.typed('name').lower()}",))]


TITLE_ENDS = (
    f"(O | as S | please | [and] (with | and) [a | the] ([{COUNT}] [{LEVEL}] {BOT} | O | {' | '.join(PLAIN_OPTIONS)}))"
)


@DETAILS.reads(
    f"(called | named | titled | title [:] | call it) title=(T | (!({TITLE_ENDS}) _){{1,12}})", open_ended=True
)
def with_title(clause: Clause) -> list[Meaning]:
    return [kinds.NewGame(title=clause.typed("title"))]


@DETAILS.reads(f"([me | {I_WILL} play] as | {I_WILL} (be | play) | {I_AM}) suspect=(S)")
def as_suspect(clause: Clause) -> list[Meaning]:
    return [*unclear(clause)] or [kinds.NewGame(suspect=one(clause, "suspect"))]


@DETAILS.reads(f"[with | and | plus | add] {BOTS} [(for | in) the (empty seats | rest)]")
def with_bots(clause: Clause) -> list[Meaning]:
    bots, fill = _bots(clause)
    return [BOT_COUNT] if bots is None else [kinds.NewGame(bots=bots, fill=fill)]


BOT_COUNT = Doubt(ImpossibleBotCount())


def _bots(clause: Clause) -> tuple[tuple[str, ...] | None, str | None]:
    """The levels of the bots that were counted (None for a silly count), and the level of those that were not."""
    bots: list[str] = []
    fill, level, number = None, "normal", ""
    for word in clause.words("bots").split():
        if word in LEVELS:
            level = LEVELS[word]
        elif word.removesuffix("s") in ("bot", "robot", "player"):
            if not number and word.endswith("s"):
                fill = level
            elif (many := count(number or "1")) is None or many > MOST_BOTS:
                return None, None
            else:
                bots += [level] * many
            level, number = "normal", ""
        elif word[0].isdigit() or count(word):
            number = word
    return tuple(bots), fill


@RULES.reads(
    f"""{I_WILL} (start | begin) [the game | game | playing] [now
    | anyway] [[,] with {BOTS} [for the (empty seats | rest)]]"""
)
def start(clause: Clause) -> list[Meaning]:
    bots, fill = _bots(clause)
    return [BOT_COUNT] if bots is None else [kinds.Start(bots, fill)]


JOIN = f"""({I_WILL} join [in | the game | you] | {I_AM} (in | joining | up for it) | (count | deal) (me | us) in
    | sign (me | us) up | {I_WANT} to play | (ill | (i | we) will) play &(, | . | $) | [i] accept &(, | . | $)
    | [id | i would] love to &(, | . | $))"""


@RULES.reads(f"{JOIN} [[,] (as | {I_WILL} be) seat=(S)]")
@RULES.reads(f"{JOIN} seat=(S)")
@RULES.reads(f"({I_WILL} be | {I_WILL} play as) seat=(S) &(, | . | ? | please | $)")
@RULES.reads(f"partner=({JOIN} with | {I_WILL} (partner | share | team up) [with]) seat=(S | P)")
def join(clause: Clause) -> list[Meaning]:
    return [*unclear(clause)] or [kinds.Join(one(clause, "seat"), bool(clause.part("partner")))]


def people_in(clause: Clause) -> list[tuple[str, str]]:
    """Addresses, each with the name that was typed in front of it."""
    people: list[tuple[str, str]] = []
    name: list[Token] = []
    for token in clause.part("people"):
        if token.symbol == ADDRESS:
            while name and name[-1].symbol in (",", "at"):
                name.pop()
            words = typed(clause.text, name)
            people.append((typed(clause.text, [token]), words[1:-1] if name and name[0].symbol == QUOTED else words))
            name = []
        elif name or token.symbol not in (",", "and", "invite"):
            name.append(token)
    return people


@DETAILS.reads("(with | for) people=(A ([,] [and] A){0,24})")
@RULES.reads(f"{I_WILL} invite [:] people=({PERSON} ([,] [and] {PERSON}){{0,24}})")
def invite(clause: Clause) -> list[Meaning] | None:
    people, tokens = people_in(clause), clause.part("people")
    for before, comma, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        # "Bob, cleo@example.com" may be two friends, one of whom lacks an address.
        parted = clause.text[comma.start : comma.end] in ",;" and comma.symbol == ","
        if parted and before.symbol not in (ADDRESS, QUOTED, ",") and after.symbol == ADDRESS:
            name, address = typed(clause.text, [before]), typed(clause.text, [after])
            if name.casefold() not in address.casefold():
                return [Doubt(NameOrGuest(name, address))]
    return None if _name_spans_lines(clause) else [kinds.Invite(*person) for person in people]


@RULES.reads(
    f"""{I_WILL} (remove | uninvite) [a | the] who=(T | A | [{LEVEL}] {BOT} | {GUEST_WORD}{{1,3}})
    [from the (game | table | list | lobby)]""",
    open_ended=True,
)
def remove(clause: Clause) -> list[Meaning] | None:
    words = clause.part("who")
    return [kinds.Remove(clause.typed("who"))] if words[0].line == words[-1].line else None


def _name_spans_lines(clause: Clause) -> bool:
    """An order on the line between two guests is not part of the second one's name."""
    tokens = clause.part("people")
    return any(
        a.line != b.line and a.symbol not in (ADDRESS, ",", "and") and b.symbol != ADDRESS for a, b in pairwise(tokens)
    )


@RULES.reads(f"{I_WILL} replace seat=(S | P) (with | by | &(A)) people=({PERSON})")
def replace(clause: Clause) -> list[Meaning]:
    seat = one(clause, "seat")
    return [kinds.Replace(seat, *people_in(clause)[0])] if seat else [*unclear(clause)]


@RULES.reads(
    f"{I_WILL} (mend | fix) [[the] address (of | for)] seat=(S | P) [address] [to | with | as | , | :] address=(A)"
)
def mend(clause: Clause) -> list[Meaning]:
    seat = one(clause, "seat")
    return [kinds.Mend(seat, clause.typed("address"))] if seat else [*unclear(clause)]


@RULES.reads(f"{I_WILL} (withdraw | take back) [the | my] (offer | invitation) [(for | of | to) seat=(S | P)]")
def withdraw(clause: Clause) -> list[Meaning]:
    return [*unclear(clause)] or [kinds.Withdraw(one(clause, "seat"))]


@RULES.reads(
    f"""{I_WILL} extend [[the] (deadline | clock | time)] [[by | for] number=({COUNT}) [more] [unit=(hour | hours
    | h | hrs | day | days)]]"""
)
def extend(clause: Clause) -> list[Meaning] | None:
    if not clause.part("number"):
        return [kinds.Extend()]
    number = count(clause.words("number").removesuffix("h"))
    return [kinds.Extend(number * (24 if "day" in clause.words("unit") else 1))] if number else None


RULES.means(kinds.Rematch(), f"[{I_WILL} have | {I_WANT}] [a] rematch | {I_WILL} play again")
RULES.means(kinds.Nudge(), f"{I_WILL} nudge [them | him | her | everyone | S | P]")
RULES.means(kinds.Rounds("twice_a_day"), f"rounds (on | twice a day) | {I_WILL} (switch to | play in) rounds")
RULES.means(kinds.Rounds("daily"), "rounds (daily | once a day)")
RULES.means(kinds.Rounds("off"), "rounds off")
RULES.means(kinds.Pause(True), f"{I_WILL} pause [[the] game]")
RULES.means(kinds.Pause(False), f"{I_WILL} (resume | unpause) [[the] game | play]")
