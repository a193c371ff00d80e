"""Why orders are not followed, where it is not the referee who objects."""

from games.rules.cards import Kind
from games.words import N_, Message, Reason, Words
from games.words import gettext as _


class NothingToConfirm(Reason):
    code = "nothing_to_confirm"

    def template(self, words: Words) -> str:
        if words.on_page:
            return _("That question is no longer open.")
        return _("There is no open yes-or-no question in the mail that you answered.")


class AccuseOrEnd(Reason):
    code = "accuse_or_end"
    text = N_("I need the word itself: ACCUSE to accuse, or DONE to end your turn.")


class OneCardOnly(Reason):
    to: str
    choice: tuple[str, ...]
    code = "one_card_only"
    text = N_("{to:seat} sees exactly one card. Choose one: {choice:the or}.")


class SuggestAndAccuse(Reason):
    code = "suggest_and_accuse"
    text = N_(
        "An accusation is never sent with a suggestion. To accuse only if yours stands, "
        "end it with the words ACCUSE IF NOBODY DISPROVES."
    )


class KeyUsedTwice(Reason):
    code = "key_twice"
    text = N_("The key locks or unlocks one room, and then returns to the staircase.")


class NothingToAccuseWith(Reason):
    code = "no_suggestion"
    text = N_("There is no suggestion to accuse with. Send the two together.")


class NothingToRepeat(Reason):
    code = "no_suggestion"
    text = N_("You have made no suggestion yet that could be repeated.")


class TwoOfAKind(Reason):
    slot: Kind
    cards: tuple[str, ...]
    code = "two_of_a_kind"

    def template(self, words: Words) -> str:
        return {
            "suspect": _("You can name only one suspect at a time: {cards:the or}."),
            "weapon": _("You can name only one weapon at a time: {cards:the or}."),
            "room": _("You can name only one room at a time: {cards:the or}."),
        }[self.slot]


class TwoMoves(Reason):
    code = "two_moves"
    text = N_("A turn has one move. For a second choice, join them with the word OR.")


class LeadsElsewhere(Reason):
    place: str
    staying: bool
    code = "wrong_room"

    def template(self, words: Words) -> str:
        if self.staying:
            return _("Staying does not put you in {place:the}. Name just the room, and I will find the way.")
        return _("No passage from here puts you in {place:the}. Name just the room, and I will find the way.")


class TwoRooms(Reason):
    code = "wrong_room"
    text = N_("A suggestion names the room that you go to, and you named two different rooms.")


class SecondSuggestion(Reason):
    code = "already_suggested"
    text = N_("You have made this turn's suggestion. Accuse, or end your turn with DONE.")


class SuggestionOnSquare(Reason):
    code = "not_in_a_room"
    text = N_("You suggest after entering a room, and a square is in the corridor.")


class OnlyOtherRooms(Reason):
    rooms: tuple[str, ...]
    code = "only_other_rooms"
    text = N_("Every legal walk ends in {rooms:the or}, so you must go there.")


class NoTurnToEnd(Reason):
    code = "not_your_turn"
    text = N_("It is not your turn, so there is no turn to end.")


class NoPassageToPlan(Reason):
    code = "no_passage"
    text = N_("There is no secret passage where you are. Name the room that you want.")


class CrossedWithPlan(Reason):
    code = "crossed"
    text = N_("You wrote that before your current plan, so the newer one stands.")


class RefusedAfterRoll(Reason):
    reason: Message
    text = N_("{reason} Your roll stands.")

    @property
    def code(self) -> str:  # type: ignore[override]
        assert isinstance(self.reason, Reason)
        return self.reason.code


class Stale(Reason):
    """Play has left the orders behind. `AskIfStillMeant` offers them again, where that makes sense."""

    code = "stale"


class NoLongerOwed(Stale):
    to: str
    card: str
    text = N_("That card is no longer owed: {to:seat} has been shown {card:the}.")


class TurnAlreadyPlayed(Stale):
    text = N_("That was for a turn which has already been played.")


class SentBeforeRewind(Stale):
    def template(self, words: Words) -> str:
        if words.on_page:
            return _("That came from a page opened before the game was rewound.")
        return _("That answers a mail from before the game was rewound.")


class SentBeforeAsked(Stale):
    asker: str

    def template(self, words: Words) -> str:
        if words.on_page:
            return _("That came from a page opened before {asker:seat} asked.")
        return _("That answers a mail from before {asker:seat} asked.")


class TooManyTurns(Reason):
    most: int
    code = "too_many_turns"
    text = N_("A plan holds at most {most} turns, so I have changed nothing.")


class NothingAfterAccusing(Reason):
    code = "after_accusing"
    text = N_("No turn can follow an accusation: you will have won, or be out.")
