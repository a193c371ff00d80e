from games.rules.refusal import Refusal
from games.words import Reason, Words


class Refused(Exception):
    """Raised by a service to undo all that a request has done so far. The reason is for the person who asked."""

    def __init__(self, reason: Reason | str, message: str = "") -> None:
        self.reason = Refusal(reason, message) if isinstance(reason, str) else reason  # TRANSITION
        super().__init__(self.reason.code)

    def __str__(self) -> str:  # TRANSITION: edges call `words(refused.reason)`
        return Words()(self.reason)
