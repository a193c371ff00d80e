"""Send a form's orders, once, and put what came of them into a page's words."""

import re
from dataclasses import dataclass

from django.http import QueryDict

from games import store
from games.messages.dispatch import SentTwice
from games.messages.notices import Extra
from games.models import Player
from games.services.dispatch import Answer, from_seat
from games.services.gameplay.handlers import Origin
from games.services.refused import Refused
from games.web.table.forms import form_for
from games.words import Prompt, Words

PLAIN_TO_SEE = ("mark", "say", "whisper", "note")  # the page shows the result where the player is looking
FOR_A_PAGE = (
    (r", or [A-Z]{4,} to [^.]*", ""),
    (r"Reply (YES|CONFIRM)\b", "Choose Yes"),
    (r"reply (YES|CONFIRM)\b", "choose Yes"),
    (r", or NO\b", ", or No"),
    (r"answers a mail from", "came from a page opened"),
    (r"There is no open yes-or-no question in the mail that you answered", "That question is no longer open"),
)


@dataclass(frozen=True)
class Outcome:
    tone: str = "success"  # a notice's class
    lines: tuple[str, ...] = ()
    extras: tuple[Extra, ...] = ()
    accepted: bool = False  # if not, the form keeps what was in it


def for_a_page(text: str) -> str:
    """Questions are worded for mail, where they are answered by a word. Here there are buttons."""
    for in_mail, on_page in FOR_A_PAGE:
        text = re.sub(in_mail, on_page, text)
    return text


def send(player: Player, form: QueryDict, words: Words) -> Outcome:
    bound = form_for(form, store.edition_of(player.game))
    if not bound.is_valid():
        return Outcome("error", (bound.problem,))
    orders = bound.orders
    # Each page has a ticket of its own. Staleness alone would take a repeat for a plan while the turn lasts.
    content = sorted((name, values) for name, values in form.lists() if name != "csrfmiddlewaretoken")
    ticket = (player.id, content) if form["do"] != "mark" else None
    # A form that does not say how much its page knew is taken to be as old as the game.
    origin = Origin("web", bound.cleaned_data["as_of"] or 0, bound.cleaned_data["question"], ticket=ticket)
    try:
        answer = from_seat(player, orders, origin)
    except Refused as refused:
        return Outcome("error", (words(refused.reason),))
    if isinstance(answer.snag, SentTwice):
        return Outcome("warning", (words(answer.snag),), accepted=True)
    return (
        Outcome(accepted=True)
        if form["do"] in PLAIN_TO_SEE and answer.changed and not answer.snag
        else _told(answer, words)
    )


def _told(answer: Answer, words: Words) -> Outcome:
    update, snag = answer.update, answer.snag
    lines = [f"Understood: {'; '.join(map(words, update.understood))}."] if update.understood else []
    if snag and not (isinstance(snag, Prompt)):  # a question has a place of its own
        lines.append(for_a_page(words(snag)))
    lines += map(words, update.remarks)
    lines += (f"Not understood, so skipped: “{sentence}”" for sentence in update.skipped)
    return Outcome("error" if snag else "success", tuple(lines), tuple(update.extras), accepted=not snag)
