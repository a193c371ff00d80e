"""Any mail that is not about play: an invitation, a confirmation, a word to the host, a ruling."""

from collections.abc import Iterable

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.links import absolute
from games.messages.notices import Purpose
from games.models import Mail
from games.outbound.blocks import Button, Buttons, Labelled, Section, Sheet, Text, WebLink
from games.outbound.languages import other_languages
from games.outbound.user_text import one_line, quoted, without_links
from games.wording import words_for

SITE_NAME = "Clue by Mail"


def notice_sheet(mail: Mail) -> Sheet:
    notice, game, player = mail.notice, mail.game, mail.player
    words = words_for(game, player)
    # Anyone can have these sent to any address, so they carry no title or link of the asker's choosing.
    unproven = mail.purpose in (Purpose.CONFIRM_GAME, Purpose.NO_GAME) or (
        mail.purpose.is_of_a_club and mail.question_id
    )
    paragraphs = [Section([Text(without_links(text) if unproven else text)]) for text in notice.paragraphs(words)]
    quotes = [Labelled(_("{name} said:").format(name=who), quoted(text), "quote") for who, text in notice.quotes(words)]
    # An invitation's details can wait. Any other notice must be read before it is answered.
    lead = 1 if mail.purpose in (Purpose.INVITATION, Purpose.CLUB_INVITATION) else len(paragraphs)
    sections = [*paragraphs[:lead], Section([*quotes]), _replies(notice.replies(words)), *paragraphs[lead:]]

    # The link opens the hand, so it goes to no address but the one that holds the seat now.
    seated = player if player and not player.left and player.address_id == mail.address_id else None
    page = absolute(reverse("seat", args=[seated.link_key])) if seated else None
    links = {url: one_line(link.label) for link in notice.links(words) if (url := absolute(link.path))}
    sections.append(Section([WebLink(label, url) for url, label in links.items()]))
    if mail.purpose in (Purpose.INVITATION, Purpose.SEAT_OFFER, Purpose.CONFIRM_JOIN):
        sections.append(other_languages())
    small_print = [_("For {name} alone.").format(name=seated.name)] if seated else []
    if game:
        small_print.append(_("Only the game reads your reply. To stop this game's mail, reply UNSUBSCRIBE."))
    elif mail.purpose.is_of_a_club:
        small_print.append(_("Only the server reads your reply. To hear no more of this club, reply UNSUBSCRIBE."))
    else:
        small_print.append(_("No more mail follows from this one. To stop a game's mail, reply UNSUBSCRIBE to it."))
    subject = notice.title(words)
    return Sheet(
        subject=subject,
        where=game.heading if game and not unproven else SITE_NAME,
        headline=capfirst(subject),
        sections=sections,
        page=WebLink(_("Your page"), page) if page and page not in links else None,
        small_print=small_print,
    )


def _replies(replies: Iterable[tuple[str, str]]) -> Section:
    offers = [Labelled(_("{what}, reply:").format(what=what), orders, "orders") for what, orders in replies]
    buttons = Buttons([Button(capfirst(offer.text), offer.text) for offer in offers])
    return Section([*offers, buttons] if offers else [], "ask")
