"""People who start games from their inboxes."""

import re
from email.utils import parseaddr

from django.apps import apps
from django.core import mail as django_mail
from django.db.models import Min
from django.test import Client

from games.inbound.receive import receive
from games.models.lobby import Lobby
from tests.helpers import Inbox, text_of, work

ann, ben, cat, dev, zoe = map(Inbox, ("Ann", "Ben", "Cat", "Dev", "Zoe"))
SOLVE = "library, accuse plum with the knife in the library, confirm"  # by Scarlet, in FOUR_SEATS


def request(host=ann, friends=(ben, cat), subject="new game", body=""):
    mail = host.compose(body, subject=subject)
    if friends:
        mail["Cc"] = ", ".join(f"{friend.name} <{friend.address}>" for friend in friends)
    return mail


def open_game(host=ann, friends=(ben, cat), subject="new game", body=""):
    host.send(request(host, friends, subject, body))
    host.reply("confirm")
    return newest()


def answer(inbox, typed, to=None):
    """The kinds of message in the mail that the reply gets, if it gets one."""
    return set(map(type, inbox.told)) if inbox.reply(typed, to) else set()


def newest():
    return Lobby.objects.annotate(first=Min("game__guests__id")).order_by("-first")[0].game


def seats(game):
    """Suspect -> who sits there, once the cards are dealt."""
    return {
        seat.suspect: seat.bot or " & ".join(p.name for p in seat.players.filter(left="").order_by("id"))
        for seat in game.seats.order_by("id")
    }


def bounce(mail):
    """What a relay sends back when there is no such mailbox."""
    report = (
        "From: MAILER-DAEMON@relay.example\nTo: clue@game.example\nSubject: Undelivered Mail\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: text/plain\n\nSorry.\n--b\nContent-Type: message/delivery-status\n\n"
        f"Reporting-MTA: dns; relay.example\n\nFinal-Recipient: rfc822; {parseaddr(mail['To'])[1]}\n"
        "Action: failed\nStatus: 5.1.1\n"
        f"\n--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail['Message-ID']}\n\n--b--\n"
    )
    receive(report.encode(), "", "clue@game.example")
    work()


def recipients(since=0):
    return [parseaddr(message.to[0])[1] for message in django_mail.outbox[since:]]


def link_in(inbox, page):
    """The newest link to such a page in their mail."""
    return [path for mail in inbox.mails for path in re.findall(rf"/{page}/\w+/", text_of(mail))][-1]


def traces(pattern):
    """The tables in which it is found."""
    return {
        model.__name__
        for model in apps.get_models()
        for row in model.objects.values_list()
        if re.search(pattern, repr([bytes(v) if isinstance(v, memoryview) else v for v in row]), re.IGNORECASE)
    }


def post(client, path, **fields):
    response = client.post(path, fields, follow=True)
    work()
    return response


def words(response):
    return " ".join(re.sub(r"<[^>]*>", " ", response.content.decode()).split())


def sign_in(inbox):
    client = Client()
    post(client, "/sign-in/", email=inbox.address.upper())
    post(client, link_in(inbox, "sign-in"))
    return client
