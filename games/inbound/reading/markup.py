"""HTML as the plain text that its reader saw, with `>` in front of whatever is quoted."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from games.inbound.reading import limits
from games.inbound.reading.limits import Unreadable
from games.messages.inbound import NestedTooDeeply, TooMuchTyped

_TAG = re.compile(r"""<(/?)([A-Za-z][^\s/<>]*+)((?:[^<>"]++|"[^"<]*+"|")*+)>|<(?=/?[A-Za-z])""")
_NAMES = re.compile(r"""\b(?:class|id|name)\s?=\s?("[^"]*|'[^']*|\S*)""", re.IGNORECASE)
_QUOTE_NAMES = re.compile(
    r"gmail_quote|yahoo_quoted|protonmail_quote|moz-forward-container|OLK_SRC_BODY_SECTION|zmail_extra"
    r"|mail-editor-reference-message-container|messageReplySection|tutanota_quote"
)
# Outlook's quote has no container: it is everything after one of these.
_DIVIDER_NAMES = re.compile(r"divRplyFwdMsg|stopSpelling|zwchr")
_HIDDEN = re.compile(r"display\s?:\s?none", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s?:\s?pre(?:-wrap|-line)?\b", re.IGNORECASE)
_UNSEEN = {"head", "style", "script", "title", "template"}
_BLOCKS = {"div", "p", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "hr", "center"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "main", "address"}
_KEPT = _UNSEEN | _BLOCKS | {"br", "td", "th", "span"}
_NESTING = re.compile(rf"<(/?)(?:{'|'.join(sorted(_BLOCKS - {'p', 'li', 'dt', 'dd', 'tr', 'hr'}))})[ >]")
_DIVIDER = "-----Original Message-----"
_LONGEST_ATTRIBUTES = 4000


def html_to_text(html: str) -> str:
    """The caller limits the number of tags."""
    simple = _TAG.sub(_simple_tag, html)
    if len(simple) > 2 * limits.MAX_TEXT_CHARS:
        raise Unreadable(TooMuchTyped())
    # Parsing is quadratic in the depth, so it is estimated first.
    depth = 0
    for closing in _NESTING.findall(simple):
        depth = max(0, depth - 1) if closing else depth + 1
        if depth > limits.MAX_TAG_DEPTH:
            raise Unreadable(NestedTooDeeply())
    page = _Page()
    if body := LexborHTMLParser(simple).body:
        page.add(body, depth=0, quoted=False, keeps_lines=False)
    page.end_line()
    return "\n".join(page.lines)


def _simple_tag(tag: re.Match[str]) -> str:
    """Keep only layout. HTML parsing is quadratic in a tag's attributes, and in formatting tags left open."""
    if tag[2] is None or "@" in tag[2]:  # some programs do not escape the brackets round an address
        return "&lt;" + tag[0][1:]
    name, attributes = tag[2].lower(), tag[3][:_LONGEST_ATTRIBUTES]
    if name not in _KEPT:
        return ""
    if tag[1]:
        return f"</{name}>"
    names = " ".join(_NAMES.findall(attributes))
    roles = {
        "quote": name == "blockquote" or _QUOTE_NAMES.search(names),
        "divider": _DIVIDER_NAMES.search(names),
        "hidden": name in _UNSEEN or _HIDDEN.search(attributes),
        "lines": name == "pre" or _KEEPS_LINES.search(attributes),
        # Word makes a paragraph of every line.
        "paragraph": name == "p" and "Mso" not in names and "margin" not in attributes,
    }
    return f"<{name} {' '.join(role for role, applies in roles.items() if applies)}>"


class _Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._words: list[str] = []
        self._quoted = False

    def end_line(self, even_if_empty: bool = False) -> None:
        line = "".join(self._words)
        if even_if_empty or line.strip(" \t\r\n"):
            self.lines.append(("> " if self._quoted else "") + " ".join(line.split()))
        self._words, self._quoted = [], False

    def add(self, node: LexborNode, depth: int, quoted: bool, keeps_lines: bool) -> None:
        if depth > limits.MAX_TAG_DEPTH:
            raise Unreadable(NestedTooDeeply())
        if node.tag == "-text":
            self._write(node.text_content or "", quoted, keeps_lines)
        elif node.tag == "br":
            self._quoted = quoted
            self.end_line(even_if_empty=True)
        elif node.tag != "-comment" and "hidden" not in node.attributes:
            self._add_element(node, depth, quoted, keeps_lines)

    def _add_element(self, node: LexborNode, depth: int, quoted: bool, keeps_lines: bool) -> None:
        roles = node.attributes
        is_block = node.tag in _BLOCKS or "quote" in roles
        if is_block:
            self.end_line()
        if "divider" in roles and not quoted:
            self.lines.append(_DIVIDER)
        if "quote" in roles:
            self.lines.append(">")
        for child in node.iter(include_text=True):
            self.add(child, depth + 1, quoted or "quote" in roles, keeps_lines or "lines" in roles)
        if is_block:
            self.end_line()
        elif node.tag in ("td", "th"):
            self._words.append(" ")
        if "quote" in roles:
            self.lines += [">", ""]
        elif "paragraph" in roles:
            self.lines.append(">" if quoted else "")

    def _write(self, text: str, quoted: bool, keeps_lines: bool) -> None:
        for number, line in enumerate(text.split("\n") if keeps_lines else [text]):
            if number:
                self.end_line(even_if_empty=True)
            self._words.append(line)
            self._quoted = quoted
