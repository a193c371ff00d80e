"""Text, HTML and the HTML's pictures, as one of Django's mails."""

from email.charset import QP, Charset
from email.header import Header
from email.mime.image import MIMEImage
from typing import Any

from django.core.mail import EmailMultiAlternatives

LONGEST_ENCODED_LINE = 76  # RFC 2047; Django would fold at 78


class IllustratedMail(EmailMultiAlternatives):
    """Its attachments are all pictures that the HTML shows."""

    def __init__(self, subject: str, text: str, html: str, **envelope: Any) -> None:
        super().__init__(subject, text, alternatives=[(html, "text/html")], **envelope)
        self.encoding = charset = Charset("utf-8")
        charset.body_encoding = QP  # seven bits, which every server carries

    def attach_picture(self, cid: str, filename: str, png: bytes) -> None:
        image = MIMEImage(png, "png")
        image["Content-ID"] = f"<{cid}>"
        image.add_header("Content-Disposition", "inline", filename=filename)
        self.attach(image)

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        if self.attachments:  # as "mixed", mail programs would list the pictures as files
            message.set_type("multipart/related")
            message.set_param("type", "multipart/alternative")
        if not (subject := str(self.subject)).isascii():
            message.replace_header("Subject", Header(subject, "utf-8", LONGEST_ENCODED_LINE, "Subject").encode())
        return message
