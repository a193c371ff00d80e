from games.rules import EndTurn, MakeAccusation, MakeSuggestion, ShowCard, Stay, TakePassage, Walk
from games.rules.events import Shown
from games.rules.table import Debt
from tests.rules.tables import ENVELOPE, HANDS, ArrangedGame, in_the_lounge, kinds

BOTH_HOLD = ("green", "pipe", "lounge")  # Mustard holds two of these, and White the third


def owing(cards=BOTH_HOLD):
    live = in_the_lounge()
    live.play(MakeSuggestion("scarlet", cards))
    return live


def test_suggesting_another_room_than_ones_own_is_refused():
    assert in_the_lounge().refuses(MakeSuggestion("scarlet", ("plum", "rope", "hall"))) == "wrong_room"


def test_suggesting_before_moving_is_refused():
    live = ArrangedGame(tokens={"scarlet": "lounge"})
    assert live.refuses(MakeSuggestion("scarlet", BOTH_HOLD)) == "not_in_a_room"


def test_a_suggestion_may_be_declined():
    live = in_the_lounge()
    live.play(EndTurn("scarlet"))
    assert live.turn == "mustard"


def test_a_suggestion_summons_the_suspect_and_the_weapon():
    live = in_the_lounge(weapons={"pipe": "hall"})
    live.play(MakeSuggestion("scarlet", BOTH_HOLD))
    assert (live.table.tokens["green"], live.table.weapons["pipe"]) == ("lounge", "lounge")


def test_suggesting_ones_own_suspect_and_cards_is_allowed_once_and_nobody_disproves():
    live, own = ArrangedGame(tokens={"scarlet": "study"}), MakeSuggestion("scarlet", ("scarlet", "knife", "kitchen"))
    live.play(TakePassage("scarlet"), own)
    (inquiry,) = live.view(None).inquiries
    assert (inquiry.passed, inquiry.disprover) == (("mustard", "white"), None)
    assert live.view("scarlet").step == "close"
    assert live.refuses(own) == "already_suggested"
    assert not live.table.may_stay


def test_a_later_seat_disproving_first_is_refused():
    live = owing()
    assert live.refuses(ShowCard("white", "scarlet", "lounge")) == "nothing_owed"
    assert [debt.holder for debt in live.table.debts] == ["mustard"]
    assert "Passed" not in kinds(live.game.events)


def test_showing_a_second_card_for_one_debt_is_refused():
    live = owing()
    live.play(ShowCard("mustard", "scarlet", "green"))
    assert live.refuses(ShowCard("mustard", "scarlet", "pipe")) == "nothing_owed"


def test_the_card_shown_must_be_held_and_suggested():
    live = owing()
    assert live.refuses(ShowCard("mustard", "scarlet", "lounge")) == "cannot_show"
    assert live.refuses(ShowCard("mustard", "scarlet", "wrench")) == "cannot_show"


def test_only_the_two_seats_learn_which_card_was_shown():
    live = owing()
    live.play(ShowCard("mustard", "scarlet", "pipe"))
    assert [live.view(seat).inquiries[0].card for seat in (*HANDS, None)] == ["pipe", "pipe", None, None]


def test_play_goes_on_while_a_card_is_owed_until_the_suggester_is_next():
    live = owing()
    assert live.refuses(MakeAccusation("scarlet", ENVELOPE)) == "not_your_turn"
    live.idle(2)
    assert live.refuses(TakePassage("scarlet")) == "card_awaited"
    live.play(ShowCard("mustard", "scarlet", "pipe"))
    assert live.view("scarlet").step == "move"


def test_one_seat_can_owe_cards_to_several():
    live = owing(("mustard", "rope", "lounge"))
    live.play(Stay("mustard"), MakeSuggestion("mustard", ("plum", "rope", "lounge")))
    assert [debt.to for debt in live.view("white").owed] == ["scarlet", "mustard"]


def test_an_eliminated_seat_still_disproves():
    live = ArrangedGame(tokens={"white": "E8"})
    live.blunder()
    live.idle()
    live.play(Walk("white", "kitchen"), MakeSuggestion("white", ("plum", "rope", "kitchen")))
    live.play(ShowCard("scarlet", "white", "kitchen"))
    assert live.view("white").seen == {"kitchen": "scarlet"}


def test_the_default_card_is_one_the_suggester_saw_then_one_anyone_saw_then_the_secret_first():
    live = in_the_lounge(tokens={"white": "E8"})

    def default(to):
        return live.view("mustard").default_card(Debt("mustard", to, ("green", "pipe", "dining"), 0))

    first, second, third = (card for card in live.view("mustard").card_order if card in ("green", "pipe", "dining"))
    assert default("scarlet") == first
    shown = live.game.events[-1].n
    live.take([Shown("mustard", "scarlet", third, 0, n=shown + 1)])
    assert (default("scarlet"), default("white")) == (third, third)
    live.take([Shown("mustard", "white", second, 0, n=shown + 2)])
    assert (default("scarlet"), default("white")) == (third, second)
