"""A mail about play: what is asked, what happened, what is still possible. It follows from the seat's view."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games import waiting
from games.answers.turn import AboutPlan, AboutTurn
from games.links import absolute
from games.messages.notices import Extra, Purpose
from games.models import Player
from games.outbound import asks, ending, lookups, news, opening, subjects
from games.outbound.blocks import Section, Sheet, Text, WebLink
from games.outbound.recipient import Recipient
from games.outbound.subjects import Lead
from games.play.prompts import AskToAccuse
from games.rules import events as e
from games.words import Sentences

IN_FULL: tuple[Extra, ...] = ("notebook", "board")
LAST_ENTRIES = 4  # of the news, in the last mail: whoever is out or away has had none for long


class Parts(NamedTuple):
    lead: Lead
    sections: list[Section]
    small_print: list[str]


def play_sheet(to: Recipient) -> Sheet:
    lead, sections, small_print = _after_the_end(to) if to.view.table.over else _in_play(to)
    private = _("For {name} alone. Ask me anything, or reply NOTEBOOK, BOARD, HELP or UNSUBSCRIBE.")
    return Sheet(
        subject=lead.subject,
        headline=lead.headline,
        where=_where(to),
        sections=sections,
        page=WebLink(_("Your page"), url) if (url := to.page()) else None,
        small_print=[private.format(name=to.player.name), *small_print],
    )


def _where(to: Recipient) -> str:
    parts, table = [to.game.heading], to.view.table
    if to.purpose != Purpose.OPENING and not table.over:
        parts.append(_("round {number}").format(number=table.round))
    if sum(player.address_id == to.player.address_id for player in to.roster.players) > 1:
        parts.append(_("for {name}").format(name=to.player.name))
    return ", ".join(parts)


def _in_play(to: Recipient) -> Parts:
    first, briefing, facts = to.purpose == Purpose.OPENING, to.briefing, to.facts
    asked = briefing.asked and not facts.paused
    asks_anew, plans = asked and _asks_anew(to), _may_plan(to)
    receipt = not (asks_anew or first or to.cards_seen)  # it stays short

    sections = [*news.answer(to), *_looked_up(to, facts.extras), news.unanswered(to), news.secrets(to)]
    if facts.paused and not (facts.remarks or facts.refusal):
        sections.append(Section([Text(_("The game is paused, so nothing is asked of you until it goes on."))]))
    sections += [asks.asked(to)] if asks_anew else []
    sections += opening.welcome(to) if first else ()
    invitation, happened = [asks.plan_invitation(to)] if plans else [], [*news.happened(to)]
    sections += happened + invitation if to.own_turn and not first else invitation + happened
    if briefing.out and (first or news.accused_wrongly(to)):
        sections.append(news.now_out(to))
    if asked and not asks_anew and not facts.question:
        sections.append(asks.still_asked(to))
    if not (briefing.step or plans or facts.question or _says_how_play_stands(to)):
        sections.append(asks.waiting(to))
    sections.append(news.reading(to))
    sections += () if asked or not facts.understood else _next_game(to)
    sections += () if receipt else _aids(to, chooses=plans or (asks_anew and bool(briefing.step)))
    sections += opening.the_table(to) if first else ()
    sections += _looked_up(to, _unasked_extras(to))
    lead = subjects.answering(to) or (subjects.asking(to) if asks_anew else subjects.telling(to, plans))
    return Parts(lead, sections, [opening.fingerprint(to)] if first else [])


def _next_game(to: Recipient) -> Iterator[Section]:
    """By name alone. This mail may be passed on, so it holds no key to another seat."""
    if other := waiting.next_game(to.player):
        text = _("{title} is waiting for you too. Answer its own mail, or reply MY GAMES.")
        link = [WebLink(_("Go to that game"), url)] if (url := absolute(reverse("next-game"))) else []
        yield Section([Text(text.format(title=other.game.heading)), *link], title=_("Your next game"))


def _says_how_play_stands(to: Recipient) -> bool:
    """Whether the answer to a question has just told whose turn it is, or the plan."""
    openings = (remark.parts[0] for remark in to.facts.remarks if isinstance(remark, Sentences) and remark.parts)
    return any(isinstance(opening, AboutTurn | AboutPlan) for opening in openings)


def _aids(to: Recipient, chooses: bool) -> Iterator[Section]:
    """What helps with a turn or a plan, unless the mail has it in full."""
    extras = (*to.facts.extras, *_unasked_extras(to))
    if (chooses or to.cards_seen) and to.purpose != Purpose.OPENING and "notebook" not in extras:
        yield news.still_possible(to)
    if chooses and to.briefing.step in ("move", None) and "board" not in extras:
        yield Section([lookups.board_picture(to)])


def _after_the_end(to: Recipient) -> Parts:
    """The ending is told once, and again for `status`."""
    sections = [*news.answer(to), *_looked_up(to, to.facts.extras)]
    if to.purpose == Purpose.ENDING or any(isinstance(event, e.Ended) for event in to.events):
        just_before = [*news.happened(to, LAST_ENTRIES)]
        for section in just_before[:1]:
            section.title = _("Just before")
        sections += (*ending.denouement(to), *just_before, ending.case_review(to))
        return Parts(subjects.ended(to), sections, [ending.seed(to)])
    again = "status" in to.facts.extras
    sections += (*news.happened(to), news.reading(to))
    sections += (*ending.denouement(to), ending.case_review(to)) if again else ()
    return Parts(subjects.answering(to) or subjects.telling(to), sections, [ending.seed(to)] if again else [])


def _asks_anew(to: Recipient) -> bool:
    """Whether to set out what is asked. An answer, or talk, that leaves it as the last mail had it only reminds."""
    if to.purpose not in (Purpose.ANSWER, Purpose.TALK) or "status" in to.facts.extras:
        return True
    return any(isinstance(event, e.Rewound) or _moves_on(event, to.view.me) for event in to.events)


def _moves_on(event: e.Event, seat: str) -> bool:
    if isinstance(event, e.Moved):
        return event.token == seat
    return isinstance(event, e.TurnBegan | e.Rolled | e.Stayed | e.Suggested | e.Disproved) and event.seat == seat


def _may_plan(to: Recipient) -> bool:
    """The time to choose a plan is when the seat has all that its last turn will teach it."""
    briefing, facts = to.briefing, to.facts
    if briefing.asked or briefing.out or briefing.owed_by or to.player.absence or facts.plan or facts.paused:
        return False
    if to.view.planning and (to.purpose not in (Purpose.ANSWER, Purpose.TALK) or "status" in facts.extras):
        return not isinstance(facts.question, AskToAccuse)
    return not facts.question and bool(to.purpose == Purpose.OPENING or to.own_turn or to.cards_seen)


def _unasked_extras(to: Recipient) -> tuple[Extra, ...]:
    """Those that come with `status`, or with every mail."""
    everything = "status" in to.facts.extras or to.player.mail_amount == Player.MailAmount.FULL
    return tuple(extra for extra in IN_FULL if everything and extra not in to.facts.extras)


def _looked_up(to: Recipient, extras: tuple[Extra, ...]) -> Iterator[Section]:
    return (section for extra in extras for section in lookups.look_up(to, extra))
