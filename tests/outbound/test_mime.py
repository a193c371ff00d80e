import email
import email.policy
import re

import pytest

from games.outbound.message import IllustratedMail

PNG = bytes(range(256)) * 9
ENVELOPE = {"from_email": "Clue <clue@game.example>", "to": ["ann@example.com"], "reply_to": ["clue+k@game.example"]}


@pytest.mark.parametrize(
    "words", ["plain", "Zoë 李 " * 30, "é" + "a" * 200, "many words " * 300, "x" * 999, ".", "From ="]
)
def test_a_mail_is_short_lines_of_ascii_that_a_standard_parser_reads_back(words):
    subject, text, html = words.strip()[:150].strip(), f"{words}\n.\n", f"<p>{words}</p>\n"
    written = IllustratedMail(subject, text, html, **ENVELOPE)
    written.attach_picture("board@game.example", "board.png", PNG)
    raw = written.message().as_bytes()
    assert raw.isascii() and max(map(len, raw.splitlines())) <= 998
    assert all(len(word) <= 75 for word in re.findall(rb"=\?utf-8\?\S+", raw))
    mail = email.message_from_bytes(raw, policy=email.policy.strict)
    assert mail["Subject"].strip() == subject
    assert [part.get_content() for part in mail.walk() if not part.is_multipart()] == [text, html, PNG]


@pytest.mark.parametrize("subject, list_id", [("hello", "a\nBcc: b@example.com"), ("é\nBcc: b@example.com", "a")])
def test_a_line_break_cannot_begin_a_header(subject, list_id):
    with pytest.raises(ValueError, match="newlines"):
        IllustratedMail(subject, "", "", headers={"List-Id": list_id}, **ENVELOPE).message()
