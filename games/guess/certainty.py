"""When a guessed move may be played without asking: one reading, no name left over, no word that could turn it."""

from collections.abc import Sequence

from games.guess.language import DROPPED, MEANS, NAMES, PLAYED, QUESTION, SHOWN
from games.guess.phrase import Name, Phrase
from games.guess.situation import Orders, Situation
from games.orders import kinds as o
from games.orders.tokens import CARDS
from games.rules.view import SeatView

PLAIN_WORDS: dict[type, str] = {o.Done: "done", o.Cancel: "cancel", o.Suggest: "only_suggest"}
SURE, IDLE = 0.8, 0.6
SHORT = 4  # words


def is_sure(orders: Orders, used: Sequence[Name], reply: Sequence[Phrase], situation: Situation) -> bool:
    """`used` are the names that the orders were made of."""
    view, moving = situation.view, list(dict.fromkeys(name.phrase for name in used))
    if not (view and orders) or any(
        n.word not in CARDS or len(n.token.cards) > 1 or n.roles[DROPPED] > 0.2 for n in used
    ):
        return False
    if not used:
        return not situation.offered and _is_a_plain_word(orders, reply)
    named = {card for phrase in reply if phrase in moving or not _is_idle(phrase) for card in phrase.cards}
    left_over = named - {name.value for name in used}
    if situation.offered_a_move:
        return len(used) == 1 and not left_over and _is_a_plain_correction(used[0], reply)
    if situation.asked is not None or any(_casts_doubt(phrase) for phrase in reply if phrase not in moving):
        return False
    if situation.plan and not (view.step or view.owed) and len(used) < 3:
        return _is_a_plain_change(situation.plan, used, left_over)
    shows = [order for order in orders if isinstance(order, o.Show)]
    plain = all(
        _is_plain(phrase) and phrase.chance("turn", "show") > SURE and not phrase.says("hedge") for phrase in moving
    )
    if left_over or not plain or not len(view.owed) == len(shows) <= 1:
        return False
    if shows and not (used[-1].phrase.means("showing") and used[-1].roles[SHOWN] > 0.5):
        return False
    turn = orders[len(shows) :]
    return not turn or _is_a_whole_turn(turn, used[: len(used) - len(shows)], reply, view)


def _is_a_plain_word(orders: Orders, reply: Sequence[Phrase]) -> bool:
    """An order with no card in it, said in so many words."""
    purpose = PLAIN_WORDS.get(type(orders[0])) if len(orders) == 1 else None
    if not purpose or any(p.cards or p.has("?") or p.chance("later", "accuse", "yes", "turn") > 0.3 for p in reply):
        return False
    saying = [
        phrase
        for phrase in reply
        if phrase.chance(purpose) > SURE and _is_plain(phrase) and phrase.means(f"plain_{purpose}")
    ]
    return bool(saying) and not any(p.says("undecided_word") or p.means(f"not_{purpose}") for p in reply)


def _is_a_plain_change(plan: o.TurnOrders, used: Sequence[Name], left_over: set[str]) -> bool:
    """A plan is read back, and can be changed again before it plays."""
    planned = {*plan.ways, *(plan.suggestion or ())}
    moving = [name.phrase for name in used]
    doubted = any(not _is_plain(p) or p.chance("turn") < SURE for p in moving)
    new = [name for name in used if name.value not in planned]
    clear = new and all(name.roles[PLAYED] > SURE and name.phrase.means("swapping") for name in new)
    return bool(clear) and left_over <= planned and not (doubted or plan.accusation or plan.accuse_if_undisproved)


def _is_a_plain_correction(name: Name, reply: Sequence[Phrase]) -> bool:
    """ "No, the knife" is one. "No knife" and "not the knife" are not."""
    refused = "not" in name.phrase.words or name.phrase.says("refusing_a_card")
    return not refused and all(phrase.says_only("filler") for phrase in reply)


def _is_plain(phrase: Phrase) -> bool:
    """Words that change a sentence's sense are past counting, so only those that are known not to may be in it."""
    safe = phrase.language.safe
    return (
        all(word in safe or word in NAMES for word in phrase.words) and phrase.chance("chat", "later", QUESTION) < 0.2
    )


def _is_idle(phrase: Phrase) -> bool:
    """News from home, in which a room or a colour means nothing."""
    return phrase.chance("chat") > 0.85 and phrase.length > 5 and len(phrase.cards) <= 1 and not phrase.plays_a_card


def _casts_doubt(phrase: Phrase) -> bool:
    if phrase.says("accusing") or phrase.chance("later", "cancel", "no", "accuse", "accuse_if") > 0.3:
        return True
    if phrase.says("undoing") or phrase.has("?") or (phrase.says("negation") and phrase.length <= SHORT):
        return True
    return (phrase.says("negation") or phrase.says("hedge")) and phrase.chance("chat", "talk") < IDLE


def _is_a_whole_turn(turn: Orders, used: Sequence[Name], reply: Sequence[Phrase], view: SeatView) -> bool:
    match turn:
        case (o.Go((way,)), o.Suggest(str(), str(), None)):
            moving = [name.phrase for name in used]
            means = [name for phrase in reply for name in phrase.names if name.word in MEANS - {o.ROLL}]
            leads_to = {o.STAY: view.place, o.PASSAGE: view.edition.board.passages.get(view.place)}
            if any(way not in (name.word, leads_to[name.word]) or name.roles[PLAYED] < 0.5 for name in means):
                return False
            all_said = len(used) == 3 or (len(used) == 2 and bool(means))
            bare = all(phrase.says_only("filler") for phrase in moving)
            meant = (bare and not any(name.token.guessed for name in used)) or any(
                phrase.means("ordering" if view.step else "planning") for phrase in moving
            )
            return all_said and meant and (bool(view.owed) or not any(phrase.seats for phrase in moving))
    return False
