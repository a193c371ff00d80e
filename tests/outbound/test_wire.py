import email
import email.policy

import pytest
from django.core.mail import BadHeaderError

from games.outbound.wire import Illustrated, Inline

PICTURE = Inline("board@game.example", "board.png", bytes(range(256)) * 9)
ENVELOPE = {"from_email": "Clue <clue@game.example>", "to": ["ann@example.com"], "reply_to": ["clue+k@game.example"]}


@pytest.mark.parametrize("words", ["plain", "Zoë 李 " * 30, "many words " * 300, "x" * 999, ".", "From here = there"])
def test_a_standard_parser_reads_back_what_was_written(words):
    subject, text, html = words.strip()[:150].strip(), f"{words}\n.\n", f"<p>{words}</p>\n"
    written = Illustrated(subject, text, html, [PICTURE], **ENVELOPE)
    assert all(len(line) <= 998 and b"\n" not in line and b"\r" not in line for line in written.wire().split(b"\r\n"))
    for raw in (written.wire(), written.message().as_bytes()):
        mail = email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.strict)
        assert mail["Subject"].strip() == subject
        assert [part.get_content() for part in mail.walk() if not part.is_multipart()] == [text, html, PICTURE.png]


def test_a_line_break_cannot_begin_a_header():
    with pytest.raises(BadHeaderError):
        Illustrated("hello", "", "", [], headers={"List-Id": "a\nBcc: b@example.com"}, **ENVELOPE).wire()
    with pytest.raises(email.errors.HeaderParseError):
        Illustrated("hello\nBcc: b@example.com", "", "", [], **ENVELOPE).wire()
