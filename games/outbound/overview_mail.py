"""One mail about all a person's games: those that wait come first, each with its own reply address."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import store, waiting
from games.links import absolute
from games.messages.person import OnHoliday, Overview
from games.models import Address, Game, Mail
from games.models.lobby import Guest
from games.outbound import asks
from games.outbound.blocks import Block, Button, Buttons, ReplyAddress, Section, Sheet, Text, WebLink
from games.outbound.notice_mail import SITE_NAME
from games.outbound.recipient import Recipient
from games.waiting import Place
from games.wording import GameWords, words_for
from games.words import Reason, Words, listing, to_type

IN_FULL, MOST_LISTED = 5, 20  # games; mail programs clip a long mail


def overview_sheet(mail: Mail) -> Sheet:
    notice, address = mail.notice, mail.address
    assert isinstance(notice, Overview) and address
    places, words = waiting.places_of(address), words_for(None)
    waits, others = [place for place in places if place.waits], [place for place in places if not place.waits]
    sections = [
        Section([Text(words(said))], "trouble" if isinstance(said, Reason) else "plain") for said in notice.remarks
    ]
    if mail.question:
        yes = Button(_("Yes"), to_type("yes"))
        sections.append(Section([Text(words(mail.question.prompt)), Buttons([yes])], "ask"))
    sections.append(Section([*_how_to_reply(notice, places)]))
    sections += [_waiting(mail, place, at < IN_FULL) for at, place in enumerate(waits[:MOST_LISTED])]
    sections += _lobbies(mail, address)
    sections.append(
        Section([block for place in others[:MOST_LISTED] for block in _other(mail, place)], title=_("Under way"))
    )
    if left_out := len(waits[MOST_LISTED:]) + len(others[MOST_LISTED:]):
        more = ngettext("You are in {count} more game.", "You are in {count} more games.", left_out)
        sections.append(Section([Text(more.format(count=left_out))]))
    sections.append(Section([*_holiday(mail, address, words, bool(places))]))
    counted = ngettext("{count} game is waiting for you.", "{count} games are waiting for you.", len(waits))
    private = _("For {name} alone: this mail opens all your seats, so do not forward it.")
    return Sheet(
        subject=notice.title(words),
        where=SITE_NAME,
        headline=counted.format(count=len(waits)) if waits else _("No game is waiting for your move."),
        sections=sections,
        page=WebLink(_("My games"), url) if (url := absolute(reverse("my-games"))) else None,
        small_print=[
            private.format(name=address.person.name),
            _("To stop the mail of all these games, reply UNSUBSCRIBE."),
        ],
    )


def _waiting(overview: Mail, place: Place, in_full: bool) -> Section:
    player = place.player
    mail, blocks = waiting.mail_to_answer(overview, player.id), list[Block]()
    words = GameWords(zone=player.zone)
    if mail and in_full:
        to = Recipient(mail, None, None)
        others = [name for suspect, name in to.names.items() if suspect in to.roster.seats and suspect != to.view.me]
        who = _("{name} as {suspect:name}, against {others}.")
        blocks.append(Text(to.words.fill(who, name=player.name, suspect=to.view.me, others=listing(others)), "small"))
        blocks += _asked(to, is_open=bool(mail.question and mail.question.open))
    if place.due:
        blocks.append(Text(words.fill(_("Please answer by {when:deadline}."), when=place.due)))
    blocks += [ReplyAddress(_("Reply to this game"), mail.reply_key)] if mail else []
    return Section([*blocks, *_page("seat", player.link_key)], "ask", player.game.heading)


def _asked(to: Recipient, is_open: bool) -> Iterator[Block]:
    """As its own mail had it, in short."""
    if is_open and to.facts.question:
        yield Text(to.words(to.facts.question))
    if to.briefing.asked or to.view.planning:
        yield from [Text(_("It is your turn."))] * bool(to.briefing.step)
        blocks = (asks.asked(to) if to.briefing.asked else asks.plan_invitation(to)).blocks
        yield from (b for b in blocks if not (isinstance(b, Buttons) or (isinstance(b, Text) and b.style == "small")))


def _other(overview: Mail, place: Place) -> Iterator[Block]:
    player = place.player
    if place.paused:
        text = _("{title}, as {suspect:name}: paused.")
    elif player.absence:
        text = _("{title}, as {suspect:name}: a stand-in plays for you.")
    else:
        text = _("{title}, as {suspect:name}: waiting for the others.")
    yield Text(Words(store.edition_of(player.game)).fill(text, title=player.game.heading, suspect=player.seat.suspect))
    if mail := waiting.mail_to_answer(overview, player.id):
        yield ReplyAddress(_("Reply to this game"), mail.reply_key, quiet=True)


def _lobbies(overview: Mail, address: Address) -> Iterator[Section]:
    """Not one that is yet to be confirmed: anyone can ask for that, under any title."""
    guests = Guest.objects.filter(
        Q(state__in=(Guest.State.INVITED, Guest.State.JOINED)) | Q(game__host=address),
        address=address,
        game__status=Game.Status.LOBBY,
        game__lobby__closed=False,
        game__lobby__confirmed=True,
    )
    for guest in guests.select_related("game").order_by("state", "id")[:IN_FULL]:
        invited = guest.state == Guest.State.INVITED
        blocks: list[Block] = [Text(_("You are invited. Write JOIN or NO.") if invited else _("It has not begun yet."))]
        if mail := waiting.mail_to_answer(overview, None, guest.game_id):
            blocks.append(ReplyAddress(_("Reply to this game"), mail.reply_key, quiet=not invited))
        yield Section(blocks, "ask" if invited else "plain", guest.game.heading)


def _page(route: str, key: str) -> list[Block]:
    return [WebLink(_("Your page"), url)] if (url := absolute(reverse(route, args=[key]))) else []


def _how_to_reply(notice: Overview, places: list[Place]) -> Iterator[Block]:
    if sole := next((place.player for place in places if place.player.id == notice.sole), None):
        yield Text(
            _("A move in a plain reply to this mail is played in {title}.").format(title=sole.game.heading), "small"
        )
    elif places:
        yield Text(_("Send each move to its own game's address, not as a plain reply to this mail."), "small")


def _holiday(mail: Mail, address: Address, words: GameWords, plays: bool) -> Iterator[Block]:
    person, notice, today = address.person, mail.notice, timezone.now().date()
    assert isinstance(notice, Overview)
    if mail.question or any(isinstance(said, OnHoliday) for said in notice.remarks):
        return
    if person.holiday_back and person.holiday_ends_after(today):
        yield Text(words(OnHoliday(None if person.on_holiday(today) else person.holiday_first, person.holiday_back)))
    elif plays:
        yield Text(_("Going away? Reply with AWAY and the days, and a stand-in plays in all your games."), "small")
