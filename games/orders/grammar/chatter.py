"""Yes and no, and everything that people say around their orders."""

from games.orders import kinds
from games.orders.grammar.notation import Aside, Clause, Meaning, Rules, compile_pattern
from games.orders.grammar.phrases import I_AM, I_WILL
from games.orders.tokens import PLAYER, SIGNATURE
from games.rules.card_names import ORDER_WORDS

RULES = Rules()

ALL = "(all | everyone | everybody | there | folks | guys | friends | team | again | dear | mate | clue | game | bot)"
HELLO = "(hi | hello | hey | hiya | heya | yo | dear | greetings | howdy | [good] (morning | afternoon | evening))"
THANKS = """(([many] thanks | thank you | thankyou | thanx | tks | ta | cheers) [(very | so) much | a lot | again]
    [for (that | this | the (game | reminder | card | help | update) | waiting | playing | letting me know)])"""
SORRY = f"""([{I_AM}] [so | very] (sorry | apologies) [P] [[,] ({I_AM} [so] (late | slow) | to (be (late | slow)
    | keep you
    [all] waiting) | (for | about) (that | being (late | slow) | the (delay | wait | (late | slow) (reply
    | answer))))])"""
GOODBYE = f"""([with] [lots of | much | all my] love [you] [from | to all] | [(kind | best | warm
    | warmest)] regards | best
    | (best | warm) wishes | all the best | yours [sincerely | truly | faithfully] | sincerely | warmly | hugs
    | take care
    | bye [bye | for now] | goodbye | good night | (see (you | ya) | talk | speak) [all] [soon | later | tomorrow] !(to)
    | cya | ttyl | x | xx | xxx | xxxx | xo | xoxo) [{ALL}]"""
# Whoever is greeted, or signs: words that mean nothing else, up to a comma or the end of the line.
SOMEONE = "who=((!(W | R | Q | A | / | x | xx | xxx) _){1,3})"
NOT_NAMES = frozenset({"not", "no", "dont", "never", "wait", "actually", "if", "but", "cant", "wont", "nobody"})

RULES.means(
    Aside.FILLER,
    f"""{HELLO} [{ALL}] | {SORRY} | , | . | ? | and | then | so | now | also | first | next | finally | ps
    | ok | okay | k | kk | alright | all right | right | well | oh | ah | aha | hm | hmm | hmmm | um | er | lol | haha
    | hahaha | lmao | omg | yay | wow | ooh | great | cool | nice [one] | fine | good | lovely | perfect | brilliant
    | excellent | awesome | got it | noted | will do | sounds (good | great | fun | like fun) | here (goes | we go)
    | fingers crossed | looking forward to it""",
)
RULES.means(
    Aside.FILLER,
    f"""no (problem | worries | prob | probs) | np | (good (luck | game) | gg | well (done | played) | congratulations
    | congrats | (nice | good) (try | one | move | guess) | have fun | (happy | merry) (christmas | new year
    | holidays | birthday)) [to] [you] [{ALL} | [,] (P | S) &(, | $)]
    | have a (nice | good | great | lovely) (day | weekend | evening | one) | [i] hope (you are | youre
    | all is) [all] well
    | [on | for] [my | the] (this (turn | go | time | move) | next (time | move)) [:] | (on | for) my (turn | go) [:]
    | if (possible
    | i can | i may)
    | when (it is | its) my (turn | go) | (when | once) i (get there | arrive) | once there | from there
    | new plan [:] | (change | update) (my | the) plan to [:]
    | [here (is | are) | heres] my (orders | move | turn | plan) [is | are] [:] | i think $
    | sent from my (!(S | W | R) _){{1,4}} | get outlook for _""",
)
RULES.means(
    Aside.REQUEST, "please | kindly | if you please | (can | could | may) (i | we) | (can | could | would | will) you"
)
RULES.means(Aside.NEXT_TURN, "[on | for] [my | the] (next | following | second | third) (turn | go) [:]")
RULES.means(Aside.AFTER_THAT, "(after (that | this) | afterwards | [on | for] the (turn | go | one) after [that]) [:]")
RULES.means(Aside.THANKS, f"{THANKS} [{ALL} | P !(with) | S $]")
RULES.means(Aside.FILLER, f"({HELLO} | {SORRY}) (P !(with) | S $)")
RULES.means(Aside.SIGN_OFF, GOODBYE)
RULES.means(Aside.SIGNED, "M")
RULES.means(
    Aside.YES,
    """yes [i (do | am)] | yeah | yep | yup | yea | aye | sure [[,] why not] | correct | (thats | that is) right
    | go ahead | go for it | do it | please do | (that | it) was me""",
)
RULES.means(
    Aside.NO,
    f"""no | nope | nah | not (this (time | week) | now | yet) | count me out | {I_AM} out &(, | . | $)
    | [i] (decline | cant (make it | play | join) [this (time | week)] | cant this (time | week))""",
)
RULES.means(
    kinds.Confirm(),
    f"""{I_WILL} confirm [it | that | [my | the] accusation] | confirmed | {I_AM} [quite | very
    | absolutely] (sure | certain)""",
)
RETRACTION = """(actually | [no] wait !(for | to | until | till) | hang on | hold on | oops | whoops
    | on second (thought | thoughts)
    | (scratch | scrap | strike | ignore | forget | disregard | undo | cancel) (that | it | this | the above | my last)
    | never mind | nevermind | nvm | correction | i meant | i mean | [i | ive] [have] changed my mind
    | change of (plan | plans)
    | (make | change) (that | it) | take (that | it) back | my (mistake | bad) | (just | only) (kidding | joking)
    | jk)"""
RULES.means(Aside.RETRACTION, f"!(make | change (that | it) | i (mean | meant)) {RETRACTION} [:]")
RULES.means(Aside.INSTEAD, "instead")
TAKES_BACK = compile_pattern(
    f"""{RETRACTION} | instead | not yet | wrong (room | card | one | suspect | weapon) | (by | a) mistake
    | (dont | do not) (do | play | go | move | accuse | suggest | show | confirm | send | , | . | $)"""
)


def _is_someone(clause: Clause) -> bool:
    who = clause.part("who")
    if any(token.symbol in NOT_NAMES for token in who) or not clause.is_one_line():
        return False
    if all(token.symbol in (PLAYER, SIGNATURE) for token in who):
        return True
    return not who[0].cards and (len(who) == 1 or all(clause.text[token.start].isupper() for token in who))


@RULES.reads(f"({HELLO} | {THANKS} | sorry) {SOMEONE} &(, | $)", open_ended=True)
def greeting(clause: Clause) -> list[Meaning] | None:
    return [Aside.FILLER] if _is_someone(clause) and _is_unknown(clause) else None


@RULES.reads(f"({GOODBYE} [,] | {THANKS} ,) {SOMEONE} [x | xx | xxx] $", open_ended=True)
def signed(clause: Clause) -> list[Meaning] | None:
    in_character = clause.words("who") == "S" and clause.is_one_line()
    return [Aside.SIGNED] if in_character or (_is_someone(clause) and _is_unknown(clause)) else None


def _is_unknown(clause: Clause) -> bool:
    """ "Thanks, done" ends a turn; it does not thank somebody called Done."""
    return all(token.symbol not in ORDER_WORDS for token in clause.part("who"))
