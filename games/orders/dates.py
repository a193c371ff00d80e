"""The day on which somebody will be back."""

import re
from datetime import date, datetime, timedelta

from games.orders.grammar.phrases import count

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAYS_IN = {"day": 1, "week": 7, "fortnight": 14}
HOLIDAYS = {"christmas": "25 december", "xmas": "25 december", "new year": "1 january", "new years": "1 january"}
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
LONGEST = 60  # characters


def read_date(text: str, now: datetime) -> date | None:
    """A day after today, where `now` is; None if the words name no such day, or could name two."""
    if len(text) > LONGEST:
        return None
    words = re.sub(r"\b(?:until|till|the|of|on|for|in|this|morning|afternoon|evening|night)\b|[,'’]", " ", text.lower())
    words = " ".join(words.split()).rstrip(".")
    today = now.date()
    if words in ("today", "tonight", today.isoformat()):  # away for the rest of it
        return today + timedelta(1)
    day = _counted(words, today) or _in_figures(words, today) or _by_month(HOLIDAYS.get(words, words), now)
    return day if day and day > today else None


def _weekday(word: str) -> int | None:
    return next((n for n, name in enumerate(WEEKDAYS) if len(word) >= 3 and name.startswith(word)), None)


def _counted(words: str, today: date) -> date | None:
    words = {"tomorrow": "1 day", "day after tomorrow": "2 days", "next week": "1 week", "weekend": "monday"}.get(
        words, words
    )
    if (weekday := _weekday(words.removeprefix("next "))) is not None:
        return today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
    if span := re.fullmatch(r"(?:next |a (?=couple))?(?:(\w+) )?(day|week|fortnight)s?", words):
        number = 2 if span[1] == "couple" else count(span[1] or "1")
        return today + timedelta(number * DAYS_IN[span[2]]) if number else None
    return None


def _in_figures(words: str, today: date) -> date | None:
    """ "25/12" can be read only one way, and "01/02" two."""
    if ordinal := re.fullmatch(r"([0-9]{1,2})(?:st|nd|rd|th)", words):
        return next((d for d in (today + timedelta(n) for n in range(1, 63)) if d.day == int(ordinal[1])), None)
    if iso := re.fullmatch(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})", words):
        return _real(*map(int, iso.groups()))
    if not (figures := re.fullmatch(r"([0-9]{1,2})[-/.]([0-9]{1,2})(?:[-/.](?:20)?([0-9]{2}))?", words)):
        return None
    month, day = sorted((int(figures[1]), int(figures[2])))
    if day <= 12 and day != month:
        return None
    years = (2000 + int(figures[3]),) if figures[3] else (today.year, today.year + 1)
    return next((found for year in years if (found := _real(year, month, day)) and found > today), None)


def _real(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _by_month(words: str, now: datetime) -> date | None:
    day = r"[0-9]{1,2}(?:st|nd|rd|th)?"
    shape = re.fullmatch(rf"(?:([a-z]+) )??((?:{day} ?{MONTH}\.?|{MONTH}\.? ?{day})(?: 20[0-9]{{2}})?)", words)
    if not shape or (shape[1] and _weekday(shape[1]) is None):
        return None
    import dateparser  # slow to import, and seldom needed

    # The year is given, so that the 40 of "40 january" is never taken for one.
    years = [""] if re.search(r" 20\d\d$", shape[2]) else [f" {now.year}", f" {now.year + 1}"]
    for year in years:
        found = dateparser.parse(shape[2] + year, languages=["en"], settings={"STRICT_PARSING": True})
        if found and found.date() > now.date():
            return found.date() if not shape[1] or _weekday(shape[1]) == found.weekday() else None
    return None
