from games.rules.refusal import Refusal


class Refused(Exception):
    """Raised by a service to undo all that a request has done so far. The message is for the person who asked."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.refusal = Refusal(code, message)
