"""Model-written replies that the reader was developed on. Questions give `topics` that would answer them."""

import json
from collections import Counter
from pathlib import Path

import pytest

from games.guess import understand
from games.orders import kinds as o
from games.orders import parse
from games.words.signs import signs
from tests.guess.scoring import has, score, words_in
from tests.guess.situations import arranged, obey, situation

SETS = Path(__file__).with_name("replies")  # one for each language


def state(live, seat):
    plan = live.controls[seat].plan
    return live.game.events, plan and (plan.orders.ways, plan.orders.suggestion, plan.orders.accuse_if_undisproved)


def said(orders):
    return " ".join(order.text.lower() for order in orders if isinstance(order, o.Talk) and order.channel == "say")


def at_the_table(case, meant, label):
    live, seat, asked = arranged(case["situation"])
    due, now = state(obey(live, seat, label, asked)[0], seat), meant.reading.orders
    after, question = obey(live, seat, now, asked)
    events, plan = state(after, seat)
    if (
        events != due[0][: len(events)]
        or plan not in (due[1], state(live, seat)[1])
        or (said(now) and "says" not in case)
    ):
        return "misread"
    topics = {order.topic for order in now if isinstance(order, o.Ask)}
    if ("topics" in case and topics.isdisjoint(case["topics"])) or ("tells" in case and not topics):
        return "missed"
    agreed, _ = obey(after, seat, meant.offer or (o.Confirm(),), question)
    for verdict, game, orders in (("right", after, now), ("asked", agreed, now + meant.offer)):
        if state(game, seat) == due and has(case.get("says", ()), " ".join(words_in(said(orders)))):
            return verdict
    return "missed"


def in_the_lobby(meant, label):
    def answer(orders):
        return [
            o.Join() if order == o.Confirm() else order for order in orders if not isinstance(order, o.Ask | o.Timezone)
        ]

    if (now := answer(meant.reading.orders)) == answer(label):
        return "right"
    return "misread" if now else "asked" if answer(meant.offer) == answer(label) != [o.No()] else "missed"


def judge(case, language):
    known = situation(case["situation"], language=language)
    meant, label = understand(case["text"], known), parse(case["same_as"], known.vocabulary).orders
    return in_the_lobby(meant, label) if case["situation"] == "invited" else at_the_table(case, meant, label)


@pytest.mark.parametrize("language", signs())
def test_none_is_misread_and_nearly_all_are_understood(language):
    cases = json.loads((SETS / f"{language}.json").read_text("utf-8"))
    verdicts = {case["text"]: judge(case, language) for case in cases}
    assert [text for text, verdict in verdicts.items() if verdict == "misread"] == []
    counts, missed = Counter(verdicts.values()), [text for text, verdict in verdicts.items() if verdict == "missed"]
    assert counts["right"] >= (0.5 if language == "en" else 0.45) * len(verdicts)
    assert counts["missed"] <= (0.04 if language == "en" else 0.1) * len(verdicts), missed


@pytest.mark.slow
def test_the_scorer_tells_the_four_verdicts_apart(db, clock):
    hall = "hall, suggest green with the rope"
    texts = {"right": hall, "asked": "maybe the hall, green with the cord", "missed": "wibble", "misread": "library"}
    cases = [{"situation": "turn", "text": text, "same_as": hall} for text in texts.values()]
    assert [verdict for _, verdict, _ in score(cases)] == list(texts)
