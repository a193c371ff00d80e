"""Any mail that is not about play: an invitation, a confirmation, a word to the host, a ruling."""

from functools import cache

from django.urls import reverse

from games import store
from games.links import absolute
from games.models import Mail
from games.orders import Vocabulary
from games.outbound.blocks import Block, Offer, Said, Section, Sheet, WebLink
from games.outbound.harmless import Guard, one_line, quoted
from games.rules.cards import Edition
from games.rules.editions import load_edition
from games.wording import words_for

SITE_NAME = "Clue by Mail"


@cache
def _classic() -> Edition:
    return load_edition("classic")


def notice_sheet(mail: Mail) -> tuple[Sheet, Guard]:
    notice, game, player = mail.notice, mail.game, mail.player
    words = words_for(game, player)
    guard = Guard(Vocabulary(store.edition_of(game) if game else _classic()))
    sections = [Section("", [guard.sentence(paragraph)]) for paragraph in notice.paragraphs(words)]
    sections.append(Section("", [Said(f"{guard.name(who)} said", said) for who, said in notice.quotes(words)]))
    replies: list[Block] = [Offer(one_line(what), one_line(orders)) for what, orders in notice.replies(words)]
    sections.append(Section("", replies, "ask"))

    paths = {link.path: one_line(link.label) for link in notice.links(words)}
    # The link opens the hand, so it goes to no address but the one that holds the seat now.
    seated = player and not player.left and player.address_id == mail.address_id
    if player and seated:
        paths.setdefault(reverse("seat", args=[player.link_key]), "Your page")
    sections.append(Section("", [WebLink(label, url) for p, label in paths.items() if (url := absolute(p))]))

    subject = one_line(notice.title(words))
    whose = [guard.name(player.name)] if player else []
    whose += [quoted(game.title)] if game else []
    sheet = Sheet(
        subject=subject,
        where=game.title if game else SITE_NAME,
        headline=guard.sentence(subject[:1].upper() + subject[1:]),
        whose=f"{'For' if player else 'The game'}: {', in '.join(whose)}" if whose else "",
        private=bool(seated),
        sections=sections,
        footer=("Only the game reads your reply.",),
    )
    return sheet, guard
