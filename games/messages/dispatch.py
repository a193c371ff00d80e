"""What `services.dispatch` says."""

from games.words import Prompt


class AskAboutAlias(Prompt):
    email: str
    code = "alias"
