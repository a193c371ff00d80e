"""Carry out one message's orders: whole or not at all, with one answer."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from django.db import transaction

from games.messages import dispatch as m
from games.messages.channels import WebhookReadAlone
from games.messages.clubs import ClubDetailsMailed
from games.messages.gameplay import AskToResign, Marked, PartnerPlayed, TalkTaken
from games.messages.guesses import GuessDropped, NoHurry
from games.messages.person import OfferHoliday
from games.models import Player, Question
from games.orders import Reading
from games.orders import kinds as o
from games.play.cards_owed import all_but
from games.play.messages import AskWhatWasMeant, PlanCancelled, Planned, PlayPrompt
from games.rules.events import Accused, Peeked
from games.services.dispatch import guesses
from games.services.dispatch.checks import check_order, check_sender
from games.services.dispatch.guesses import Typed
from games.services.dispatch.steps import EXTRAS, YesOrNo, is_question, step_of, steps_for
from games.services.gameplay import absence
from games.services.gameplay.handlers import InGame, Result, Seated, Sender, find_handler
from games.services.gameplay.turns import open_question
from games.services.lobby.changes import changed_by
from games.services.lobby.transaction import InLobby
from games.services.notifications.fanout import Update
from games.services.refused import Refused
from games.webhook_urls import webhook_in
from games.wording import ref
from games.words import Prompt, Reason

RECEIPTS = (ClubDetailsMailed, Marked, PlanCancelled, TalkTaken)


@dataclass
class Answer:
    """What came of a message."""

    sender: Sender  # with the game or the lobby as it now stands
    update: Update  # what there is to tell them
    snag: Reason | Prompt | None = None  # why it was not carried out, or what we must know first
    changed: bool = False
    silent: bool = False  # a pleasantry while nothing is asked
    read_as: str = ""  # the outcome, where it is the reader's doing

    @property
    def outcome(self) -> str:
        if self.silent:
            return "ignored"
        if self.read_as:
            return self.read_as
        if not self.snag:
            return "accepted"
        return "stale" if self.snag.code == "stale" else "asked" if isinstance(self.snag, Prompt) else "refused"


def carry_out(sender: Sender, given: Typed | Sequence[object]) -> Answer:
    """`given` is what was typed, or the orders that a form has built. The game must be freshly locked."""
    typed = given if isinstance(given, Typed) else guesses.held_back(sender, given)
    reading = typed.reading if typed else Reading()
    orders = reading.orders if typed or isinstance(given, Typed) else given
    # Play is tried on immutable values, so by itself it has nothing to undo.
    only_play = isinstance(sender, Seated) and not sender.locked.roster.questions_to(sender.player)
    only_play = only_play and all(isinstance(order, o.PlayOrder) for order in orders)
    try:
        with nullcontext() if only_play else transaction.atomic():
            check_sender(sender)
            answer = _take_words(sender, typed) if typed else _run(_fresh_answer(sender, orders), orders)
    except Refused as refused:
        _reload(sender)
        answer = _fresh_answer(sender, () if isinstance(refused.reason, m.SenderIsBanned) else orders)
        answer.snag = refused.reason
    answer.update.skipped = reading.skipped if orders else ()
    if sender.origin.channel == "mail" and any(isinstance(each, o.Chat) and webhook_in(each.url) for each in orders):
        answer.update.remarks.append(WebhookReadAlone())  # even if it is refused: a move may have stood beside it
    if isinstance(answer.snag, Reason):
        answer.update.refusal = answer.snag
    if isinstance(sender, Seated):
        _complete(sender, answer, orders)
    if typed and answer.update.wanted and not answer.silent:
        answer.update.remarks += guesses.offer_to_switch(sender, typed)
    return answer


def _fresh_answer(sender: Sender, orders: Sequence[object]) -> Answer:
    if not isinstance(sender, Seated):
        return Answer(sender, Update())
    return Answer(sender, sender.locked.update_for(sender.player), changed=absence.show_up(sender, orders))


def _reload(sender: Sender) -> None:
    """After a rollback."""
    if isinstance(sender, InGame):
        sender.locked.reload()
    if isinstance(sender, Seated):
        sender.player = sender.locked.roster.player(sender.player.id) or sender.player
    if isinstance(sender, InLobby):
        for row in (sender.lobby.game, sender.lobby.row, sender.guest):
            row.refresh_from_db()


def _run(answer: Answer, orders: Sequence[object]) -> Answer:
    sender = answer.sender
    steps = steps_for(sender, orders)
    with changed_by(sender.lobby, sender.guest) if isinstance(sender, InLobby) else nullcontext():
        while steps and not answer.snag and not (isinstance(sender, InLobby) and not sender.lobby.is_open):
            result = _take(sender, step_of(steps.pop(0)))
            answer.update.remarks += result.says
            answer.changed |= result.changed
            answer.snag, steps[:0] = result.snag, result.then
    return _snagged(sender, answer, answer.snag, steps) if answer.snag and isinstance(sender, Seated) else answer


def _take(sender: Sender, step: object) -> Result:
    subject = step.prompt if isinstance(step, YesOrNo) else step
    handler = find_handler(sender, subject)
    if not handler or (isinstance(sender, Seated) and sender.player.left):
        seatless = m.NotBeforeTheDeal() if isinstance(sender, InLobby) else m.OnlyAsHost()
        raise Refused(m.NotInPlay() if isinstance(sender, Seated) else seatless)
    check_order(sender, subject, handler)
    if not isinstance(step, YesOrNo):
        return handler.run(sender, step)
    if step.question:
        step.question.open = False
        Question.objects.filter(id=step.question.id).update(open=False)
    return handler.run(sender, step.prompt, step.yes)


def _take_words(sender: Sender, typed: Typed) -> Answer:
    """Obey what is plain, and ask about the rest."""
    meant, orders = typed.meant, typed.reading.orders
    answer = _fresh_answer(sender, orders)
    guesses.close_if_settled(typed)
    if typed.rejects_guess:
        answer.update.remarks.append(GuessDropped())
        return answer
    if orders:
        _run(answer, orders)
        answer.read_as = guesses.TAKEN_UP if meant.taken_up and not answer.snag else ""
    elif not meant.offer:
        _no_orders(answer, typed)
    if meant.offer and not (answer.snag or answer.update.question):
        answer.update.question = guesses.ask(sender, typed)
        if all(map(is_question, orders)):
            answer.snag, answer.read_as = answer.update.question.prompt, guesses.OFFERED
    elif meant.offer:
        answer.update.remarks.append(m.RestSetAside(waits=False))
    elif typed.question and typed.question.open and typed.question.player_id and not answer.changed:
        answer.update.question = answer.update.question or typed.question  # so that a yes to this mail answers it
    return answer


def _no_orders(answer: Answer, typed: Typed) -> None:
    sender, reading = answer.sender, typed.reading
    if typed.meant.later:
        answer.update.remarks.append(NoHurry())
        answer.read_as = "ignored"
        return
    reason = reading.reason if reading.reason and reading.reason.code != "unread_card" else None
    if not isinstance(sender, Seated):
        answer.snag = reason or (m.NoAnswer() if isinstance(sender, InLobby) else m.OnlyAsHost())
        answer.read_as = "" if reason else guesses.UNREAD
        return
    view = sender.locked.live.view(sender.player.seat.suspect)
    if question := all_but(view, reading.excluded):
        _snagged(sender, answer, question, ())
    elif reading.reason and reading.draft:
        draft = tuple(order for order in reading.draft if isinstance(order, o.PlayOrder))
        _snagged(sender, answer, AskWhatWasMeant(reading.reason, draft=draft), ())
    elif reason:
        answer.snag = reason
    elif (
        reading.reason
        or reading.skipped
        or view.step
        or view.owed
        or typed.question
        or open_question(sender.locked, sender.player)
    ):
        _snagged(sender, answer, guesses.not_understood(sender, typed), ())
        answer.read_as = guesses.UNREAD
    else:
        answer.snag, answer.silent = m.NoOrders(), True


def _snagged(sender: Seated, answer: Answer, snag: Reason | Prompt, rest: Sequence[object]) -> Answer:
    answer.snag = snag
    if isinstance(snag, PlayPrompt):
        set_aside = tuple(order for order in rest if isinstance(order, o.Order))
        answer.update.question = sender.locked.ask_seat(sender.player.seat.suspect, replace(snag, set_aside=set_aside))
    if rest:
        answer.update.remarks.append(m.RestSetAside(waits=isinstance(snag, Prompt)))
    return answer


def _is_a_mere_receipt(sender: Seated, answer: Answer) -> bool:
    """Whether the orders did just what was asked, with no outcome that their sender could not foresee."""
    update = answer.update
    if not answer.changed or answer.snag or update.skipped or update.extras or update.question:
        return False
    surprise = any(isinstance(event, Accused | Peeked) for event, _cause in sender.locked.live.causes)
    return not surprise and all(isinstance(remark, RECEIPTS) for remark in update.remarks)


def _complete(sender: Seated, answer: Answer, orders: Sequence[object]) -> None:
    """What a seat's answer holds besides, and what its partners hear."""
    locked, player, update = sender.locked, sender.player, answer.update
    update.make_answer()
    update.extras += [EXTRAS[order] for order in orders if order in EXTRAS]
    if not (player.left or isinstance(answer.snag, m.SenderIsBanned)):
        update.remarks[:0] = [said for order in filter(is_question, orders) for said in _take(sender, order).says]
    update.remarks += absence.still_absent(player, orders, update.remarks)
    if (update.understood or isinstance(answer.snag, Prompt)) and o.Resign() not in orders:  # they are playing on
        locked.close_questions(player, lambda prompt: isinstance(prompt, AskToResign))
    if update.understood and not any(isinstance(order, o.Away) for order in orders):
        locked.close_questions(player, lambda prompt: isinstance(prompt, OfferHoliday))
    if not answer.changed and not update.question:
        update.question = open_question(locked, player)  # repeated, so that a yes to this mail answers it
    # In rounds, the round's own mail tells what came of a plan.
    planned = locked.live.game.table.options.in_rounds and any(isinstance(each, Planned) for each in update.understood)
    spared = player.mail_amount == Player.MailAmount.LESS or (planned and player.mail_amount != Player.MailAmount.FULL)
    spared |= not update.understood and ClubDetailsMailed in map(type, update.remarks)
    if spared and _is_a_mere_receipt(sender, answer):
        update.wanted = False
    for partner in locked.roster.at(player.seat.suspect) if update.understood and locked.live.causes else ():
        if partner != player and partner.present:
            locked.update_for(partner).remarks.append(PartnerPlayed(ref(player), tuple(update.understood)))
