"""What a provider reports through Anymail: mail for the game, bounces and complaints."""

import email.policy
import logging
from typing import Any

from anymail import signals
from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.inbound.reading import MAX_MAIL_BYTES, read_headers
from games.inbound.reading.limits import cut_short
from games.inbound.receive import answered_mail, receive
from games.inbound.sorting import is_addressed_to_us
from games.models import Address, Mail
from games.outbound.faults import Undeliverable, said, verdict
from games.outbound.transport import METADATA
from games.services.dispatch import reports
from games.services.incoming.quotas import OverQuota
from games.services.notifications.mail import bounces, delivery
from games.services.site_addresses import takes_mail_for

logger = logging.getLogger(__name__)
AS_IT_CAME = email.policy.SMTPUTF8.clone(refold_source="none", max_line_length=None)


@receiver(signals.inbound)
def take_mail(event: Any, **_: object) -> None:
    """If this raises, the provider gets an error and posts the mail again."""
    message, raw = event.message, _raw(event)
    if len(raw) > MAX_MAIL_BYTES:
        raw = cut_short(raw)
    ours = [
        address for address in (message.envelope_recipient or "").replace(",", " ").split() if takes_mail_for(address)
    ]
    heading = read_headers(raw)
    # A provider may post all the mail of a domain.
    if ours or is_addressed_to_us(heading) or answered_mail(raw, heading):
        try:
            receive(raw, message.envelope_sender, *ours)
        except OverQuota:  # an error would make the provider stop posting everybody's mail
            logger.warning("a mail with no key was dropped: the day's quota is used up")


def _raw(event: Any) -> bytes:
    """The provider's own copy if it posts one: writing a parsed mail out again can fail on a damaged header."""
    posted = event.esp_event
    if isinstance(posted, dict) and "RawEmail" in posted:
        return str(posted["RawEmail"]).encode()
    if isinstance(posted, HttpRequest) and "body-mime" in posted.POST:
        return posted.POST.get("body-mime", "").encode(posted.encoding or "utf-8")
    for number, part in enumerate(event.message.walk()):
        if part.get_content_maintype() == "multipart" and not part.get_boundary():
            part.set_boundary(f"=_part_{number}_=")  # a random one would hide that a second post is a repeat
    return bytes(event.message.as_bytes(policy=AS_IT_CAME))


@receiver(signals.tracking)
def take_report(event: Any, **_: object) -> None:
    address = Address.objects.filter(email=(event.recipient or "").lower()).first()
    if not address or event.event_type not in ("bounced", "rejected", "complained", "delivered"):
        return
    if event.event_type == "delivered":
        bounces.alive(address, event.timestamp or timezone.now())
        return
    sent = Mail.objects.filter(address=address)
    mail = sent.filter(reply_key=event.metadata.get(METADATA)).first()
    mail = mail or sent.filter(message_id=event.message_id).first()
    words = said(event.mta_response or event.description or event.event_type)
    if _is_complaint(event):
        reports.complained(address)
    elif _is_for_good(event, words):
        bounces.bounced(address, mail, words)
    else:
        about = {"game": mail and mail.game_id}
        logger.warning("%s did not deliver mail %s: %s", settings.CLUE_ESP, mail and mail.id, words, extra=about)
        if mail:
            delivery.turned_back(mail, words)


def _is_complaint(event: Any) -> bool:
    if settings.CLUE_ESP == "postmark" and event.esp_event.get("Type") == "SpamNotification":
        return False  # a filter's opinion, not the reader's
    return bool(event.event_type == "complained" or _mailgun_reason(event) == "suppress-complaint")


def _is_for_good(event: Any, words: str) -> bool:
    """Anymail says "bounced" for a full mailbox too, and for a server that distrusts ours."""
    posted = event.esp_event
    if settings.CLUE_ESP == "postmark":
        return (posted.get("Type") or posted.get("SuppressionReason")) in ("HardBounce", "BadEmailAddress")
    if settings.CLUE_ESP == "amazon_ses":
        return bool(posted.get("bounce", {}).get("bounceType") == "Permanent")
    if reason := _mailgun_reason(event):
        return reason == "suppress-bounce" or (reason in ("bounce", "generic") and verdict(550, words) is Undeliverable)
    if posted.get("hard_bounce") is False or {posted.get("event"), posted.get("type")} & {"soft_bounce", "blocked"}:
        return False  # in the words of Mailjet, Brevo, Mandrill and SendGrid
    if event.event_type == "rejected":
        return event.reject_reason in ("bounced", "invalid")
    return event.event_type == "bounced" and verdict(550, words) is Undeliverable


def _mailgun_reason(event: Any) -> str:
    return str(event.esp_event.get("event-data", {}).get("reason", "")) if settings.CLUE_ESP == "mailgun" else ""
