"""Signing in by a mailed link, signing out, and being erased."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.services.accounts import sign_in
from games.services.lobby.sign_in_mail import send_link
from games.services.privacy import erasure
from games.services.refused import Refused
from games.web.app import push
from games.web.keys import clean_key
from games.web.lobby import visitor
from games.web.lobby.forms import PageForm, SignInForm


def ask_for_link(request: HttpRequest) -> HttpResponse:
    form, throttled = SignInForm(request.POST), visitor.too_fast(request, "sign in")
    if settings.CLUE_URL and not throttled and visitor.takes(request, form):
        try:
            send_link(form.cleaned_data["email"])
            return visitor.to_inbox(request, form.cleaned_data["email"], "sign in")
        except Refused as refused:
            visitor.refuse(request, None, refused.reason)
    return visitor.show(request, "sign_in", throttled=throttled, has_links=bool(settings.CLUE_URL))


def use_link(request: HttpRequest, key: str) -> HttpResponse:
    form = PageForm(request.POST)
    if not visitor.takes(request, form):
        if link := sign_in.usable(clean_key(key)).first():
            return visitor.show(request, "signing_in", address=link.address)
    elif address := sign_in.use_link(clean_key(key)):
        push.sign_out(request, unless=address)
        request.session.cycle_key()
        request.session[visitor.ADDRESS] = address.id
        sign_in.note_time_zone(address, form.cleaned_data["zone"], proven=True)
        return redirect("my-games")
    if me := visitor.signed_in(request):
        messages.info(request, _("That link is used up, but you are signed in as {email}.").format(email=me.email))
        return redirect("my-games")
    messages.error(request, _("That link has been used, or is over an hour old. Ask for another."))
    return redirect("sign-in")


def check_mail(request: HttpRequest) -> HttpResponse:
    mailed = request.session.get(visitor.MAILED)
    return visitor.show(request, "check_mail", **mailed) if mailed else redirect("my-games")


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    _forget(request)
    messages.success(request, _("You are signed out."))
    return redirect("sign-in")


def erase(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    if request.method != "POST":
        return visitor.show(request, "erase", me=me)
    erasure.erase(me)
    _forget(request)
    messages.success(request, _("Your name and address are erased."))
    return redirect("sign-in")


def _forget(request: HttpRequest) -> None:
    """Not the whole session: it may also be a moderator's."""
    push.sign_out(request)
    for key in (visitor.ADDRESS, visitor.MAILED, visitor.ADMITTED):
        request.session.pop(key, None)
    request.session.cycle_key()
