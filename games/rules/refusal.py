"""The two ways of saying no."""

from games.words import Reason, Words


class Refusal(Reason):
    """A reason in words, as `referee` and `parse` give it. The code is stable; the message is for the player."""

    code: str  # type: ignore[misc]
    message: str

    def say(self, words: Words) -> str:
        return self.message


class SetupError(ValueError):
    """A game cannot be created as asked. The message names the cause and is fit to show."""
