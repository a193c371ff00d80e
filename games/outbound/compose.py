"""From a Mail row to a message, with its headers."""

import hashlib
from datetime import datetime
from email.utils import format_datetime, formataddr
from urllib.parse import quote

from django.conf import settings
from django.urls import reverse

from clue_site.providers import provider_named
from games.links import absolute, reply_address
from games.mailmarks import SUBJECT_PREFIX
from games.models import Mail
from games.outbound.blocks import Picture, Sheet
from games.outbound.message import IllustratedMail
from games.outbound.notice_mail import SITE_NAME, notice_sheet
from games.outbound.overview_mail import overview_sheet
from games.outbound.play_mail import play_sheet
from games.outbound.recipient import Recipient
from games.outbound.render import as_html, as_text
from games.store import Roster
from games.wording import speaking
from games.words import language


def compose(mail: Mail, deadline: datetime | None, roster: Roster | None = None) -> IllustratedMail:
    """`deadline` is that of the turn, or else the card, that the mail asks for. Mails may share a `roster`."""
    with speaking(mail.speaks):
        return _message(mail, deadline, roster)


def _message(mail: Mail, deadline: datetime | None, roster: Roster | None) -> IllustratedMail:
    assert mail.address
    sheet = play_sheet(Recipient(mail, deadline, roster)) if mail.purpose.is_play else _notice(mail)
    reply_to, domain = reply_address(mail.reply_key), settings.CLUE_ADDRESS.rpartition("@")[2]
    pictures = _pictures(sheet)
    cid = f".{_digest(mail.reply_key)}@{domain}" if pictures else None
    message = IllustratedMail(
        _subject(sheet),
        as_text(sheet, mail.reply_key),
        as_html(sheet, mail.reply_key, reply_to, cid),
        from_email=formataddr((SITE_NAME, settings.CLUE_ADDRESS)),
        to=[mail.address.email],
        reply_to=[reply_to],
        headers=_headers(mail, reply_to, domain),
    )
    for picture in pictures:
        message.attach_picture(f"{picture.name}{cid}", f"{picture.name}.png", picture.png)
    return message


def _notice(mail: Mail) -> Sheet:
    return overview_sheet(mail) if mail.purpose.is_about_all_games else notice_sheet(mail)


def _subject(sheet: Sheet) -> str:
    # A mail program would decode a name that looks like an encoded word.
    return f"{SUBJECT_PREFIX}{sheet.subject} ({sheet.where})".replace("=?", "= ?")


def _pictures(sheet: Sheet) -> list[Picture]:
    if not provider_named(settings.CLUE_ESP).pictures:
        return []
    return [block for block in sheet.blocks if isinstance(block, Picture)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _headers(mail: Mail, reply_to: str, domain: str) -> dict[str, str]:
    game = mail.game_id or "site"
    headers = {
        "Message-ID": mail.message_id,
        "Date": format_datetime(mail.created),
        "References": f"<thread.{game}.{_digest(f'{mail.player_id}.{mail.address_id}')}@{domain}> {mail.message_id}",
        "List-Id": f"{SITE_NAME} <{game}.clue.{domain}>",
        "Content-Language": language(),
        "Auto-Submitted": "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",  # not "All": we want to hear of bounces
        "List-Unsubscribe": f"<mailto:{quote(reply_to, safe='+@')}?subject=unsubscribe>",
    }
    if settings.CLUE_URL.startswith("https://"):
        headers["List-Unsubscribe"] += f", <{absolute(reverse('unsubscribe', args=[mail.reply_key]))}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers
