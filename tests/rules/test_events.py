import json
import typing

import msgspec
import pytest
from hypothesis import given, settings

from games.rules import events as e
from tests.rules.random_play import playings

CARDS = ("plum", "rope", "hall")

# Stored games hold these very texts. Add to the list; never change a line.
FROZEN = {
    '{"n":1,"type":"turn_began","seat":"plum"}': e.TurnBegan("plum", n=1),
    '{"n":2,"type":"rolled","seat":"plum","dice":[6,2]}': e.Rolled("plum", (6, 2), n=2),
    '{"n":3,"type":"moved","token":"plum","to":"H2","by":"walk","steps":8}': e.Moved("plum", "H2", "walk", 8, n=3),
    '{"n":3,"type":"moved","token":"rope","to":"hall","by":"summons"}': e.Moved("rope", "hall", "summons", n=3),
    '{"n":4,"type":"stayed","seat":"plum"}': e.Stayed("plum", n=4),
    '{"n":5,"type":"suggested","seat":"plum","cards":["plum","rope","hall"]}': e.Suggested("plum", CARDS, n=5),
    '{"n":6,"type":"passed","seat":"green"}': e.Passed("green", n=6),
    '{"n":7,"type":"disproved","seat":"white","to":"plum"}': e.Disproved("white", "plum", n=7),
    '{"n":8,"type":"shown","seat":"white","to":"plum","card":"rope","suggestion":5}': e.Shown(
        "white", "plum", "rope", 5, n=8
    ),
    '{"n":9,"type":"settled","seat":"white","to":"plum"}': e.Settled("white", "plum", n=9),
    '{"n":10,"type":"accused","seat":"plum","cards":["plum","rope","hall"],"correct":false}': e.Accused(
        "plum", CARDS, False, n=10
    ),
    '{"n":11,"type":"peeked","seat":"plum","cards":["plum","rope","hall"]}': e.Peeked("plum", CARDS, n=11),
    '{"n":12,"type":"turn_ended","seat":"plum"}': e.TurnEnded("plum", n=12),
    '{"n":12,"type":"turn_ended","seat":"plum","may_stay":true}': e.TurnEnded("plum", True, n=12),
    '{"n":13,"type":"key_taken","seat":"plum"}': e.KeyTaken("plum", n=13),
    '{"n":14,"type":"key_returned","seat":"plum"}': e.KeyReturned("plum", n=14),
    '{"n":15,"type":"locked","seat":"plum","room":"hall"}': e.Locked("plum", "hall", n=15),
    '{"n":16,"type":"unlocked","seat":"plum","room":"hall"}': e.Unlocked("plum", "hall", n=16),
    '{"n":17,"type":"rewound","to":0}': e.Rewound(0, n=17),
    '{"n":18,"type":"ended","winner":null,"reason":"all_wrong"}': e.Ended(None, "all_wrong", n=18),
}


@pytest.mark.parametrize(("text", "event"), FROZEN.items())
def test_a_stored_event_still_decodes_and_is_written_the_same(text, event):
    assert msgspec.json.decode(text, type=e.Event) == event
    assert e.as_json(event) == json.loads(text)


def test_every_event_type_has_a_frozen_sample():
    assert set(map(type, FROZEN.values())) == set(typing.get_args(e.Event))


@settings(max_examples=5)
@given(playings(150))
def test_events_encode_and_decode_to_themselves(playing):
    *_, (_, _, _, game) = playing
    assert msgspec.convert([e.as_json(event) for event in game.events], tuple[e.Event, ...]) == game.events
