"""The exact grammar first; then a guess at whatever it left unread, or read in a way that cannot be meant."""

from dataclasses import replace

from games.guess.expected import expected
from games.guess.language import QUESTION, language
from games.guess.moves import accuses
from games.guess.names import read_loosely
from games.guess.phrase import Phrase
from games.guess.reply import Reply, read_reply
from games.guess.sentences import MOVES, phrases_of
from games.guess.signature import RULE, unsigned
from games.guess.situation import Guess, Orders, Situation, Understanding
from games.guess.talk import secrets_in, talk_starts
from games.orders import Reading, parse, spell
from games.orders import kinds as o
from games.orders.names import read_words
from games.orders.parser import INVISIBLE, MOST_BYTES, MOST_ORDERS
from games.orders.tokens import SUSPECT, WEAPON

MOST_WORDS = 600  # a longer reply is left to the exact grammar
# The grammar's answer is the better one: it names what is wrong, or asks for the one thing that is missing.
FINAL = ("too_long", "too_many_orders", "example", "empty_talk", "ambiguous_card", "ambiguous_player", "how_many_bots")
ABOUT_THE_BOARD = ("distance", "where", "card", "moved", "possible", "shown", "players")
LOOKING_UP = (o.Status(), o.History(), o.Help())


def understand(text: str, situation: Situation) -> Understanding:
    """Never raises. What it is not sure of comes back as an offer."""
    if len(text) > MOST_BYTES:
        return Understanding(parse(text, situation.vocabulary))
    lines = INVISIBLE.sub("", text).splitlines()
    text = "\n".join("" if line.lstrip().startswith(">") else line for line in lines)
    text = unsigned(text, situation, language(situation.language))
    if chosen := _chosen(text, situation):
        return Understanding(Reading(orders=chosen), taken_up=True)
    exact = parse(text, situation.vocabulary)
    if _is_final(exact, text, situation):
        return _settle(exact, [Guess(exact.orders, sure=True)], situation)
    whole = _phrase(text, situation)
    if len(whole.tokens) > MOST_WORDS:
        return _settle(exact, [Guess(exact.orders, sure=True)], situation)
    signed = text.find(f"\n{RULE}")
    phrases = [p for p in phrases_of(whole) if not 0 <= signed < p.tokens[0].start or _is_afterthought(p)]
    reply = read_reply(phrases, situation)
    if exact.reason and exact.reason.code == "unread_card" and not situation.offered:
        exact = _without_asides(exact, phrases, reply, situation)
    understanding = _settle(exact, _combined(exact, reply, phrases, situation), situation)
    return replace(understanding, later=reply.later and not (understanding.reading.orders or understanding.offer))


def secrets(orders: Orders, situation: Situation) -> tuple[str, ...]:
    """The cards that these orders would name to the table, and that the writer holds or has seen."""
    said = (order.text for order in orders if isinstance(order, o.Talk) and order.channel == "say")
    return tuple(dict.fromkeys(card for text in said for card in secrets_in(_phrase(text, situation), situation)))


def _phrase(text: str, situation: Situation, loosely: bool = True) -> Phrase:
    tongue, vocabulary = language(situation.language), situation.vocabulary
    tokens = read_loosely(text, vocabulary, tongue) if loosely else read_words(text, vocabulary)
    return Phrase(text, tokens, tongue, situation.role == "player", expected(situation))


def _is_afterthought(phrase: Phrase) -> bool:
    """Under a signature, most sentences are small print."""
    marked = phrase.says("correction") or phrase.has("?") or talk_starts(phrase) is not None
    return marked or (phrase.plays_a_card and phrase.chance(*MOVES) > 0.8)


def _without_asides(exact: Reading, phrases: list[Phrase], reply: Reply, situation: Situation) -> Reading:
    """The grammar need not mind the card in "How far is the Kitchen?", or in talk."""
    harmless = all(isinstance(ask, o.Ask) and ask.topic in ABOUT_THE_BOARD for ask in reply.questions)
    text = phrases[0].source if phrases else ""
    for phrase in phrases:
        if harmless and phrase.cards and phrase not in reply.unused and not phrase.says("change"):
            start, end = phrase.tokens[0].start, phrase.tokens[-1].end
            text = text[:start] + " " * (end - start) + text[end:]
    again = parse(text, situation.vocabulary)
    return again if again.orders else exact


def _chosen(text: str, situation: Situation) -> Orders | None:
    numbered = {str(number): orders for number, orders in enumerate(situation.choices, 1)}
    words = [token.symbol for token in _phrase(text, situation).tokens] if numbered else []
    numbers = [word for word in words if word[0].isdigit()]
    if len(numbers) != 1 or not language(situation.language).cue("choice").fullmatch(" ".join([*words, ""])):
        return None
    return numbered.get(numbers[0])


