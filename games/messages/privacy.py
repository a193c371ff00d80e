"""What `services.privacy` says."""

from games.words import Prompt


class AskToErase(Prompt):
    code = "erase"
