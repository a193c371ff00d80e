"""A reply by mail: handled once, in order of arrival, and only if it comes from whom we wrote to."""

from django.db import transaction

from games import store
from games.messages.dispatch import MailIsDead
from games.messages.moderation import HowToWriteToModerators
from games.messages.notices import Purpose
from games.models import Inbound, Mail, Player
from games.orders import Reading
from games.orders import kinds as o
from games.services.dispatch import aliases, loops, seatless
from games.services.dispatch.guesses import OFFERED, UNREAD, read, unreadable
from games.services.dispatch.inbox import Reply, claim, settle
from games.services.dispatch.orders import carry_out
from games.services.dispatch.steps import asks_for_games
from games.services.gameplay.handlers import Origin, Seated
from games.services.gameplay.transaction import LockedGame
from games.services.moderation import disputes
from games.services.moderation.orders import answer_in
from games.services.notifications import overview


@transaction.atomic
def take_reply(inbound: Inbound, reply: Reply) -> None:
    """`inbound.mail` is the mail of ours that it answers."""
    row = store.lock(inbound.game_id) if inbound.game_id else None
    if not claim(inbound):
        return
    mail = inbound.mail
    if not (row and mail and mail.player_id):
        seatless.take_reply(row, inbound, reply)
        return
    listed = None
    with LockedGame(row) as locked:
        player = locked.roster.player(mail.player_id)
        if not player or not player.address or player.address.person.banned:
            settle(inbound, "dead_key")
        elif mail.revoked:
            settle(inbound, "dead_key")
            if inbound.sender == player.address.email:
                loops.send_current(locked, player, MailIsDead())
        elif not aliases.is_theirs(player.address, inbound, mail):
            aliases.ask_owner(player.address, inbound, player)
        else:
            listed = player.address if _answer(locked, player, inbound, mail, reply) else None
    if listed:  # only now has play settled whom this game waits for
        overview.send(listed)


def _answer(locked: LockedGame, player: Player, inbound: Inbound, mail: Mail, reply: Reply) -> bool:
    """Returns whether the overview of their games is to follow."""
    assert player.address
    written = min(reply.date or inbound.received, inbound.received)
    sender = Seated(player.address, Origin("mail", mail.as_of, mail.question_id, written), locked, player)
    locked.prompted, asked = inbound.received, [question.data for question in locked.roster.questions_to(player)]
    typed = unreadable(reply.problem) if reply.problem else read(sender, reply.typed)
    reading = typed.reading
    to_moderator = mail.purpose == Purpose.QUESTION and answer_in(reply.typed, reading, bool(mail.question_id))
    answer = carry_out(sender, [to_moderator] if to_moderator else typed)
    if to_moderator:
        reading = Reading(orders=(o.Talk("dispute", reply.typed),))
    elif (reading.skipped or answer.outcome in (UNREAD, OFFERED)) and (
        mail.purpose == Purpose.RULING or disputes.current(player)
    ):
        answer.update.remarks.append(HowToWriteToModerators())
    question = None if answer.outcome == UNREAD else answer.update.question  # the game waits on no list of choices
    if answer.silent:
        answer.update.wanted = False
    elif not answer.changed:
        loops.limit_answer(sender, answer.update, inbound, reply, bool(question and question.data not in asked))
    settle(inbound, answer.outcome, reading.orders)
    lists = any(map(asks_for_games, reading.orders)) and (answer.changed or answer.update.wanted)
    if lists and len(reading.orders) == 1 and not (reading.skipped or typed.meant.offer):
        answer.update.wanted = False
    return lists
