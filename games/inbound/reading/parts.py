"""A mail's MIME tree.

The standard parser makes an object of every line and tests each against every open boundary, so it gets only the
headers. Bodies stay slices of the raw mail until one is wanted.
"""

import binascii
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from email.message import Message
from email.parser import HeaderParser

from games.inbound.reading import limits, sealed
from games.inbound.reading.decoding import decode
from games.inbound.reading.limits import Unreadable
from games.messages.inbound import HeadersTooLong, MailDamaged, NestedTooDeeply, TooManyParts

_HEADER_LINES = re.compile(rb"(?:(?:From |[!-9;-~]++:|[ \t])[^\n]*+\n?)*+")
_BLANK_LINE = re.compile(rb"(?:\r*\n)?")
_LONGEST_CONTENT_HEADER = 2000  # the standard library reads parameters in quadratic time


@dataclass
class Part:
    headers: Message
    body: memoryview
    header_bytes: int
    children: list["Part"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        # Some programs leave out the semicolon before the charset.
        return self.headers.get_content_type().split()[0]

    @property
    def attached(self) -> bool:
        named = self.parameter("name") or self.parameter("filename", "content-disposition")
        return bool(named) or self.headers.get_content_disposition() == "attachment"

    def header(self, name: str) -> str:
        return str(self.headers.get(name, "")).strip(" \t\r\n")

    def parameter(self, name: str, header: str = "content-type") -> str:
        try:
            value = self.headers.get_param(name, "", header)
        except (TypeError, ValueError):  # continuations that are numbered wrongly
            return ""
        return value[2] if isinstance(value, tuple) else value

    def text(self) -> str:
        return decode(self.content(), self.parameter("charset"))

    def content(self) -> bytes:
        data = bytes(self.body)
        encoding = self.header("content-transfer-encoding").lower()
        if encoding == "quoted-printable":
            data = binascii.a2b_qp(data)
        elif encoding == "base64":
            try:
                data = binascii.a2b_base64(data + b"==")
            except binascii.Error:
                raise Unreadable(MailDamaged()) from None
        return data

    def walk(self) -> Iterator["Part"]:
        """This part and all within it, though not the parts of an attached mail."""
        yield self
        for child in self.children:
            yield from child.walk()


def read_part(data: memoryview) -> Part:
    """Headers only: `open_parts` finds the children."""
    lines = _HEADER_LINES.match(data[: limits.MAX_HEADER_BYTES + 1])
    end = lines.end() if lines else 0
    headers = Message()
    # Latin-1 keeps every byte, for `heading` to decode.
    for name, value in HeaderParser().parsestr(str(data[:end], "latin-1")).items():
        is_content = name.lower().startswith("content-")
        headers[name] = value[:_LONGEST_CONTENT_HEADER] if is_content else value
    gap = _BLANK_LINE.match(data, end)
    return Part(headers, data[gap.end() if gap else end :], end)


def open_parts(mail: Part) -> None:
    parts, header_bytes = 0, mail.header_bytes
    waiting = [(mail, 0)]
    while waiting:
        part, depth = waiting.pop()
        if header_bytes > limits.MAX_HEADER_BYTES:
            raise Unreadable(HeadersTooLong())
        if depth > limits.MAX_PART_DEPTH:
            raise Unreadable(NestedTooDeeply())
        for section in _sections(part, depth):
            parts += 1
            if parts > limits.MAX_PARTS:
                raise Unreadable(TooManyParts(limits.MAX_PARTS))
            child = read_part(section)
            if part.kind == "multipart/digest":
                child.headers.set_default_type("message/rfc822")
            part.children.append(child)
            waiting.append((child, depth + 1))
            header_bytes += child.header_bytes
            if header_bytes > limits.MAX_HEADER_BYTES:
                break


def _sections(part: Part, depth: int) -> Iterator[memoryview]:
    if part.kind in sealed.KINDS and len(part.body) < sealed.LARGEST and not depth:
        signed = sealed.signed_content(part.content())
        yield from [memoryview(signed)] if signed else []
    if not part.kind.startswith("multipart/"):
        return
    boundary = re.escape(b"--" + part.parameter("boundary").rstrip().encode("latin-1", "replace"))
    ending = rb"(--)?[ \t\r]*+(?=\n|\Z)"
    first = re.compile(boundary + ending).match(part.body)
    start = first.end() + 1 if first else None
    for line in re.finditer(rb"\n" + boundary + ending, part.body):
        if start is not None:
            yield part.body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield part.body[start:]
