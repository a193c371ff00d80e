"""The lines that a mail program puts above a quote: an attribution, a divider or a block of headers.

They are known by their shape (a date, an address, a colon) as well as their words, so that any language is covered.
Each function looks at the first of a few stripped lines.
"""

import re

from games.mailmarks import MARKER, SUBJECT_PREFIX
from games.words.signs import in_any_language

DIVIDER = "-----Original Message-----"
LOOK_AHEAD = 10
_LONGEST = 400

_TIME = re.compile(r"(?<!\d)\d{1,2}[:h.]\d\d(?!\d)")
_DAY = re.compile(r"(?<!\d)(?:(?:19|20|25)\d\d|\d{1,2}[/.-]\d{1,2}[/.-]\d\d)(?!\d)")
_ADDRESS = re.compile(r"\w@\w")
_OPENER = re.compile(r"-* ?(?:On|At|Le|Am|El|Il|Em|Op|Den|Den\.|På|W dniu|Dnia|Dne|Pada|Vào|În|Στις|在|בתאריך|في)\b")
_VERBS = (
    r"wrote|writes|a écrit|schrieb|escribió|ha scritto|escreveu|schreef|skrev|skreiv|kirjoitti|napisała?|pisze"
    r"|napsala?|írta|a scris|yazdı|menulis|đã viết|έγραψε|написала?|пишет|写道|寫道|작성|書きました|كتب|כתב"
)
_VERB = re.compile(rf"(?:{_VERBS})(?![a-z])")
_ENDS_IN_VERB = re.compile(rf"(?:{_VERBS})(?:\(a\))?[ :：-]*$")
# The orders whose free text can hold a date, an address or anything else.
FREE_TEXT = re.compile(rf"{in_any_language('free_text')}\b", re.IGNORECASE)

_DASHED = re.compile(r"[-_=—–]{2,}+ ?([^-_=—–].{0,80}?)[-_=—–]{2,}")
_MESSAGE_WORDS = re.compile(
    r"original|origine|forward|message|nachricht|mensaje|mensagem|messaggio|bericht|meddel|melding|viesti|wiadomość"
    r"|zpráva|üzenet|сообщение|邮件|郵件|メッセージ|메시지",
    re.IGNORECASE,
)
_FORWARD = re.compile(
    r"(?:Begin forwarded message|Anfang der weitergeleiteten Nachricht|Début du message (?:réexpédié|transféré)"
    r"|Inicio del mensaje reenviado|Inizio messaggio inoltrato|Begin doorgestuurd bericht) ?:"
    r"|Original Message processed by .{1,20}",
    re.IGNORECASE,
)

_FIELD = re.compile(r"\*?([^\W\d][^:：*]{0,24}?) ?\*?[:：]")
_FROM = re.compile(r"from|de|von|da|van|fra|från|od|от|от кого|від|lähettäjä|feladó|kimden|από|发件人|寄件者|差出人")
_OTHER_OPENING = re.compile(r"date|sent|subject|message du|datum|betreff|objet|sujet|asunto|oggetto|onderwerp")


def is_quoted(line: str) -> bool:
    return line.startswith((">", "|", "＞"))


def is_field(line: str) -> bool:
    return bool(_FIELD.match(line))


def attribution_length(lines: list[str]) -> int:
    """How many lines "On Monday, Clue wrote:" takes up, however it is wrapped; 0 if the first does not start one."""
    if FREE_TEXT.match(lines[0]):
        return 0
    joined = ""
    for number, line in enumerate(lines):
        if not line:
            continue
        if number and not _continues(joined, line, after_gap=not lines[number - 1]):
            break
        joined = f"{joined} {line}".strip()
        if len(joined) > _LONGEST:
            break
        following = next(filter(None, lines[number + 1 :]), "")
        if _is_attribution(joined, following):
            return number + 1
        if not number and not _starts_attribution(line):
            break
    return 0


