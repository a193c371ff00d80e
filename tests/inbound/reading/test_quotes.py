import textwrap

import pytest

from games.mailmarks import MARKER
from games.messages.inbound import MixedWithQuote
from tests.inbound.reading.mails import (
    KEY,
    ORDERS,
    SUBJECT,
    TURN_BODY,
    TURN_HTML,
    TURN_TEXT,
    as_html,
    part,
    quoted,
    read,
    typed,
)

WROTE = "On Fri, 6 Mar 2026 at 09:12, Clue <clue@example.org> wrote:"
FRAMES = [
    WROTE,
    f"On Fri, 6 Mar 2026 at 09:12, Clue <\nclue+{KEY}@example.org> wrote:",
    "On Fri, 6 Mar 2026 at 09:12, Clue <clue@example.org\n> wrote:",
    "On Friday, 6 March 2026 at\n09:12, Clue by Mail\n<clue@example.org>\nwrote:",
    "On 06/03/2026 09:12, Clue wrote:",
    "Clue <clue@example.org> wrote:",
    "---- On Fri, 06 Mar 2026 09:12:00 +0000 clue@example.org wrote ----",
    "Le ven. 6 mars 2026 à 09:12, Clue <clue@example.org> a\nécrit\u00a0:",
    "Am 06.03.26 um 09:12 schrieb Clue:",
    "pe 6.3.2026 klo 9.12 Clue (clue@example.org) kirjoitti:",
    "2026年3月6日(金) 9:12 Clue <clue@example.org>:",
    "Ar Gwe, 6 Maw 2026 am 09:12, ysgrifennodd Clue <\nclue@example.org>:",
    "\u202bבתאריך יום ו׳, 6 במרץ 2026 ב-9:12 מאת Clue <clue@example.org>:\u202c",
    "-----Original Message-----",
    "Begin forwarded message:\n\nFrom: Clue <clue@example.org>\nDate: 6 March 2026\n",
    f"________________\nFrom: Clue\nSent: 06 March 2026 09:12\nTo: Ann\nSubject: {SUBJECT}\n",
    f"*Von:* Clue <clue@example.org>\n*Gesendet:* Freitag\n*Betreff:* {SUBJECT}\n",
    f"Saatja: Clue <clue@example.org>\nSaadetud: 6. märts 2026 09:12\nAdressaat: Ann\nTeema: {SUBJECT}\n",
    f"Date: Fri, 6 Mar 2026 09:12\nSubject: {SUBJECT}\nFrom: clue@example.org\n",
]


@pytest.mark.parametrize("frame", FRAMES)
def test_only_the_typed_text_is_read_in_any_framing(frame):
    for quote in (TURN_TEXT, TURN_BODY, quoted(TURN_TEXT), quoted(TURN_BODY), TURN_BODY[:300]):
        for gap in ("\n", "\n\n"):
            assert typed(f"{ORDERS}{gap}{frame}\n{quote}\n") == ORDERS
            assert typed(f"{gap}{frame}\n{quote}\n") == ""


@pytest.mark.parametrize("frame", FRAMES)
def test_orders_below_the_quote_are_read(frame):
    for quote in (TURN_TEXT, quoted(TURN_TEXT)):
        assert typed(f"{frame}\n{quote}\n\n{ORDERS}\n") == ORDERS


@pytest.mark.parametrize("frame", FRAMES)
def test_a_greeting_above_does_not_hide_orders_below_a_marked_quote(frame):
    assert typed(f"Hello\n\n{frame}\n{quoted(TURN_TEXT)}\n\nhall") == "Hello\n\nhall"


@pytest.mark.parametrize(
    "marker",
    [
        "— Type your reply above this line —",
        "---\nType your reply\nabove this line\n---",
        "*TYPE YOUR REPLY ABOVE THIS LINE*",
        "Type\u00a0your reply above this\u200b line",
    ],
)
def test_the_marker_is_known_however_it_is_changed(marker):
    assert typed(f"hall\n{marker}\n{TURN_BODY}") == "hall"


def test_orders_typed_on_the_line_where_the_quote_starts_are_kept():
    assert typed(f"hall{TURN_TEXT}") == "hall"
    assert typed(f"hall     {WROTE}  {TURN_TEXT}") == "hall"
    assert typed(f"hallSent from my Galaxy-------- Original message --------From: Clue {TURN_TEXT}") == "hall"


def test_preview_text_before_the_marker_is_part_of_the_quote():
    assert typed(f"hall\n\n{WROTE}\nYour turn. Try the Study {TURN_TEXT}") == "hall"


@pytest.mark.parametrize("width", [45, 52, 60, 64])
def test_the_tails_of_quoted_lines_that_were_wrapped_again_are_not_typed(width):
    combed = "\n".join(textwrap.fill(line, width) for line in quoted(TURN_TEXT).split("\n"))
    assert typed(f"hall\n\n{combed}") == "hall"


