"""Replies as real clients frame them, with orders as the typed text and a turn mail as the quote.

Run as `python -m tests.shared_checks.mail_samples ../shared`.
"""

import json
import re
import sys
from email import message_from_bytes, policy
from email.message import EmailMessage
from html import escape
from pathlib import Path

from games.inbound.reading import read_mail
from tests.inbound.reading.mails import ORDERS, TURN_BODY, TURN_HTML, TURN_TEXT, as_html

# Typed by the sender, but left out of the sample's `new_text`. They go too when the orders are put in.
SIGN_OFFS = ("Thanks, Alex", "Dan", "Hilsen Søren", "以上、よろしくお願いいたします")
HTML_GAP = r"(?:\s|&nbsp;|<[^<>]*>)+"
TAG = r"<[^<>]*>"


def samples(shared, *kinds):
    folder = Path(shared) / "mail-samples"
    for name, label in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        if label["kind"] in kinds:
            yield name, (folder / name).read_bytes(), label


def machine_mail(shared):
    """Yield (name, raw bytes) for every auto-reply and bounce, as it is."""
    for name, raw, _ in samples(shared, "auto-reply", "bounce"):
        yield name, raw


def replies(shared, typed, quoted_text, quoted_html, headers=None):
    """Yield (name, raw bytes) for every reply, and once more as HTML only if it has both parts.

    `headers` replace the sample's own: give From, To, Subject and so on. No mail gets a Message-ID unless given one.
    """
    headers = {"From": "ann@example.com", "Subject": "Re: Clue: your turn (Sunday game)", **(headers or {})}
    quoted_text = quoted_text.replace("\r\n", "\n").strip()
    quoted_html = re.sub(r"(?is)^.*?<body[^>]*>|</body>.*$", "", quoted_html)
    for name, raw, label in samples(shared, "reply"):
        text, html, flowed = _bodies(name, raw)
        if text is not None:
            text = _reframe_text(text, label, typed, quoted_text)
        if html is not None:
            html = _reframe_html(html, label, typed, quoted_html)
        attached = quoted_text if label["style"] == "attached" else None
        yield name, _build(headers, text, html, flowed, attached)
        if text is not None and html is not None:
            yield f"{name} (HTML only)", _build(headers, None, html, False, attached)


def _bodies(name, raw):
    if name.endswith(".eml"):
        message = message_from_bytes(raw, policy=policy.default)
        text, html = message.get_body(("plain",)), message.get_body(("html",))
        flowed = text.get_param("format") == "flowed"
        return text.get_content().replace("\r\n", "\n"), html.get_content() if html else None, flowed
    content = raw.decode().replace("\r\n", "\n")
    return (None, content, False) if name.endswith(".html") else (content, None, False)


def _words(words, gap):
    return gap.join(map(re.escape, words.split()))


def _typed_span(body, label, gap):
    if not label["new_text"]:
        opening = re.search(r"<body[^>]*>", body)
        return (opening.end(),) * 2 if opening else (0, 0)
    # One sample's HTML part says something else than its text part; its label has both.
    others = [value for key, value in label.items() if "html" in key]
    said = "|".join(_words(words, gap) for words in [label["new_text"], *others])
    sign_offs = "|".join(_words(words, gap) for words in SIGN_OFFS)
    return re.search(rf"(?:{said})(?:{gap}(?:{sign_offs})\b)?", body).span()


def _probe(body, label, gap):
    words = label["quoted_probe"] or ("Email with only" if label["style"] == "empty" else None)
    if words is None:
        return None
    found = list(re.finditer(rf"(?<![A-Za-z]){_words(words, gap)}" + r"\b" * (len(words) < 4), body))
    return found[-1]


def _reframe_text(body, label, typed, quote):
    start, end = _typed_span(body, label, r"\s+")
    body = body[:start] + "\0" + "\n\n" * (start == end) + body[end:]
    if probe := _probe(body, label, r"\s+"):
        start = body.rfind("\n", 0, probe.start()) + 1
        prefix = re.match(r"(?:[>|] ?)*", body[start:])[0]
        end = start + len(re.match(r"(?:[>|].*\n?)+", body[start:])[0]) if prefix else len(body)
        body = body[:start] + "".join(f"{prefix}{line}".rstrip() + "\n" for line in quote.split("\n")) + body[end:]
    return body.replace("\0", typed)


def _reframe_html(body, label, typed, quote):
    start, end = _typed_span(body, label, HTML_GAP)
    body = body[:start] + "\0" + "".join(re.findall(TAG, body[start:end])) + body[end:]
    if probe := _probe(body, label, HTML_GAP):
        start = probe.start()
        end = body.rfind("</blockquote>") if "</blockquote>" in body[start:] else len(body)
        body = body[:start] + quote + "".join(re.findall(TAG, body[start:end])) + body[end:]
    return body.replace("\0", escape(typed).replace("\n", "<br>"))


def _build(headers, text, html, flowed, attached):
    message = EmailMessage(policy=policy.SMTP)
    for name, value in headers.items():
        message[name] = value
    if text is None:
        message.set_content(html, subtype="html")
    else:
        message.set_content(text, params={"format": "flowed"} if flowed else None)
        if html is not None:
            message.add_alternative(html, subtype="html")
    if attached:
        original = EmailMessage()
        original.set_content(attached)
        message.add_attachment(original)
    return message.as_bytes()


def _report(title, outcomes):
    misses = [(name, got) for name, right, got in outcomes if not right]
    print(f"{title}: {len(outcomes) - len(misses)} of {len(outcomes)}")
    for name, got in misses:
        print(f"  MISS {name}: {got!r:.300}")
    return bool(outcomes) and not misses


def main(shared):
    results = []
    quotes = {"whole quote": (TURN_TEXT, TURN_HTML), "marker deleted": (TURN_BODY, as_html(TURN_BODY))}
    for kind, quote in quotes.items():
        for title, typed in (("exactly the orders are read", ORDERS), ("nothing typed, nothing read", "")):
            outcomes = []
            for name, raw in replies(shared, typed, *quote):
                mail = read_mail(raw, "ann@example.com")
                got = (mail.typed, mail.machine, mail.reaction, mail.problem if typed else None)
                outcomes.append((name, got == (typed, False, False, None), got))
            results.append(_report(f"{title} ({kind})", outcomes))
    for kind in ("auto-reply", "bounce"):
        mails = [(name, read_mail(raw, None)) for name, raw, _ in samples(shared, kind)]
        outcomes = [(name, mail.machine and bool(mail.bounce) == (kind == "bounce"), mail) for name, mail in mails]
        results.append(_report(f"{kind} known as such", outcomes))
    mails = [(name, read_mail(raw, None)) for name, raw, _ in samples(shared, "reply") if name.endswith(".eml")]
    results.append(_report("people's own headers are not machine mail", [(n, not m.machine, m) for n, m in mails]))
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1]) else 1)
