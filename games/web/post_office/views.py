from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from csp import decorators
from django.contrib import messages
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.models import LocalMail, Player
from games.rules.options import Options
from games.services.accounts.people import address_for
from games.services.gameplay import deal, timeouts
from games.web.keys import number
from games.web.local import has_post_office
from games.web.post_office.forms import NewMailForm, ReplyForm, send_new, send_reply
from games.web.post_office.opened import Opened, path_of, subject_of

View = Callable[..., HttpResponseBase]
form_page = require_http_methods(["GET", "HEAD", "POST"])

TABLES = {"bots": (("Robin",), ("easy", "normal")), "every-seat": (("Ann", "Ben", "Cat"), ())}
MOST_LISTED, MOST_LOOKS = 30, 20
# A mail has its styles inline. It gets no script, and nothing from anywhere.
FOR_A_MAIL = {
    "default-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
    "base-uri": ["'none'"],
    "form-action": ["'none'"],
    "frame-ancestors": ["'self'"],
}
# django-csp's types allow for no view that takes part of its path.
with_frames: Callable[[View], View] = decorators.csp_update({"frame-src": ["'self'"]})
as_a_mail: Callable[[View], View] = decorators.csp(FOR_A_MAIL)


def local_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponseBase:
        if not has_post_office(request):
            raise Http404
        return view(request, **parts)

    return guarded


@local_only
@require_POST
def quick_start(request: HttpRequest) -> HttpResponse:
    names, bots = TABLES.get(request.POST.get("table", ""), TABLES["bots"])
    people = [deal.Entrant(name, address_for(f"{name.lower()}@example.com", name)) for name in names]
    after = _newest()
    deal.start([*people, *(deal.Entrant(bot=level) for level in bots)], Options())
    return _await_mail(f"{names[0].lower()}@example.com", after)


@local_only
@require_safe
def inboxes(request: HttpRequest) -> HttpResponse:
    return render(request, "games/post_office/inboxes.html", _inboxes())


@local_only
@require_safe
def pulse(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(_newest()), content_type="text/plain")


@local_only
@require_safe
def wait(request: HttpRequest) -> HttpResponse:
    """A worker sends the mail, so it comes a moment after what caused it."""
    to, after, looks = (
        request.GET.get("to", ""),
        number(request.GET.get("after")) or 0,
        number(request.GET.get("looks")) or 0,
    )
    if arrived := LocalMail.objects.filter(recipient=to, id__gt=after).order_by("id").first():
        return redirect(path_of(arrived))
    patient = looks < MOST_LOOKS
    response = render(request, "games/post_office/wait.html", {"to": to, "patient": patient})
    if patient:
        response["Refresh"] = f"1; url=?{urlencode({'to': to, 'after': after, 'looks': looks + 1})}"
    return response


@local_only
@form_page
@with_frames
def read(request: HttpRequest, mail_id: int) -> HttpResponse:
    mail = get_object_or_404(LocalMail, id=mail_id)
    opened = Opened(mail)
    form = ReplyForm(request.POST) if request.method == "POST" else ReplyForm(initial={"body": request.GET.get("body")})
    if form.is_valid():
        after = _newest()
        send_reply(form, opened)
        return _await_mail(mail.recipient, after)
    inbox = LocalMail.objects.filter(recipient=mail.recipient).order_by("-id")[:MOST_LISTED]
    context = {
        "opened": opened,
        "path": path_of(mail),
        "form": form,
        "inbox": [(other, subject_of(other)) for other in inbox],
        "may_skip": opened.game and opened.game.clocks.filter(binding=True, due_at__isnull=False).exists(),
    }
    return render(request, "games/post_office/mail.html", _inboxes() | context)


@local_only
@require_safe
@xframe_options_sameorigin
@as_a_mail
def as_html(request: HttpRequest, mail_id: int) -> HttpResponse:
    return HttpResponse(Opened(get_object_or_404(LocalMail, id=mail_id)).html())


@local_only
@require_POST
def skip(request: HttpRequest, mail_id: int) -> HttpResponse:
    mail = get_object_or_404(LocalMail, id=mail_id)
    game = Opened(mail).game
    # The version keeps a button that is pressed twice from passing two deadlines.
    if game and game.started and game.version == number(request.POST.get("version")):
        timeouts.skip_ahead(game.id)
        messages.success(request, _("The next deadline has passed. Whoever missed it gets a mail."))
    else:
        messages.warning(request, _("The game has moved on meanwhile, so no deadline was skipped."))
    return redirect(path_of(mail))


@local_only
@form_page
def write(request: HttpRequest) -> HttpResponse:
    example = {
        "sender": "Ann <ann@example.com>",
        "cc": "Ben <ben@example.com>, Cat <cat@example.com>",
        "body": "new game",
    }
    given = {name: request.GET[name] for name in ("sender", "to", "cc", "subject", "body") if name in request.GET}
    form = NewMailForm(request.POST if request.method == "POST" else None, initial=given or example, label_suffix="")
    if form.is_valid():
        after = _newest()
        return _await_mail(send_new(form), after)
    return render(request, "games/post_office/write.html", {"form": form})


def _newest() -> int:
    return LocalMail.objects.aggregate(newest=Max("id"))["newest"] or 0


def _await_mail(to: str, after: int) -> HttpResponse:
    return redirect(reverse("post-office-wait", query={"to": to, "after": after}))


def _inboxes() -> dict[str, Any]:
    return {
        "stamp": _newest(),
        "inboxes": LocalMail.objects.values("recipient")
        .annotate(count=Count("id"), last=Max("id"))
        .order_by("recipient"),
        "asked": set(Player.objects.filter(seat__asked=True, left="").values_list("address__email", flat=True)),
    }
