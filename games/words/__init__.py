"""Typed messages, and how they are put into words. It needs no framework. docs/extending.md shows how to add one."""

from games.words.folders import languages
from games.words.i18n import N_, O_, gettext, language, listing, ngettext, pgettext
from games.words.message import Message, Prompt, Reason, Sentences, Verbatim, dump, load
from games.words.reader import Words, to_type

__all__ = [
    "N_",
    "O_",
    "Message",
    "Prompt",
    "Reason",
    "Sentences",
    "Verbatim",
    "Words",
    "dump",
    "gettext",
    "language",
    "languages",
    "listing",
    "load",
    "ngettext",
    "pgettext",
    "to_type",
]
