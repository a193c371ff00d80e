"""gettext for the layers that know no Django. A server lends them Django's catalogue; without one, all is English."""

from collections.abc import Callable, Sequence
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, Literal, ParamSpec, TypeVar

from games.words.folders import ENGLISH

P = ParamSpec("P")
T = TypeVar("T")


class _English(NullTranslations):
    def get_language(self) -> str:
        return ENGLISH


_catalogue: Any = _English()


def use(catalogue: object) -> None:
    """`catalogue` has gettext, ngettext, pgettext and get_language."""
    global _catalogue
    _catalogue = catalogue


def language() -> str:
    """The code of the reader's language."""
    return _catalogue.get_language() or ENGLISH


def cached_by_language(most: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, for a function whose result has words or names in it."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        kept: Callable[..., T] = lru_cache(most)(lambda _code, *args, **named: function(*args, **named))

        @wraps(function)
        def in_this_language(*args: P.args, **named: P.kwargs) -> T:
            return kept(language(), *args, **named)

        return in_this_language

    return decorate


def gettext(text: str) -> str:
    return str(_catalogue.gettext(text))


def ngettext(one: str, several: str, count: int) -> str:
    return str(_catalogue.ngettext(one, several, count))


def pgettext(context: str, text: str) -> str:
    return str(_catalogue.pgettext(context, text))


def N_(text: str) -> str:
    """Marks a text for the catalogue. It is translated where it is used."""
    return text


def O_(orders: str) -> str:
    """As `N_`, for a text that goes to `to_type`."""
    return orders


def listing(words: Sequence[str], last: Literal["and", "or"] = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    joined = gettext("{others} and {last}") if last == "and" else gettext("{others} or {last}")
    return joined.format(others=", ".join(words[:-1]), last=words[-1])
