"""The top of the seat's page: what it is asked, and what has become of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.display import prompts
from games.messages.gameplay import AskToResign
from games.models import Player, Question
from games.rules import events as e
from games.rules.voice import Voice
from games.services.clocks.deadlines import round_closes
from games.services.gameplay.turns import prompt_of
from games.web.seat_context import SeatContext
from games.words import Words

ON_THE_BUTTONS = ("reach", "choose")  # the kinds of line that the room buttons say better


class OpenQuestion(NamedTuple):
    id: int
    text: str
    yes_or_no: bool
    resigns: bool


def status(here: SeatContext, player: Player) -> dict[str, Any]:
    view, names, briefing = here.view, here.names, here.briefing
    voice, waited_for = Voice(view, names), briefing.waiting_for
    lines = prompts.turn_lines(view, briefing, names) if briefing.step else ()
    inquiry = next((inquiry for inquiry in reversed(view.inquiries) if inquiry.seat == view.me), None)
    own = [event for event in e.in_force(view.events) if getattr(event, "seat", None) == view.me]
    wrong = next((event for event in own if isinstance(event, e.Accused) and not event.correct), None)
    asked = _("{who} asked about {theory}.")
    return {
        "turn_lines": [line for line in lines if line.kind not in ON_THE_BUTTONS],
        "debts": [
            (owed, asked.format(who=voice.name(owed.to), theory=voice.theory(owed.cards))) for owed in briefing.owed
        ],
        "question": here.question and _open_question(here, here.question),
        "waiting": prompts.waiting(view, briefing, names) if briefing.owed and not briefing.step else None,
        "deadline": _deadline(here, waited_for) if waited_for else None,
        "inquiry": inquiry if not (briefing.standing or view.table.over) else None,
        "asked_about": inquiry and _("You asked about {theory}.").format(theory=voice.theory(inquiry.cards)),
        "shown_card": inquiry and inquiry.card and Words(view.edition).as_the(inquiry.card),
        "disprover": inquiry and inquiry.disprover and voice.subject(inquiry.disprover),
        "wrong": wrong and _("You accused {theory}, and you were wrong.").format(theory=voice.theory(wrong.cards)),
        "done_for_you": [] if view.table.over else list(_done_for_you(here, own)),
        "away": _away(here, player),
    }


def _done_for_you(here: SeatContext, own: list[e.Event]) -> Iterator[str]:
    """What a stand-in or a default did in the seat's last turn, or since."""
    ended = max((event.n for event in own if isinstance(event, e.TurnEnded)), default=0)
    began = max((event.n for event in own if isinstance(event, e.TurnBegan) and event.n < ended), default=0)
    shown = [event for event in own if isinstance(event, e.Shown) and event.n > began]
    causes = here.causes([*filter(None, [ended]), *(event.n for event in shown)])
    if causes.get(ended) == "stand_in":
        yield _("A stand-in played your last turn. It never accuses.")
    for event in [event for event in shown if causes[event.n] == "default"][-2:]:
        text = _("Your default card was shown to {who:seat}: {card:the}.")
        yield here.words.fill(text, who=event.to, card=event.card)


def _away(here: SeatContext, player: Player) -> str:
    if player.away_from and player.back_at:
        text = _("You will be away from {start:day} until {end:day}.")
    elif player.away_from:
        text = _("You will be away from {start:day}.")
    elif player.back_at:
        text = _("You are away until {end:day}.")
    elif player.absence == Player.Absence.TIMEOUTS:
        text = (
            _("Your time ran out more than once in a row, so you count as away.")
            if player.silence
            else _("Your time ran out twice in a row, so you count as away.")
        )
    else:
        text = _("You count as away.") if player.absence else ""
    return here.words.fill(text, start=player.away_from, end=player.back_at)


def _deadline(here: SeatContext, suspect: str) -> str | None:
    if here.view.between_rounds:
        closes, text = round_closes(here.roster.clocks), _("It plays when all orders are in, or on {when:deadline}.")
        return here.words.fill(text, when=closes) if closes else None
    if not (deadline := here.deadline_of(suspect)):
        return None
    mine, theirs = _("Your time runs out on {when:deadline}."), _("{who:seat}'s time runs out on {when:deadline}.")
    return here.words.fill(mine if suspect == here.view.me else theirs, who=suspect, when=deadline)


def _open_question(here: SeatContext, question: Question) -> OpenQuestion:
    about_play = prompt_of(question)
    yes_or_no, resigns = not about_play or bool(about_play.on_yes), question.code == AskToResign.code
    return OpenQuestion(question.id, here.words(question.says), yes_or_no, resigns)
