"""Every case of ../shared/replies.json, and every sample of ../shared/mail-samples, through the real inbound path.

Run by name: `pytest tests/shared_checks/check_replies.py`.
"""

import json
from email.utils import parseaddr
from pathlib import Path

import pytest
from django.core import mail as django_mail
from django.db import transaction

from games.inbound.receive import receive
from games.models import ChatMessage, RateCounter
from tests.helpers import FOUR_SEATS, pass_time, start_party, text_of, work
from tests.shared_checks import mail_samples

SHARED = Path(__file__).parents[3] / "shared"
CASES = json.loads((SHARED / "replies.json").read_text())
HANDS = FOUR_SEATS["hands"]
pytestmark = pytest.mark.usefixtures("db", "clock")


def table(place="P17", hands=None, envelope=("plum", "knife", "library"), first_roll=5):
    tokens = {"scarlet": place, "mustard": "G19", "white": "H6", "green": "Q6"}
    dice = [[first_roll], [1], [1], [1], [5]]
    return start_party(tokens=tokens, dice=dice, hands=hands or HANDS, envelope=envelope)


def after(party, *replies):
    for name, typed in replies:
        getattr(party, name).reply(typed)
    return party


def owing_on_her_turn():
    """Ann holds the Rope and the Library, and Dev has suggested both."""
    hands = HANDS | {"scarlet": ["peacock", "rope", "wrench", "kitchen", "library"]}
    tokens = {"scarlet": "P16", "mustard": "G19", "white": "H6", "green": "U14"}
    party = start_party(tokens=tokens, dice=[[1], [1], [1], [1], [5]], hands=hands, envelope=["plum", "knife", "study"])
    return after(
        party, ("ann", "go P17"), ("ben", "lounge, done"), ("cat", "ballroom, done"), ("dev", "library, plum, rope")
    )


def owing_out_of_turn():
    """Ann's plan has played her turn, so the card is still owed."""
    party = after(table("P16", first_roll=1), ("ann", "go P17"), ("ann", "hall, done"), ("ben", "lounge, done"))
    return after(party, ("cat", "ballroom, done"), ("dev", "ballroom, peacock, rope"))


def summoned():
    replies = (
        ("ann", "hall, done"),
        ("ben", "lounge, scarlet, pipe"),
        ("cat", "ballroom, done"),
        ("dev", "ballroom, done"),
    )
    return after(table(), *replies)


def still_in_the_library():
    replies = ("ann", "library, plum, rope, done"), ("ben", "lounge, done"), ("cat", "ballroom, done")
    return after(table(), *replies, ("dev", "ballroom, done"))


SITUATIONS = {
    "My turn. Scarlet at P17": table,
    "My turn. In the Kitchen": lambda: table("kitchen"),
    "My turn. Ben's suggestion summoned": summoned,
    "My turn. In the Library": still_in_the_library,
    "Not my turn. I owe Dev": owing_out_of_turn,
    "My turn (as P17": owing_on_her_turn,
    "My turn. I suggested Plum": lambda: after(table(), ("ann", "library, plum, knife")),
    "I was just asked to confirm": lambda: after(table(), ("ann", "accuse green knife library")),
    "Not my turn; nothing owed": lambda: after(table("P16", first_roll=1), ("ann", "go P17")),
    "Not my turn. I am answering the mail": lambda: after(table(), ("ann", "study, green, knife")),
    "The stand-in played": table,
}


class Result:
    def __init__(self, party, typed, to=None):
        self.party, n = party, party.game.n
        self.answer = party.ann.reply(typed, to)
        self.news = [event for event in party.game.events if event.n > n]
        self.plan = (party.ann.player.seat.plan or {}).get("orders")

    def did(self, kind, **fields):
        ours = [event for event in self.news if event.__struct_config__.tag == kind]
        return any(all(getattr(event, name) == value for name, value in fields.items()) for event in ours)

    def suggests(self, cards):
        return self.did("suggested", seat="scarlet", cards=tuple(cards.split())) and not self.did("accused")

    def only_says(self, *words):
        return not self.news and all(each in self.answer for each in words)

    def then(self, typed):
        return Result(self.party, typed)


