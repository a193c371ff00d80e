"""Form fields for names and addresses as people type and paste them."""

import re
from collections.abc import Callable
from typing import Any

from django import forms

from games.messages.accounts import NotAnAddress
from games.messages.lobby import ListTooLong
from games.orders import kinds as o
from games.services.lobby.seats import MOST_GUESTS
from games.services.refused import Refused
from games.wording import words_for

LONGEST_LIST = 4000  # characters
_PERSON = re.compile(r"([^@]*?)([^\s<>(),;:\"@]+@[^\s<>(),;\"]*[^\s<>(),;\".])")
_QUOTED_NAME = re.compile(r'([^"]*)"([^"]*)"[\s<(]*')
_AROUND_A_NAME = " \n<>(),;:.\"'"


class TextField(forms.CharField):
    """`read` gives the value, or raises Refused in the words that a mail would get. It is what refuses an empty box."""

    def __init__(self, read: Callable[[str], Any] = str) -> None:
        super().__init__(required=False)
        self.read = read

    def clean(self, value: str | None) -> Any:
        try:
            return self.read(super().clean((value or "").replace("\0", "")))
        except Refused as refused:
            raise forms.ValidationError(words_for(None)(refused.reason), code="typed") from None


def people_in(text: str) -> list[o.Invite]:
    """Addresses with or without names, parted by commas, spaces or lines. A name holds a comma only inside quotes."""
    if len(text) > LONGEST_LIST or text.count("@") > MOST_GUESTS:
        raise Refused(ListTooLong(MOST_GUESTS))
    people, end, text = [], 0, re.sub(r"[^\S\n]", " ", text)
    while found := _PERSON.match(text, end):
        quoted = _QUOTED_NAME.fullmatch(found[1])
        *unaddressed, name = quoted.groups() if quoted else re.split(r"[\n;,]", found[1])
        _require_nothing(re.sub(r"\band\s*$", "", " ".join(unaddressed)))
        name = re.sub(r"^and\b|\bmailto$", "", name.strip(_AROUND_A_NAME))
        people.append(o.Invite(found[2], name.strip(_AROUND_A_NAME)))
        end = found.end()
    _require_nothing(text[end:])
    return people


def _require_nothing(text: str) -> None:
    if rest := text.strip(_AROUND_A_NAME):
        raise Refused(NotAnAddress(rest[:80]))
