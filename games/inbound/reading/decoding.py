"""Bytes to text that is safe to store."""

import codecs
import re

# Mail programs put these labels on text in a wider charset, or use a name that Python lacks.
_MEANT = {
    "ascii": "utf-8",
    "iso8859-1": "cp1252",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
    "shift_jis": "cp932",
    "iso2022_jp_2": "iso2022_jp_ext",  # Python's decoder for the first raises on bad bytes, whatever `errors` says
    "windows-874": "cp874",
    "windows-31j": "cp932",
    "iso-8859-8-i": "iso8859-8",
}
# Python's registry also holds codecs that are not charsets, such as zlib and punycode.
_CHARSET = re.compile(r"utf-|iso|cp\d|koi8|mac-|euc|gb|big5|shift_jis|tis-|hz|johab")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


def decode(data: bytes, label: str | None = None) -> str:
    codec = _codec(label or "utf-8")
    text = data.decode(codec, errors="replace")
    if codec == "utf-8" and "utf" not in (label or "").lower() and _is_windows_text(data, text):
        text = data.decode("cp1252", errors="replace")
    return _UNSTORABLE.sub("", text)


def _is_windows_text(data: bytes, as_utf8: str) -> bool:
    """Undeclared, and not UTF-8: none of its bytes past ASCII made a character."""
    return not data.isascii() and as_utf8.replace("\ufffd", "").isascii()


def _codec(label: str) -> str:
    try:
        name = codecs.lookup(_MEANT.get(label.lower(), label)).name
    except (LookupError, ValueError):
        return "utf-8"
    name = _MEANT.get(name, name)
    return name if _CHARSET.match(name) else "utf-8"
