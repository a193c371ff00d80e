"""Why the referee refuses an action."""

from games.words import N_, Reason, Words
from games.words import gettext as _


class GameOver(Reason):
    code = "game_over"
    text = N_("The game is over.")


class NoSuchSeat(Reason):
    code = "no_such_seat"
    text = N_("Nobody plays that suspect.")


class Eliminated(Reason):
    code = "eliminated"
    text = N_("You accused wrongly, so you take no more turns. You still show cards.")


class NotYourTurn(Reason):
    seat: str
    code = "not_your_turn"
    text = N_("It is the turn of {seat:name}.")


class CardAwaited(Reason):
    holder: str
    code = "card_awaited"
    text = N_("Play is waiting for {holder:name} to show a card.")


class NoPeeking(Reason):
    code = "no_peeking"
    text = N_("Only a detective who has accused wrongly may look in the envelope.")


class MustMove(Reason):
    code = "must_move"
    text = N_("A turn cannot be skipped: it begins with a move.")


class AlreadyMoved(Reason):
    place: str
    code = "already_moved"

    def template(self, words: Words) -> str:
        if self.place in words.edition.rooms:
            return _("You have moved this turn, and you are in {place:the}.")
        return _("You have moved this turn, and you are in the corridor.")


class NoDice(Reason):
    code = "no_dice"
    text = N_("This game is played without dice. Just name where you want to go.")


class AlreadyRolled(Reason):
    roll: int
    code = "already_rolled"
    text = N_("You have rolled {roll} already.")


class NotRolled(Reason):
    code = "not_rolled"
    text = N_("You have not rolled yet.")


class MustWalk(Reason):
    code = "roll_stands"
    text = N_("You have seen your roll, so this turn you must walk.")


class BoxedIn(Reason):
    code = "boxed_in"
    text = N_("Every way out is blocked, so you cannot walk this turn.")


class NoPassage(Reason):
    place: str
    code = "no_passage"

    def template(self, words: Words) -> str:
        if self.place in words.edition.rooms:
            return _("You are in {place:the}, where there is no secret passage.")
        return _("You are in the corridor, where there is no secret passage.")


class CannotStay(Reason):
    code = "cannot_stay"
    text = N_("You may stay only when another's suggestion has brought you into the room, so move on.")


class NoSuchSquare(Reason):
    square: str
    code = "no_such_square"
    text = N_("{square} is not a corridor square.")


class SamePlace(Reason):
    code = "same_place"
    text = N_("You must leave first: a walk cannot end where it began.")


class RoomLocked(Reason):
    room: str
    code = "room_locked"
    text = N_("Only the holder of the skeleton key can enter {room:the}: it is locked.")


class SquareTaken(Reason):
    square: str
    token: str
    code = "square_taken"
    text = N_("{token:name} is standing on {square}.")


class WayBlocked(Reason):
    place: str
    code = "way_blocked"
    text = N_("Other tokens block every way to {place:the}.")


class NoExactWalk(Reason):
    place: str
    roll: int
    code = "out_of_reach"
    text = N_("No walk of exactly {roll} steps ends on {place:the}, as you cannot double back.")


class OutOfReach(Reason):
    place: str
    steps: int
    code = "out_of_reach"
    text = N_("It is {steps} steps to {place:the}, which is out of reach this turn.")


class NoPoints(Reason):
    code = "no_points"
    text = N_("That costs three of your nine points, and you would have fewer left.")


class NotATriple(Reason):
    code = "not_a_triple"
    text = N_("Name one suspect, one weapon and one room.")


class AlreadySuggested(Reason):
    code = "already_suggested"
    text = N_("You have made this turn's suggestion.")


class NotInARoom(Reason):
    code = "not_in_a_room"
    text = N_("You suggest after entering a room.")


class WrongRoom(Reason):
    room: str  # where the seat is
    code = "wrong_room"
    text = N_("A suggestion names the room you are in, and you are in {room:the}.")


class NothingOwed(Reason):
    to: str | None
    code = "nothing_owed"

    def template(self, words: Words) -> str:
        return _("You do not owe {to:seat} a card.") if self.to else _("You do not owe anyone a card.")


class CannotShow(Reason):
    suggested: bool
    choice: tuple[str, ...]
    code = "cannot_show"

    def template(self, words: Words) -> str:
        if self.suggested:
            return _("That card is not in your hand. You can show {choice:the or}.")
        return _("That card was not in the suggestion. You can show {choice:the or}.")


class NoKeyInGame(Reason):
    code = "no_key"
    text = N_("This game is played without the skeleton key.")


class TooLateToRewind(Reason):
    code = "game_over"
    text = N_("A game that has ended cannot be rewound.")


class NoSuchTurn(Reason):
    turns: int
    code = "no_such_turn"
    text = N_("The game has had turns 1 to {turns}.")


class EnvelopeSeen(Reason):
    code = "envelope_seen"
    text = N_("Someone has looked in the envelope since then, which cannot be undone.")
