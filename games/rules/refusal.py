"""The two ways of saying no."""

import msgspec


class Refusal(msgspec.Struct, frozen=True):
    """Why an action or an order cannot be played. The code is stable; the message is for the player."""

    code: str
    message: str


class SetupError(ValueError):
    """A game cannot be created as asked. The message names the cause and is fit to show."""