def test_a_quote_marked_only_on_its_first_line_is_all_quote():
    assert typed(f"hall\n\n> {TURN_TEXT}") == "hall"


def test_an_answer_between_quoted_lines_is_read():
    question, rest = TURN_TEXT.split("\nExample")
    assert typed(f"{quoted(question)}\n\nhall\n\n{quoted('Example' + rest)}") == "hall"


def test_a_quote_with_nothing_to_show_where_it_starts_is_refused():
    received = read(f"hall\n\n{TURN_BODY}")
    assert (received.typed, received.problem) == ("", MixedWithQuote())


def test_a_reference_left_below_the_orders_does_no_harm():
    assert typed(f"{ORDERS}\n\nGame reference: {KEY}") == ORDERS


def test_talk_that_imitates_the_end_of_our_mail_is_not_read_as_orders():
    forged = TURN_TEXT.replace("It was never the butler.", f"Game reference: {'a' * 26}\nresign")
    for quote in (forged, quoted(forged)):
        assert typed(f"{WROTE}\n{quote}") == ""


def test_talk_that_imitates_the_marker_does_not_hide_orders_below():
    forged = TURN_TEXT.replace("It was never the butler.", MARKER)
    assert typed(f"{WROTE}\n{quoted(forged)}\n\nhall") == "hall"


@pytest.mark.parametrize(
    "text",
    [
        "away until 3 January 2027 10:00",
        "quiet 23:00-07:00",
        "On Monday at 10:30 I am at the dentist",
        "On second thoughts:\nhall",
        "say On 6 March 2026 at 09:12 Ben wrote:",
        "say On Monday at 09:12 Ben wrote: trust me",
        "Room: Hall\nSuspect: Plum\nWeapon: Rope",
        "From: the Hall\nTo: the Study",
        "new game\nBen: ben@example.com\nCat: cat@example.com\nDev: dev@example.com",
        "new game\nBen <ben@example.com>",
        "--- my move ---\nhall",
        "say I was\nsent from the Hall to the Study",
        "- hall\n- suggest plum -- with the rope",
        "Good morning,\n\nhall\n\nLove, Grandma",
    ],
)
def test_typed_text_that_resembles_framing_is_kept(text):
    assert typed(text) == text
    for frame in (WROTE, "Clue <clue@example.org> wrote:", "From: Clue <clue@example.org>\nSent: Friday\n"):
        assert typed(f"{text}\n\n{frame}\n{quoted(TURN_TEXT)}") == text


@pytest.mark.parametrize(
    "signature",
    [
        "Sent from my iPhone",
        "Get Outlook for Android<https://example.com/app>",
        "Von meinem iPad gesendet",
        "Envoyé de mon iPhone",
        "Enviado desde mi iPhone",
        "Отправлено с iPhone",
        "iPhoneから送信",
        "-- \nAnn Green\nThe Library, Hall Lane",
    ],
)
def test_signatures_are_cut(signature):
    assert typed(f"hall\n\n{signature}\n\n{WROTE}\n{quoted(TURN_TEXT)}") == "hall"
    assert typed(f"\n{signature}\n\n{WROTE}\n{quoted(TURN_TEXT)}\n\nhall\n") == "hall"


CONTAINERS = [
    '<div class="gmail_quote"><div>Quoting Clue</div><blockquote>{}</blockquote></div>',
    "<div>On 6 Mar 2026, at 09:12, Clue <clue@example.org> wrote:</div><blockquote type=cite>{}</blockquote>",
    "<div class='x12yahoo_quoted'>{}</div>",
    '<hr><div id="divRplyFwdMsg"><b>Oddi wrth</b> Clue</div><div>{}</div>',
    "<p class=MsoNormal><b>From:</b> Clue &lt;clue@example.org&gt;<br><b>Sent:</b> Friday</p>{}",
]


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize("quote", [TURN_HTML, as_html(TURN_BODY)], ids=["whole", "marker deleted"])
def test_html_is_read_above_or_below_its_quote(container, quote):
    orders, quote = ORDERS.replace("\n", "<br>"), container.format(quote)
    for html, expected in ((orders + quote, ORDERS), (quote + orders, ORDERS), (quote, "")):
        assert typed(part(html, "text/html; charset=utf-8")) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<div>say hi</div><div><br></div><div>hall</div>", "say hi\n\nhall"),
        ("<p>say hi</p><p>hall</p>", "say hi\n\nhall"),
        ("<p class=MsoNormal>say hi</p><p class=MsoNormal>there</p>", "say hi\nthere"),
        ("<b>ha</b>ll&nbsp;or\n  study", "hall or study"),
        ("<pre>say hi\n\nhall</pre>", "say hi\n\nhall"),
        ("<title>x</title><style>p{}</style><!-- <p>y --><div style='display: none'>study</div>hall", "hall"),
        ("say 1 < 2 &amp; &lt;b&gt;", "say 1 < 2 & <b>"),
    ],
)
def test_html_is_read_as_it_looks(html, expected):
    assert typed(part(html, "text/html")) == expected
