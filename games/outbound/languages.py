"""For whoever cannot read a game's first mail."""

from django.utils.translation import gettext as _

from games.outbound.blocks import Labelled, Section
from games.words import language, languages
from games.words.folders import order_for


def other_languages() -> Section:
    orders = " / ".join(order_for(code) for code in languages() if code != language())
    return Section([Labelled(_("For another language, reply:"), orders, "orders")])
