"""For whoever cannot read a game's first mail."""

from django.utils.translation import gettext as _

from games.outbound.blocks import Labelled, Section, Text
from games.words import language, languages
from games.words.folders import order_for


def other_languages() -> Section:
    offers = [
        Labelled(f"{name}:", order_for(code), "orders") for code, name in languages().items() if code != language()
    ]
    return Section([Text(_("For another language, reply:"), "small"), *offers])
