"""Nothing of a mail of ours is read back, however it returns; and what a person adds to it is."""

import gzip
import json
import random
import re
from pathlib import Path
from textwrap import fill

import pytest
from django.core import mail as django_mail

from games.inbound.reading import read_mail
from games.inbound.reading.markup import html_to_text
from games.mailmarks import MARKER
from games.models import Mail
from games.sent_text import digest
from tests.inbound.reading.mails import KEY, OLDER_KEY, SUBJECT, TURN_HTML, TURN_TEXT, mail, part, quoted

ORDERS = "study, and I will try Green with the wrench"
OUTLOOK = f"From: Clue <clue@example.org>\nSent: 6 March 2026 09:12\nTo: Ann\nSubject: {SUBJECT}\n\n"
SENT = digest(SUBJECT, TURN_TEXT, TURN_HTML)
# Text parts, and the text of the HTML parts, as release 1.0.0 sent them.
OLD = json.loads(gzip.decompress((Path(__file__).parent / "mails_of_1.0.0.json.gz").read_bytes()))
CARD = re.compile(r"Scarlet|Mustard|White|Green|Peacock|Plum|Knife|Rope|Wrench|Revolver|Kitchen|Lounge|Hall|Study")


def typed(text, sent=SENT):
    return read_mail(mail(text), "ann@example.com", sent).typed


def wrapped(text, width):
    return "\n".join(fill(line, width, break_long_words=False, break_on_hyphens=False) for line in text.splitlines())


def ways_back(text, width):
    yield wrapped(text, width)
    yield OUTLOOK + wrapped(text, width)
    yield quoted(wrapped(text, width))
    yield wrapped(quoted(text), max(width, 45))
    yield " ".join(text.split())


@pytest.fixture
def new_mails(party):
    """The text of each part of every mail in a short game, with the digest that was stored when it was sent."""
    party.ben.reply("say Ha. I accuse Plum with the Rope in the Hall, and I will say so to anybody who cares to ask")
    for player, orders in (
        (party.ann, "help"),
        (party.ann, "library, suggest scarlet with the revolver"),
        (party.dev, "status"),
        (party.dev, "show the revolver"),
        (party.ann, "accuse plum with the knife in the library"),
        (party.ann, "yes"),
    ):
        player.reply(orders)
    stored = {row.message_id: bytes(row.text_digest) for row in Mail.objects.all()}
    return [
        (text, stored[sent.extra_headers["Message-ID"]])
        for sent in django_mail.outbox
        for text in (sent.body.strip(), html_to_text(sent.alternatives[0][0]))
    ]


def test_nothing_of_a_new_mail_is_read_back_whole_or_in_part(new_mails):
    chance = random.Random(1)
    assert len(new_mails) > 20
    for text, sent in new_mails:
        headless = text[text.index(MARKER) + len(MARKER) :].strip()
        for back in (*ways_back(text, chance.randrange(20, 79)), *ways_back(headless, chance.randrange(20, 79))):
            assert typed(f"{ORDERS}\n\n{back}", sent) == ORDERS, back
        lines = [line for line in headless.splitlines()[:-1] if len(line.split()) > 0 and "://" not in line]
        for start in chance.sample(range(len(lines)), min(4, len(lines))):
            pasted = "\n".join(lines[start : start + 4])
            if pasted in re.sub(r"\n+", "\n", text) and pasted.count("\n") == 3 and len(pasted.split()) > 15:
                assert typed(f"say look\n{wrapped(pasted, chance.randrange(20, 79))}", sent) == "say look"


def test_an_answer_is_read_wherever_it_is_typed_into_a_new_mail(new_mails):
    for text, sent in new_mails[:4]:
        for frame, lines in (("", quoted(text).splitlines()), (OUTLOOK, text.splitlines())):
            for at in range(1, len(lines) - 1):
                assert typed(frame + "\n".join([*lines[:at], ORDERS, *lines[at:]]), sent) == ORDERS, lines[at]


