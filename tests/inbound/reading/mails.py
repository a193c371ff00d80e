"""A turn mail, and ways to wrap a reply to it."""

from html import escape

from games.inbound.reading import read_mail
from games.mailmarks import MARKER

KEY = "k3vq7m2xw5hzr4tb6ncy2dfjpa"
OLDER_KEY = "b2" * 13
SUBJECT = "Clue: your turn, Ann (Friday club, round 3)"
ORDERS = "Study, please.\nI suggest Green with the wrench\n\nsay Nearly there, Zoë!"

TURN_BODY = f"""Over to you, Ann. The die shows 6.

Where will you go, and what will you suggest when you get there?
Example: I suggest Mustard with the Candlestick in the Conservatory
Within reach: Study / Hall
Answer by: Saturday 10:30 am. Or tap https://clue.example.org/play/abc/

Since your last mail
Ben asked: Plum / Knife / Kitchen
Cat said: "It was never the butler."

Your cards: White / Revolver / Lead Pipe / Ballroom
You have seen: Lounge (from Ben)

Keep this mail to yourself.
Game reference: {KEY}"""
TURN_TEXT = f"{MARKER}\n{TURN_BODY}"


def as_html(text):
    rows = "".join(
        f'<tr><td style="padding:4px"><p>{escape(paragraph).replace(chr(10), "<br>")}</p></td></tr>'
        for paragraph in text.split("\n\n")
    )
    return f"<table>{rows}</table>"


TURN_HTML = as_html(TURN_TEXT)


def quoted(text, prefix="> "):
    return "\n".join(prefix + line for line in text.split("\n"))


def part(body, kind="text/plain; charset=utf-8", headers=""):
    data = body if isinstance(body, bytes) else body.encode()
    return f"Content-Type: {kind}\n{headers}\n".encode() + data


def multipart(subtype, *parts, boundary=None):
    line = f"--{boundary or subtype.split(';')[0]}".encode()
    body = b"".join(line + b"\n" + inner + b"\n" for inner in parts) + line + b"--\n"
    return part(body, f'multipart/{subtype}; boundary="{line[2:].decode()}"')


def mail(content, headers="", subject=f"Re: {SUBJECT}", sender="Ann <ann@example.com>"):
    content = part(content) if isinstance(content, str) else content
    return f"From: {sender}\nTo: clue+{KEY}@example.org\nSubject: {subject}\n{headers}".encode() + content


def read(content, headers="", **heading):
    return read_mail(mail(content, headers, **heading), "ann@example.com")


def typed(content):
    received = read(content)
    assert (received.problem, received.machine, received.reaction) == (None, False, False)
    return received.typed
