"""Whether the exact grammar's reading is the last word, or cannot be what is meant at this moment."""

from games.guess.phrase import phrase_of
from games.guess.sentences import MOVES
from games.guess.situation import Orders, Situation
from games.orders import Reading, spell
from games.orders import kinds as o
from games.orders.parser import MOST_ORDERS
from games.orders.tokens import SUSPECT, WEAPON
from games.words.folders import ENGLISH

# The grammar's answer is the better one: it names what is wrong, or asks for the one thing that is missing.
FINAL = (
    "too_long",
    "too_many_orders",
    "example",
    "empty_talk",
    "ambiguous_card",
    "ambiguous_player",
    "how_many_bots",
    "name_or_guest",
)
LOOKING_UP = (o.Status(), o.History(), o.Help())


def is_final(exact: Reading, text: str, situation: Situation) -> bool:
    if exact.reason:
        choosing = (
            exact.reason.code in ("two_cards", "ambiguous_player") and not exact.skipped and not situation.offered
        )
        return exact.reason.code in FINAL or (choosing and phrase_of(text, situation).says("undecided"))
    vague = any(is_vague(order, text, situation) for order in exact.orders)
    if not exact.orders or exact.skipped or vague or misfits(exact.orders, text, situation):
        return False
    return not (situation.view and phrase_of(text, situation, loosely=False).says("good_wishes"))


def is_vague(order: o.Order, text: str, situation: Situation) -> bool:
    """To the grammar, "whose turn is it?" is just another way to write `status`."""
    if order not in LOOKING_UP or situation.language != ENGLISH or text.strip() == "?":
        return False
    return spell(order, situation.vocabulary.edition) not in text.lower()


def misfits(orders: Orders, text: str, situation: Situation) -> bool:
    """Whether orders that the grammar read are unlikely to be what is meant at this moment."""
    view, kinds = situation.view, {type(order) for order in orders}
    if situation.role == "stranger":
        return o.NewGame not in kinds
    if situation.role == "guest" or not view:
        return bool(kinds & {o.Go, o.Suggest, o.Show, o.Done}) and o.Join not in kinds
    if view.table.over:
        return bool(kinds & {o.Suggest, o.NewGame})
    if orders == (o.Confirm(),) and situation.asked is None:  # to "you must show the Rope", or "will you accuse?"
        stood = view.step == "close" and not view.table.turn.disprover
        return stood or [len(view.showable(debt)) for debt in view.owed] == [1]
    if orders == (o.Suggest(),) or o.NextTurn in kinds:  # the first in answer to "accuse or suggest?"
        return False
    whole = any(isinstance(order, o.Suggest) and order.suspect and order.weapon for order in orders)
    partial = bool(kinds & {o.Go, o.Suggest, o.Mention, o.Show}) and not (whole and kinds & {o.Go, o.Mention})
    amends = situation.offered_a_move or (
        situation.plan and not view.step and not view.owed and phrase_of(text, situation).says("change")
    )
    skips = orders == (o.Pass(),) and phrase_of(text, situation).says("skipping")
    moves = {order for order in orders if isinstance(order, o.Go) and order.ways[0] not in (o.STAY, o.PASSAGE, o.ROLL)}
    return bool(
        {o.Suggest, o.Accuse} <= kinds
        or (partial and amends and not any(isinstance(order, o.Suggest) and whole and order.room for order in orders))
        or (view.step == "close" and kinds & {o.Go, o.Suggest} and not kinds & {o.Done, o.Accuse})
        or (view.step == "move" and skips and not (view.boxed_in or view.may_stay or view.owed))
        or (view.owed and len(moves) > 1)
        or (whole and isinstance(orders[-1], o.Mention) and not view.owed and orders[-1].card not in view.edition.rooms)
        or any(swallows_orders(order, text, situation) for order in orders if isinstance(order, o.Talk))
    )


def swallows_orders(talk: o.Talk, text: str, situation: Situation) -> bool:
    """Talk runs to the next blank line, which people do not know. Nor is every "say" an order to speak."""
    if talk.channel != "say":
        return False
    lines = [phrase_of(line, situation) for line in text.split("\n")[:MOST_ORDERS] if line.strip()]
    if any(next(line.spans(cue), (1, 1))[0] == 0 for line in lines for cue in ("aside", "tell_one")):
        return True
    inside = [line for line in lines[1:] if line.cards and line.text in talk.text]
    said = phrase_of(talk.text, situation)
    return said.has(SUSPECT, WEAPON) or said.says("unsay") or any(line.chance(*MOVES) > 0.5 for line in inside)
