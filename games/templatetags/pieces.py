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
