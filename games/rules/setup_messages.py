"""Why a game cannot be created as a player asked."""

from games.words import N_, Reason, Words
from games.words import gettext as _


class SetupReason(Reason):
    code = "bad_setup"


class NoSuchEdition(SetupReason):
    typed: str
    choices: tuple[str, ...]
    text = N_("There is no edition called {typed!r}. Choose from: {choices:commas}.")


class NoSuchPreset(SetupReason):
    typed: str
    choices: tuple[str, ...]
    text = N_("There is no preset called {typed!r}. Choose from: {choices:commas}.")


class NoSuchOption(SetupReason):
    typed: str
    choices: tuple[str, ...]
    text = N_("There is no option called {typed!r}. Choose from: {choices:commas}.")


class NoSuchOptionValue(SetupReason):
    option: str
    typed: str
    choices: tuple[str, ...]
    text = N_("{option} cannot be {typed!r}. Choose from: {choices:commas}.")


class OptionGivenTwice(SetupReason):
    option: str
    first: str
    second: str
    text = N_("{option} is given twice, as {first} and as {second}. Choose one.")


class SeatsUnfitForEdition(SetupReason):
    edition: str
    fewest: int
    most: int
    seats: int
    text = N_("The {edition} edition is for {fewest} to {most} seats, not {seats}.")


class SeatsUnfitForPreset(SetupReason):
    preset: str
    wanted: int
    seats: int
    choices: tuple[str, ...]
    text = N_("The {preset} preset is for {wanted} seats, not {seats}. Choose from: {choices:commas}.")


class UnmetNeed(SetupReason):
    option: str
    value: str
    default: str


class NeedsTwoSeats(UnmetNeed):
    text = N_("{option}={value} needs exactly two seats. Leave it out, or choose {default}.")


class NeedsStaircase(UnmetNeed):
    text = N_("{option}={value} needs a board with a staircase. Leave it out, or choose {default}.")


class RoundsClash(SetupReason):
    """A rule that cannot be played in rounds."""

    option: str

    def template(self, words: Words) -> str:
        if self.option == "movement":
            return _(
                "Rounds do not go with movement=nine_moves: whoever's suggestion stands may have no points left, "
                "and others would accuse first. Choose one or the other."
            )
        return _(
            "Rounds do not go with accuse_after_disproof=true: the round would stop after every suggestion. "
            "Choose one or the other."
        )
