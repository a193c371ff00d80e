"""Obey one message from a player, by mail, page or API: whole or not at all, with one answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from games.messages.notices import Extra
from games.models import Player
from games.orders import kinds as o
from games.orders import parse
from games.orders.reading import Reading, Vocabulary
from games.play.answers import Orders
from games.play.cards_owed import all_but, which_card
from games.play.messages import PlayPrompt, VerbatimPrompt
from games.rules.refusal import Refusal
from games.services.dispatch import aliases
from games.services.dispatch.inbox import kind_of
from games.services.gameplay import absence, preferences, talk
from games.services.gameplay.handlers import Confirmation, Handler, Origin
from games.services.gameplay.transaction import LockedGame, locked_game
from games.services.gameplay.turns import open_question, open_questions, play, set_aside
from games.services.hosting import orders as lobby
from games.services.moderation import orders as moderation
from games.services.notifications.fanout import Update
from games.services.refused import Refused
from games.wording import words_for
from games.words import Reason

HANDLERS: Mapping[str, Handler] = {  # by `kind_of`
    "say": talk.talk,
    "whisper": talk.talk,
    "note": talk.talk,
    "mark": preferences.mark,
    "auto": preferences.set_auto,
    "manual": preferences.set_manual,
    "timezone": preferences.set_time_zone,
    "quiet": preferences.set_quiet_hours,
    "callme": preferences.rename,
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

    update: Update
    snag: Reason | None = None  # a refusal, or a question of ours in the same shape
    changed: bool = False
    silent: bool = False  # a pleasantry while nothing is asked

    @property
    def outcome(self) -> str:
        if self.snag:
            return "stale" if self.snag.code == "stale" else "asked" if self.update.question else "refused"
        return "ignored" if self.silent else "accepted"


def submit(player: Player, orders: str | Orders, origin: Origin) -> Answer:
    """Orders from a page or the API, as typed or as a form built them."""
    with locked_game(player.game_id) as locked:
        seated = locked.roster.player(player.id)
        if not seated or seated.link_key != player.link_key:
            return Answer(Update(), UNKNOWN_PLAYER)
        reading = read(locked, seated, orders) if isinstance(orders, str) else Reading(orders=orders)
        answer = obey(locked, seated, reading, origin)
        # The page is the answer. Only a change in play is worth a mail, which keeps the inbox up to date.
        answer.update.wanted = bool(locked.live.causes)
    answer.update.question = answer.update.question or locked.questions.get(seated.seat.suspect)
    return answer


def read(locked: LockedGame, player: Player, text: str) -> Reading:
    return parse(text, Vocabulary(locked.live.game.table.edition, player.seat.suspect, locked.roster.people))


def obey(locked: LockedGame, player: Player, reading: Reading, origin: Origin) -> Answer:
    """The desk must be freshly opened."""
    try:
        with locked.all_or_nothing():
            answer = _obey(locked, player, reading, origin)
    except Refused as refused:
        player = locked.roster.player(player.id) or player
        answer = Answer(locked.update_for(player), refused.reason, _show_up(locked, player, reading.orders))
    update = answer.update
    update.kind, update.skipped = "answer", reading.skipped
    update.extras += [EXTRAS[order] for order in reading.orders if order in EXTRAS]
    if answer.snag and not update.question:
        update.refusal = answer.snag
    if not answer.changed and not update.question:
        update.question = open_question(player)  # repeated, so that a yes to this mail answers it
    if locked.live.causes:
        for partner in locked.roster.at(player.seat.suspect):
            if partner != player and partner.present:
                locked.update_for(partner).remarks.append(
                    f"{player.name} played for your seat: {'; '.join(map(words_for(locked.roster), update.understood))}."  # noqa: E501
                )
    return answer


def _obey(locked: LockedGame, player: Player, reading: Reading, origin: Origin) -> Answer:
    answer = Answer(locked.update_for(player), changed=_show_up(locked, player, reading.orders))
    if not reading.orders:
        return _nothing_to_play(locked, player, reading, answer)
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
        done = CONFIRMATIONS[asked.code](locked, player, asked, for_play == (o.Confirm(),))
        answer.update.remarks += done.says
        answer.changed |= done.changed
    elif for_play:
        latest = next((q for q in questions if q.seat_id), None)
        plan = locked.live.controls[player.seat.suspect].plan
        outcome = play(locked, player, for_play, origin, latest, asked == latest)
        new_plan = locked.live.controls[player.seat.suspect].plan
        answer.changed |= bool(locked.live.causes) or (plan and plan.orders) != (new_plan and new_plan.orders)
        answer.update.understood += outcome.understood
        rest = (*(set_aside(latest) if latest and outcome.answered else ()), *rest)
        if outcome.snag:
            return _snagged(locked, player, answer, outcome.snag, rest)
    for order in rest:
        if player.left or kind_of(order) not in HANDLERS:
            raise Refused("not_here", "That order has no use in a game that has begun.")
        done = HANDLERS[kind_of(order)](locked, player, order)
        answer.update.remarks += done.says
        answer.changed |= done.changed
    return answer


def _show_up(locked: LockedGame, player: Player, orders: Orders) -> bool:
    """Any order that is understood brings a player back, save those that send them away."""
    leaving = any(isinstance(order, o.Away | o.Unsubscribe) for order in orders)
    return bool(orders) and not leaving and absence.bring_back(locked, player)


def _nothing_to_play(locked: LockedGame, player: Player, reading: Reading, answer: Answer) -> Answer:
    view = locked.live.game.view(player.seat.suspect)
    problem = reading.problem
    if question := all_but(view, reading.excluded):
        return _snagged(locked, player, answer, question, ())
    if problem and reading.draft:
        draft = tuple(order for order in reading.draft if isinstance(order, o.PlayOrder))
        return _snagged(locked, player, answer, VerbatimPrompt(problem.code, problem.message, draft=draft), ())
    answer.snag = problem or NO_ORDERS
    answer.silent = not (problem or reading.skipped or view.step or view.owed or open_question(player))
    if view.owed and not view.step:
        answer.update.remarks.append(which_card(view, view.owed[0], locked.live.names))
    return answer


def _snagged(locked: LockedGame, player: Player, answer: Answer, snag: Reason | PlayPrompt, rest: Orders) -> Answer:
    if isinstance(snag, PlayPrompt):
        answer.update.question = locked.ask_seat(player.seat.suspect, replace(snag, set_aside=rest))
        answer.snag = snag
    else:
        answer.snag = snag
    if rest:
        fate = "waits for your answer" if isinstance(snag, PlayPrompt) else "was left undone too"
        answer.update.remarks.append(f"The rest of your message {fate}.")
    return answer
