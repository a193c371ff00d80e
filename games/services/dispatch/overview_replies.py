"""A reply to the mail about all one's games: orders for the person, or a move for the one game that waited."""

from django.db import transaction

from games import waiting
from games.guess import Understanding
from games.messages.lobby_orders import SentencesPassedOver
from games.messages.person import Overview
from games.models import Address, Inbound, Mail, Question
from games.orders import kinds as o
from games.services.dispatch import aliases, inbox, keyless, loops, personal, replies
from games.services.dispatch.steps import YesOrNo, asks_for_games
from games.services.gameplay.handlers import InPerson, Origin, find_handler
from games.services.privacy.unsubscribe import unsubscribe

BY_MAIL = Origin("mail")
YES_OR_NO = ((o.Confirm(),), (o.No(),))


@transaction.atomic
def take_reply(inbound: Inbound, reply: inbox.Reply) -> None:
    """Games are locked before the mail is claimed, so it is read first."""
    mail, address = inbound.mail, inbound.mail.address if inbound.mail else None
    if not mail or not address or mail.revoked or address.person.banned:
        keyless.send_again(inbound, reply, None)
        return
    question = mail.question if mail.question and mail.question.open else None
    meant = personal.read_in_person("" if reply.problem else reply.typed, address, asked=bool(question))
    orders = meant.reading.orders
    if o.Unsubscribe() in orders:  # like the one-click link, this needs only the key
        unsubscribe(mail)
        inbox.ignore(inbound, "accepted")
    elif not aliases.is_theirs(address, inbound, mail):
        if inbox.claim(inbound):
            aliases.ask_owner(address, inbound)
    elif (steps := _for_the_person(address, meant, question)) is not None:
        _answer(address, inbound, reply, steps, meant)
    elif mail.question and orders in YES_OR_NO:  # a second answer, which must not settle some game's question
        _answer(address, inbound, reply, [], meant)
    elif o.Join() not in orders and (of_game := _sole_game(mail)):  # a join is for an invitation that it lists
        inbound.mail, inbound.game = of_game, of_game.game
        replies.take_reply(inbound, reply)
        Inbound.objects.filter(id=inbound.id).update(mail=of_game, game=of_game.game)
    elif orders or meant.offer or meant.reading.reason or meant.reading.skipped:
        keyless.send_again(inbound, reply, None, address)
    else:
        inbox.ignore(inbound, "ignored")


def _for_the_person(address: Address, meant: Understanding, question: Question | None) -> list[object] | None:
    """None if any of it is for a game."""
    orders = meant.reading.orders
    if question and orders in YES_OR_NO:
        return [YesOrNo(question.prompt, orders == (o.Confirm(),), question)]
    steps = [order for order in orders if not asks_for_games(order)]
    theirs = all(_is_personal(address, order) for order in (*steps, *meant.offer))
    return [*steps] if theirs and (orders or meant.offer) else None


def _is_personal(address: Address, order: o.Order) -> bool:
    games_chat = isinstance(order, o.Chat) and order.club is None
    return not games_chat and bool(find_handler(InPerson(address, BY_MAIL), order))


def _sole_game(mail: Mail) -> Mail | None:
    assert isinstance(mail.notice, Overview)
    return waiting.mail_to_answer(mail, mail.notice.sole) if mail.notice.sole else None


def _answer(address: Address, inbound: Inbound, reply: inbox.Reply, steps: list[object], meant: Understanding) -> None:
    personal.lock_games(address)
    if not inbox.claim(inbound):
        return
    answer = personal.from_person(address, steps, BY_MAIL)
    answer.update.remarks += [SentencesPassedOver()] * bool(meant.reading.skipped)
    if o.Erase() not in steps and (answer.changed or loops.answers_left(address, inbound, reply) is not None):
        personal.send_overview(address, *filter(None, [answer.snag]), *answer.update.remarks, unsure=meant.offer)
    inbox.settle(inbound, answer.outcome, meant.reading.orders)
