"""The form for a new game."""

import hashlib
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.models import Address
from games.models.lobby import Lobby
from games.orders import kinds as o
from games.rules.editions import edition_files, load_edition
from games.rules.options import OPTIONS, PRESETS
from games.rules.refusal import SetupError
from games.services.accounts import permissions, sign_in
from games.services.accounts.people import address_for, clean_name
from games.services.lobby import create, notices
from games.services.lobby.transaction import LockedLobby
from games.services.refused import Refused
from games.web.lobby import visitor
from games.wording import words_for

LABELS = {"true": "On", "false": "Off", "die": "One die"}


def new_game(request: HttpRequest) -> HttpResponse:
    me, refused = visitor.signed_in(request), None
    if request.method == "POST":
        try:
            visitor.throttle(request, "new game")
            lobby = _open(request, me)
            if me:
                return redirect(reverse("lobby", args=[lobby.host.link_key]))
            return visitor.to_inbox(request, str(lobby.game.host), "host")
        except Refused as fault:
            refused = fault
    options = [_option(request, name) for name in OPTIONS]
    return visitor.show(
        request, "new", refused, me=me, presets=PRESETS.values(), options=options, site_address=settings.CLUE_ADDRESS,
        preset=visitor.field(request, "preset") or "classic", customised=any(option["chosen"] for option in options),
    )  # fmt: skip


@transaction.atomic
def _open(request: HttpRequest, me: Address | None) -> LockedLobby:
    name = clean_name(visitor.field(request, "name"))
    host = me or address_for(visitor.field(request, "email"), name)
    form = hashlib.sha256(request.POST.urlencode().encode()).hexdigest()
    if twin := Lobby.objects.filter(thread=form, game__host=host).first():
        return LockedLobby(twin.game, twin)
    wish = o.NewGame(
        title=visitor.field(request, "title"),
        preset=visitor.field(request, "preset") or None,
        options=tuple(f"{option}={value}" for option in OPTIONS if (value := visitor.field(request, option))),
    )
    friends = visitor.people_in(visitor.field(request, "friends"))
    # The host may be sharing the link as well, so nobody can tell when everyone has answered.
    lobby = create.open_lobby(host, name, wish, friends, starts_itself=False)
    lobby.row.thread = form
    lobby.save()
    sign_in.note_time_zone(host, visitor.field(request, "zone"), proven=bool(me))
    if me:
        for remark in create.confirm(lobby):
            messages.info(request, words_for(lobby.game)(remark))
    elif permissions.take_prompt(host.email):
        notices.ask_host(lobby)
    else:
        raise Refused("rationed", f"{host.email} has had its three confirmations for today. Sign in, or try tomorrow.")
    return lobby


def _option(request: HttpRequest, name: str) -> dict[str, Any]:
    option = OPTIONS[name]
    values = {**option.values, **(_own_editions() if name == "edition" else {})}
    return {
        "name": name,
        "title": option.title,
        "chosen": visitor.field(request, name),
        "choices": [(v, LABELS.get(v) or v.replace("_", " ").capitalize(), line) for v, line in values.items()],
    }


def _own_editions() -> dict[str, str]:
    """The operator's, but for any file that is faulty."""
    lines = {}
    for name in edition_files(settings.CLUE_EDITIONS_DIR):
        with suppress(SetupError):
            if name not in OPTIONS["edition"].values:
                edition = load_edition(name, settings.CLUE_EDITIONS_DIR)
                sizes = f"{len(edition.suspects)} suspects, {len(edition.weapons)} weapons, {len(edition.rooms)} rooms"
                lines[name] = f"{edition.title}: {sizes}."
    return lines
