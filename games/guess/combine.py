"""Putting together what the grammar read and what was guessed."""

from games.guess.exact import is_vague, misfits, swallows_orders
from games.guess.language import QUESTION
from games.guess.moves import accuses
from games.guess.phrase import Phrase
from games.guess.reply import WholeReply, read_reply
from games.guess.sentences import MOVES
from games.guess.situation import Guess, Orders, Situation
from games.orders import Reading, parse
from games.orders import kinds as o
from games.orders.tokens import CARDS

ABOUT_THE_BOARD = ("distance", "where", "card", "moved", "possible", "shown", "players")


def without_asides(exact: Reading, phrases: list[Phrase], reply: WholeReply, situation: Situation) -> Reading:
    """The grammar need not mind the card in "How far is the Kitchen?", or in talk."""
    harmless = all(isinstance(ask, o.Ask) and ask.topic in ABOUT_THE_BOARD for ask in reply.questions)
    text = phrases[0].source if phrases else ""
    unused = set(reply.unused)
    asides = [phrase for phrase in phrases if phrase.cards and phrase not in unused and not phrase.says("change")]
    for phrase in asides:
        start, end = phrase.tokens[0].start, phrase.tokens[-1].end
        text = text[:start] + " " * (end - start) + text[end:]
    again = parse(text, situation.vocabulary) if harmless and asides else exact
    return again if again.orders else exact


def combined(exact: Reading, reply: WholeReply, phrases: list[Phrase], text: str, situation: Situation) -> list[Guess]:
    """The move or the answer first, then all the rest."""
    if situation.role == "stranger":
        return [reply.main if reply.main.orders else Guess(exact.orders, sure=True)]
    talks = [order for order in exact.orders if isinstance(order, o.Talk)]
    suspect = [talk for talk in talks if swallows_orders(talk, text, situation)]
    if spoken := " ".join(talk.text for talk in talks if talk not in suspect):  # and so for nothing else
        reply = read_reply([phrase for phrase in phrases if not _overlaps(phrase.text, spoken)], situation)
    main = tuple(order for order in exact.orders if isinstance(order, o.PlayOrder | o.Join | o.NewGame | o.Rematch))
    replaced = [
        *main,
        *suspect,
        *(order for order in exact.orders if reply.questions and is_vague(order, text, situation)),
    ]
    rest = tuple(order for order in exact.orders if order not in replaced)
    settled = {type(order) for order in (*rest, *main)} - {o.Talk, o.Mark}
    others = [guess for guess in reply.others if any(type(g) not in settled and g not in rest for g in guess.orders)]
    if _stands(main, exact, reply, phrases, situation) and not misfits(main, text, situation):
        move = Guess(main, sure=True)
    elif reply.main.orders or reply.later or any(phrase.purpose == "cancel" for phrase in reply.unused):
        move = reply.main
    else:  # a misfit that we cannot better gets the game's own refusal
        move = Guess(main, sure=misfits(main, text, situation))
    if suspect:
        move = Guess(move.orders, move.sure and move.orders == main)
        others = [Guess(guess.orders, guess.sure and not move.orders) for guess in others]
        if not any(isinstance(order, o.Talk) for guess in others for order in guess.orders):
            others += _talk_above_orders(phrases, suspect, Guess() if move.orders == main else move)
    return [
        move,
        Guess(rest, sure=True),
        *others,
        *([] if talks else [reply.banter]),
        Guess(reply.questions, sure=True),
    ]


def _stands(main: Orders, exact: Reading, reply: WholeReply, phrases: list[Phrase], situation: Situation) -> bool:
    """The grammar's move does, unless the sentences that it skipped may change it."""
    grave = accuses(main) or bool(situation.accusation and main in ((o.Confirm(),), (o.No(),)))
    if not main or (grave and reply.questions) or o.Ask("hint") in reply.questions:
        return False
    if exact.skipped and _is_an_exclamation(main, phrases, situation):
        return False
    skipped = " ".join(exact.skipped)
    return all(_leaves_alone(phrase, main, grave) for phrase in reply.unused if _overlaps(phrase.text, skipped))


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
    if any(name.word in ("passage", "stay") or name.word in CARDS for name in phrase.names):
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
