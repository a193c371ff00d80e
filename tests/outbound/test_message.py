"""Headers, MIME and links."""

import re
from html import unescape
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from anymail.utils import Attachment
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.display.portraits import portrait_png
from games.mailmarks import KEY_PATTERN, MARKER
from games.messages.notices import Link, Notice, Purpose
from games.orders import kinds, parse
from games.outbound.compose import compose
from tests.display.positions import decisions, played
from tests.outbound.specimens import DEADLINE, Sent, Stored, mail_row


class AWordForTests(Notice):
    purpose, subject, text = Purpose.NEW_LINK, "a word", "Something happened."

    def links(self, words):
        return [Link("The lobby", "/lobby/")]


NOTICE = AWordForTests()


@pytest.fixture
def stored(db):
    return Stored(played(4))


def hrefs(mail):
    return [unescape(href) for href in re.findall(r'href="([^"]*)"', mail.html)]


def test_both_parts_begin_with_the_marker_and_end_with_the_key(stored):
    address = stored.players["white"].address
    for mail in (stored.mail("scarlet", 2), Sent(mail_row("new_link", NOTICE, address))):
        for part in (mail.text, mail.html_text):
            assert part.startswith(MARKER)
            assert part.rstrip().endswith(f"Game reference: {mail.row.reply_key}")
            assert "UNSUBSCRIBE" in part
    assert mail.subject == "Clue: a word (Clue by Mail)"


def test_headers_route_the_reply_and_are_the_same_on_every_attempt(stored, clock):
    row = stored.row_for("scarlet", 2)
    first = Sent(row).message
    clock.shift(3600)
    assert Sent(row).message["Date"] == first["Date"]
    assert first["From"] == "Clue by Mail <clue@game.example>"
    assert first["Reply-To"] == f"clue+{row.reply_key}@game.example"
    assert first["List-Unsubscribe"].strip() == f"<mailto:{first['Reply-To']}?subject=unsubscribe>"
    assert (first["Auto-Submitted"], first["List-Unsubscribe-Post"]) == ("auto-generated", None)
    assert stored.row.id in first["List-Id"]
    thread, own = first["References"].split()
    assert own == first["Message-ID"] == row.message_id
    assert not re.search(KEY_PATTERN, thread)
    assert thread in stored.mail("scarlet", 3).message["References"]
    assert thread not in stored.mail("white", 2).message["References"]


def test_one_click_unsubscribing_needs_https(stored, settings):
    settings.CLUE_URL = "https://clue.example"
    mail = stored.mail("scarlet", 2)
    assert f"<https://clue.example/unsubscribe/{mail.row.reply_key}/>" in mail.message["List-Unsubscribe"]
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_a_site_with_no_address_on_the_web_sends_no_web_links(stored, settings):
    settings.CLUE_URL = ""
    player = stored.players["scarlet"]
    notice = Sent(mail_row("new_link", NOTICE, player.address, game=stored.row, player=player))
    for mail in (stored.mail("scarlet", 2, "opening"), stored.mail("white", stored.game.n, "ending"), notice):
        assert "http" not in mail.text + mail.html
        assert all(href.startswith("mailto:") for href in hrefs(mail))


def test_the_seat_link_goes_only_to_the_address_that_holds_the_seat(stored):
    player, other = stored.players["scarlet"], stored.players["white"]

    def has_link(address):
        return player.link_key in Sent(mail_row("new_link", NOTICE, address, game=stored.row, player=player)).text

    assert has_link(player.address)
    assert not has_link(other.address)
    player.left = "replaced"
    assert not has_link(player.address)


def test_the_board_is_a_related_image_for_smtp_and_an_inline_one_for_anymail(stored, settings):
    mail = stored.mail("scarlet", 2)
    kinds_of_part = [part.get_content_type() for part in mail.message.walk()]
    assert kinds_of_part == ["multipart/related", "multipart/alternative", "text/plain", "text/html", "image/png"]
    (image,) = map(Attachment, mail.composed.attachments)
    assert image.inline and image.content.startswith(b"\x89PNG")
    assert f'src="cid:{image.cid}"' in mail.html
    settings.CLUE_ESP = "brevo"
    mail = stored.mail("scarlet", 2, extras=("board",))
    assert not mail.composed.attachments and "<img" not in mail.html
    assert "Square H25: you" in mail.html_text