def _is_final(exact: Reading, text: str, situation: Situation) -> bool:
    if exact.reason:
        choosing = (
            exact.reason.code in ("two_cards", "ambiguous_player") and not exact.skipped and not situation.offered
        )
        return exact.reason.code in FINAL or (choosing and _phrase(text, situation).says("undecided"))
    vague = any(_is_vague(order, text, situation) for order in exact.orders)
    if not exact.orders or exact.skipped or vague or _misfits(exact.orders, text, situation):
        return False
    return not (situation.view and _phrase(text, situation, loosely=False).says("good_wishes"))


def _is_vague(order: o.Order, text: str, situation: Situation) -> bool:
    """To the grammar, "whose turn is it?" is just another way to write `status`."""
    return (
        order in LOOKING_UP and text.strip() != "?" and spell(order, situation.vocabulary.edition) not in text.lower()
    )


def _misfits(orders: Orders, text: str, situation: Situation) -> bool:
    """Whether orders that the grammar read are unlikely to be what is meant at this moment."""
    view, kinds = situation.view, {type(order) for order in orders}
    if situation.role == "stranger":
        return o.NewGame not in kinds
    if situation.role == "guest" or not view:
        return bool(kinds & {o.Go, o.Suggest, o.Show, o.Done}) and o.Join not in kinds
    if view.table.over:
        return bool(kinds & {o.Suggest, o.NewGame})
    if orders == (o.Suggest(),):  # in answer to "accuse or suggest?"
        return False
    whole = any(isinstance(order, o.Suggest) and order.suspect and order.weapon for order in orders)
    partial = bool(kinds & {o.Go, o.Suggest, o.Mention, o.Show}) and not (whole and kinds & {o.Go, o.Mention})
    amends = situation.offered or (
        situation.plan and not view.step and not view.owed and _phrase(text, situation).says("change")
    )
    moves = {order for order in orders if isinstance(order, o.Go) and order.ways[0] not in (o.STAY, o.PASSAGE, o.ROLL)}
    return bool(
        {o.Suggest, o.Accuse} <= kinds
        or (partial and amends and not any(isinstance(order, o.Suggest) and whole and order.room for order in orders))
        or (view.step == "close" and kinds & {o.Go, o.Suggest} and not kinds & {o.Done, o.Accuse})
        or (view.step == "move" and orders == (o.Pass(),) and not view.boxed_in and not view.may_stay and not view.owed)
        or (view.owed and len(moves) > 1)
        or any(_swallows_orders(order, text, situation) for order in orders if isinstance(order, o.Talk))
    )


def _swallows_orders(talk: o.Talk, text: str, situation: Situation) -> bool:
    """Talk runs to the next blank line, which people do not know. Nor is every "say" an order to speak."""
    if talk.channel != "say":
        return False
    lines = [_phrase(line, situation) for line in text.split("\n")[:MOST_ORDERS] if line.strip()]
    if any(next(line.spans(cue), (1, 1))[0] == 0 for line in lines for cue in ("aside", "tell_one")):
        return True
    inside = [line for line in lines[1:] if line.cards and line.text in talk.text]
    return _phrase(talk.text, situation).has(SUSPECT, WEAPON) or any(line.chance(*MOVES) > 0.5 for line in inside)


def _combined(exact: Reading, reply: Reply, phrases: list[Phrase], situation: Situation) -> list[Guess]:
    """The grammar's orders stand, unless the sentences that it skipped may change them."""
    text = phrases[0].source if phrases else ""
    if situation.role == "stranger":
        return [reply.main if reply.main.orders else Guess(exact.orders, sure=True)]
    misfit = _misfits(exact.orders, text, situation)
    talks = [order for order in exact.orders if isinstance(order, o.Talk)]
    swallowed = any(_swallows_orders(order, text, situation) for order in talks)
    spoken = " ".join(order.text for order in talks if not swallowed or order.channel != "say")
    if spoken:  # what the grammar has taken for talk is nothing else
        unspoken = [p for p in phrases if not _overlaps(p.text, spoken)]
        reply = read_reply(unspoken, situation)
    main = tuple(order for order in exact.orders if isinstance(order, o.PlayOrder | o.Join | o.NewGame | o.Rematch))
    rest = [
        order
        for order in exact.orders
        if order not in main and not (swallowed and order in talks and order.channel == "say")
    ]
    if reply.questions:
        rest = [order for order in rest if not _is_vague(order, text, situation)]
    guessed = [
        g
        for g in reply.others
        if not {type(order) for order in g.orders} <= {type(order) for order in rest} - {o.Talk, o.Mark}
    ]
    guessed = [g for g in guessed if not set(g.orders) <= set(rest)]
    skipped = " ".join(exact.skipped)
    unread = [phrase for phrase in reply.unused if _overlaps(phrase.text, skipped)]
    grave = accuses(main) or bool(situation.accusation and main in ((o.Confirm(),), (o.No(),)))
    doubted = (grave and reply.questions) or (unread and _is_an_exclamation(main, phrases, situation))
    if main and not (misfit or doubted) and all(_leaves_alone(phrase, main, grave) for phrase in unread):
        move = Guess(main, sure=True)
    elif reply.main.orders or reply.later or any(phrase.purpose == "cancel" for phrase in unread):
        move = reply.main
    else:
        move = Guess(main, sure=misfit)
    if swallowed:
        said = [Guess(g.orders, g.sure and not move.orders) for g in guessed]
        if not any(isinstance(order, o.Talk) for g in said for order in g.orders):
            said += _talk_above_orders(phrases, talks, move)
        guessed = said
    banter = [] if swallowed or talks else [reply.banter]
    return [move, Guess(tuple(rest), sure=True), *guessed, *banter, Guess(reply.questions, sure=True)]


