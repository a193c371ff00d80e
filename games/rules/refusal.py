"""The two ways in which the public functions say no."""

from games.rules.cards import Edition
from games.words import Reason, Words


class Refusal(Reason):
    """A reason in words, as `referee` and `parse` give it. The code is stable; the message is for the player."""

    code: str  # type: ignore[misc]
    message: str

    def say(self, words: Words) -> str:
        return self.message


def worded(reason: Reason, edition: Edition) -> Refusal:
    return Refusal(reason.code, Words(edition)(reason))


class SetupError(ValueError):
    """A game cannot be created as asked. The message names the cause and is fit to show.

    What a player can cause has a typed `reason`. A fault in an operator's file or command is plain English.
    """

    def __init__(self, cause: Reason | str) -> None:
        self.reason = Refusal("bad_setup", cause) if isinstance(cause, str) else cause
        super().__init__(Words()(self.reason))
