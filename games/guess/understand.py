"""The exact grammar first; then a guess at whatever it left unread, or read in a way that cannot be meant."""

from dataclasses import replace

from games.guess.combine import combined, without_asides
from games.guess.detecting import perhaps_in, plainly_in
from games.guess.exact import LOOKING_UP, is_final
from games.guess.language import language
from games.guess.loose_accusing import as_a_suggestion
from games.guess.phrase import Phrase, phrase_of
from games.guess.reply import read_reply
from games.guess.sentences import MOVES, phrases_of
from games.guess.signature import RULE, unsigned
from games.guess.situation import Guess, Orders, Situation, Understanding
from games.guess.talk import secrets_in, talk_starts
from games.orders import Reading, parse
from games.orders import kinds as o
from games.orders.parser import INVISIBLE, MOST_BYTES, MOST_ORDERS
from games.orders.tokens import WEAPON
from games.webhook_urls import webhook_in

MOST_WORDS = 600  # a longer reply is left to the exact grammar


def understand(text: str, situation: Situation) -> Understanding:
    """Never raises. What it is not sure of comes back as an offer."""
    if len(text) > MOST_BYTES:
        return Understanding(parse(text, situation.vocabulary))
    lines = INVISIBLE.sub("", text).splitlines()
    text = "\n".join("" if line.lstrip().startswith(">") else line for line in lines)
    if webhook_in(text):
        return Understanding(parse(text, situation.vocabulary))
    plainly = plainly_in(text)
    other = plainly or perhaps_in(text, situation.vocabulary)
    if not other or other == situation.language or _is_plain(parse(text, situation.vocabulary)):
        return _in_one_language(text, situation)
    meant = _in_one_language(text, replace(situation, vocabulary=replace(situation.vocabulary, language=other)))
    return replace(meant, written_in=plainly)


def _is_plain(exact: Reading) -> bool:
    """English orders, and talk in any language, are no sign that somebody would rather switch."""
    return bool(exact.orders) and not exact.skipped


def _in_one_language(text: str, situation: Situation) -> Understanding:
    return as_a_suggestion(_understand(text, situation), text, situation)


def _understand(text: str, situation: Situation) -> Understanding:
    text = unsigned(text, situation, language(situation.language))
    if situation.asked is not None:
        text = language(situation.language).without_thumbs(text)
    if chosen := _chosen(text, situation):
        return Understanding(Reading(orders=chosen), taken_up=True)
    exact = parse(text, situation.vocabulary)
    if is_final(exact, text, situation):
        return _settle(exact, [Guess(exact.orders, sure=True)], situation)
    whole = phrase_of(text, situation)
    if len(whole.tokens) > MOST_WORDS:
        return _settle(exact, [Guess(exact.orders, sure=True)], situation)
    signed = text.find(f"\n{RULE}")
    phrases = [p for p in phrases_of(whole) if not 0 <= signed < p.tokens[0].start or _is_afterthought(p)]
    reply = read_reply(phrases, situation)
    if exact.reason and exact.reason.code == "unread_card" and not situation.offered:
        exact = without_asides(exact, phrases, reply, situation)
    understanding = _settle(exact, combined(exact, reply, phrases, text, situation), situation)
    if any(isinstance(order, o.Show) and order.card in exact.excluded for order in understanding.offer):
        return Understanding(exact)
    return replace(understanding, later=reply.later and not (understanding.reading.orders or understanding.offer))


def secrets(orders: Orders, situation: Situation) -> tuple[str, ...]:
    """The cards that these orders would name to the table, and that the writer holds or has seen."""
    said = (order.text for order in orders if isinstance(order, o.Talk) and order.channel == "say")
    return tuple(dict.fromkeys(card for text in said for card in secrets_in(phrase_of(text, situation), situation)))


def _is_afterthought(phrase: Phrase) -> bool:
    """Under a signature, most sentences are small print."""
    marked = phrase.says("correction") or phrase.has("?") or talk_starts(phrase) is not None
    moves = phrase.has(WEAPON) or phrase.says("ordering") or phrase.says("showing")
    return marked or (moves and phrase.plays_a_card and phrase.chance(*MOVES) > 0.8)


def _chosen(text: str, situation: Situation) -> Orders | None:
    numbered = {str(number): orders for number, orders in enumerate(situation.choices, 1)}
    words = [token.symbol for token in phrase_of(text, situation).tokens] if numbered else []
    numbers = [word for word in words if word[0].isdigit()]
    if len(numbers) != 1 or not language(situation.language).cue("choice").fullmatch(" ".join([*words, ""])):
        return None
    return numbered.get(numbers[0])


def _settle(exact: Reading, guesses: list[Guess], situation: Situation) -> Understanding:
    """Part what is obeyed now from what is offered. Nothing but a question goes ahead of a move that is in doubt."""
    move, asked = guesses[0], situation.asked or ()
    amends = situation.offered_a_move and bool(move.orders) and not {o.No(), o.Confirm()} >= set(move.orders)
    if amends := amends and move.orders != exact.orders[: len(move.orders)]:  # its talk and settings go with it
        guesses = [*guesses, Guess(tuple(order for order in asked if not isinstance(order, o.PlayOrder)), sure=True)]
    now: list[o.Order] = []
    offer: list[o.Order] = []
    for guess in guesses:
        for order in guess.orders:
            asks = isinstance(order, o.Ask) or order in LOOKING_UP
            held = not guess.sure or (move.orders and not move.sure) or secrets((order,), situation)
            (offer if held and not asks else now).append(order)
    if len(now) + len(offer) > MOST_ORDERS or not (now or offer):
        return Understanding(Reading(skipped=exact.skipped) if exact.orders else exact)
    accepts = situation.offered and _is_a_yes(now, situation)
    if accepts:
        now = [*asked, *(order for order in now if not isinstance(order, o.PlayOrder))]
    elif asked and _is_a_yes(offer, situation):  # only likely, so it is asked again
        offer = [*asked, *(order for order in offer if not isinstance(order, o.PlayOrder))]
    elif situation.offered and (accusation := situation.accusation) and o.Suggest() in now:
        now[now.index(o.Suggest())] = o.Suggest(accusation.suspect, accusation.weapon, accusation.room)
    skipped = exact.skipped if tuple(now) == exact.orders and not offer else ()
    return Understanding(Reading(orders=tuple(now), skipped=skipped), tuple(offer), accepts or (amends and move.sure))


def _is_a_yes(orders: list[o.Order], situation: Situation) -> bool:
    moves = {order for order in orders if isinstance(order, o.PlayOrder)}
    return bool(moves) and moves <= ({o.Confirm(), o.Accuse()} if situation.accusation else {o.Confirm()})
