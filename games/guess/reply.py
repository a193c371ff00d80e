"""What all the phrases of a reply come to, with no help from the exact grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from games.guess import lobby, talk
from games.guess.certainty import is_sure
from games.guess.clubs import club_order_in
from games.guess.examples import choices_for
from games.guess.language import QUESTION
from games.guess.moves import Moves, accuses
from games.guess.phrase import Phrase
from games.guess.questions import asked_in
from games.guess.sentences import MOVES
from games.guess.settings import setting_in
from games.guess.situation import Guess, Orders, Situation
from games.orders import kinds as o
from games.orders.ahead import join_turns
from games.orders.tokens import SUSPECT, WEAPON
from games.rules.view import SeatView

MOST_QUESTIONS = 3
LIKELY, SURE = 0.5, 0.8


@dataclass
class WholeReply:
    questions: Orders
    main: Guess  # the move, or the answer to our question
    others: list[Guess]  # settings, and talk that was asked for
    banter: Guess
    later: bool
    unused: list[Phrase]  # what is left for the main guess


def read_reply(phrases: Sequence[Phrase], situation: Situation) -> WholeReply:
    said, rest = talk.find_talk(phrases, situation) if situation.view else (Guess(), list(phrases))
    for_a_club = {phrase: guess for phrase in rest if (guess := club_order_in(phrase)).orders}
    rest = [phrase for phrase in rest if phrase not in for_a_club]
    questions = [phrase for phrase in rest if _is_question(phrase)]
    settings = {phrase: setting_in(phrase, situation) for phrase in rest if phrase not in questions}
    others = [guess for guess in (*settings.values(), *for_a_club.values(), said) if guess.orders]
    rest = [
        phrase for phrase, guess in settings.items() if not guess.orders or (phrase.cards and phrase.purpose != "mark")
    ]
    main = _main(rest, phrases, situation)
    later = any(phrase.chance("later") > LIKELY for phrase in rest)
    if later and not any(isinstance(order, o.Suggest | o.Show | o.Accuse | o.Join) for order in main.orders):
        main = main if any(p.chance(*MOVES, "done", "cancel", "decline") > SURE for p in rest) else Guess()
    if not main.sure and (doubts := [p for p in rest if p.has("?") and p.chance(QUESTION) > 0.25]):
        questions += doubts  # an answer beside the guess costs less than a wrong choice between them
    alone = not (main.orders or others or questions or later)
    idle = [phrase for phrase in rest if alone or not phrase.cards]
    if alone and (questions := [phrase for phrase in idle if phrase.has("?") and phrase.chance(QUESTION) > 0.1]):
        alone, idle = False, []
    banter = talk.banter(idle, alone) if situation.view and not said.orders else Guess()
    if not questions and not others and not banter.orders:
        least = 0.3 if alone else 0.45
        questions = [p for p in idle if p.chance(QUESTION) > (least / 10 if alone and p.has("?") else least)]
    asks = tuple(dict.fromkeys(ask for phrase in _weightiest(questions) for ask in asked_in(phrase)))
    return WholeReply(asks[:MOST_QUESTIONS], main, _merged(others), banter, later, rest)


def _is_question(phrase: Phrase) -> bool:
    if phrase.cards and not (phrase.has("?") or phrase.means("asking") or phrase.chance(QUESTION) > 0.9):
        return False
    if phrase.has(SUSPECT, WEAPON) or phrase.plays_a_card:  # "Was it Plum with the rope?"
        return phrase.chance(QUESTION) > SURE
    return phrase.purpose == QUESTION and phrase.chance(QUESTION) > (0.3 if phrase.has("?") else LIKELY)


def _weightiest(questions: list[Phrase]) -> list[Phrase]:
    """ "I'm lost. Whose turn is it?" is answered from its question mark."""
    return sorted(questions, key=lambda phrase: not phrase.has("?"))


def _merged(guesses: list[Guess]) -> list[Guess]:
    """ "I'm away until Monday. Play for me." is one absence."""
    dated = any(isinstance(order, o.Away) and order != o.Away() for guess in guesses for order in guess.orders)
    return [guess for guess in dict.fromkeys(guesses) if not (dated and guess.orders == (o.Away(),))]


def _main(phrases: list[Phrase], reply: Sequence[Phrase], situation: Situation) -> Guess:
    view = situation.view
    if situation.role == "stranger":
        return lobby.request_in(reply)
    if view and view.table.over:
        return _answer(phrases, situation) if situation.asked is not None else lobby.rematch_in(phrases)
    if situation.role == "guest":
        if situation.offered and (answer := _answer(phrases, situation)).sure:
            return answer
        return (
            lobby.hosts_answer(phrases, situation)
            if situation.hosts
            else lobby.guests_answer(phrases, reply, situation.joined)
        )
    if not view:
        return _answer(phrases, situation)
    taken_back = max((at for at, p in enumerate(phrases, 1) if p.chance("cancel") > LIKELY), default=0)
    if taken_back and not Moves(phrases[taken_back:], situation, view).choice.played:
        if any(phrase.cards and phrase.chance(*MOVES) > LIKELY for phrase in phrases[: taken_back - 1]):
            return Moves(phrases[taken_back:], situation, view).guess(reply)
        if situation.plan and not situation.offered:
            return Guess((o.Cancel(),), is_sure((o.Cancel(),), (), reply, situation))
    move = _several_turns(phrases, situation, view) or Moves(phrases, situation, view).guess(reply)
    if move.orders:
        return move
    if situation.plan and not situation.offered and any(map(_may_cancel, phrases)):
        return Guess((o.Cancel(),))
    if view.step == "move" and any(map(_leaves_it_to_us, phrases)) and not situation.asked:
        return Guess(choices_for(view)[0])
    return _answer(phrases, situation)


def _may_cancel(phrase: Phrase) -> bool:
    return phrase.chance("cancel") > 0.2 and not phrase.means("not_cancel")


def _leaves_it_to_us(phrase: Phrase) -> bool:
    """A turn cannot be skipped, so "pass" comes to the same as "you pick"."""
    return phrase.chance("you_pick", *["done"] * (phrase.length <= 3)) > LIKELY and not phrase.cards


def _several_turns(phrases: list[Phrase], situation: Situation, view: SeatView) -> Guess | None:
    """Two whole turns, or three, parted by words like "after that". They are always put to the writer."""
    turns: list[Orders] = []
    starts = [
        at for at, phrase in enumerate(phrases) if at and phrase.says("turn_after") and not phrase.says("correction")
    ]
    begin = 0
    for end in (*starts, len(phrases)) if starts else ():
        moves = Moves(phrases[begin:end], replace(situation, plan=None, asked=None, offered=False), view)
        if moves.choice.suspect and moves.choice.weapon and moves.choice.place:
            turns.append(moves.guess(phrases).orders)
            view, begin = view.looking_ahead(moves.choice.place.value), end
    return Guess(join_turns(turns)) if len(turns) > 1 else None


def _answer(phrases: list[Phrase], situation: Situation) -> Guess:
    """A yes or a no to our question."""
    if situation.asked is None or not phrases:
        return Guess()
    yes, no = (max(phrase.chance(*purposes) for phrase in phrases) for purposes in (("yes",), ("no", "cancel", "done")))
    if max(yes, no) < LIKELY:
        return Guess()
    if no > yes:
        return Guess((o.No(),), sure=True)
    plain = not any(
        p.cards or p.says("negation") or p.says("hedge") or p.chance("yes", "chat") < LIKELY for p in phrases
    )
    grave = accuses(situation.asked) or not situation.asked  # with no orders to show, it resigns or erases
    return Guess((o.Confirm(),), yes > SURE and plain and not grave)
