"""Take a person out of what the server has stored about a game, and leave other people's words alone.

Messages refer to people by id, so there is little to do in them. Sentences need searching: those that release 1.0.0
stored, a title that the person gave, and the post office's copies of mail.
"""

import email
import email.policy
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db import models
from django.utils.html import escape

from games.models import ChatMessage, LocalMail, Mail, Question, Seat
from games.models.moderation import Audit, Proposal, Statement
from games.rules.cards import Edition
from games.services.accounts.people import ERASED

OLD_KINDS = ("Verbatim", "VerbatimNotice", "VerbatimPrompt", "Refusal")  # messages that wrap a sentence
NO_SENTENCES = ("kind", "code", "skipped", "extras", "links", "draft", "set_aside")  # fields within those
OF_THE_PERSON = {"name": ERASED, "before": ERASED, "after": ERASED, "note": ""}  # in a message that refers to them
STORED: tuple[tuple[type[models.Model], str, dict[str, object], tuple[str, ...]], ...] = (
    (ChatMessage, "game", {"channel": ChatMessage.Channel.NOTICE}, ("text", "notice")),
    (Mail, "game", {}, ("facts", "error")),
    (Question, "game", {}, ("text", "data")),
    (Seat, "game", {}, ("remarks",)),
    (Statement, "dispute__game", {"kind": Statement.Kind.MAIL}, ("text", "understood")),
    (Proposal, "game", {}, ("deed", "facts", "remedy")),
    (Audit, "game", {}, ("detail", "facts")),
)


@dataclass
class Redactor:
    """For one person in one game."""

    edition: Edition
    emails: set[str]
    refs: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    old_names: set[str] = field(default_factory=set)  # those that a sentence of 1.0.0 can hold
    kept: set[str] = field(default_factory=set)  # other people's names and words, which a sentence may quote

    def replacer(self, names: Iterable[str], also_kept: Iterable[str] = ()) -> Callable[[str], str]:
        # A name that is also a card's says nothing about its bearer, and the story needs it.
        cards = {word for card in self.edition.cards.values() for word in (card.name, card.short or card.name)}
        gone = {*names} - cards - {""}
        sought = re.compile("|".join([*_patterns(gone), *(f"(?i:{re.escape(each)})" for each in self.emails)]))
        kept = [words for words in {*self.kept, *also_kept} - gone if sought.search(words)]
        pattern = re.compile(rf"(?<!\w)(?:({'|'.join(_patterns(kept)) or '(?!)'})|{sought.pattern})(?!\w)")
        return lambda text: pattern.sub(lambda found: found[1] or ERASED, text)

    def title(self, title: str) -> str:
        return self.replacer(self.names)(title)

    @cached_property
    def sentence(self) -> Callable[[str], str]:
        return self.replacer(self.old_names)

    def stored(self, value: Any, is_old: bool = True) -> Any:
        """A column's text or JSON. Outside a typed message, any text is a sentence of 1.0.0."""
        if isinstance(value, list):
            return [self.stored(each, is_old) for each in value]
        if isinstance(value, str):
            return self.sentence(value) if is_old else ERASED if value.lower() in self.emails else value
        if not isinstance(value, dict):
            return value
        is_old = value["kind"] in OLD_KINDS if "kind" in value else is_old
        about_them = any(isinstance(each, str) and each.lower() in self.refs | self.emails for each in value.values())
        redacted: dict[str, Any] = {}
        for key, each in value.items():
            if about_them and key in OF_THE_PERSON and each and isinstance(each, str):
                redacted[key] = OF_THE_PERSON[key]
            elif is_old and key == "quotes":
                redacted[key] = [[self.sentence(who), said] for who, said in each]
            else:  # a question about a remedy kept its terms as sentences when it was given a type
                redacted[key] = self.stored(each, key == "terms" or (is_old and key not in NO_SENTENCES))
        return redacted


def _patterns(texts: Iterable[str]) -> list[str]:
    """The longest first, however a mail has wrapped or escaped them."""
    forms = sorted({form for text in texts for form in (text, escape(text))}, key=len, reverse=True)
    return [r"(?:\s|<br>)+".join(map(re.escape, form.split())) for form in forms]


def redact_games(redactors: dict[str, Redactor]) -> None:
    for model, game, which, columns in STORED:
        rows: models.QuerySet[Any] = models.QuerySet(model)  # a plain one, since the audit log's own refuses updates
        changed = []
        for pk, game_id, *values in (
            rows.filter(**{f"{game}__in": list(redactors)}, **which).values_list("pk", game, *columns).iterator()
        ):
            if (redacted := redactors[game_id].stored(values)) != values:
                changed.append(model(pk=pk, **dict(zip(columns, redacted, strict=True))))
        rows.bulk_update(changed, columns, batch_size=200)
    redact_post_office(redactors)


def redact_post_office(redactors: dict[str, Redactor]) -> None:
    """Its copies of these games' mail to other people."""
    sent = Mail.objects.filter(game__in=list(redactors)).exclude(address=None)
    if not _copies(sent).exists():
        return
    said: dict[str, list[str]] = {game_id: [] for game_id in redactors}
    for model, game in ((ChatMessage, "game"), (Statement, "dispute__game")):
        words = model.objects.filter(**{f"{game}__in": list(redactors)}).exclude(text="")
        for game_id, player, text in words.values_list(game, "player", "text"):
            if (player or model is Statement) and f"player:{player}" not in redactors[game_id].refs:
                said[game_id].append(text)
    replacers = {game_id: each.replacer(each.names, said[game_id]) for game_id, each in redactors.items()}
    redact_copies(sent, replacers.__getitem__)


def _copies(sent: models.QuerySet[Mail]) -> models.QuerySet[LocalMail]:
    return LocalMail.objects.filter(recipient__in=sent.values("address__email"))


def redact_copies(sent: models.QuerySet[Mail], replacer_for: Callable[[str], Callable[[str], str]]) -> None:
    """The post office's copies of these mails, each as its game requires."""
    games = dict(sent.values_list("message_id", "game"))
    for copy in _copies(sent).iterator(50):
        message = email.message_from_bytes(bytes(copy.raw), policy=email.policy.default)
        if message["Message-ID"] in games:
            replace = replacer_for(games[message["Message-ID"]])
            message.replace_header("Subject", replace(str(message["Subject"])))
            for part in message.walk():
                if part.get_content_maintype() == "text":
                    part.set_content(replace(part.get_content()), part.get_content_subtype())
            LocalMail.objects.filter(id=copy.id).update(raw=message.as_bytes())
