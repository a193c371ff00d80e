"""Judge replies in people's own words, through the real inbound path, services and mail, in this process.

A case has a `situation`, the `text` typed and the plain orders that it is the `same_as` ("" if nothing may be played).
A question has `tells`, words that must open the answer; talk has `says`, words that must reach the table.
With a `language`, a player has first chosen it; somebody who is only invited has not. The verdicts:

    right    the seat ends up as the plain orders would leave it
    asked    it does so after one yes
    missed   nothing wrong was done, but the wish was not met
    misread  something else was played, or words reached the table that were not meant to
"""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import groupby

from django.core import mail as django_mail
from django.db import transaction

from games import store
from games.models import ChatMessage, Question
from games.models.lobby import Guest
from games.orders.turns import describe
from games.play.live_game import Plan
from games.services import dispatch
from games.services.gameplay.handlers import Origin
from games.words import load
from tests.helpers import Inbox, start_party, work

VERDICTS = ("right", "asked", "missed", "misread")
OPENING_WORDS = 70
TABLE = {
    "envelope": ["peacock", "candlestick", "lounge"],
    "hands": {
        "scarlet": ["scarlet", "rope", "wrench", "kitchen", "study"],
        "mustard": ["plum", "knife", "library", "dining", "white"],
        "white": ["green", "pipe", "hall", "conservatory"],
        "green": ["mustard", "revolver", "ballroom", "billiard"],
    },
    "weapons": {
        "rope": "hall",
        "pipe": "study",
        "knife": "lounge",
        "wrench": "dining",
        "candlestick": "kitchen",
        "revolver": "ballroom",
    },
    "dice": [[int(die)] for die in "546356456546"],
    "seed": "5e" * 32,
}
IN_THE_LIBRARY = ("ann", "library, suggest plum with the knife")
# Who writes, where Ann starts, and what has been sent before.
SITUATIONS = {
    "turn": ("ann", "P17"),
    "turn_by_a_passage": ("ann", "lounge"),
    "summoned": ("ben", "kitchen", ("ann", "passage, suggest mustard with the rope")),
    "waiting": ("cat", "P17"),
    "has_a_plan": ("cat", "P17", ("cat", "ballroom, suggest plum with the rope")),
    "was_shown": ("ann", "P17", IN_THE_LIBRARY, ("ben", "show knife")),
    "owes": ("cat", "P17", ("ann", "hall, suggest green with the pipe")),
    "owes_one": ("dev", "kitchen", ("ann", "passage, suggest peacock with the revolver")),
    "owes_on_turn": ("ben", "P17", IN_THE_LIBRARY),
    "stood": ("ann", "conservatory", ("ann", "passage, suggest peacock with the candlestick")),
    "asked_to_confirm": ("ann", "P17", ("ann", "accuse plum with the knife in the library")),
}


def arrange(situation, language=""):
    """The writer, in that situation."""
    if situation == "invited":
        return _invite()
    writer, start, *before = SITUATIONS[situation]
    party = start_party(**TABLE, tokens={"scarlet": start})
    if language:
        getattr(party, writer).reply(f"language {language}")
    for name, orders in before:
        getattr(party, name).reply(orders)
    return getattr(party, writer)


def _invite():
    ann, ben, cat, dev = map(Inbox, ("Ann", "Ben", "Cat", "Dev"))
    request = ann.compose("new game as white", subject="Sunday game")
    request["Cc"] = ", ".join(f"{friend.name} <{friend.address}>" for friend in (ben, cat, dev))
    ann.send(request)
    for friend, words in ((ann, "confirm"), (cat, "join"), (dev, "join")):
        friend.reply(words)
    return ben


@contextmanager
def undone():
    sent = len(django_mail.outbox)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    del django_mail.outbox[sent:]


def score(cases):
    """Each case, with its verdict and the answer that it got."""

    def setting(case):
        return case["situation"], case.get("language", "")

    for (situation, language), alike in groupby(sorted(cases, key=setting), key=setting):
        with undone():
            judge = (Invitation if situation == "invited" else Table)(arrange(situation, language))
            for case in alike:
                due = judge.due(case["same_as"])
                with undone():
                    yield case, *judge.verdict(case, due)


def tally(scored):
    return Counter(verdict for _, verdict, _ in scored)


def shares(counts):
    return ", ".join(f"{counts[verdict]} {verdict} ({counts[verdict] / counts.total():.0%})" for verdict in VERDICTS)


def words_in(text):
    return re.findall(r"\w+", text.lower())


def has(wanted, text):
    return all(any(" ".join(words_in(choice)) in text for choice in word.split("|")) for word in wanted)


class Table:
    def __init__(self, writer):
        self.writer, self.known = writer, {}
        self.start = self.played()

    def played(self):
        player = self.writer.player
        plan = load(player.seat.plan, Plan | None)
        view = store.view(player.game, self.writer.suspect)
        return view.events, describe(plan.orders, view.edition) if plan else ""

    def due(self, orders):
        if orders not in self.known:
            with undone():
                snag = orders and dispatch.from_seat(self.writer.player, orders, Origin("api")).snag
                assert not snag, f"the label {orders!r} is not accepted: {snag}"
                work()
                self.known[orders] = self.played()
        return self.known[orders]

    def talk(self):
        said = ChatMessage.objects.filter(channel="say", player=self.writer.id).values_list("text", flat=True)
        return " ".join(words_in(" ".join(said)))

    def met(self, case, due, answer):
        opening, typed = " ".join(words_in(answer)[:OPENING_WORDS]), words_in(case["text"])
        if "could not do that" in opening or (len(typed) > 2 and " ".join(typed) in opening):
            opening = ""  # a refusal or an echo answers nothing
        return self.played() == due and has(case.get("tells", ()), opening) and has(case.get("says", ()), self.talk())

    def verdict(self, case, due):
        asked = set(Question.objects.values_list("id"))
        answer = self.writer.reply(case["text"]) or ""
        events, plan = self.played()
        plan_fits = plan in (self.start[1], due[1]) or (case["same_as"] and plan in due[1])
        if events != due[0][: len(events)] or not plan_fits or (self.talk() and "says" not in case):
            return "misread", answer
        if self.met(case, due, answer):
            return "right", answer
        if set(Question.objects.filter(open=True).values_list("id")) - asked:
            self.writer.reply("yes")
            if self.met(case, due, answer):
                return "asked", answer
        return "missed", answer


class Invitation:
    """Everybody else has joined, so the writer's answer deals the cards."""

    def __init__(self, writer):
        self.writer, self.known = writer, {}

    def seat(self):
        guest = Guest.objects.get(address__email=self.writer.address)
        if not guest.game.started:
            return "awaited"
        return next(
            iter(guest.game.players.filter(address=guest.address).values_list("seat__suspect", flat=True)), "declined"
        )

    def due(self, orders):
        if orders not in self.known:
            with undone():
                if orders:
                    self.writer.reply(orders)
                self.known[orders] = self.seat()
        return self.known[orders]

    def verdict(self, case, due):
        any_seat = self.due("join")
        answer = self.writer.reply(case["text"]) or ""
        got = self.seat()
        if got == due:
            return "right", answer
        if got != "awaited":
            return "missed" if got == any_seat and due not in ("declined", "awaited") else "misread", answer
        self.writer.reply("yes")
        return "asked" if due != "declined" and self.seat() == due else "missed", answer
