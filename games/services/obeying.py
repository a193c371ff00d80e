"""Obey one message from a player, by mail, page or API: whole or not at all, with one answer."""

from collections.abc import Mapping
from dataclasses import dataclass

import msgspec

from games.models import Player
from games.orders import kinds as o
from games.orders import parse
from games.orders.reading import Reading, Vocabulary
from games.outbound.facts import Extra
from games.play.answering import Orders
from games.play.showing import all_but, which_card
from games.play.sitting import Question
from games.rules.refusal import Refusal
from games.services import absence, aliases, habits, talk
from games.services.desk import Desk, open_desk
from games.services.handling import Confirmation, Handler
from games.services.inbox import kind_of
from games.services.letters import Letter
from games.services.lobby import orders as lobby
from games.services.moderation import orders as moderation
from games.services.playing import Origin, open_question, open_questions, play, set_aside
from games.services.refused import Refused

HANDLERS: Mapping[str, Handler] = {  # by `kind_of`
    "say": talk.talk,
    "whisper": talk.talk,
    "note": talk.talk,
    "mark": habits.mark,
    "auto": habits.set_auto,
    "manual": habits.set_manual,
    "timezone": habits.set_time_zone,
    "quiet": habits.set_quiet_hours,
    "callme": habits.rename,
    "away": absence.go_away,
    "back": absence.come_back,
    "resign": absence.ask_to_resign,
    "unsubscribe": absence.unsubscribe,
    **lobby.HANDLERS,
    **moderation.HANDLERS,
}
CONFIRMATIONS: Mapping[str, Confirmation] = {  # by the question's code
    "resign": absence.resign,
    "alias": aliases.confirm,
    **lobby.CONFIRMATIONS,
    **moderation.CONFIRMATIONS,
}
ASK_FIRST: Mapping[str, o.Order] = {"resign": o.Resign(), "erase": o.Erase()}  # by the question's code
EXTRAS: Mapping[o.Order, Extra] = {o.Status(): "status", o.History(): "history", o.Help(): "help", o.Help(True): "tips"}
NO_ORDERS = Refusal("no_orders", "I found no orders in that, so nothing was played.")
UNKNOWN_PLAYER = Refusal("no_seat", "You no longer have a seat in this game.")


@dataclass
class Answer:
    """What came of a message."""

    letter: Letter
    snag: Refusal | None = None  # a refusal, or a question of ours in the same shape
    changed: bool = False
    silent: bool = False  # a pleasantry while nothing is asked

    @property
    def outcome(self) -> str:
        if self.snag:
            return "stale" if self.snag.code == "stale" else "asked" if self.letter.question else "refused"
        return "ignored" if self.silent else "accepted"


def submit(player: Player, orders: str | Orders, origin: Origin) -> Answer:
    """Orders from a page or the API, as typed or as a form built them."""
    with open_desk(player.game_id) as desk:
        seated = desk.company.player(player.id)
        if not seated or seated.link_key != player.link_key:
            return Answer(Letter(), UNKNOWN_PLAYER)
        reading = read(desk, seated, orders) if isinstance(orders, str) else Reading(orders=orders)
        answer = obey(desk, seated, reading, origin)
        # The page is the answer. Only a change in play is worth a mail, which keeps the inbox up to date.
        answer.letter.wanted = bool(desk.sitting.causes)
    answer.letter.question = answer.letter.question or desk.questions.get(seated.seat.suspect)
    return answer


def read(desk: Desk, player: Player, text: str) -> Reading:
    return parse(text, Vocabulary(desk.sitting.game.table.edition, player.seat.suspect, desk.company.people))


def obey(desk: Desk, player: Player, reading: Reading, origin: Origin) -> Answer:
    """The desk must be freshly opened."""
    try:
        with desk.all_or_nothing():
            answer = _obey(desk, player, reading, origin)
    except Refused as refused:
        player = desk.company.player(player.id) or player
        answer = Answer(desk.letter(player), refused.refusal, _show_up(desk, player, reading.orders))
    letter = answer.letter
    letter.kind, letter.skipped = "answer", reading.skipped
    letter.extras += [EXTRAS[order] for order in reading.orders if order in EXTRAS]
    if answer.snag and not letter.question:
        letter.refusal = answer.snag.message
    if not answer.changed and not letter.question:
        letter.question = open_question(player)  # repeated, so that a yes to this mail answers it
    if desk.sitting.causes:
        for partner in desk.company.at(player.seat.suspect):
            if partner != player and partner.present:
                desk.letter(partner).remarks.append(
                    f"{player.name} played for your seat: {'; '.join(letter.understood)}."
                )
    return answer


