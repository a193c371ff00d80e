"""Signing in by a mailed link, signing out, and being erased."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.services.accounts import sign_in
from games.services.accounts.people import clean_email
from games.services.lobby.sign_in_mail import send_link
from games.services.privacy import erasure
from games.services.refused import Refused
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.web.lobby.waiting_room import ADMITTED


def ask_for_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or not settings.CLUE_URL:
        return visitor.show(request, "sign_in", has_links=bool(settings.CLUE_URL))
    try:
        visitor.throttle(request, "sign in")
        email = clean_email(visitor.field(request, "email"))
    except Refused as refused:
        return visitor.show(request, "sign_in", refused, has_links=True)
    send_link(email)
    return visitor.to_inbox(request, email, "sign in")


def use_link(request: HttpRequest, key: str) -> HttpResponse:
    if request.method != "POST":
        if link := sign_in.usable(clean_key(key)).first():
            return visitor.show(request, "signing_in", address=link.address)
    elif address := sign_in.use_link(clean_key(key)):
        request.session.cycle_key()
        request.session[visitor.ADDRESS] = address.id
        sign_in.note_time_zone(address, visitor.field(request, "zone"), proven=True)
        return redirect("my-games")
    if me := visitor.signed_in(request):
        messages.info(request, f"That link is used up, but you are signed in as {me.email}.")
        return redirect("my-games")
    messages.error(request, "That link has been used, or is over an hour old. Ask for another.")
    return redirect("sign-in")


def check_mail(request: HttpRequest) -> HttpResponse:
    mailed = request.session.get(visitor.MAILED)
    return visitor.show(request, "check_mail", **mailed) if mailed else redirect("my-games")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    _forget(request)
    messages.success(request, "You are signed out.")
    return redirect("sign-in")


def erase(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    if request.method != "POST":
        return visitor.show(request, "erase", me=me)
    erasure.erase(me.person)
    _forget(request)
    messages.success(request, "Your name and address are erased.")
    return redirect("sign-in")


def _forget(request: HttpRequest) -> None:
    """Not the whole session: it may also be a moderator's."""
    for key in (visitor.ADDRESS, visitor.MAILED, ADMITTED):
        request.session.pop(key, None)
    request.session.cycle_key()
