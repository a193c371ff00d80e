"""Small pictures for pages, in the board's own hand: `{% load pieces %}`, then `{% piece edition card %}`."""

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.display import board_art as art
from games.display import portraits
from games.rules.cards import Edition
from games.words import Message, Words

register = template.Library()

PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # on a grid of three by three
ICONS = {  # strokes
    "board": "M-8-8H8V8H-8zM-8-1h6v-7M8 2H2v6M2-8v4h6M-8 4h5v4",
    "cards": "M-2-8H8V6H-2zM-5-5l-4 1 3 13 8-1",
    "notebook": "M-6-9H8V9H-6zM-8-4h4M-8 4h4M-1 0l2 2 4-5",
    "story": "M0-5q-4-3-9-2V6q5-1 9 2 4-3 9-2V-7q-5-1-9 2V8",
    "talk": "M-8-7H8V4H0l-5 4V4h-3zM-4-3h8M-4 0h5",
    "more": "M-8-6H8M-8 0H8M-8 6H8",
    "zoom": "M-8-2a6 6 0 1 0 12 0A6 6 0 1 0-8-2M2.5 2.5L8 8M-4.5-2h5",
    "close": "M-6-6L6 6M6-6L-6 6",
}


@register.simple_tag
def piece(edition: Edition, card: str) -> SafeString:
    """A card's emblem. It only decorates, so put the name beside it."""
    if card in edition.suspects:
        return _svg("piece face", portraits.portrait(edition, card))
    if card in edition.weapons:
        return _svg("piece", art.weapon(card))
    decor = art.drawings().rooms.get(card)
    floor, ink = (decor.shade, decor.ink) if decor else (art.PAPER, art.INK)
    door = (
        f'<path d="M-7 9V-2a7 7 0 0 1 14 0V9z" fill="{floor}"/><path d="M-4 6V-2a4 4 0 0 1 8 0V6zM2 2h0" fill="none"/>'
    )
    return _svg("piece", f'<g stroke="{ink}">{door}</g>')


@register.simple_tag
def portrait(edition: Edition, card: str) -> SafeString:
    """The picture on a playing card, which has space for a room's furniture."""
    decor = art.drawings().rooms.get(card) if card in edition.rooms else None
    if not decor:
        return piece(edition, card)
    return SafeString(
        f'<svg class="piece furnished" viewBox="-56 -33 112 66" stroke="{decor.ink}" stroke-width="2" '
        f'aria-hidden="true"><rect x="-55" y="-32" width="110" height="64" rx="7" fill="{decor.colour}"/>'
        f'<path d="{decor.body}" fill="{decor.shade}"/><path d="{decor.detail}" fill="none"/></svg>'
    )


@register.simple_tag
def die(face: int) -> SafeString:
    pips = "".join(f"M{int(at) % 3 * 5 - 5} {int(at) // 3 * 5 - 5}h0" for at in PIPS[face])
    cube = f'<rect x="-9.5" y="-9.5" width="19" height="19" rx="4" fill="{art.PAPER}" stroke="{art.INK}"/>'
    return _svg("die", f'{cube}<path d="{pips}" stroke="#8f1d2c" stroke-width="3.6"/>')


@register.simple_tag
def icon(name: str) -> SafeString:
    """It only decorates. The style sheet strokes it."""
    return _svg("icon", f'<path d="{ICONS[name]}"/>' + '<path class="plus" d="M-2-4.5v5"/>' * (name == "zoom"))


@register.filter
def card_name(card: str, edition: Edition) -> str:
    return edition.name(card)


@register.filter
def short_name(card: str, edition: Edition) -> str:
    return edition.short(card)


@register.filter
def kind_name(kind: str) -> str:
    return {"suspect": _("Suspect"), "weapon": _("Weapon"), "room": _("Room")}[kind]


@register.filter
def deck_name(kind: str) -> str:
    return {"suspect": _("Suspects"), "weapon": _("Weapons"), "room": _("Rooms")}[kind]


def _svg(kind: str, drawing: str) -> SafeString:
    return SafeString(f'<svg class="{kind}" viewBox="-10.5 -10.5 21 21" aria-hidden="true">{drawing}</svg>')


@register.filter
def say(message: Message, words: Words) -> str:
    return words(message)
