"""Orders that were typed into the subject line."""

import re

from games.mailmarks import SUBJECT_PREFIX

_REPLY_WORDS = (
    "re|r|res|ref|réf|rif|aw|antw|antwort|sv|vs|vb|vl|fw|fwd|wg|tr|rv|enc|i|doorst|odp|pd|ynt|ilt|vá|atb|ha|на|отв"
    "|ответ|відп|απ|σχετ|πρθ|השב|רד|رد|回复|回覆|答复|转发|轉寄|返信|転送|회신|답장|전달|ext|external|spam"
)
TAG = r"\[[^\[\]]{0,40}\]|\*{2,}[^*]{1,20}\*{2,}"
_COLON = r"(?:\[\d+\]|\(\d+\)|\^\d+)? ?[:：]"
_PREFIXES = re.compile(rf"(?: ?(?:(?:{_REPLY_WORDS})\.?{_COLON}|{TAG}))*", re.IGNORECASE)
# Right in front of our own subject, any word with a colon is a mail program's, whatever its language.
_LAST_PREFIX = re.compile(rf"(?:(?<!\S)[^\s:：]{{1,20}}{_COLON}|{TAG}|\[) ?$")
_OURS = re.compile(rf"\b{SUBJECT_PREFIX.strip()}", re.IGNORECASE)
_NO_SUBJECT = re.compile(r"[(<]?no subject[)>]?", re.IGNORECASE)
_LONGEST = 2000


def subject_orders(subject: str) -> str:
    """The part of a subject that the person wrote."""
    subject = _PREFIXES.sub("", " ".join(subject[:_LONGEST].split()), count=1).strip()
    ours = _OURS.search(subject)
    if ours is None:
        return "" if _NO_SUBJECT.fullmatch(subject) else subject
    before, after = subject[: ours.start()], subject[ours.end() :]
    while prefix := _LAST_PREFIX.search(before, max(0, len(before) - 50)):
        before = before[: prefix.start()]
    if "(" in after:
        # The last bracket, because the title is a host's own text and may hold brackets too.
        after = re.sub(TAG, "", after.rpartition(")")[2]) if ")" in after else ""
    return " ".join(filter(None, (piece.strip(" -–—:,;|]") for piece in (before, after))))
