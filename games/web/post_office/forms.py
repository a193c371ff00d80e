"""Write a mail as a client would, and hand it to the server as real mail is."""

import email.policy
import hashlib
import secrets
from email.message import EmailMessage
from email.utils import format_datetime, formataddr, getaddresses
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import validate_email
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.inbound.receive import receive
from games.services.accounts.people import is_ours
from games.web.post_office.opened import Opened


class ReplyForm(forms.Form):
    # Its Message-ID, made with the form: if that is sent twice, the second mail is a repeat and is dropped.
    ticket = forms.SlugField(max_length=40, widget=forms.HiddenInput, initial=lambda: secrets.token_hex(12))
    body = forms.CharField(label=_("Your words"), widget=forms.Textarea(attrs={"rows": 4}))


class People(forms.CharField):
    """Addresses with or without names, as in a header."""

    def clean(self, value: Any) -> list[tuple[str, str]]:
        typed = " ".join(super().clean(value).replace(";", ",").split()).strip(", ")
        people = getaddresses([typed]) if typed else []
        for _name, address in people:
            if not address.isascii():
                raise forms.ValidationError(_("An address here needs plain ASCII letters."))
            validate_email(address)
        return people


class NewMailForm(ReplyForm):
    sender = People(label=_("From"), max_length=300)
    to = forms.CharField(label=_("To"), max_length=254, initial=lambda: settings.CLUE_ADDRESS)
    cc = People(
        label=_("Cc"),
        required=False,
        max_length=2000,
        help_text=_("Friends to invite: Ann <ann@example.com>, ben@example.com"),
    )
    subject = forms.CharField(label=_("Subject"), required=False, max_length=200)
    body = forms.CharField(label=_("Your words"), required=False, widget=forms.Textarea(attrs={"rows": 4}))
    field_order = ["sender", "to", "cc", "subject", "body"]

    def clean_sender(self) -> list[tuple[str, str]]:
        people: list[tuple[str, str]] = self.cleaned_data["sender"]
        if len(people) != 1:
            raise forms.ValidationError(_("A mail is from one address."))
        return people

    def clean_to(self) -> str:
        to: str = self.cleaned_data["to"]
        if not (is_ours(to) and to.isascii() and to.isprintable() and " " not in to):
            raise forms.ValidationError(
                _("This post office takes mail only for %(address)s."), params={"address": settings.CLUE_ADDRESS}
            )
        return to


def send_new(form: NewMailForm) -> str:
    """Returns the sender's address."""
    fields = form.cleaned_data
    mail = _mail(form, fields["sender"][0], fields["to"], " ".join(fields["subject"].split()), fields["body"])
    if fields["cc"]:
        mail["Cc"] = ", ".join(map(formataddr, fields["cc"]))
    sender: str = fields["sender"][0][1].lower()
    receive(mail.as_bytes(), sender, fields["to"])
    return sender


def send_reply(form: ReplyForm, opened: Opened) -> None:
    original, sender = opened.message, opened.mail.recipient
    quote = "\n".join(f"> {line}" for line in opened.text.splitlines())
    wrote = f"On {opened.mail.delivered:%a, %d %b %Y at %H:%M}, {original['From']} wrote:"
    body = f"{form.cleaned_data['body']}\n\n{wrote}\n{quote}\n"
    mail = _mail(form, ("", sender), opened.reply_to, f"Re: {opened.subject}", body)
    mail["In-Reply-To"] = mail["References"] = str(original["Message-ID"])
    receive(mail.as_bytes(), sender, opened.reply_to)


def _mail(form: ReplyForm, sender: tuple[str, str], to: str, subject: str, body: str) -> EmailMessage:
    mail = EmailMessage(policy=email.policy.SMTP)
    mail["From"], mail["To"], mail["Subject"] = formataddr(sender), to, subject
    mail["Date"] = format_datetime(timezone.now())
    # Other words on the same form are new mail.
    words = hashlib.sha256(f"{to}{subject}{body}".encode()).hexdigest()[:12]
    mail["Message-ID"] = f"<{form.cleaned_data['ticket']}.{words}@post-office.localhost>"
    mail.set_content(body)
    return mail
