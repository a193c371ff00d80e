"""What other pages show of series and clubs: `{% load clubs %}`."""

from typing import Any

from django import template

from games import scores
from games.models import Address, Game
from games.wording import words_for

register = template.Library()


@register.simple_tag
def series_score(game: Game) -> str:
    """Empty for a game that is no rematch. A club's score is for its members, whom a seat's link does not prove."""
    score = scores.score_for(game, None)
    return words_for(None, on_page=True)(score) if score else ""


@register.inclusion_tag("games/clubs/_mine.html")
def my_clubs(me: Address) -> dict[str, Any]:
    theirs = me.memberships.select_related("club").order_by("club__name")
    return {"memberships": [each for each in theirs if each.may_look and each.state != each.State.DECLINED]}
