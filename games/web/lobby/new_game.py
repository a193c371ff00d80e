"""The form for a new game."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.models import Address
from games.rules.editions import edition_files, load_edition
from games.rules.options import OPTIONS, PRESETS
from games.rules.refusal import SetupError
from games.services.lobby import requests
from games.services.refused import Refused
from games.web.lobby import visitor
from games.web.lobby.forms import NewGameForm
from games.words import N_

LABELS = {  # of presets and of options' values; an edition of the operator's goes by its own name
    "classic": N_("Classic"), "quick": N_("Quick"), "family": N_("Family"), "duel": N_("Duel"), "grand": N_("Grand"),
    "cluedo": N_("Cluedo"), "orchid": N_("Orchid"), "true": N_("On"), "false": N_("Off"), "die": N_("One die"),
    "two_dice": N_("Two dice"), "up_to_six": N_("Up to six"), "nine_moves": N_("Nine moves"), "dealt": N_("Dealt"),
    "face_up": N_("Face up"), "dummy": N_("Dummy"), "split": N_("Split"), "plays_on": N_("Plays on"),
    "wins": N_("Wins"), "facts": N_("Facts"), "blank": N_("Blank"), "deduce": N_("Deduce"), "week": N_("Week"),
    "brisk": N_("Brisk"), "relaxed": N_("Relaxed"), "none": N_("None"), "one_week": N_("One week"),
    "off": N_("Off"), "twice_a_day": N_("Twice a day"), "daily": N_("Daily"),
}  # fmt: skip


def page(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    form, throttled = NewGameForm(request.POST, me), visitor.too_fast(request, "new game")
    if not throttled and visitor.takes(request, form):
        try:
            return _open(request, form, me)
        except Refused as refused:
            visitor.refuse(request, None, refused.reason)
    options = [_option(name, form[name].value() or "") for name in OPTIONS]
    return visitor.show(
        request,
        "new",
        throttled=throttled,
        me=me,
        presets=[(preset, label_of(name)) for name, preset in PRESETS.items()],
        preset=form["preset"].value() or "classic",
        options=options,
        customised=any(option["chosen"] for option in options),
        site_address=settings.CLUE_ADDRESS,
    )


def _open(request: HttpRequest, form: NewGameForm, me: Address | None) -> HttpResponse:
    values = form.cleaned_data
    email, name = values["email"], values["name"]
    proven = bool(me and me.email == email)
    lobby, remarks = requests.open_by_form(
        email, name, form.wish, values["friends"], proven=proven, zone=values["zone"], ticket=values["form"]
    )
    if not proven:
        return visitor.to_inbox(request, email, "host")
    visitor.tell(request, lobby.game, *remarks)
    return redirect("lobby", lobby.host.link_key)


def label_of(value: str) -> str:
    return _(LABELS[value]) if value in LABELS else value.replace("_", " ").capitalize()


def _option(name: str, chosen: str) -> dict[str, Any]:
    option = OPTIONS[name]
    values = {**option.values, **(_own_editions() if name == "edition" else {})}
    choices = [(value, label_of(value), line) for value, line in values.items()]
    return {"name": name, "title": option.title, "chosen": chosen, "choices": choices}


def _own_editions() -> dict[str, str]:
    """The operator's, but for any file that is faulty."""
    lines = {}
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):
            if name not in OPTIONS["edition"].values:
                edition = load_edition(name, settings.CLUE_EDITIONS_DIR)
                lines[name] = _("{title}: {suspects} suspects, {weapons} weapons, {rooms} rooms.").format(
                    title=edition.heading,
                    suspects=len(edition.suspects),
                    weapons=len(edition.weapons),
                    rooms=len(edition.rooms),
                )
    return lines
