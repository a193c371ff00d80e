"""Questions to the game, and a player's own settings."""

import re

from games.orders import kinds
from games.orders.grammar.notation import Aside, Clause, Doubt, Meaning, Rules, echo
from games.orders.grammar.phrases import I_AM, I_WILL
from games.orders.lexicon import lexicon
from games.orders.messages import UnreadTimeOfDay
from games.orders.zones import read_zone

RULES = Rules()

SEND = "[(send | show | give | tell) [me] | (i | we) need] [the | my | some]"
SET = f"[{I_WILL} (set | change | update)] [my | the]"
MAIL = "(mail | mails | email | emails)"
FREE = "(!(please | thanks | thank | so | and | but | then | M) _)"
TIME = "(9 [am | pm | oclock] | midnight | noon | midday)"
AWAY = f"""([{I_AM} [going] | (i | we) will be | (ill | well) be | going | (mark | set) me [as]]
    (away | on (holiday | vacation)) | (play | take over | stand in) for (me | us))"""
ALL_GAMES = "([,] ((in | from | for) (all [of] [my | our | the] games | (every | each) game) | everywhere))"
BEFORE, AFTER = f"[before=({ALL_GAMES})]", f"[after=({ALL_GAMES})]"
TO = "(to | until | till | til | through)"
FIRST_DAY, DAY = f"(!({TO} | for | {ALL_GAMES}) ({FREE} | 9)){{1,4}}", f"(!(with | {ALL_GAMES}) ({FREE} | 9)){{1,7}}"
NAMES_A_DAY = re.compile(r"\d|day\b|tomorrow|christmas|new year", re.IGNORECASE)
NOT_A_NAME = (
    "(later | back | when | if | on | at | tomorrow | tonight | soon | sometime | now | a | an | after | maybe)"
)

RULES.means(
    (Aside.REQUEST, kinds.Status()),
    f"{SEND} [game] status | where are we | where is (everyone | everybody) | (whats | what is) (going on | happening)",
)
RULES.means(
    (Aside.REQUEST, kinds.History()),
    f"{SEND} [game] history | (what has | whats | what) happened [so far] | what (did i miss | have i missed)",
)
RULES.means(
    (Aside.REQUEST, kinds.Help()),
    f"""{SEND} help [me] | what (do | can | should) i (do | say | type | write) [now]
    | i (dont | do not) (understand | get it) | {I_AM} (confused | lost | stuck)""",
)
RULES.means((Aside.REQUEST, kinds.Help(tips=True)), f"[help [,] | any] {SEND} (tips | hints)")
RULES.means((Aside.REQUEST, kinds.Help(full=True)), f"{SEND} (help [,] all | (all | full) help | all [the] orders)")
RULES.means((Aside.REQUEST, kinds.Ask("notebook")), "((send | show) [me] [the | my] | my) notebook")
RULES.means((Aside.REQUEST, kinds.Ask("board")), "((send | show) [me] [the | my] | my) (board | map) | [the] map")
RULES.means(kinds.MailAmount("less"), f"{MAIL} less | [send [me]] (less | fewer) {MAIL}")
RULES.means(kinds.MailAmount("usual"), f"{MAIL} [as] (usual | normal) | [send [me]] (usual | normal) {MAIL}")
RULES.means(kinds.MailAmount("full"), f"{MAIL} full | [send [me]] full {MAIL}")
RULES.means(
    kinds.Back(),
    f"[{I_AM}] back [now | again] [{ALL_GAMES}] | (cancel | call off | end) [my | the] (holiday | vacation)",
)
RULES.means(
    kinds.Resign(), f"{I_WILL} ((resign | quit) [[from] (the | this) game] | give up | leave (the | this) game)"
)
RULES.means(kinds.Unsubscribe(), f"{I_WILL} unsubscribe [me] | stop (mailing | emailing | writing to) me")
RULES.means(kinds.NewLink(), f"{SEND} [a] new link | reset [my] link")
RULES.means(kinds.Erase(), f"{I_WILL} (erase me | (erase | delete) my (data | details | account | name and address))")
RULES.means(kinds.Quiet(0, 0), "quiet [hours] (off | none) | no quiet hours")


