"""The last mail: the denouement, how near each detective came, and all the cards."""

import logging
from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from games.deduction.hindsight import Hindsight
from games.display import scenes
from games.display.chart import chart_png
from games.display.review import CHART, ESTIMATES, ReviewText
from games.links import absolute
from games.outbound.blocks import Block, Button, Buttons, Lines, Picture, Section, Text, WebLink
from games.outbound.opening import portrait
from games.outbound.recipient import Recipient
from games.words import to_type

logger = logging.getLogger(__name__)


def denouement(to: Recipient) -> Iterator[Section]:
    told = scenes.denouement(to.view, to.names, to.hindsight)
    yield Section([portrait(to, told.culprit), *(Text(paragraph, "story") for paragraph in told.scene)])
    yield Section([Text(" ".join(told.personal))] if told.personal else [], "secret")
    again = _('To talk it over, begin a reply with "tell everyone". For another case, reply REMATCH.')
    yield Section([Text(again), Buttons([Button(_("Another case"), to_type("rematch"))])], "ask")


def case_review(to: Recipient) -> Section:
    blocks: list[Block] = []
    try:
        blocks += _in_hindsight(to, to.hindsight) if to.hindsight else ()
    except Exception:  # the news that the game is over matters more than its chart
        logger.exception("the review was left out of a mail", extra={"game": to.game.id})
    blocks.append(Lines([*_hands(to)]))
    if url := absolute(reverse("review", args=[to.player.link_key])):
        blocks.append(WebLink(_("Replay the case"), url))
    return Section(blocks, title=_("The case in review"))


def _in_hindsight(to: Recipient, hindsight: Hindsight) -> list[Block]:
    review = ReviewText(to.view, hindsight, to.names)
    blocks: list[Block] = [Text(review.headline())]
    if review.has_clues:
        blocks.append(Picture("chart", chart_png(to.view.edition, hindsight), _(CHART)))
    if review.has_estimates:
        blocks.append(Text(_(ESTIMATES), "small"))
    return blocks


def _hands(to: Recipient) -> Iterator[str]:
    view = to.view
    assert view.solution
    for holder, hand in view.solution.hands.items():
        yield to.say(_("{seat:who} held {cards:short commas}."), seat=holder, cards=view.edition.in_order(hand))
    if view.table.face_up:
        yield to.say(_("Face up: {cards:short commas}."), cards=view.table.face_up)


def seed(to: Recipient) -> str:
    assert to.view.solution
    text = _("The deal and every throw follow from the seed {seed}, whose SHA-256 is the fingerprint {fingerprint}.")
    return text.format(seed=to.view.solution.seed, fingerprint=to.view.fingerprint)