def _starts_attribution(line: str) -> bool:
    if _OPENER.match(line):
        return any(character.isdigit() for character in line)
    return bool(_DAY.search(line) and _TIME.search(line)) or line.endswith("<") or bool(re.search(r"@\S+>$", line))


def _continues(joined: str, line: str, after_gap: bool) -> bool:
    if is_quoted(line):
        return joined.count("<") > joined.count(">")  # the wrap fell just before an address's closing bracket
    if line == MARKER or _OPENER.match(line) or (_DAY.search(joined) and _DAY.search(line) and _TIME.search(line)):
        return False
    return not after_gap or line.startswith("<")


def _is_attribution(text: str, following: str) -> bool:
    dated, addressed = bool(_DAY.search(text) or _TIME.search(text)), bool(_ADDRESS.search(text))
    above_quote = following == MARKER or (is_quoted(following) and text.count("<") <= text.count(">"))
    if text.endswith((":", "：")):
        return dated + addressed + above_quote + bool(_VERB.search(text)) >= 2
    if _ENDS_IN_VERB.search(text):
        return dated or addressed
    return dated and addressed and above_quote


def is_divider(lines: list[str]) -> bool:
    """ "-----Original Message-----" and its kin."""
    if _FORWARD.fullmatch(lines[0]):
        return True
    dashed = _DASHED.match(lines[0])
    if not dashed or dashed[1] == "BEGIN PGP SIGNED MESSAGE":
        return False
    rest = [line for line in lines[1:] if line]
    return bool(_MESSAGE_WORDS.search(dashed[1]) or (rest and is_header_block(rest, after_gap=True)))


def is_header_block(lines: list[str], after_gap: bool) -> bool:
    """From, Sent, To and Subject, in any language and order."""
    first = _FIELD.match(lines[0])
    if not first or FREE_TEXT.match(lines[0]):
        return False
    label = first[1].lower()
    block = lines[: lines.index("")] if "" in lines else lines
    fields = [line for line in block if is_field(line)]
    if _FROM.fullmatch(label):
        if len(fields) == 1:  # some programs double the line spacing
            fields = [line for line in lines if is_field(line)]
        return len(fields) >= 2 and any(_signs(fields))
    if _OTHER_OPENING.fullmatch(label):
        return len(fields) >= 2 and sum(_signs(fields)) >= 2
    # In an unknown language. People write "Room: Library" too, so it takes more to be sure.
    if any(map(_is_from, fields)):
        return False
    return (after_gap or bool(_ADDRESS.search(lines[0]))) and len(fields) >= 3 and sum(_signs(fields)) >= 2


def _signs(fields: list[str]) -> tuple[bool, bool, bool]:
    text = "\n".join(field[:_LONGEST] for field in fields)
    return bool(_ADDRESS.search(text)), bool(_DAY.search(text) and _TIME.search(text)), SUBJECT_PREFIX in text


def header_length_above(lines: list[str]) -> int:
    """How many of the last lines are headers and their divider, given that our mail comes next. Else 0."""
    end = len(lines)
    while end and not lines[end - 1]:
        end -= 1
    start = end
    while start and lines[start - 1] and not is_quoted(lines[start - 1]) and not FREE_TEXT.match(lines[start - 1]):
        start -= 1
    fields = [number for number in range(start, end) if is_field(lines[number])]
    sure = [number for number in fields if any(_signs([lines[number]])) or _is_from(lines[number])]
    if len(sure) < 2 or not any(SUBJECT_PREFIX in lines[number] for number in sure):
        return 0
    top = sure[0]
    if top and (_DASHED.fullmatch(lines[top - 1]) or _FORWARD.fullmatch(lines[top - 1])):
        top -= 1
    return len(lines) - top


def _is_from(line: str) -> bool:
    field = _FIELD.match(line)
    return bool(field and _FROM.fullmatch(field[1].lower()))
