"""Decide what a stored mail is, and hand it to the service for that."""

import logging
from dataclasses import replace

from django.db import OperationalError

from games.inbound.keyless import handle_keyless
from games.inbound.reading import Bounce, subject_orders
from games.inbound.receive import is_postmaster
from games.inbound.stored import read_stored
from games.models import Inbound, Mail
from games.outbound.transport import ascii_address
from games.services.accounts.people import mailbox_of
from games.services.dispatch import inbox, replies
from games.services.notifications.mail import bounces, delivery
from games.webhook_urls import webhook_in, without_webhooks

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
    if is_postmaster(inbound.envelope_to) and not inbound.mail:
        inbox.ignore(inbound, "postmaster")
        return
    received, mail = read_stored(inbound, learns=True), inbound.mail
    if mail and mail.address and inbound.sender == mail.address.email and not received.bounce:
        bounces.alive(mail.address, inbound.received)  # even an automatic reply shows that our mail arrives
    subject = subject_orders(received.heading.subject)
    reply = inbox.Reply(received.typed or subject, received.problem, received.heading.date)
    if mail and subject.lower() == "unsubscribe" and not received.bounce:
        reply = inbox.Reply(subject)  # a client's unsubscribe button adds words and marks of its own
    elif received.machine:
        if received.bounce and mail:
            _note_bounce(received.bounce, mail)
        inbox.ignore(inbound, "bounce" if received.bounce else "machine")
        return
    elif received.reaction:
        inbox.ignore(inbound, "reaction")
        return
    if mail and mail.player_id:
        replies.take_reply(inbound, reply)
    else:
        # A new game's covering note goes to every guest.
        handle_keyless(inbound, replace(received, typed=without_webhooks(received.typed)), reply)
    if webhook_in(f"{received.heading.subject}\n{received.typed}"):
        inbox.forget_content(inbound)


def _note_bounce(bounce: Bounce, mail: Mail) -> None:
    """Only a bounce that carries a live key counts: anyone can write one that names a player."""
    if not mail.address or mail.revoked or not bounce.given_up:
        return
    named = {mailbox_of(ascii_address(recipient)) for recipient in bounce.recipients}
    if named and mailbox_of(ascii_address(mail.address.email)) not in named:
        return  # our mail arrived, and a copy that was forwarded from there did not
    why = f"bounced {bounce.status}".strip()
    if bounce.permanent:
        bounces.bounced(mail.address, mail, why)
    elif bounce.over_limit:
        delivery.send_again(mail, "Over the sending limit.", delivery.LONGEST_WAIT)
    else:
        delivery.turned_back(mail, why)
