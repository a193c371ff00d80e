"""A mail as bytes. Every mail of ours has one shape, and the standard generator takes longer than all the rest."""

import email
from base64 import b64encode
from binascii import b2a_qp
from email.header import Header
from email.message import Message
from email.mime.image import MIMEImage
from functools import cached_property
from secrets import token_hex
from typing import Any, NamedTuple

from django.core.mail import EmailMultiAlternatives
from django.core.mail.message import MIMEMixin, forbid_multi_line_headers

LONGEST_LINE = 998  # bytes, in SMTP


class Inline(NamedTuple):
    cid: str
    filename: str
    png: bytes


class _Parsed(MIMEMixin, Message):  # type: ignore[misc]
    """With the `as_bytes` that Django's backends expect."""


class Illustrated(EmailMultiAlternatives):
    """Text, HTML and the HTML's pictures. SMTP takes `wire()`; providers read the usual attributes."""

    def __init__(self, subject: str, text: str, html: str, pictures: list[Inline], **envelope: Any) -> None:
        super().__init__(subject, text, alternatives=[(html, "text/html")], **envelope)
        self.html, self.pictures = html, pictures
        del self.attachments

    @cached_property
    def attachments(self) -> list[MIMEImage]:  # type: ignore[override]
        images = [MIMEImage(picture.png, "png") for picture in self.pictures]
        for image, picture in zip(images, self.pictures, strict=True):
            image["Content-ID"] = f"<{picture.cid}>"
            image.add_header("Content-Disposition", "inline", filename=picture.filename)
        return images

    def message(self, **_: Any) -> Any:
        return email.message_from_bytes(self.wire(), _Parsed)

    def wire(self) -> bytes:
        subject = str(self.subject)
        if not (subject.isascii() and subject.isprintable() and len(subject) < 70):
            subject = Header(subject, header_name="Subject").encode()
        headers = {"From": self.from_email, "To": ", ".join(self.to), "Reply-To": ", ".join(self.reply_to)}
        lines = [": ".join(forbid_multi_line_headers(*h, "utf-8")) for h in (headers | self.extra_headers).items()]
        head = "\n".join([f"Subject: {subject}", *lines, "MIME-Version: 1.0", ""])
        html = _text("html", self.html)
        if self.pictures:
            html = _multipart('related; type="text/html"', html, *map(_image, self.pictures))
        whole = head.encode() + _multipart("alternative", _text("plain", str(self.body)), html)
        return whole.replace(b"\n", b"\r\n")


def _multipart(kind: str, *parts: bytes) -> bytes:
    boundary = f"=_{token_hex(12)}"
    head = f'Content-Type: multipart/{kind};\n boundary="{boundary}"\n'
    return f"\n--{boundary}\n".encode().join([head.encode(), *parts]) + f"\n--{boundary}--\n".encode()


def _text(kind: str, text: str) -> bytes:
    body, encoding = text.encode(errors="replace").replace(b"\r", b""), "7bit" if text.isascii() else "8bit"
    if max(map(len, body.split(b"\n"))) > LONGEST_LINE:
        body, encoding = b2a_qp(body), "quoted-printable"
    return f'Content-Type: text/{kind}; charset="utf-8"\nContent-Transfer-Encoding: {encoding}\n\n'.encode() + body


def _image(picture: Inline) -> bytes:
    head = (
        f"Content-Type: image/png\nContent-Transfer-Encoding: base64\nContent-ID: <{picture.cid}>\n"
        f'Content-Disposition: inline; filename="{picture.filename}"\n'
    )
    encoded = b64encode(picture.png)
    return b"\n".join([head.encode(), *[encoded[at : at + 76] for at in range(0, len(encoded), 76)]])
