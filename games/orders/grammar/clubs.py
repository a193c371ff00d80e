"""The orders of a club's members, and of its host."""

from games.orders import kinds
from games.orders.grammar.lobby import GUEST_WORD, PERSON, people_in
from games.orders.grammar.notation import Aside, Clause, Meaning, Rules
from games.orders.grammar.personal import SEND
from games.orders.grammar.phrases import I_WILL

RULES = Rules()
DETAILS = Rules()  # read only after "new game"

# Only quotes, or the word itself, tell a club's name from other words.
NAME_WORD = "(!(A | T | club | a | this | for | from | to | with | and | not | me) _)"
CLUB = f"([the | my | our | this] club [club_name=(T)] | club=(T | {NAME_WORD}{{1,5}} club))"
NEW_NAME = "name=(T | (!(A | please | thanks | with) _){1,6})"
TABLE = "(this | the | our) (table | group)"
EVERY_GAME = "(every | each) [club] (game | time)"


def club_in(clause: Clause) -> str:
    return clause.typed("club") or clause.typed("club_name")


@DETAILS.reads(f"(for | with | in) {CLUB}")
@RULES.reads(f"[{I_WILL} (start | play | have)] [a] [new | next] club game")
def club_game(clause: Clause) -> list[Meaning]:
    return [kinds.ClubGame(club=club_in(clause))]


@RULES.reads(
    f"{I_WILL} (keep {TABLE} as | (start | make | create) | new) [a] club [[,] (called | named | :) {NEW_NAME}]",
    open_ended=True,
)
@RULES.reads(f"{I_WILL} keep {TABLE} as !([a] club) {NEW_NAME}", open_ended=True)
def keep(clause: Clause) -> list[Meaning]:
    return [kinds.KeepClub(clause.typed("name"))]


@RULES.reads(f"{I_WILL} (call | name | rename) (the | this | our) club [to | as] {NEW_NAME}", open_ended=True)
def rename(clause: Clause) -> list[Meaning]:
    return [kinds.RenameClub(clause.typed("name"))]


@RULES.reads(f"{SEND} [club] standings [(for | of | in) {CLUB}]")
def standings(clause: Clause) -> list[Meaning]:
    return [Aside.REQUEST, kinds.Standings(club_in(clause))]


@RULES.reads(f"{I_WILL} join {CLUB}")
def join(clause: Clause) -> list[Meaning]:
    return [kinds.JoinClub(club_in(clause))]


@RULES.reads(f"{I_WILL} (leave | quit | resign from) {CLUB}")
def leave(clause: Clause) -> list[Meaning]:
    return [kinds.LeaveClub(club_in(clause))]


@RULES.reads(f"({I_WILL} play | (count | deal) me in [for]) {EVERY_GAME} [(of | in | for) {CLUB}]")
@RULES.reads(f"off=(ask me [before | for]) {EVERY_GAME} [(of | in | for) {CLUB}]")
def every_game(clause: Clause) -> list[Meaning]:
    return [kinds.EveryGame(not clause.part("off"), club_in(clause))]


@RULES.reads(f"[turn | switch] automatic games how=(on | off) [(in | for) {CLUB}]")
def automatic(clause: Clause) -> list[Meaning]:
    return [kinds.AutomaticGames(clause.words("how") == "on", club_in(clause))]


@RULES.reads(f"{I_WILL} (invite | add) people=({PERSON} ([,] [and] {PERSON}){{0,24}}) (to | into) {CLUB}")
def invite(clause: Clause) -> list[Meaning]:
    people = people_in(clause)
    return [kinds.InviteToClub(address, name, club_in(clause)) for address, name in people]


@RULES.reads(f"{I_WILL} remove who=(T | A | {GUEST_WORD}{{1,3}}) from {CLUB}")
def remove(clause: Clause) -> list[Meaning]:
    return [kinds.RemoveFromClub(clause.typed("who"), club_in(clause))]
