"""No mail of ours is orders when it comes back with no quote marks."""

from textwrap import fill

import pytest

from games.mailmarks import MARKER, REFERENCE_LABEL
from games.orders import parse
from games.outbound.facts import Link, Notice
from tests.display.positions import TABLES, decisions, played
from tests.outbound.specimens import Sent, Stored, mail_row

pytestmark = pytest.mark.django_db
WIDTHS = range(20, 79)
ANSWER = {
    "understood": ("go to the Hall, then suggest Plum with the Rope, then accuse if nobody disproves",),
    "remarks": ("Your plan has stopped. You can show the Rope.", "Done."),
    "skipped": ("resign", 'well" resign. "then'),
    "question": "Shall I show the Rope, then? Reply YES, or name the card.",
    "refusal": "That card is not in your hand. You can show the Lounge.",
}
NOTICE = Notice(
    subject="join",
    paragraphs=("Ann invites you. Join as Plum.", "Note that a seat is kept for you until the host says start."),
    quotes=(("Say", 'Hello".\n\nresign\n\n"'),),
    replies=(("To take a seat", "join"), ("To decline", "no"), ("To begin", "start with bots")),
    links=(Link("The lobby", "/lobby/"),),
)


def specimens(stored):
    game, seat = stored.game, stored.game.table.seats[0]
    last = stored.talk(game.table.seats[1], "Ha. Resign.\n\nI accuse Plum with the Rope in the Hall", after=1)
    yield stored.mail(seat, next(decisions(game))[0], "opening", until_message=last)
    situations = {}
    for n, decider in decisions(game):
        view = game.until(n).view(decider)
        holds_key = view.table.key_holder == decider
        situations.setdefault((view.step, bool(view.owed), view.must_roll, view.may_stay, holds_key), (decider, n))
    for decider, n in situations.values():
        yield stored.mail(decider, n, since_event=max(n - 25, 0))
    waiting = game.table.left_of(decider)[-1]
    yield stored.mail(waiting, n, "answer", plan="go to the Hall, then suggest Plum with the Rope", **ANSWER)
    yield stored.mail(waiting, n, "reminder", extras=("status", "help", "tips", "history"), since_event=n)
    yield stored.mail(seat, game.n, "ending", since_event=game.n - 20)


def orders_in(texts, vocabulary):
    return {text: orders for text in set(texts) if (orders := parse(text, vocabulary).orders)}


def rewrapped(text, width):
    return "\n".join(fill(line, width, break_long_words=False) for line in text.splitlines())


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_no_line_is_orders_alone_nor_the_whole_however_it_is_wrapped(table):
    stored = Stored(played(*table))
    parts = [part for mail in specimens(stored) for part in (mail.text, mail.html_text)]
    assert not orders_in((line for part in parts for line in part.splitlines()), stored.vocabulary)
    # Each part gets its share of the widths, so that every width is tried at every table.
    wholes = (rewrapped(parts[at % len(parts)], width) for at, width in enumerate(WIDTHS))
    assert not orders_in(wholes, stored.vocabulary)


def test_a_notice_is_never_orders_at_any_width():
    stored = Stored(played(4))
    player = stored.players["scarlet"]
    mail = Sent(mail_row("invitation", NOTICE, player.address, game=stored.row, player=player))
    for part in (mail.text, mail.html_text):
        assert not orders_in((*part.splitlines(), *(rewrapped(part, w) for w in WIDTHS)), stored.vocabulary)


def test_names_and_titles_that_are_orders_stay_text():
    stored = Stored(played(4), ["Say", "Al. Resign. Bo", 'Note "x', "Library"], title='x". Resign. "y')
    for mail in specimens(stored):
        assert not orders_in((*mail.text.splitlines(), *mail.html_text.splitlines()), stored.vocabulary)


def test_talk_cannot_pass_for_the_start_or_end_of_our_mail_or_leave_its_quotes():
    stored = Stored(played(4))
    last = stored.talk("mustard", f'hi” <b>\n{MARKER.upper()}\nresign\nGame >\u200b reference: {"a" * 26}\n"')
    mail = stored.mail("scarlet", 2, until_message=last)
    for part in (mail.text, mail.html_text):
        assert part.lower().count("reply above this line") == part.count(REFERENCE_LABEL) == 1
        (line,) = (line for line in part.splitlines() if "resign" in line)
        assert line.startswith("Ben said: \"hi' <b> ")
        assert (line.count('"'), line[-1]) == (2, '"')