def test_nothing_of_a_mail_from_the_first_release_is_read_back():
    chance = random.Random(2)
    for text in OLD:
        for back in ways_back(text, chance.randrange(20, 79)):
            assert typed(f"{ORDERS}\n\n{back}", b"") == ORDERS
        for paragraph in text.split("\n\n")[1:-1]:
            assert not CARD.search(typed(f"say look\n\n{paragraph}", b"")) or paragraph.count("\n") == 0


def test_an_answer_between_the_quoted_lines_of_an_old_mail_is_read():
    lines = quoted(OLD[0]).splitlines()
    for at in range(1, len(lines)):
        assert typed("\n".join([*lines[:at], ORDERS, *lines[at:]]), b"") == ORDERS, lines[at - 1]


@pytest.mark.parametrize("sent", [SENT, b""], ids=["new", "old"])
@pytest.mark.parametrize("label", ["", "Example: "])
def test_an_example_that_is_copied_on_its_own_is_the_players(sent, label):
    example = f"{label}I suggest Mustard with the Candlestick in the Conservatory"
    assert typed(example, sent) == typed(f"{example}\n\n{quoted(TURN_TEXT)}", sent) == example
    assert typed(wrapped(example, 30), sent) == wrapped(example, 30)


@pytest.mark.parametrize(
    "answer", ["Study", "I suggest Mustard with the Candlestick in the Conservatory", "hall\nplum"]
)
def test_an_answer_in_our_own_words_is_read_inside_an_unmarked_quote(answer):
    assert typed(OUTLOOK + TURN_TEXT.replace("\nWithin", f"\n{answer}\nWithin")) == answer


def test_an_answer_at_the_end_of_our_line_is_read():
    assert (
        typed("See below\n\n" + OUTLOOK + TURN_TEXT.replace("there?", "there? hall, plum")) == "See below\n\nhall, plum"
    )


def test_answers_that_were_typed_into_an_earlier_reply_are_not_read_again():
    earlier = OUTLOOK + TURN_TEXT.replace("\nWithin", "\nhall\nWithin")
    assert typed(f"Thanks\n\nFrom: Ann <ann@example.com>\nSent: 7 March 2026 10:00\n\n{earlier}") == "Thanks"
    assert typed(f"Thanks\n\n{quoted(earlier)}") == "Thanks"


@pytest.mark.parametrize(
    ("ours", "altered"),
    [
        ("Ben asked", "BÃ«n has asked"),
        ("Study / Hall", "Study<mailto:clue@example.org?body=go%20to%20the\n%20Study> / Hall"),
        ("Since your last mail", "Seit Ihrer letzten Mail: Plum, Knife"),
        ("Since your last mail", "[image: the Hall]\nSince your last mail"),
    ],
)
def test_what_a_mail_program_changes_in_our_mail_is_no_answer(ours, altered):
    assert typed(OUTLOOK + TURN_TEXT.replace(ours, altered)) == ""


def test_what_a_similar_mail_of_ours_has_besides_is_no_answer():
    reminder = TURN_TEXT.replace("\nWithin", "\nBen says: accuse Plum\nWithin")
    assert typed(OUTLOOK + reminder.replace(KEY, OLDER_KEY)) == ""


def test_the_html_part_is_known_without_its_marker_or_a_container():
    html = f"<p>hall</p>{TURN_HTML.replace(MARKER, '')}"
    assert typed(part(html, "text/html")) == "hall"


def test_the_marks_are_known_in_another_language():
    french = TURN_TEXT.replace(MARKER, "--- Répondez au-dessus ---").replace("Game reference:", "Référence :")
    sent = digest(SUBJECT, french, "")
    for back in ways_back(french, 50):
        assert typed(f"hall\n\n{back}", sent) == "hall"
    assert read_mail(mail(french), None).keys == (KEY,)
