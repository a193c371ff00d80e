"""The last mail: the denouement, how near each detective came, and all the cards."""

import logging
from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _

from games import scores
from games.deduction.hindsight import Hindsight
from games.display import scenes
from games.display.chart import chart_png
from games.display.review import CHART, ESTIMATES, ReviewText
from games.links import absolute
from games.models import Member
from games.outbound.blocks import Block, Button, Buttons, Labelled, Lines, Picture, Section, Text, WebLink
from games.outbound.opening import portrait
from games.outbound.recipient import Recipient
from games.words import to_type

logger = logging.getLogger(__name__)


def denouement(to: Recipient) -> Iterator[Section]:
    told = scenes.denouement(to.view, to.names, to.hindsight)
    yield Section([portrait(to, told.culprit), *(Text(paragraph, "story") for paragraph in told.scene)])
    yield Section([Text(" ".join(told.personal))] if told.personal else [], "secret")
    member = scores.member_for(to.game, to.player.address)
    score = scores.score_for(to.game, member)
    yield Section([Text(to.words(score), "loud")] if score else [])
    again = _('To talk it over, begin a reply with "tell everyone". For another case, reply REMATCH.')
    yield Section([Text(again), Buttons([Button(_("Another case"), to_type("rematch"))])], "ask")
    yield Section([*_club(to, member)])


def _club(to: Recipient, member: Member | None) -> Iterator[Block]:
    if member and member.every_game_since and member.club.automatic:
        coming = _("You are dealt in when the club starts its next game by itself. To stop that, reply:")
        yield Labelled(coming, to_type("ask me each time"), "orders")
    elif member:
        yield Labelled(_("To invite the whole club to a game, reply:"), to_type("new game for the club"), "orders")
    elif to.game.series and not to.game.club_id and to.game.host_id == to.player.address_id:
        yield Labelled(
            _("To have a club with standings of its own, reply:"), to_type("keep this table as a club"), "orders"
        )
    if member and (url := absolute(reverse("club", args=[member.link_key]))):
        yield WebLink(_("The club's standings"), url)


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
