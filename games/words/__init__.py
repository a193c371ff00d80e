"""Typed messages, and how they are put into words. It needs no framework. docs/extending.md shows how to add one."""

from games.words.i18n import N_, gettext, listing, ngettext, pgettext
from games.words.message import Message, Prompt, Reason, Sentences, Verbatim, dump, load
from games.words.reader import Words

__all__ = [
    "N_",
    "Message",
    "Prompt",
    "Reason",
    "Sentences",
    "Verbatim",
    "Words",
    "dump",
    "gettext",
    "listing",
    "load",
    "ngettext",
    "pgettext",
]
