"""Take one person's names and addresses out of the stored text of a game."""

import email
import email.policy
import re
from collections.abc import Iterable
from typing import Any

from django.db import models

from games import store
from games.models import ChatMessage, Game, Inbound, LocalMail, Mail, Question, Seat
from games.models.game import TITLE_LENGTH
from games.models.moderation import Audit, Proposal, Statement
from games.services.accounts.people import ERASED

_ID = re.compile(r"[a-z0-9_]*")


class Scrubber:
    def __init__(self, row: Game, names: Iterable[str], emails: Iterable[str]) -> None:
        edition = store.edition_of(row)
        cards = {word for card in edition.cards for word in (edition.name(card), edition.short(card))}
        # A name that is also a card's says nothing about its bearer, and the story needs it.
        words = [f"(?i:{re.escape(each)})" for each in emails]
        words += map(re.escape, sorted({*names} - cards - {""}, key=len, reverse=True))
        self.row, self.pattern = row, re.compile(rf"(?<!\w)(?:{'|'.join(words)})(?!\w)")

    def __call__(self, value: Any) -> Any:
        """Text, or any JSON. Ids are left alone, even if somebody went by one."""
        if isinstance(value, dict):
            return {key: each if key == "kind" else self(each) for key, each in value.items()}
        if isinstance(value, list):
            return [self(each) for each in value]
        return self.pattern.sub(ERASED, value) if isinstance(value, str) and not _ID.fullmatch(value) else value

    def scrub_game(self) -> None:
        row = self.row
        row.title = self(row.title)[:TITLE_LENGTH]
        row.save(update_fields=["title"])
        for model, game, columns in (
            (ChatMessage, "game", ("text", "notice")),
            (Mail, "game", ("facts", "error")),
            (Question, "game", ("text", "data")),
            (Seat, "game", ("remarks",)),
            (Statement, "dispute__game", ("text",)),
            (Proposal, "game", ("reason", "deed", "remedy")),
            (Audit, "game", ("detail", "reason")),
        ):
            # A plain query set, as erasure is the one thing that rewrites the audit log.
            rows: models.QuerySet[Any] = models.QuerySet(model).filter(**{game: row})
            for found in rows.values("pk", *columns):
                if (scrubbed := self(found)) != found:
                    rows.filter(pk=scrubbed.pop("pk")).update(**scrubbed)
        # Every reply quotes the table's names, in any encoding. One that has yet to be played must not be lost.
        row.inbound.exclude(state__in=(Inbound.State.WAITING, Inbound.State.HELD)).update(raw=b"", purged=True)
        self._scrub_letters()

    def _scrub_letters(self) -> None:
        """The post office's copies of this game's mail to other people."""
        sent = self.row.mails.exclude(address=None)
        ours = set(sent.values_list("message_id", flat=True))
        for letter in LocalMail.objects.filter(recipient__in=sent.values("address__email")).iterator(50):
            message = email.message_from_bytes(bytes(letter.raw), policy=email.policy.default)
            if message["Message-ID"] in ours:
                message.replace_header("Subject", self(str(message["Subject"])))
                for part in message.walk():
                    if part.get_content_maintype() == "text":
                        part.set_content(self(part.get_content()), part.get_content_subtype())
                LocalMail.objects.filter(id=letter.id).update(raw=message.as_bytes())
