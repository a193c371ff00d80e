"""Decide what a stored mail is, and hand it to the service for that."""

import logging

from django.db import OperationalError

from games.inbound.keyless import handle_keyless
from games.inbound.reading import Received, read_mail, subject_orders
from games.models import Inbound
from games.services.dispatch import inbox, replies
from games.services.notifications.mail import bounces, delivery

logger = logging.getLogger(__name__)


def handle_in_order(inbound_id: int) -> None:
    """Handle this mail, after any that arrived earlier for the same game."""
    for each in inbox.waiting_up_to(inbound_id):
        if each.id != inbound_id and each.attempts:
            return  # it raised, and has a time of its own to be tried again
        try:
            handle(each)
        except OperationalError:
            raise  # the database is away, which is not the mail's fault
        except Exception:
            logger.exception("inbound mail %s raised", each.id, extra={"game": each.game_id})
            inbox.put_off(each)
            return


def handle(inbound: Inbound) -> None:
    received, mail = read_mail(bytes(inbound.raw), inbound.envelope_from), inbound.mail
    subject = subject_orders(received.heading.subject)
    reply = inbox.Reply(received.typed or subject, received.problem, received.heading.date)
    if mail and subject.lower() == "unsubscribe" and not received.bounce:
        reply = inbox.Reply(subject)  # a client's unsubscribe button adds words and marks of its own
    elif received.machine:
        _note_machine_mail(inbound, received)
        return
    elif received.reaction:
        inbox.ignore(inbound, "reaction")
        return
    if mail and mail.player_id:
        replies.take_reply(inbound, reply)
    else:
        handle_keyless(inbound, received, reply)


def _note_machine_mail(inbound: Inbound, received: Received) -> None:
    # Only a bounce that carries a live key marks an address: anyone can write one that names a player.
    bounce, mail = received.bounce, inbound.mail
    if bounce and bounce.permanent and mail and mail.address and not mail.revoked:
        bounces.bounced(mail.address, mail, f"bounced {bounce.status}".strip())
    elif bounce and bounce.over_limit and mail:
        delivery.send_again(mail)
    inbox.ignore(inbound, "bounce" if bounce else "machine")
