"""Random orders, sensible or not, from any seat at any time."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.bots import decide
from games.orders import kinds as o
from games.orders.turns import orders_of
from games.play import rounds
from games.play.follow import Context, follow
from games.play.live_game import LiveGame, SeatControl
from games.play.loop import advance, plays_on
from games.play.messages import PlayPrompt
from games.play.verify import faults
from games.rules.chance import fingerprint
from games.rules.events import Accused, Rolled
from games.words import Message, Words, dump, load
from tests.rules.random_play import new_games


def random_order(luck, view):
    edition = view.edition
    ways = [*edition.rooms, *view.reach, "stay", "passage", "roll", view.place, "Z99"]

    def cards():
        return (luck.choice([*deck, None]) for deck in edition.decks.values())

    return luck.choice([
        o.Go(tuple(luck.sample(ways, luck.choice([1, 1, 2])))), o.Go((luck.choice(ways),)),
        o.Suggest(*cards(), again=luck.random() < 0.1), o.Suggest(*cards()), o.Accuse(*cards()),
        o.Mention(luck.choice(list(edition.cards))),
        o.Show(luck.choice([*view.hand, None]), luck.choice([*view.table.seats, None])),
        o.Lock(luck.choice(edition.rooms)), o.Unlock(luck.choice(edition.rooms)),
        o.AccuseIfUndisproved(), o.Done(), o.Pass(), o.Cancel(), o.No(), o.Peek(), o.Confirm(), o.NextTurn(),
    ])  # fmt: skip


def assert_can_be_stored_and_said(message, edition):
    assert load(dump(message), Message) == message
    for on_page in (False, True):
        said = Words(edition, on_page=on_page)(message)
        assert said and "{" not in said and not (on_page and "eply " in said), said


@settings(max_examples=30)
@given(new_games(), st.integers(0, 2**32).map(Random))
def test_nothing_raises_nothing_sticks_and_a_snag_changes_nothing(game, luck):
    seats = game.table.seats
    live = LiveGame(game, {seat: SeatControl(manual=luck.random() < 0.2) for seat in seats})
    asked = {}
    for _ in range(250):
        table = live.game.table
        if table.over:
            break
        views, missing = [*map(live.view, seats)], rounds.missing(live) if rounds.is_open(live) else ()
        due = [view for view in views if view.step or view.owed or view.me in missing]
        assert due or plays_on(live), "nobody can act"
        view = luck.choice(due if due and luck.random() < 0.7 else views)
        orders = tuple(random_order(luck, view) for _ in range(luck.randint(1, 3)))
        if luck.random() < 0.3 and view.me not in table.out:
            orders = orders_of(decide("easy", view, luck)) or orders
            orders += (o.NextTurn(), o.Go((luck.choice(table.edition.rooms),))) * (luck.random() < 0.3)
        question = asked.pop(view.me, None)
        as_of = luck.choice([None, live.game.n, luck.randint(0, live.game.n)])
        outcome = follow(
            live, view.me, orders, Context(as_of=as_of, asked=question, draft=question.draft if question else ())
        )
        news = outcome.live.game.events[len(live.game.events) :]
        if outcome.snag:
            assert outcome.live.controls == live.controls
            assert not news or isinstance(news[-1], Rolled), (orders, outcome.snag)
        if any(isinstance(event, Accused) and not event.correct for event in news):
            was_asked = question and question.code == "confirm_accusation"
            assert o.Confirm() in orders or was_asked, "someone lost by accident"
        if isinstance(outcome.snag, PlayPrompt):
            asked[view.me] = outcome.snag
        after = advance(outcome.live, 40)
        asked |= after.questions
        told = (outcome.snag, *outcome.understood, *after.questions.values(), *(r.says for r in after.remarks))
        for message in filter(None, told):
            assert_can_be_stored_and_said(message, table.edition)
        live = LiveGame(after.game, after.controls, released=after.released)
    assert faults(live.game, fingerprint(game.deal.seed)) == []
