from tests.play.sittings import Parlour


def test_a_room_out_of_reach_is_headed_for_and_the_rest_becomes_the_plan():
    parlour = Parlour(dice=[5, 1, 1, 1, 3])
    parlour.plays("scarlet", "study, green with the knife")
    assert "It was 7 steps to the Study, too far for one turn" in parlour.told
    assert parlour.table.edition.board.distances("study")[parlour.table.tokens["scarlet"]] == 2
    parlour.others_pass_by()
    assert parlour.happened(type="suggested", cards=["green", "knife", "study"])
    assert not parlour.plan()


def test_plans_play_one_after_another_and_nobody_is_waited_for():
    parlour = Parlour()
    parlour.plays("mustard", "dining, white with the knife")
    parlour.plays("white", "stay or ballroom, green with the knife")
    assert not parlour.news
    parlour.plays("scarlet", "library, done")
    assert parlour.happened(type="suggested", seat="white", cards=["green", "knife", "dining"])
    assert parlour.table.turn.seat == "green"


def test_a_new_plan_replaces_the_old_and_cancel_drops_it():
    parlour = Parlour()
    parlour.plays("mustard", "dining, white with the knife")
    parlour.plays("mustard", "lounge, plum with the rope")
    assert parlour.plan("mustard").ways == ("lounge",)
    parlour.plays("mustard", "cancel")
    parlour.plays("scarlet", "library, done")
    assert parlour.view("mustard").step == "move"


def test_a_plan_survives_a_summons_and_the_player_is_told():
    parlour = Parlour(dice=[5, 4])
    parlour.plays("mustard", "study, plum with the rope")
    parlour.plays("scarlet", "hall, mustard with the knife")
    assert parlour.happened(type="suggested", seat="mustard", cards=["plum", "rope", "study"])
    assert "You were summoned to the Hall" in parlour.told


def test_under_manual_a_summons_stops_the_plan():
    parlour = Parlour(dice=[5, 4], controls={"mustard": {"manual": True}})
    parlour.plays("mustard", "study, plum with the rope")
    parlour.plays("scarlet", "hall, mustard with the knife")
    assert parlour.view("mustard").may_stay and not parlour.plan("mustard")
    parlour.plays("mustard", "yes")
    assert parlour.happened(type="suggested", cards=["plum", "rope", "study"])


def test_a_plan_takes_a_passage_only_into_a_room_that_it_names():
    parlour = Parlour(tokens={"mustard": "kitchen"})
    parlour.plays("mustard", "hall, plum with the rope")
    parlour.plays("scarlet", "library, done")
    assert parlour.happened(type="moved", token="mustard", by="walk")


def test_a_planned_passage_is_the_one_from_where_the_plan_was_made():
    parlour = Parlour(tokens={"mustard": "kitchen"})
    parlour.plays("mustard", "passage, plum with the rope")
    assert parlour.plan("mustard").ways == ("study",)
    assert parlour.types("white", "passage, plum with the rope").code == "no_passage"


def test_a_plan_stops_rather_than_suggest_a_card_seen_since():
    parlour = Parlour(dice=[5, 1, 1, 1, 6])
    parlour.plays("scarlet", "library, plum with the pipe")
    parlour.plays("scarlet", "billiard room, plum with the pipe")
    parlour.others_pass_by()
    assert "you have since been shown the Lead Pipe" in parlour.asked["scarlet"].text
    assert parlour.view().step == "move" and not parlour.plan()


def test_a_plan_may_name_a_card_that_was_seen_before_it_was_made():
    parlour = Parlour(dice=[5, 1, 1, 1, 6], controls={"mustard": {"auto": True}})
    parlour.plays("scarlet", "library, plum with the pipe")
    parlour.plays("scarlet", "billiard room, plum with the pipe")
    parlour.others_pass_by()
    assert parlour.happened(type="suggested", cards=["plum", "pipe", "billiard"])


def test_a_plan_stops_if_every_walk_ends_in_another_room():
    parlour = Parlour(tokens={"mustard": "S6", "plum": "R6", "peacock": "S7"}, dice=[5, 3])
    parlour.plays("mustard", "library, plum with the rope")
    parlour.plays("scarlet", "library, done")
    assert "Every legal walk ends in the Conservatory" in parlour.told
    assert parlour.table.tokens["mustard"] == "S6" and parlour.view("mustard").step == "move"


def test_turn_orders_for_a_turn_that_is_over_are_offered_for_the_next():
    parlour = Parlour()
    turn_mail = parlour.n
    parlour.plays("scarlet", "library, done", turn_mail)
    question = parlour.types("scarlet", "hall, plum with the knife", turn_mail)
    assert question.code == "stale" and "on your next turn" in question.sentence and not parlour.plan()
    parlour.plays("scarlet", "yes", parlour.n)
    assert parlour.plan().ways == ("hall",)


def test_a_plan_that_arrives_just_after_the_turn_began_is_played():
    parlour = Parlour()
    opening = parlour.n
    parlour.plays("scarlet", "library, done")
    parlour.plays("mustard", "dining, plum with the rope", opening)
    assert parlour.happened(type="suggested", seat="mustard")


def test_corridor_turns_that_a_plan_walked_make_nothing_stale():
    parlour = Parlour(dice=[5, 1])
    parlour.plays("mustard", "kitchen, plum with the rope")
    read_back = parlour.n
    parlour.plays("scarlet", "library, done")
    assert parlour.happened(type="moved", token="mustard")
    parlour.plays("mustard", "lounge, green with the knife", read_back)
    assert parlour.plan("mustard").ways == ("lounge",)


def test_one_card_sent_after_a_plan_is_offered_as_a_change_to_it():
    parlour = Parlour()
    parlour.plays("mustard", "dining, white with the knife")
    assert "White with the Rope" in parlour.types("mustard", "the rope instead").text
    assert parlour.plan("mustard").suggestion == ("white", "knife")
    parlour.plays("mustard", "yes")
    assert (parlour.plan("mustard").ways, parlour.plan("mustard").suggestion) == (("dining",), ("white", "rope"))
