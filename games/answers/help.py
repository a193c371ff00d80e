"""`help`: ten lines at most, for this moment. `help all` is the full list in `games.orders.help`."""

from collections.abc import Iterator

from games.answers import turn
from games.answers.base import AnswerLine, AnswerLines, Standpoint
from games.orders.kinds import Ask
from games.words import N_, Message, Sentences

MOST_LINES = 10


class HelpLine(AnswerLine):
    sentences = {
        "yes_or_no": N_("To answer my question: YES, or NO"),
        "show": N_("To show a card: Show {cards:the}"),
        "show_to": N_("To show a card: Show {cards:the} to {seats:short}"),
        "auto": N_("To have your cards shown for you: AUTO ON"),
        "go": N_("Only to move: Go to {cards:the}"),
        "stay": N_("To remain in this room: STAY"),
        "passage": N_("To take the secret passage: PASSAGE"),
        "key": N_("To use the skeleton key: LOCK or UNLOCK, and a room"),
        "done": N_("To end your turn: DONE"),
        "accuse": N_("To make your one final guess: ACCUSE, and a suspect, a weapon and a room"),
        "cancel": N_("To drop your plan: CANCEL"),
        "peek": N_("To look in the envelope: PEEK"),
        "resume": N_("For the host, to go on: RESUME"),
        "history": N_("For all that has happened: HISTORY"),
        "talk": N_("To talk to the table: SAY, and your words"),
        "away": N_("To have a stand-in play for you: AWAY UNTIL, and a date"),
        "ask": N_("You can ask in your own words for your cards, whose turn it is, or how far a room is."),
        "more": N_("For more: RULES, HINT, NOTEBOOK, BOARD, or HELP ALL for every order."),
    }


def help_now(here: Standpoint) -> Message:
    """What to do, then what can be written, the most useful first."""
    closing = (HelpLine("ask"), HelpLine("more"))
    lines = (Sentences(tuple(turn.todo(here, Ask("todo")))), *_orders(here), HelpLine("talk"))
    return AnswerLines((*lines[: MOST_LINES - len(closing)], *closing))


def _orders(here: Standpoint) -> Iterator[Message]:
    view = here.view
    if view.table.over or here.paused:
        yield HelpLine("history" if view.table.over else "resume")
        return
    yield from [HelpLine("yes_or_no")] * bool(here.question)
    for debt in view.owed:
        yield HelpLine("show_to" if len(view.owed) > 1 else "show", (view.default_card(debt),), (debt.to,))
    example = here.briefing.example
    if view.step == "move" and example and example.room not in (None, view.place):
        yield HelpLine("go", (str(example.room),))
    out = view.me in view.table.out
    offered = {
        "stay": view.may_stay,
        "passage": view.passage,
        "key": here.briefing.may_use_key,
        "done": view.step in ("suggest", "close"),
        "accuse": view.step,
        "cancel": here.plan,
        "peek": out and not view.envelope,
        "auto": view.owed,
        "history": not view.step,
        "away": not out,
    }
    yield from (HelpLine(case) for case, holds in offered.items() if holds)
