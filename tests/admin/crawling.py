"""Fetch every page of the admin, and find out whether any of them depends on a secret.

Keys and private words are looked for as text. That cannot work for cards, whose names are on every board, so the pages
are fetched again after every secret of the game has been changed, and must come out the same.
"""

import re
from html import unescape
from urllib.parse import quote_plus

import msgspec
from django.apps import apps
from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Reverse

from games.models import ChatMessage, Event, Game, Inbound, Mail, Member, Player, Question, Seat, Secret
from games.rules.deal import Deal

NOTE, WHISPER, BODY = "quokka", "wombat", "numbat"
_LINK = re.compile(r'(?:href|action)="((?:/admin/|\?)[^"#]*)')
_WAY_BACK = re.compile(r"[?&](dispute|_changelist_filters)=[^&]*$")  # it only sets where "Go back" leads
_TOKEN = re.compile(r'name="(csrfmiddlewaretoken|ticket)" value="\w+"')


def secret_words(game):
    return {
        "the seed": [msgspec.json.decode(game.secret.deal, type=Deal).seed],
        "a link": [game.watch_key, *game.players.values_list("link_key", flat=True)],
        "a link to a club": list(Member.objects.values_list("link_key", flat=True)),
        "a reply address": list(Mail.objects.values_list("reply_key", flat=True)),
        "a note": [NOTE],
        "a whisper": [WHISPER],
        "a mail's body": [BODY],
    }


def usual_paths():
    """What Django's admin would have for each table of the project, whether or not a page links to it."""
    for model in apps.get_models():
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        yield from (base, f"{base}add/")
        for pk in model.objects.order_by("pk").values_list("pk", flat=True)[:1]:
            yield from (f"{base}{pk}/{page}/" for page in ("change", "history", "delete", "password"))


def fetch(client, path):
    response = client.get(path)
    assert response.status_code < 500, path
    return response.status_code, _TOKEN.sub("", f"{response.get('Location', '')}{response.content.decode()}")


def crawl(client, paths, follow=True):
    """By path, the status and the page."""
    pages, ahead = {}, list(paths)
    while ahead:
        if (path := ahead.pop()) not in pages:
            pages[path] = fetch(client, path)
            here = path.partition("?")[0]
            for link in map(unescape, _LINK.findall(pages[path][1]) if follow else ()):
                link = _WAY_BACK.sub("", link)
                if not (link.startswith("?") and here != path):  # filters are tried one at a time
                    ahead.append(here + link if link.startswith("?") else link)
    return pages


def change_every_secret(game):
    """Ann and Dev swap hands and the envelope gets Ben's cards; Cat showed her other card; nobody has a plan."""
    deal = msgspec.json.decode(game.secret.deal, type=Deal)
    swap = {"plum": "mustard", "knife": "pipe", "library": "hall"}
    swap |= {theirs: ours for ours, theirs in swap.items()}
    hands = {seat: tuple(swap.get(card, card) for card in hand) for seat, hand in deal.hands.items()}
    hands["scarlet"], hands["green"] = hands["green"], hands["scarlet"]
    other = msgspec.structs.replace(deal, hands=hands, envelope=tuple(swap[card] for card in deal.envelope))
    Secret.objects.update(deal=msgspec.json.encode(other).decode())
    shown = Event.objects.get(type="shown")
    assert '"card":"candlestick"' in shown.data and Seat.objects.exclude(plan=None).exists()
    Event.objects.filter(id=shown.id).update(data=shown.data.replace("candlestick", "white"))
    Event.objects.exclude(cause="stand_in").update(cause="plan")
    Seat.objects.update(plan=None, marks={"rope": {"white": "yes"}}, remarks=["Something else."])
    Question.objects.update(text="Something else?")
    ChatMessage.objects.filter(channel__in=("note", "whisper")).update(text="something else")
    Inbound.objects.update(raw=b"Subject: something else\r\n\r\nsomething else", envelope_to="")
    Mail.objects.update(facts={}, reply_key=Reverse("reply_key"), message_id=Value(""))
    Player.objects.update(link_key=Reverse("link_key"))
    Game.objects.update(watch_key=Reverse(F("watch_key")))


def leaks(client, game, pages):
    """What the pages give away. A search for a secret may repeat it, but must find no more than it would otherwise."""
    found, words = [], secret_words(game)
    for path, (_, page) in pages.items():
        for what, secrets in words.items():
            if any(secret[:12] in page.lower() and quote_plus(secret[:12]) not in path for secret in secrets):
                found.append(f"{path} shows {what}")
    with transaction.atomic():
        change_every_secret(game)
        served = [path for path, (status, _) in pages.items() if status != 404]
        found += [f"{path} changes with the secrets" for path in served if fetch(client, path) != pages[path]]
        transaction.set_rollback(True)
    return found
