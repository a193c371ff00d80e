from games.play.messages import NotThereYet, PlanWentOn
from games.play.refusals import OnlyOtherRooms
from tests.play.typed_game import TypedGame


def test_a_room_out_of_reach_is_headed_for_and_the_rest_becomes_the_plan():
    game = TypedGame(dice=[5, 1, 1, 1, 3])
    game.plays("scarlet", "study, green with the knife")
    assert game.told == [NotThereYet("study", game.view().place, 7)]
    assert game.table.edition.board.distances("study")[game.table.tokens["scarlet"]] == 2
    game.others_pass_by()
    assert game.happened(type="suggested", cards=["green", "knife", "study"])
    assert not game.plan()


def test_plans_play_one_after_another_and_nobody_is_waited_for():
    game = TypedGame()
    game.plays("mustard", "dining, white with the knife")
    game.plays("white", "stay or ballroom, green with the knife")
    assert not game.news
    game.plays("scarlet", "library, done")
    assert game.happened(type="suggested", seat="white", cards=["green", "knife", "dining"])
    assert game.table.turn.seat == "green"


def test_a_new_plan_replaces_the_old_and_cancel_drops_it():
    game = TypedGame()
    game.plays("mustard", "dining, white with the knife")
    game.plays("mustard", "lounge, plum with the rope")
    assert game.plan("mustard").ways == ("lounge",)
    game.plays("mustard", "cancel")
    game.plays("scarlet", "library, done")
    assert game.view("mustard").step == "move"


def test_a_plan_survives_a_summons_and_the_player_is_told():
    game = TypedGame(dice=[5, 4])
    game.plays("mustard", "study, plum with the rope")
    game.plays("scarlet", "hall, mustard with the knife")
    assert game.happened(type="suggested", seat="mustard", cards=["plum", "rope", "study"])
    assert PlanWentOn("hall") in game.told


def test_under_manual_a_summons_stops_the_plan():
    game = TypedGame(dice=[5, 4], controls={"mustard": {"manual": True}})
    game.plays("mustard", "study, plum with the rope")
    game.plays("scarlet", "hall, mustard with the knife")
    assert game.view("mustard").may_stay and not game.plan("mustard")
    game.plays("mustard", "yes")
    assert game.happened(type="suggested", cards=["plum", "rope", "study"])


def test_a_plan_takes_a_passage_only_into_a_room_that_it_names():
    game = TypedGame(tokens={"mustard": "kitchen"})
    game.plays("mustard", "hall, plum with the rope")
    game.plays("scarlet", "library, done")
    assert game.happened(type="moved", token="mustard", by="walk")


def test_a_planned_passage_is_the_one_from_where_the_plan_was_made():
    game = TypedGame(tokens={"mustard": "kitchen"})
    game.plays("mustard", "passage, plum with the rope")
    assert game.plan("mustard").ways == ("study",)
    assert game.types("white", "passage, plum with the rope").code == "no_passage"


def test_a_plan_stops_rather_than_suggest_a_card_seen_since():
    game = TypedGame(dice=[5, 1, 1, 1, 6])
    game.plays("scarlet", "library, plum with the pipe")
    game.plays("scarlet", "billiard room, plum with the pipe")
    game.others_pass_by()
    assert (game.asked["scarlet"].code, game.asked["scarlet"].card) == ("plan_stopped", "pipe")
    assert game.view().step == "move" and not game.plan()


def test_a_plan_may_name_a_card_that_was_seen_before_it_was_made():
    game = TypedGame(dice=[5, 1, 1, 1, 6], controls={"mustard": {"auto": True}})
    game.plays("scarlet", "library, plum with the pipe")
    game.plays("scarlet", "billiard room, plum with the pipe")
    game.others_pass_by()
    assert game.happened(type="suggested", cards=["plum", "pipe", "billiard"])


def test_a_plan_stops_if_every_walk_ends_in_another_room():
    game = TypedGame(tokens={"mustard": "S6", "plum": "R6", "peacock": "S7"}, dice=[5, 3])
    game.plays("mustard", "library, plum with the rope")
    game.plays("scarlet", "library, done")
    assert game.told[-1].reason == OnlyOtherRooms(("conservatory",))
    assert game.table.tokens["mustard"] == "S6" and game.view("mustard").step == "move"


def test_turn_orders_for_a_turn_that_is_over_are_offered_for_the_next():
    game = TypedGame()
    turn_mail = game.n
    game.plays("scarlet", "library, done", turn_mail)
    question = game.types("scarlet", "hall, plum with the knife", turn_mail)
    assert question.code == "stale" and question.offer == "next_turn" and not game.plan()
    game.plays("scarlet", "yes", game.n)
    assert game.plan().ways == ("hall",)


def test_a_plan_that_arrives_just_after_the_turn_began_is_played():
    game = TypedGame()
    opening = game.n
    game.plays("scarlet", "library, done")
    game.plays("mustard", "dining, plum with the rope", opening)
    assert game.happened(type="suggested", seat="mustard")


def test_corridor_turns_that_a_plan_walked_make_nothing_stale():
    game = TypedGame(dice=[5, 1])
    game.plays("mustard", "kitchen, plum with the rope")
    read_back = game.n
    game.plays("scarlet", "library, done")
    assert game.happened(type="moved", token="mustard")
    game.plays("mustard", "lounge, green with the knife", read_back)
    assert game.plan("mustard").ways == ("lounge",)


def test_one_card_sent_after_a_plan_is_offered_as_a_change_to_it():
    game = TypedGame()
    game.plays("mustard", "dining, white with the knife")
    offer = game.types("mustard", "the rope instead")
    assert (offer.code, offer.suspect, offer.weapon) == ("change_plan", "white", "rope")
    assert game.plan("mustard").suggestion == ("white", "knife")
    game.plays("mustard", "yes")
    assert (game.plan("mustard").ways, game.plan("mustard").suggestion) == (("dining",), ("white", "rope"))
