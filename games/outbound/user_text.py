"""What people wrote, made safe to stand in a mail of ours."""

import re

from games.words.signs import in_each_language

# Control characters, those that turn the direction of writing, and those that readers drop. Joiners spell words.
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SPACES = re.compile(r"\s{2,}|[^\S \xa0]")  # a lone no-break space stays, as French punctuation needs it
_MARKS = (*in_each_language("marker"), *in_each_language("reference"))
_OUR_MARKS = re.compile("|".join(r"[\W_]+".join(re.findall(r"\w+", mark)) for mark in _MARKS), re.IGNORECASE)
_LINK = re.compile(r"(?<![\w@.+-])(?:\w+://\S+|(?:[\w-]+\.)+[a-z]{2,}(?![\w.+-]*@)\b(?:/\S*)?)", re.IGNORECASE)
_QUOTES = str.maketrans(dict.fromkeys('"“”„‟«»＂', "'"))


def one_line(text: str) -> str:
    """On one line, and with nothing that passes for the start or the end of a mail of ours."""
    text = _SPACES.sub(" ", _UNSEEN.sub("", text)).strip()
    return _OUR_MARKS.sub(lambda mark: "-".join(re.findall(r"[^\W_]+", mark[0])), text)


def without_links(text: str) -> str:
    """Mail programs make a link of anything like example.com. Addresses stay."""
    return _LINK.sub("…", text)


def quoted(words: str) -> str:
    """Only our own quote mark can end it."""
    return f'"{one_line(words).translate(_QUOTES)}"'