def _obey(desk: Desk, player: Player, reading: Reading, origin: Origin) -> Answer:
    answer = Answer(desk.letter(player), changed=_show_up(desk, player, reading.orders))
    if not reading.orders:
        return _nothing_to_play(desk, player, reading, answer)
    questions = open_questions(player)
    asked = next((q for q in questions if q.id == origin.question_id or origin.channel == "api"), None)
    for_play = tuple(order for order in reading.orders if isinstance(order, o.PlayOrder))
    rest = tuple(order for order in reading.orders if order not in for_play and order not in EXTRAS)
    repeated = asked and asked.id == origin.question_id and rest == (ASK_FIRST.get(asked.code),)
    if repeated and for_play in ((), (o.Confirm(),)):  # "Yes, resign"
        for_play, rest = (o.Confirm(),), ()
    elif any(order in rest for order in ASK_FIRST.values()):
        for_play = tuple(order for order in for_play if order != o.Confirm())
    if asked and asked.player_id and for_play in ((o.Confirm(),), (o.No(),)):
        asked.open = False
        asked.save(update_fields=["open"])
        done = CONFIRMATIONS[asked.code](desk, player, asked, for_play == (o.Confirm(),))
        answer.letter.remarks += filter(None, [done.text])
        answer.changed |= done.changed
    elif for_play:
        latest = next((q for q in questions if q.seat_id), None)
        plan = desk.sitting.chairs[player.seat.suspect].plan
        outcome = play(desk, player, for_play, origin, latest, asked == latest)
        new_plan = desk.sitting.chairs[player.seat.suspect].plan
        answer.changed |= bool(desk.sitting.causes) or (plan and plan.orders) != (new_plan and new_plan.orders)
        answer.letter.understood += outcome.understood
        rest = (*(set_aside(latest) if latest and outcome.answered else ()), *rest)
        if outcome.snag:
            return _snagged(desk, player, answer, outcome.snag, rest)
    for order in rest:
        if player.left or kind_of(order) not in HANDLERS:
            raise Refused("not_here", "That order has no use in a game that has begun.")
        done = HANDLERS[kind_of(order)](desk, player, order)
        answer.letter.remarks += filter(None, [done.text])
        answer.changed |= done.changed
    return answer


def _show_up(desk: Desk, player: Player, orders: Orders) -> bool:
    """Any order that is understood brings a player back, save those that send them away."""
    leaving = any(isinstance(order, o.Away | o.Unsubscribe) for order in orders)
    return bool(orders) and not leaving and absence.bring_back(desk, player)


def _nothing_to_play(desk: Desk, player: Player, reading: Reading, answer: Answer) -> Answer:
    view = desk.sitting.game.view(player.seat.suspect)
    problem = reading.problem
    if question := all_but(view, reading.excluded):
        return _snagged(desk, player, answer, question, ())
    if problem and reading.draft:
        draft = tuple(order for order in reading.draft if isinstance(order, o.PlayOrder))
        return _snagged(desk, player, answer, Question(problem.code, problem.message, draft=draft), ())
    answer.snag = problem or NO_ORDERS
    answer.silent = not (problem or reading.skipped or view.step or view.owed or open_question(player))
    if view.owed and not view.step:
        answer.letter.remarks.append(which_card(view, view.owed[0], desk.sitting.names).text)
    return answer


def _snagged(desk: Desk, player: Player, answer: Answer, snag: Refusal | Question, rest: Orders) -> Answer:
    if isinstance(snag, Question):
        answer.letter.question = desk.ask_seat(player.seat.suspect, snag, rest=msgspec.to_builtins(rest))
        answer.snag = Refusal(snag.code, snag.text)
    else:
        answer.snag = snag
    if rest:
        fate = "waits for your answer" if isinstance(snag, Question) else "was left undone too"
        answer.letter.remarks.append(f"The rest of your message {fate}.")
    return answer
