"""After a turn, the way to the next game that waits."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games import waiting
from games.models import Player
from games.web.lobby import visitor

register = template.Library()


@register.inclusion_tag("games/lobby/_next_game.html")
def next_game(request: HttpRequest, player: Player) -> dict[str, str]:
    """A seat's link may have been passed on. Without a sign-in, it neither names nor opens another seat."""
    if not (other := waiting.next_game(player)):
        return {}
    if visitor.signed_in(request) != player.address:
        return {"link": reverse("next-game")}
    return {"link": reverse("seat", args=[other.link_key]), "title": other.game.heading}
