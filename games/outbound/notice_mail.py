"""Any mail that is not about play: an invitation, a confirmation, a word to the host, a ruling."""

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.links import absolute
from games.messages.notices import Purpose
from games.models import Mail
from games.outbound.blocks import Block, Button, Buttons, Labelled, Section, Sheet, Text, WebLink
from games.outbound.user_text import one_line, quoted, without_links
from games.wording import words_for

SITE_NAME = "Clue by Mail"


def notice_sheet(mail: Mail) -> Sheet:
    notice, game, player = mail.notice, mail.game, mail.player
    words = words_for(game, player)
    # Anyone can have these sent to any address, so they carry no title or link of the asker's choosing.
    unproven = mail.purpose in (Purpose.CONFIRM_GAME, Purpose.NO_GAME)
    sections = [Section([Text(without_links(text) if unproven else text)]) for text in notice.paragraphs(words)]
    said = notice.quotes(words)
    sections.append(
        Section([Labelled(_("{name} said:").format(name=who), quoted(text), "quote") for who, text in said])
    )
    if replies := [(what, one_line(orders)) for what, orders in notice.replies(words)]:
        offers: list[Block] = [Labelled(_("{what}, reply:").format(what=w), orders, "orders") for w, orders in replies]
        sections.append(
            Section([*offers, Buttons([Button(capfirst(orders), orders) for _what, orders in replies])], "ask")
        )

    # The link opens the hand, so it goes to no address but the one that holds the seat now.
    seated = player if player and not player.left and player.address_id == mail.address_id else None
    page = absolute(reverse("seat", args=[seated.link_key])) if seated else None
    links = {url: one_line(link.label) for link in notice.links(words) if (url := absolute(link.path))}
    sections.append(Section([WebLink(label, url) for url, label in links.items()]))
    small_print = [_("For {name} alone.").format(name=seated.name)] if seated else []
    subject = notice.title(words)
    return Sheet(
        subject=subject,
        where=game.title if game and not unproven else SITE_NAME,
        headline=capfirst(subject),
        sections=sections,
        page=WebLink(_("Your page"), page) if page and page not in links else None,
        small_print=[*small_print, _("Only the game reads your reply. To stop this mail, reply UNSUBSCRIBE.")],
    )
