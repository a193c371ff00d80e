"""What `services.gameplay` says."""

from games.words import N_, Prompt, Reason


class GameIsOver(Reason):
    code = "game_over"
    text = N_("The game is over.")


class AskToResign(Prompt):
    code = "resign"
