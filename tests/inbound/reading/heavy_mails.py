"""Mail that is costly to read. Each shape is a function of a size in bytes.

Run as a module, it reads every one at full size under a cap on memory, and prints the results as JSON.
"""

import base64
import json

from games.inbound.reading import MAX_MAIL_BYTES, MAX_TYPED_BYTES, limits, read_mail
from games.messages.inbound import (
    HeadersTooLong,
    MailTooBig,
    NestedTooDeeply,
    TooManyParts,
    TooMuchFormatting,
    TooMuchTyped,
)
from tests.inbound.reading.mails import mail, multipart, part

MEMORY_CAP = 512 * 1024 * 1024
WHOLE = MAX_MAIL_BYTES - 2000
TEXT = limits.MAX_TEXT_CHARS - 100
HEADERS = limits.MAX_HEADER_BYTES - 1000


def fill(piece, size):
    return piece * (size // len(piece))


def html(body):
    return mail(part(body, "text/html; charset=utf-8"))


def with_photo(size):
    photo = part(base64.encodebytes(bytes(size * 57 // 77)), "image/jpeg", "Content-Transfer-Encoding: base64\n")
    return mail(multipart("mixed", part("hall"), photo))


def nested_parts(size, depth):
    opening = "".join(f"Content-Type: multipart/mixed; boundary=b{n}x\n\n--b{n}x\n" for n in range(depth))
    return mail(opening.encode() + multipart("mixed", part("hall"), part(fill("\n", size), "image/png")))


def numbered(piece, size):
    return "".join(piece.format(f"{number:07}") for number in range(size // len(piece.format("0" * 7))))


# name: (shape, full size, the typed text or the problem)
HEAVY = {
    "a 25 MB photo": (with_photo, WHOLE, "hall"),
    "past 25 MB": (with_photo, MAX_MAIL_BYTES + 2000, MailTooBig()),
    "25 MB of blank lines": (lambda size: mail(fill("\n", size)), WHOLE, TooMuchTyped()),
    "25 MB in one line": (lambda size: mail("🔪" + fill("a", size)), WHOLE, TooMuchTyped()),
    "a 25 MB picture in HTML": (lambda size: html(f'hall<img src="data:{fill("A", size)}">'), WHOLE, "hall"),
    "25 MB of HTML words": (lambda size: html(fill("ab ", size)), WHOLE, TooMuchTyped()),
    "25 MB of quote marks in a tag": (lambda size: html("hall<p " + fill('"', size) + ">"), WHOLE, "hall"),
    "25 MB of tags": (lambda size: html(fill("<div>", size)), WHOLE, TooMuchFormatting()),
    "25 MB of headers": (lambda size: mail("hall", fill("A: b\n", size)), WHOLE, HeadersTooLong()),
    "25 MB of parts": (
        lambda size: mail(part(fill("--b\n\n", size), "multipart/mixed; boundary=b")),
        WHOLE,
        TooManyParts(limits.MAX_PARTS),
    ),
    "25 MB, 18 parts deep": (lambda size: nested_parts(size, 18), WHOLE, "hall"),
    "25 MB of attached mails": (
        lambda size: mail(multipart("mixed", part("hall"), fill(b"Content-Type: message/rfc822\n\n", size))),
        WHOLE,
        "hall",
    ),
    "16 KB of blank lines": (lambda size: mail(fill("\n", size) + "hall"), MAX_TYPED_BYTES, "hall"),
    "16 KB of lines starting On": (
        lambda size: mail(fill("On \n", size)),
        MAX_TYPED_BYTES,
        fill("On\n", MAX_TYPED_BYTES * 3 // 4).strip(),
    ),
    "dated lines starting On": (lambda size: mail(fill("On 1\n", size)), TEXT, TooMuchTyped()),
    "a long quote": (lambda size: mail(fill(">\n", size) + "hall"), TEXT, "hall"),
    "a long signature": (lambda size: mail("hall\n-- \n" + fill("a:\n", size)), TEXT, TooMuchTyped()),
    "many attributions": (lambda size: mail(fill("x wrote:\n>\n", size)), TEXT, TooMuchTyped()),
    "one line of Ons": (lambda size: mail(fill("x On 1 @ ", size)), TEXT, TooMuchTyped()),
    "a line of dashes and words": (lambda size: mail(fill("--a", size)), TEXT, TooMuchTyped()),
    "a bounce full of addresses": (
        lambda size: mail(fill("a@", size), sender="mailer-daemon@example.net"),
        TEXT,
        "",
    ),
    "nested spans": (lambda size: html(fill("<span>", size)), 6 * limits.MAX_TAGS, NestedTooDeeply()),
    "a long rule": (lambda size: mail("hall\n" + fill("-", size)), TEXT, "hall"),
    "flowed lines": (
        lambda size: mail(part("hall\n" + fill("> a \n", size), "text/plain; format=flowed")),
        TEXT,
        "hall",
    ),
    "nested MIME": (lambda size: nested_parts(0, size // 60), 1_000_000, NestedTooDeeply()),
    "nested HTML": (lambda size: html(fill("<div>", size) + "hall"), 5 * limits.MAX_TAGS, NestedTooDeeply()),
    "formatting left open": (
        lambda size: html("<p>" + numbered("<b id={}>", size // 2) + fill("<p> </p>", size // 2) + "hall"),
        100_000,
        "hall",
    ),
    "a tag with many attributes": (lambda size: html(f"<p{numbered(' a{}', size)}>hall"), 2_000_000, "hall"),
    "many headers": (lambda size: mail("hall", fill("To: a@b\n", size)), HEADERS, "hall"),
    "nested comments in Cc": (lambda size: mail("hall", f"Cc: {fill('(', size)}\n"), HEADERS, "hall"),
    "encoded words": (lambda size: mail("hall", subject=fill("=?utf-8?q?a ", size)), HEADERS, "hall"),
    "many parameters": (lambda size: mail(part("hall", 'text/plain; a="' + fill(";", size))), HEADERS, "hall"),
}


def outcome(raw):
    received = read_mail(raw, "ann@example.com")
    return received.problem or received.typed


if __name__ == "__main__":
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    print(json.dumps({name: str(outcome(shape(size))) for name, (shape, size, _) in HEAVY.items()}))