@RULES.reads("[turn | switch | set] what=(auto | manual) [mode] [to] how=(on | off)")
@RULES.reads("(turn | switch) how=(on | off) what=(auto | manual) [mode]")
@RULES.reads("how=(enable | disable) what=(auto | manual) [mode]")
def switch(clause: Clause) -> list[Meaning]:
    order = kinds.Auto if clause.words("what") == "auto" else kinds.Manual
    return [order(clause.words("how") in ("on", "enable"))]


def _away(clause: Clause, until: str, since: str = "") -> list[Meaning]:
    order = kinds.Holiday if clause.part("before") or clause.part("after") else kinds.Away
    return [order(until or None, since or None)]


@RULES.reads(f"{AWAY} {BEFORE} [all] next week (after=({ALL_GAMES}) | !(_))")
def away_next_week(clause: Clause) -> list[Meaning]:
    return _away(clause, "Sunday", "Monday")


@RULES.reads(f"{AWAY} {BEFORE} [from] days=(9 {DAY}) {AFTER}", open_ended=True)
def away_in_one_month(clause: Clause) -> list[Meaning] | None:
    days = re.fullmatch(r"([0-9]{1,2})[-–]([0-9]{1,2} .+)", clause.typed("days"))
    return _away(clause, days[2], days[1]) if days else None


@RULES.reads(
    f"""{AWAY} {BEFORE} !({ALL_GAMES}) (from | starting) since=({FIRST_DAY})
    [({TO} | &(for)) until=({DAY})] {AFTER}""",
    open_ended=True,
)
def away_later(clause: Clause) -> list[Meaning]:
    return _away(clause, clause.typed("until"), clause.typed("since"))


@RULES.reads(f"{AWAY} {BEFORE} !(from | back) since=({FIRST_DAY}) ({TO} | ,) until=({DAY}) {AFTER}", open_ended=True)
def away_between(clause: Clause) -> list[Meaning] | None:
    since, until = clause.typed("since"), clause.typed("until")
    return _away(clause, until, since) if NAMES_A_DAY.search(since) and NAMES_A_DAY.search(until) else None


@RULES.reads(
    f"""{AWAY} {BEFORE} [[,] (until | till | til | through | back [on] | &(for | this | next | tomorrow))
    until=({DAY} [, 9 !(_)])] {AFTER}""",
    open_ended=True,
)
def away(clause: Clause) -> list[Meaning]:
    return _away(clause, clause.typed("until"))


@RULES.reads(f"{SET} (timezone | time zone | tz) [is | to] zone=({FREE}{{1,8}} [and 9])", open_ended=True)
def timezone(clause: Clause) -> list[Meaning]:
    zone = read_zone(lexicon(clause.vocabulary.language).place(clause.typed("zone")))
    return [kinds.Timezone(zone) if isinstance(zone, str) else Doubt(zone)]


@RULES.reads(
    f"""{SET} quiet [hours | time] [are | is | to] [from | between] start=({TIME}) [to | until | till | and
    | ,] end=({TIME})"""
)
def quiet(clause: Clause) -> list[Meaning]:
    start, end = _minutes(clause.words("start")), _minutes(clause.words("end"))
    if start is None or end is None:
        wrong = echo(clause.typed("start" if start is None else "end"))
        return [Doubt(UnreadTimeOfDay(wrong))]
    return [kinds.Quiet(start, end)]


def _minutes(words: str) -> int | None:
    words = {"midnight": "0", "noon": "12", "midday": "12"}.get(words, words)
    if not (time := re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:([ap])m|h|oclock)?", words)):
        return None
    hour = int(time[1])
    if hour > (12 if time[3] else 24):
        return None
    hour = hour % 12 + 12 * (time[3] == "p") if time[3] else hour % 24
    return hour * 60 + int(time[2] or 0)


@RULES.reads(
    f"([you can] call me | my name is | {SET} name to) !({NOT_A_NAME} | 9) name=(T | {FREE}{{1,4}})", open_ended=True
)
def call_me(clause: Clause) -> list[Meaning] | None:
    return [kinds.CallMe(name)] if (name := clause.typed("name")) else None


@RULES.reads(f"{SET} [new] ([email | e mail | mail] address | email | e mail) (to | is [now]) [:] address=(A)")
@RULES.reads("(new | change) (address | email) address=(A)")
def change_address(clause: Clause) -> list[Meaning]:
    return [kinds.ChangeAddress(clause.typed("address"))]
