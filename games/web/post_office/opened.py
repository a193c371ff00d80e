"""Read a mail as a mail client would."""

import base64
import email
import email.policy
from dataclasses import dataclass
from email.message import EmailMessage
from email.parser import BytesHeaderParser
from email.utils import parseaddr
from functools import cached_property
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.urls import reverse
from django.utils.html import format_html
from selectolax.lexbor import LexborHTMLParser

from games.inbound.reading import key_in_address
from games.models import Game, LocalMail


def path_of(mail: LocalMail) -> str:
    return reverse("post-office-mail", args=[mail.id])


def subject_of(mail: LocalMail) -> str:
    return str(BytesHeaderParser(policy=email.policy.default).parsebytes(bytes(mail.raw))["Subject"])


@dataclass
class Opened:
    mail: LocalMail

    @cached_property
    def message(self) -> EmailMessage:
        return email.message_from_bytes(bytes(self.mail.raw), policy=email.policy.default)

    @property
    def subject(self) -> str:
        return str(self.message["Subject"])

    @property
    def reply_to(self) -> str:
        return parseaddr(str(self.message["Reply-To"] or self.message["From"]))[1]

    @property
    def text(self) -> str:
        return self._part("plain")

    @cached_property
    def game(self) -> Game | None:
        return Game.objects.filter(mails__reply_key=key_in_address(self.reply_to) or "").first()

    @property
    def example(self) -> str:
        """The orders behind its first button."""
        link = LexborHTMLParser(self._part("html")).css_first('a[href^="mailto:"]')
        return _fields(link.attributes["href"] or "").get("body", "").strip() if link else ""

    def html(self) -> str:
        """With its pictures in place, and its `mailto:` links leading to our own forms."""
        page = LexborHTMLParser(self._part("html") or format_html("<pre>{}</pre>", self.text))
        pictures = {f"cid:{str(part['Content-ID']).strip('<>')}": part for part in self.message.walk()}
        for image in page.css("img[src]"):
            if part := pictures.get(image.attributes["src"] or ""):
                image.attrs["src"] = (
                    f"data:{part.get_content_type()};base64,{base64.b64encode(part.get_content()).decode()}"
                )
        for link in page.css("a[href]"):
            link.attrs["target"] = "_top"
            if (href := link.attributes["href"] or "").startswith("mailto:"):
                link.attrs["href"] = self._form_for(href)
        return page.html or ""

    def _form_for(self, mailto: str) -> str:
        to, fields = unquote(urlsplit(mailto).path), _fields(mailto)
        if to == self.reply_to and "body" in fields:
            return f"{path_of(self.mail)}?{urlencode({'body': fields['body'].strip()})}"
        return reverse("post-office-write", query=fields | {"to": to, "sender": self.mail.recipient})

    def _part(self, kind: str) -> str:
        body = self.message.get_body((kind,))
        return str(body.get_content()) if body else ""


def _fields(mailto: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(mailto).query.replace("+", "%2B")))  # here a plus is no space
