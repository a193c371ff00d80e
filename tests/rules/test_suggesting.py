from games.rules import EndTurn, MakeAccusation, MakeSuggestion, ShowCard, Stay, TakePassage, Walk
from games.rules.events import Shown
from games.rules.table import Debt
from tests.rules.tables import ENVELOPE, HANDS, Sitting, in_the_lounge, kinds

BOTH_HOLD = ("green", "pipe", "lounge")  # Mustard holds two of these, and White the third


def owing(cards=BOTH_HOLD):
    sitting = in_the_lounge()
    sitting.play(MakeSuggestion("scarlet", cards))
    return sitting


def test_suggesting_another_room_than_ones_own_is_refused():
    assert in_the_lounge().refuses(MakeSuggestion("scarlet", ("plum", "rope", "hall"))) == "wrong_room"


def test_suggesting_before_moving_is_refused():
    sitting = Sitting(tokens={"scarlet": "lounge"})
    assert sitting.refuses(MakeSuggestion("scarlet", BOTH_HOLD)) == "not_in_a_room"


def test_a_suggestion_may_be_declined():
    sitting = in_the_lounge()
    sitting.play(EndTurn("scarlet"))
    assert sitting.turn == "mustard"


def test_a_suggestion_summons_the_suspect_and_the_weapon():
    sitting = in_the_lounge(weapons={"pipe": "hall"})
    sitting.play(MakeSuggestion("scarlet", BOTH_HOLD))
    assert (sitting.table.tokens["green"], sitting.table.weapons["pipe"]) == ("lounge", "lounge")


def test_suggesting_ones_own_suspect_and_cards_is_allowed_once_and_nobody_disproves():
    sitting, own = Sitting(tokens={"scarlet": "study"}), MakeSuggestion("scarlet", ("scarlet", "knife", "kitchen"))
    sitting.play(TakePassage("scarlet"), own)
    (inquiry,) = sitting.view(None).inquiries
    assert (inquiry.passed, inquiry.disprover) == (("mustard", "white"), None)
    assert sitting.view("scarlet").step == "close"
    assert sitting.refuses(own) == "already_suggested"
    assert not sitting.table.may_stay


def test_a_later_seat_disproving_first_is_refused():
    sitting = owing()
    assert sitting.refuses(ShowCard("white", "scarlet", "lounge")) == "nothing_owed"
    assert [debt.holder for debt in sitting.table.debts] == ["mustard"]
    assert "Passed" not in kinds(sitting.game.events)


def test_showing_a_second_card_for_one_debt_is_refused():
    sitting = owing()
    sitting.play(ShowCard("mustard", "scarlet", "green"))
    assert sitting.refuses(ShowCard("mustard", "scarlet", "pipe")) == "nothing_owed"


def test_the_card_shown_must_be_held_and_suggested():
    sitting = owing()
    assert sitting.refuses(ShowCard("mustard", "scarlet", "lounge")) == "cannot_show"
    assert sitting.refuses(ShowCard("mustard", "scarlet", "wrench")) == "cannot_show"


def test_only_the_two_seats_learn_which_card_was_shown():
    sitting = owing()
    sitting.play(ShowCard("mustard", "scarlet", "pipe"))
    assert [sitting.view(seat).inquiries[0].card for seat in (*HANDS, None)] == ["pipe", "pipe", None, None]


def test_play_goes_on_while_a_card_is_owed_until_the_suggester_is_next():
    sitting = owing()
    assert sitting.refuses(MakeAccusation("scarlet", ENVELOPE)) == "not_your_turn"
    sitting.idle(2)
    assert sitting.refuses(TakePassage("scarlet")) == "card_awaited"
    sitting.play(ShowCard("mustard", "scarlet", "pipe"))
    assert sitting.view("scarlet").step == "move"


def test_one_seat_can_owe_cards_to_several():
    sitting = owing(("mustard", "rope", "lounge"))
    sitting.play(Stay("mustard"), MakeSuggestion("mustard", ("plum", "rope", "lounge")))
    assert [debt.to for debt in sitting.view("white").owed] == ["scarlet", "mustard"]


def test_an_eliminated_seat_still_disproves():
    sitting = Sitting(tokens={"white": "E8"})
    sitting.blunder()
    sitting.idle()
    sitting.play(Walk("white", "kitchen"), MakeSuggestion("white", ("plum", "rope", "kitchen")))
    sitting.play(ShowCard("scarlet", "white", "kitchen"))
    assert sitting.view("white").seen == {"kitchen": "scarlet"}


def test_the_default_card_is_one_the_suggester_saw_then_one_anyone_saw_then_the_secret_first():
    sitting = in_the_lounge(tokens={"white": "E8"})

    def default(to):
        return sitting.view("mustard").default_card(Debt("mustard", to, ("green", "pipe", "dining"), 0))

    first, second, third = (card for card in sitting.view("mustard").card_order if card in ("green", "pipe", "dining"))
    assert default("scarlet") == first
    shown = sitting.game.events[-1].n
    sitting.take([Shown("mustard", "scarlet", third, 0, n=shown + 1)])
    assert (default("scarlet"), default("white")) == (third, third)
    sitting.take([Shown("mustard", "white", second, 0, n=shown + 2)])
    assert (default("scarlet"), default("white")) == (third, second)
