"""A mail about play: what is asked, what happened, what is still possible. It follows from the seat's view."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.messages.notices import Extra, Purpose
from games.models import Player
from games.outbound import asks, ending, lookups, news, opening, subjects
from games.outbound.blocks import Section, Sheet, Text, WebLink
from games.outbound.recipient import Recipient
from games.outbound.subjects import Lead
from games.rules import events as e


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
    parts, table = [to.game.title], to.view.table
    if to.purpose != Purpose.OPENING and not table.over:
        parts.append(_("round {number}").format(number=table.round))
    if sum(player.address_id == to.player.address_id for player in to.roster.players) > 1:
        parts.append(_("for {name}").format(name=to.player.name))
    return ", ".join(parts)


def _in_play(to: Recipient) -> tuple[Lead, list[Section], list[str]]:
    first, briefing = to.purpose == Purpose.OPENING, to.briefing
    asked = briefing.asked and not to.facts.paused
    asks_anew = asked and _asks_anew(to)
    plans = _may_plan(to)
    extras = _extras(to)

    sections = [*news.answer(to), *_looked_up(to, to.facts.extras), news.unanswered(to), news.secrets(to)]
    if to.facts.paused:
        sections.append(
            Section([Text(_("Nothing is asked of you while the game is paused. I will write when it goes on."))])
        )
    sections += [asks.asked(to)] if asks_anew else []
    sections += opening.welcome(to) if first else ()
    receipt = not (asks_anew or first or to.cards_seen)  # it stays short
    invitation = [asks.plan_invitation(to)] if plans else []
    outcome_first = not first and (receipt or to.own_turn)
    sections += (*news.happened(to), *invitation) if outcome_first else (*invitation, *news.happened(to))
    sections += [news.now_out(to)] if briefing.out and (first or news.accused_wrongly(to)) else []
    if asked and not asks_anew and not to.facts.question:
        sections.append(asks.still_asked(to))
    if not (briefing.step or plans or to.facts.question):
        sections.append(asks.waiting(to))
    sections.append(news.reading(to))

    chooses = (plans and not receipt) or (asks_anew and bool(briefing.step))
    if (chooses or to.cards_seen) and not first and "notebook" not in extras:
        sections.append(news.still_possible(to))
    if chooses and briefing.step in ("move", None) and "board" not in extras:
        sections.append(Section([lookups.board_picture(to)]))
    sections += opening.the_table(to) if first else ()
    sections += _looked_up(to, tuple(extra for extra in extras if extra not in to.facts.extras))
    lead = subjects.answering(to) or (subjects.asking(to) if asks_anew else subjects.telling(to))
    return lead, sections, [opening.fingerprint(to)] if first else []


def _after_the_end(to: Recipient) -> tuple[Lead, list[Section], list[str]]:
    sections = [*news.answer(to), *_looked_up(to, to.facts.extras)]
    if to.purpose != Purpose.ENDING and not any(isinstance(event, e.Ended) for event in to.events):
        sections += news.happened(to)
        sections += _looked_up(to, tuple(extra for extra in _extras(to) if extra not in to.facts.extras))
        if "status" in to.facts.extras:
            sections += (*ending.denouement(to), ending.case_review(to))
        lead = subjects.answering(to) or subjects.telling(to)
        return lead, [*sections, news.reading(to)], [ending.seed(to)] if "status" in to.facts.extras else []
    sections += ending.denouement(to)
    earlier = [*news.happened(to)]
    for section in earlier[:1]:
        section.title = _("Just before")
    return subjects.ended(to), [*sections, *earlier, ending.case_review(to)], [ending.seed(to)]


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
    return not facts.question and bool(to.purpose == Purpose.OPENING or to.own_turn or to.cards_seen)


def _extras(to: Recipient) -> tuple[Extra, ...]:
    """Those that were asked for, and those that come with them or with every mail."""
    everything = "status" in to.facts.extras or to.player.mail_amount == Player.MailAmount.FULL
    return (*to.facts.extras, "notebook", "board") if everything else to.facts.extras


def _looked_up(to: Recipient, extras: tuple[Extra, ...]) -> Iterator[Section]:
    return (section for extra in extras for section in lookups.look_up(to, extra))