EXPECTED = [
    lambda r: r.suggests("green wrench library"),
    lambda r: r.suggests("plum pipe hall") and "pouring" in r.answer and "To talk to the table" in r.answer,
    lambda r: r.suggests("plum knife library"),
    lambda r: r.did("moved", to="library") and r.party.ann.view.step == "suggest",
    lambda r: r.only_says("In the Library or the Hall?") and r.then("Hall").suggests("plum rope hall"),
    lambda r: r.only_says("With which weapon?") and r.then("the rope").suggests("mustard rope library"),
    lambda r: (
        r.did("moved", steps=5)
        and r.plan["ways"] == ["study"]
        and 0 < r.answer.find("7 steps to the Study") < r.answer.find("Understood")
    ),
    lambda r: r.only_says("Did you mean", "Plum with the Knife") and not r.plan,
    lambda r: r.only_says("one final guess", "SUGGEST") and r.then("ACCUSE").did("accused"),
    lambda r: r.did("accused", cards=("green", "knife", "library")),
    lambda r: r.suggests("plum rope library") and "you hold the Rope" in r.answer and r.party.ann.view.step == "close",
    lambda r: r.only_says("nothing was played", "You rolled a 5"),
    lambda r: r.only_says("Did you mean: tell the table") and r.party.ann.player.present,
    lambda r: r.only_says("without the word"),
    lambda r: r.only_says("cannot be skipped", "enough for the Library or the Hall"),
    lambda r: (
        r.suggests("scarlet wrench study") and r.did("moved", by="passage") and not r.did("rolled", seat="scarlet")
    ),
    lambda r: r.suggests("peacock candlestick lounge") and r.did("stayed"),
    lambda r: r.only_says("must leave the Library", "two turns") and not r.plan,
    lambda r: r.did("shown", to="green", card="rope"),
    lambda r: r.did("shown", to="green", card="peacock"),
    lambda r: r.only_says("Peacock") and r.then("yes").did("shown", card="peacock"),
    lambda r: r.only_says("You still owe Dev a card", "Peacock or the Rope"),
    lambda r: r.only_says("Show Dev the Library card, or walk to the Library?"),
    lambda r: r.did("shown", to="green", card="rope") and r.suggests("green revolver hall"),
    lambda r: r.party.row.winner == "scarlet",
    lambda r: r.did("accused") and Result(r.party, "Yes please").only_says("yes-or-no"),
    lambda r: (
        r.plan == {"ways": ["billiard", "library"], "suggestion": ["white", "pipe"]} and r.only_says("Billiard Room")
    ),
    lambda r: r.answer is None and r.plan and not RateCounter.objects.exists(),
    lambda r: r.only_says("Reply YES to do this on your next turn") and not r.plan,
    lambda r: r.only_says("Tuesday 5 January") and not r.party.ann.player.present,
]


@pytest.mark.parametrize(
    ("case", "expected"), [*zip(CASES, EXPECTED, strict=True)], ids=[c["typed"][:40] for c in CASES]
)
def test_the_case_does_what_it_says(case, expected, clock):
    party = next(arrange for start, arrange in SITUATIONS.items() if case["situation"].startswith(start))()
    answered, mails = party.ann.last, len(party.ann.mails)
    if "stand-in" in case["situation"]:
        pass_time(clock, hours=24, minutes=10)
        mails = len(party.ann.mails)
    result = Result(party, case["typed"], answered)
    assert len(party.ann.mails) - mails == (result.answer is not None)
    assert expected(result), f"{case['expect']}\n{result.news}\n{result.answer}"
    said = list(ChatMessage.objects.filter(channel="say").values_list("text", flat=True))
    assert said == ["Happy New Year!"] * ("SAY 'Happy" in case["expect"])


def each_alone(party, mails, envelope_to):
    """Deliver each mail to the game as it stands now, and yield its name while its effects last."""
    for name, raw in mails:
        had = len(django_mail.outbox)
        with transaction.atomic():
            receive(raw, None, envelope_to)
            work()
            yield name, len(django_mail.outbox) - had
            transaction.set_rollback(True)
        del django_mail.outbox[had:]


@pytest.mark.parametrize("typed", ["Hall, Green with the candlestick", ""])
def test_each_sample_reply_plays_what_was_typed_and_nothing_else(typed, capsys):
    party = table()
    quote, n = party.ann.last, party.game.n
    to = parseaddr(quote["Reply-To"])[1]
    headers = {"From": party.ann.address, "To": to, "Message-ID": "<sample@client.example>"}
    samples = list(mail_samples.replies(SHARED, typed, text_of(quote), text_of(quote, "html"), headers))
    wrong = []
    for name, _ in each_alone(party, samples, to):
        suggested = [event.cards for event in party.events("suggested")]
        played = suggested == [("green", "candlestick", "hall")] if typed else party.game.n == n
        if not played or ChatMessage.objects.exists() or party.ann.player.seat.plan:
            wrong.append(name)
    with capsys.disabled():
        print(f"\n{len(samples) - len(wrong)} of {len(samples)} sample replies with {typed or 'nothing'} typed")
    assert samples and not wrong


def test_no_auto_reply_or_bounce_is_acted_on_or_answered(capsys):
    party = table()
    samples, n = list(mail_samples.machine_mail(SHARED)), party.game.n
    to = parseaddr(party.ann.last["Reply-To"])[1]
    wrong = [name for name, sent in each_alone(party, samples, to) if sent or party.game.n != n]
    with capsys.disabled():
        print(f"\n{len(samples) - len(wrong)} of {len(samples)} auto-replies and bounces left alone")
    assert samples and not wrong
