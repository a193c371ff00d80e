"""The analysis runs once, behind other work, and the closing mail goes out whatever becomes of it."""

from datetime import timedelta

import pytest

from clue_site.celery import app
from games import jobs, store
from games.inbound.handle import handle_in_order
from games.inbound.receive import receive
from games.models import Mail
from games.models.review import Review
from games.outbound import ending
from games.services import sweep
from games.services.gameplay import review
from games.services.notifications.mail import delivery
from tests.helpers import FOUR_SEATS, text_of, work
from tests.review.cases import WIN

PROOF = "library, suggest plum with the knife"
HEADLINE = "found the proof on turn 1, and wasted no time."


def pictures(mail):
    return [part for part in mail.walk() if part.get_filename() == "chart.png"]


def win_unattended(party):
    """The game ends, and no worker has done anything about it yet."""
    party.ann.reply(PROOF)
    reply = party.ann.draft(WIN)
    handle_in_order(receive(reply.as_bytes(), party.ann.address, str(reply["To"])).id)


def try_to_send():
    for mail in Mail.objects.filter(state="queued"):
        delivery.deliver(mail.id, mail.attempts)


def closed(party):
    return [sum("Ann won" in m["Subject"] or "you won" in m["Subject"] for m in d.mails) for d in party.detectives]


def broken(*_):
    raise RuntimeError


@pytest.fixture
def queued(monkeypatch):
    tasks = []
    monkeypatch.setattr(jobs, "queue", lambda *task: tasks.append(task))
    return tasks


def test_every_closing_mail_has_the_headline_the_chart_and_its_own_link(party):
    party.ann.reply(PROOF)
    assert f"You {HEADLINE}" in party.ann.reply(WIN)
    assert f"Ann {HEADLINE}" in party.ben.reads
    for detective in party.detectives:
        (chart,), html = pictures(detective.last), text_of(detective.last, "html")
        assert f'src="cid:{chart["Content-ID"][1:-1]}"' in html
        assert f"/play/{detective.player.link_key}/review/" in detective.reads


def test_a_real_server_sends_the_chart_after_one_analysis(site):
    _, (ann, *_) = site.new_game(setup=FOUR_SEATS)
    ann.reply(PROOF)
    closing = ann.reply(WIN)
    assert pictures(closing) and HEADLINE in text_of(closing)
    assert site.sql("select attempts, due_at from games_review") == [(1, None)]


def test_the_mail_waits_for_one_analysis_which_then_queues_it(party, queued, monkeypatch):
    runs, look_back = [], review.look_back
    monkeypatch.setattr(review, "look_back", lambda view, **_: runs.append(view) or look_back(view))
    win_unattended(party)
    try_to_send()
    assert ("review_case", party.id, 0) in queued and not runs and closed(party) == [0] * 4
    queued.clear()
    for attempts in (0, 0, 1):
        review.prepare(party.id, attempts)
    assert len(runs) == 1
    assert sorted(queued) == [("send_mail", mail.id, 0) for mail in Mail.objects.filter(kind="ending").order_by("id")]
    work()
    assert closed(party) == [1] * 4 and len(runs) == 1


def test_a_long_analysis_gives_way_between_slices_and_comes_to_the_same(party, queued, monkeypatch):
    monkeypatch.setattr(review, "SLICE", 0)
    win_unattended(party)
    slices = 0
    while review.is_under_way(party.row):
        assert not store.hindsight(party.row)
        queued.clear()
        review.prepare(party.id, 0)
        slices += 1
        assert not review.is_under_way(party.row) or queued == [("review_case", party.id, 0)]
    assert slices > 4 and store.hindsight(party.row) == review.look_back(review.closed_case(party.row).view)


def test_deadlines_take_another_queue():
    assert app.amqp.router.route({}, "games.tasks.wake_game")["queue"].name == "turns"


def test_it_takes_the_last_queue(settings):
    assert app.amqp.router.route({}, "games.tasks.review_case")["queue"].name == settings.CLUE_QUEUES[-1]


def test_with_no_worker_for_it_the_mail_goes_after_a_minute_and_the_sweep_asks_again(party, clock, queued):
    win_unattended(party)
    clock.shift(delivery.AWAITS_REVIEW)
    try_to_send()
    assert closed(party) == [1] * 4 and not pictures(party.ben.last) and "/review/" in party.ben.reads
    queued.clear()
    sweep.sweep()
    assert ("review_case", party.id, 0) in queued


def test_an_analysis_that_kills_its_worker_is_tried_three_times(party, clock, queued, monkeypatch):
    deaths = []

    def die(*_, **__):
        deaths.append(1)
        raise SystemExit

    monkeypatch.setattr(review, "look_back", die)
    win_unattended(party)
    for _ in range(6):
        queued.clear()
        sweep.sweep()
        for _, game_id, attempts in [task for task in queued if task[0] == "review_case"]:
            try:
                review.prepare(game_id, attempts)
            except SystemExit:
                clock.shift(review.LEASE + timedelta(seconds=1))
    assert len(deaths) == 3 and not review.is_under_way(party.row)


@pytest.mark.parametrize(("module", "name"), [(review, "look_back"), (ending, "chart_png")])
def test_a_fault_costs_the_mail_only_its_review(party, monkeypatch, module, name):
    monkeypatch.setattr(module, name, broken)
    win_unattended(party)
    work()
    assert closed(party) == [1] * 4 and "Cat held White, Candlestick" in party.ben.reads
    assert HEADLINE not in party.ben.reads


def test_so_does_a_stored_analysis_that_cannot_be_read(party):
    win_unattended(party)
    Review.objects.update(hindsight='{"moments": 7', due_at=None)
    work()
    assert closed(party) == [1] * 4
