"""Whatever a bot would decide, the page has the buttons for it."""

from random import Random

import pytest

from games.bots import decide
from games.orders import kinds as o
from tests.helpers import start_party
from tests.web.tabs import Tab, seat_path


def play_one_step(tab, view, luck):
    if view.owed:
        return tab.press(luck.choice(tab.values(".owed button")))
    turn = decide("normal", view, luck)
    if turn.accusation and not (turn.ways or turn.suggestion):
        tab.press("Accuse…", **dict(zip(("suspect", "weapon", "room"), turn.accusation, strict=True)))
        return tab.press("Yes, accuse")
    key = {"key": f"lock {turn.lock}" if turn.lock else f"unlock {turn.unlock}"} if turn.lock or turn.unlock else {}
    if turn.ways[:1] == (o.ROLL,):
        return tab.press("Roll first", **key)
    if not (turn.ways or turn.suggestion):
        return tab.press("End my turn", **key)
    way = next(iter(turn.ways), None)
    room = {"room": {o.STAY: view.place, o.PASSAGE: view.passage}.get(way, way)} if way else {}
    tab.press("turn", **key, **room, **dict(zip(("suspect", "weapon"), turn.suggestion or (), strict=False)))
    return tab.press("Yes") if "step out" in tab.words("[id^=question]") else tab


@pytest.mark.parametrize(
    ("people", "options"),
    [
        (2, "movement=two_dice teaching=true notebook=deduce"),
        (2, "two_player=split movement=up_to_six notebook=blank edition=cluedo pace=none"),
        (3, "movement=nine_moves skeleton_key=true accuse_after_disproof=true edition=orchid"),
        (4, "edition=grand movement=two_dice skeleton_key=true leftovers=face_up last_standing=wins"),
    ],
)
@pytest.mark.slow
def test_the_forms_play_a_game(db, clock, people, options):
    party, luck = start_party(*options.split(), people=people), Random(1)
    tabs = {detective: Tab(seat_path(detective)) for detective in party.detectives}
    for _ in range(10):
        game = party.game
        if game.table.over:
            break
        views = {detective: game.view(detective.suspect) for detective in party.detectives}
        detective = luck.choice([detective for detective, view in views.items() if view.step or view.owed])
        tab = play_one_step(tabs[detective].go(), views[detective], luck)
        assert party.game.n > game.n, tab.words("#ask")
    assert party.events("shown")


def test_the_key_is_offered_to_its_holder(db, clock):
    party = start_party("skeleton_key=true", "movement=up_to_six", people=2, tokens={"scarlet": "L18"})
    ann = Tab(seat_path(party.ann))
    assert not ann.words("#keys")
    ann.press("turn", room="M18")
    party.ben.reply("lounge")
    assert "has the key" in ann.go().words("#detectives")
    ann.press("turn", key="lock library", room="hall", suspect="plum", weapon="rope")
    assert party.table.locked == {"library"} and party.events("suggested")
    assert "locked" in ann.words("#board-words").lower()


@pytest.mark.parametrize(("level", "cleared", "odds"), [("blank", 0, 0), ("facts", 1, 0), ("deduce", 1, 1)])
def test_the_page_knows_no_more_than_the_notebooks_level(db, clock, level, cleared, odds):
    party = start_party(f"notebook={level}")
    party.ann.reply("hall, plum with the pipe")
    party.ben.reply("show pipe")
    ann = Tab(seat_path(party.ann))
    assert (
        ann.words(".notebook .cleared th").count("Lead Pipe") == ann.words("#weapons").count("held by Ben") == cleared
    )
    assert ("%" in ann.words(".notebook")) == odds


def test_a_teaching_game_has_the_steps_and_explains_a_suggestion(db, clock):
    party = start_party("teaching=true")
    party.ann.reply("hall, plum with the pipe")
    cat = Tab(seat_path(party.cat))
    assert len(cat.page.css("#steps li")) == 7 and "What anyone can tell." in cat.words("#story")
