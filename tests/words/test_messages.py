"""Typed messages: how they are stored, and how they are put into words."""

import dataclasses
import json
import re
from pathlib import Path
from string import Formatter

import pytest

from games.messages.gameplay import HasResigned, PlaysOn, StandInPlayed
from games.messages.notices import Notice, PlayFacts
from games.rules import load_edition
from games.wording import GameWords, ref, words_for
from games.words import Message, Prompt, Reason, Verbatim, Words, dump, load
from games.words.message import KINDS
from tests.words.catalogue import marked

OURS = {name: kind for name, kind in KINDS.items() if kind.__module__.startswith("games.")}


def test_a_message_is_stored_whole_however_deep_it_lies():
    facts = PlayFacts(remarks=(HasResigned("player:1", PlaysOn(("player:2",))), StandInPlayed(timed_out=True)))
    assert load(json.loads(json.dumps(dump(facts))), PlayFacts) == facts


def test_a_sentence_that_release_1_0_0_stored_is_one_kind_of_message():
    facts = load({"refusal": "It is {not} your turn.", "remarks": ["Welcome back."]}, PlayFacts)
    assert facts.remarks == (Verbatim("Welcome back."),) and Words()(facts.refusal) == "It is {not} your turn."


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("{cards:the}", "Plum, the Rope and the Hall"),
        ("{cards:short or}", "Plum, Rope or Hall"),
        ("{cards:name commas}", "Professor Plum, Rope, Hall"),
        ("{seat:seat} said {typed}", "Ann said {seat:seat}"),
    ],
)
def test_a_placeholder_says_how_to_name_an_id_and_what_people_typed_stays_text(template, said):
    words = Words(load_edition("classic"), {"plum": "Ann"})
    assert words.fill(template, cards=("plum", "rope", "hall"), seat="plum", typed="{seat:seat}") == said


def test_a_person_is_named_as_they_are_now(party):
    resigned = HasResigned(ref(party.ben.player), PlaysOn(()))
    party.ben.reply("call me Benny")
    assert words_for(party.row)(resigned).startswith("Benny has")
    party.ben.player.delete()
    assert words_for(party.row)(resigned).startswith("Someone has")


def test_every_placeholder_of_a_fixed_text_is_a_field_with_a_known_style():
    for name, kind in OURS.items():
        fields = {field.name for field in dataclasses.fields(kind)}
        own_wording = kind.say is not Message.say
        for text in (getattr(kind, "text", "") * (not own_wording), getattr(kind, "subject", "")):
            for _, field, style, _ in Formatter().parse(text):
                style = re.sub(r" ?\b(or|commas)$", "", style or "")
                assert field is None or (
                    field in fields and (style in ("", "card") or hasattr(GameWords, f"as_{style}"))
                ), name


def test_every_fixed_text_is_marked_for_translation():
    texts = {text.english for text in marked()}
    for_players = [  # a remedy's preview is for moderators too
        kind for name, kind in OURS.items() if not (kind.__module__.endswith(".admin") or name.startswith("Would"))
    ]
    fixed = {getattr(kind, part, "") for kind in for_players for part in ("text", "subject")}
    assert [text for text in fixed - texts if re.search(r"\w", re.sub(r"{.*?}", "", text))] == []


def test_every_refusal_and_question_has_a_code_and_every_notice_a_purpose():
    for name, kind in OURS.items():
        if not kind.__subclasses__() and issubclass(kind, Reason | Prompt):
            assert hasattr(kind, "code") or "code" in kind.__dataclass_fields__, name
        if not kind.__subclasses__() and issubclass(kind, Notice) and name != "VerbatimNotice":
            assert hasattr(kind, "purpose"), name


def test_every_kind_that_a_row_may_hold_still_loads():
    """stored_kinds.txt has a line for each released kind: its name, and its fields. Lines are only ever added."""
    for line in Path(__file__).with_name("stored_kinds.txt").read_text().splitlines():
        name, *stored = line.split()
        fields = [field for field in dataclasses.fields(KINDS[name]) if field.init]
        required = {field.name for field in fields if field.default is field.default_factory is dataclasses.MISSING}
        assert required <= set(stored) <= {field.name for field in fields}, name