def _overlaps(words: str, among: str) -> bool:
    """The grammar cuts sentences elsewhere, so either end of the phrase will do."""
    said = words.split()
    return any(" ".join(end).strip(".,") in among for end in (said[:3], said[-3:])) and bool(among)


def _talk_above_orders(phrases: list[Phrase], talks: list[o.Talk], move: Guess) -> list[Guess]:
    lines = [" ".join(line.split()) for line in phrases[0].source.split("\n")]
    played = {
        phrase.tokens[0].line for phrase in phrases if move.orders and phrase.cards and phrase.chance(*MOVES) > 0.5
    }
    said = []
    for talk in talks:
        words = talk.text
        for line in (lines[number] for number in sorted(played)):
            words = "" if words in line else words.replace(line, "")
        said += [Guess((o.Talk("say", " ".join(words.split())),))] * bool(words.strip() and talk.channel == "say")
    return said


def _is_an_exclamation(main: Orders, phrases: list[Phrase], situation: Situation) -> bool:
    """Among other words, "The library!" and "Me, with a rope!" need not be orders."""
    view = situation.view
    bare = all(isinstance(order, o.Mention) or (isinstance(order, o.Suggest) and not order.room) for order in main)
    return bool(view) and bare and not (view and view.owed) and not any(p.says("ordering") for p in phrases if p.cards)


def _leaves_alone(phrase: Phrase, main: Orders, grave: bool) -> bool:
    """Whether a sentence that the grammar skipped is idle, or only says the same again."""
    if any(name.word in ("passage", "stay") or name.token.symbol in "SWR" for name in phrase.names):
        return phrase.chance("chat", "talk", QUESTION) > 0.8
    agreeing: dict[type, tuple[str, ...]] = {
        o.Confirm: ("yes", "accuse", "join"),
        o.Join: ("yes", "join"),
        o.No: ("no", "decline", "cancel"),
        o.Done: ("done", "no"),
        o.Accuse: ("accuse", "yes"),
    }
    same = {purpose for order in main for purpose in agreeing.get(type(order), ("yes", "turn", "show"))}
    against = {"later", "cancel", "no", "only_suggest", "accuse", "accuse_if", "done", "decline", "join"} - same
    return phrase.chance(*against) < (0.2 if grave else 0.5) and not (grave and phrase.says("hedge"))


def _settle(exact: Reading, guesses: list[Guess], situation: Situation) -> Understanding:
    """Part what is obeyed now from what is offered. Nothing but a question goes ahead of a move that is in doubt."""
    move_in_doubt = bool(guesses[0].orders) and not guesses[0].sure
    now: list[o.Order] = []
    offer: list[o.Order] = []
    for guess in guesses:
        for order in guess.orders:
            asks = isinstance(order, o.Ask) or order in LOOKING_UP
            held = not guess.sure or move_in_doubt or secrets((order,), situation)
            (offer if held and not asks else now).append(order)
    if len(now) + len(offer) > MOST_ORDERS or not (now or offer):
        return Understanding(exact if not exact.orders else Reading(skipped=exact.skipped))
    taken_up = False
    if situation.asked and o.Confirm() in offer and not accuses(tuple(offer)):
        offer = [*situation.asked, *(order for order in offer if order != o.Confirm())]
    elif situation.offered and situation.asked:
        if taken_up := _accepts(now, situation):
            now = [*situation.asked, *(order for order in now if not isinstance(order, o.Confirm | o.Accuse))]
        elif situation.accusation and o.Suggest() in now:
            asked = situation.accusation
            now[now.index(o.Suggest())] = o.Suggest(asked.suspect, asked.weapon, asked.room)
        elif guesses[0].orders != exact.orders[: len(guesses[0].orders)] and guesses[0].orders != (o.No(),):
            taken_up = guesses[0].sure  # amended: its talk and settings go with it
            (now if taken_up else offer).extend(
                order
                for order in situation.asked
                if not isinstance(order, o.PlayOrder | o.Join) and order not in (*now, *offer)
            )
    skipped = exact.skipped if tuple(now) == exact.orders and not offer else ()
    return Understanding(Reading(orders=tuple(now), skipped=skipped), tuple(offer), taken_up)


def _accepts(orders: list[o.Order], situation: Situation) -> bool:
    moves = {order for order in orders if isinstance(order, o.PlayOrder)}
    return bool(moves) and moves <= ({o.Confirm(), o.Accuse()} if situation.accusation else {o.Confirm()})
