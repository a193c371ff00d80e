from games.words import Reason


class Refused(Exception):
    """Raised by a service to undo all that a request has done so far. The reason is for the person who asked."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.code)
        self.reason = reason
