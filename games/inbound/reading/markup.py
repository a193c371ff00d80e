"""HTML as the plain text that its reader saw, with `>` in front of whatever is quoted."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from games.inbound.reading import limits
from games.inbound.reading.framing import DIVIDER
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
# Gmail's "indent" makes a blockquote, and takes away the bar that shows a quote.
_INDENT = re.compile(r"border\s?:\s?(?:none|medium|0)\b(?!.*border-left)", re.IGNORECASE | re.DOTALL)
_STRIKING = ("s", "strike", "del")
_STRIKES = re.compile(r"<(?:s|strike|del)[\s>]|line-through", re.IGNORECASE)
_STYLE_RULE = re.compile(r"([^{}]*+)(?:\{([^{}]*+)\})?")
_STYLE = re.compile(r"<style[^<>]*+>((?:[^<]|<!--)*+)", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s?:\s?pre(?:-wrap|-line)?\b", re.IGNORECASE)
_UNSEEN = {"head", "style", "script", "title", "template"}
_BLOCKS = {"div", "p", "pre", "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "hr", "center"}
_BLOCKS |= {"h1", "h2", "h3", "h4", "h5", "h6", "section", "article", "header", "footer", "main", "address"}
_KEPT = _UNSEEN | _BLOCKS | {"br", "td", "th", "span"}
_NESTING = re.compile(rf"<(/?)(?:{'|'.join(sorted(_BLOCKS - {'p', 'li', 'dt', 'dd', 'tr', 'hr'}))})[ >]")
_LONGEST_ATTRIBUTES, _LONGEST_STYLE = 4000, 20_000


def html_to_text(html: str) -> str:
    """The caller limits the number of tags."""
    simple = "".join(_simplified(html))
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


def strikes_out(html: str) -> bool:
    return bool(_STRIKES.search(html))


def _simplified(html: str) -> Iterator[str]:
    """Simple tags, and the text between them unless it is struck out."""
    rules = (rule for style in _STYLE.findall(html) for rule in _STYLE_RULE.findall(style[:_LONGEST_STYLE]))
    classes = {name for on, rule in rules if "line-through" in rule for name in re.findall(r"\.([\w-]+)", on)}
    at, striking, depth = 0, "", 0
    for tag in _TAG.finditer(html):
        yield html[at : tag.start()] if not depth else ""
        yield _simple_tag(tag) if not depth or "@" not in (tag[2] or "@") else ""
        at, name = tag.end(), (tag[2] or "").lower()
        if depth and name == striking:
            depth += -1 if tag[1] else 1
        elif not depth and name and not tag[1] and _is_struck(name, tag[3][:_LONGEST_ATTRIBUTES], classes):
            striking, depth = name, int(name not in ("br", "img", "hr"))
    yield html[at:] if not depth else ""


def _is_struck(name: str, attributes: str, classes: set[str]) -> bool:
    named = re.findall(r"[\w-]+", " ".join(_NAMES.findall(attributes))) if classes else []
    return name in _STRIKING or "line-through" in attributes.lower() or not classes.isdisjoint(named)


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
        "quote": (name == "blockquote" and not _is_indent(attributes)) or _QUOTE_NAMES.search(names),
        "divider": _DIVIDER_NAMES.search(names),
        "hidden": name in _UNSEEN or _HIDDEN.search(attributes),
        "lines": name == "pre" or _KEEPS_LINES.search(attributes),
        # Word makes a paragraph of every line.
        "paragraph": name == "p" and "Mso" not in names and "margin" not in attributes,
    }
    return f"<{name} {' '.join(role for role, applies in roles.items() if applies)}>"


def _is_indent(attributes: str) -> bool:
    return "40px" in attributes and "cite" not in attributes and bool(_INDENT.search(attributes))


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
            self.lines.append(DIVIDER)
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