def test_each_choice_is_a_filled_in_reply_and_a_filled_in_form(stored):
    seat, n = stored.first(lambda view: view.owed and view.step == "move")
    mail, view = stored.mail(seat, n), stored.game.until(n).view(seat)
    replies = [href for href in hrefs(mail) if href.startswith(f"mailto:{mail.message['Reply-To']}?")]
    assert all(href.endswith("%0D%0A") and "+" not in href.partition("?")[2] for href in replies)
    orders = [order for href in replies for order in parse(unquote(href.split("body=")[1]), stored.vocabulary).orders]
    forms = [{k: v[0] for k, v in parse_qs(urlsplit(href).query).items()} for href in hrefs(mail) if "/?" in href]
    shows = [{"show": card, "to": debt.to} for debt in view.owed for card in view.showable(debt)]
    asks = [{"room": o.room, "suspect": o.suspect, "weapon": o.weapon} for o in orders if isinstance(o, kinds.Suggest)]
    assert asks and forms == shows + asks and len(replies) <= 4
    assert [order.card for order in orders if isinstance(order, kinds.Show)] == [show["show"] for show in shows]


def test_styles_are_inline_and_only_dark_mode_is_left_in_a_style_sheet(stored):
    html = stored.mail("scarlet", 2).html
    (sheet,) = re.findall(r"(?s)<style[^>]*>(.*?)</style>", html)
    assert sheet.strip().startswith("@media (prefers-color-scheme:dark)")
    cells = re.findall(r'<td[^>]*class="go"[^>]*>', html)
    assert cells and all("padding:" in cell for cell in cells)  # classic Outlook drops a link's own
    assert re.search(r'<td[^>]*class="sheet"[^>]*word-break:break-word', html)  # Gmail ignores overflow-wrap


def test_the_first_mail_has_the_readers_portrait_and_the_last_the_culprits(stored):
    edition, culprit = stored.game.table.edition, stored.game.deal.envelope[0]
    for as_of, kind, suspect in ((2, "opening", "white"), (stored.game.n, "ending", culprit)):
        portrait = Attachment(stored.mail("white", as_of, kind).composed.attachments[0])
        assert portrait.content == portrait_png(edition, suspect)


def test_no_button_accuses(stored):
    mail = stored.mail(*stored.first(lambda view: view.step == "close"))
    bodies = [unquote(href.split("body=")[1]) for href in hrefs(mail) if href.startswith("mailto:")]
    assert [parse(body, stored.vocabulary).orders for body in bodies] == [(), (kinds.Done(),)]


def test_names_and_titles_stay_text_in_any_script(db):
    title = "<i>Ночь</i> =?utf-8?q?x?=\r\nBcc: a@b.example"
    mail = Stored(played(4), ["<img src=x>李", "Zoë & {{ x }}", "שרה", "Dev"], title).mail("scarlet", 2, "opening")
    assert mail.subject == "Clue: you go first (<i>Ночь</i> = ?utf-8?q?x?= Bcc: a@b.example)"
    assert mail.message["Bcc"] is None
    assert "<img src=x" not in mail.html and "<i>Ночь" not in mail.html
    assert all(
        name in part for name in ("<img src=x>李", "Zoë & {{ x }}", "שרה") for part in (mail.text, mail.html_text)
    )


def test_late_in_a_talkative_six_seat_game_a_mail_is_small_and_takes_no_more_queries(db):
    stored = Stored(played(6, "notebook=deduce"))
    moments, counts = list(decisions(stored.game)), []
    for (n, seat), words in ((moments[0], 1), (moments[-1], 60)):
        last = max(stored.talk("mustard", "Quite a long remark. " * 40) for _ in range(words))
        row = stored.row_for(seat, n, until_message=last)
        compose(row, DEADLINE)
        with CaptureQueriesContext(connection) as queries:
            mail = Sent(row)
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 3
    assert len(mail.html.encode()) < 60_000
    assert "HISTORY" in mail.text
