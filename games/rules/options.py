"""House rules. Each is declared once here; the command line, help, lobby and docs read this table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import msgspec

from games.rules.cards import Edition
from games.rules.refusal import SetupError

FEWEST_SEATS = 2


class Options(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    movement: Literal["die", "two_dice", "up_to_six", "nine_moves"] = "die"
    leftovers: Literal["dealt", "face_up"] = "dealt"
    two_player: Literal["dummy", "split"] = "dummy"
    accuse_after_disproof: bool = False
    last_standing: Literal["plays_on", "wins"] = "plays_on"
    skeleton_key: bool = False
    edition: str = "classic"
    teaching: bool = False
    notebook: Literal["facts", "blank", "deduce"] = "facts"
    pace: Literal["week", "brisk", "relaxed", "none"] = "week"

    def value(self, name: str) -> str:
        """An option's value as people type it."""
        return str(getattr(self, name)).lower()

    def changed(self) -> dict[str, str]:
        return {o.name: self.value(o.name) for o in OPTIONS.values() if self.value(o.name) != o.default}


@dataclass(frozen=True)
class Need:
    """What an option cannot do without."""

    text: str
    met: Callable[[Edition, int], bool]


@dataclass(frozen=True)
class Option:
    name: str
    title: str
    values: Mapping[str, str]  # each with its one-line explanation, the default first
    needs: Need | None = None  # of any value but the default

    @property
    def default(self) -> str:
        return next(iter(self.values))


@dataclass(frozen=True)
class Preset:
    name: str
    summary: str
    options: Mapping[str, str]
    seats: int | None = None


OPTIONS = {
    option.name: option
    for option in (
        Option("movement", "Moving", {
            "die": "Roll one die and walk that many steps.",
            "two_dice": "Roll two dice and walk their sum.",
            "up_to_six": "No dice: walk one to six steps.",
            "nine_moves": "No dice: nine points a turn. A step costs 1; a passage, suggestion or accusation costs 3.",
        }),
        Option("leftovers", "Leftover cards", {
            "dealt": "Every card is dealt, so hands may differ by one.",
            "face_up": "Cards that would make hands uneven lie open for all.",
        }),
        Option("two_player", "Two players", {
            "dummy": "With two seats, a third hand is dealt. It is asked last and answers at once.",
            "split": "With two seats, each gets half the cards.",
        }, Need("exactly two seats", lambda _, seats: seats == 2)),
        Option("accuse_after_disproof", "Accusing after a disproof", {
            "false": "A disproof ends the turn, and play goes on while the card is chosen.",
            "true": "The table waits for the card, and the suggester may still accuse.",
        }),
        Option("last_standing", "Last one standing", {
            "plays_on": "The last detective left must still solve the case.",
            "wins": "The last detective left wins.",
        }),
        Option("skeleton_key", "Skeleton key", {
            "false": "No room is ever locked.",
            "true": "A key lies on the staircase. Whoever fetches it may lock or unlock a room.",
        }, Need("a board with a staircase", lambda edition, _: bool(edition.board.beside_staircase))),
        Option("edition", "Edition", {
            "classic": "The six suspects, six weapons and nine rooms of the classic game.",
            "cluedo": "The British names: Reverend Green, Dagger, Spanner, Lead Piping.",
            "orchid": "Dr. Orchid takes the place of Mrs. White.",
            "grand": "Ten suspects, eight weapons and twelve rooms, for up to ten seats.",
        }),
        Option("teaching", "Teaching", {
            "false": "No lessons.",
            "true": "The opening mail teaches the game, and the first suggestions are explained.",
        }),
        Option("notebook", "Notebook", {
            "facts": "The notebook records what you saw and heard. The thinking is yours.",
            "blank": "The notebook holds only your own cards.",
            "deduce": "The notebook draws every certain conclusion, with reasons.",
        }),
        Option("pace", "Pace", {
            "week": "14 waking hours for each decision, so a daily reader keeps up.",
            "brisk": "4 waking hours for each decision.",
            "relaxed": "42 waking hours for each decision.",
            "none": "No deadlines.",
        }),
    )
}  # fmt: skip

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("classic", "The game as it comes in the box.", {}),
        Preset("quick", "Two dice, open leftovers, short deadlines and a notebook that thinks along.", {
            "movement": "two_dice", "leftovers": "face_up", "last_standing": "wins", "notebook": "deduce",
            "pace": "brisk",
        }),
        Preset("family", "For first-timers and children: lessons, no dice, even hands and long deadlines.", {
            "movement": "up_to_six", "leftovers": "face_up", "teaching": "true", "notebook": "deduce",
            "pace": "relaxed",
        }),
        Preset("duel", "Two detectives, two dice and a dummy hand.", {"movement": "two_dice"}, seats=2),
        Preset("grand", "The large mansion for up to ten, with two dice.", {
            "edition": "grand", "movement": "two_dice",
        }),
    )
}  # fmt: skip

SPELLINGS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def plain(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def find_preset(name: str) -> Preset:
    if plain(name) not in PRESETS:
        raise SetupError(f"There is no preset called {name!r}. Choose from: {', '.join(PRESETS)}.")
    return PRESETS[plain(name)]


def choose_options(choices: Iterable[str] = (), preset: str = "classic") -> Options:
    """Options from a preset and `NAME=VALUE` texts. Raises SetupError with the valid choices."""
    chosen: dict[str, str] = {}
    for choice in choices:
        typed_name, _, typed_value = choice.partition("=")
        name, value = plain(typed_name), plain(typed_value)
        if name not in OPTIONS:
            raise SetupError(f"There is no option called {typed_name.strip()!r}. Choose from: {', '.join(OPTIONS)}.")
        values = OPTIONS[name].values
        if name == "edition" and value:
            value = typed_value.strip().lower()  # an operator may add editions: the shelf judges the name
        elif (value := SPELLINGS.get(value, value)) not in values:
            raise SetupError(f"{name} cannot be {typed_value.strip()!r}. Choose from: {', '.join(values)}.")
        if chosen.setdefault(name, value) != value:
            raise SetupError(f"{name} is given twice, as {chosen[name]} and as {value}. Choose one.")
    return msgspec.convert({**find_preset(preset).options, **chosen}, Options, strict=False)


def check_table(edition: Edition, options: Options, seats: int, preset: str = "classic") -> None:
    """Raise SetupError unless so many seats can play this way."""
    if not FEWEST_SEATS <= seats <= len(edition.suspects):
        raise SetupError(
            f"The {options.edition} edition is for {FEWEST_SEATS} to {len(edition.suspects)} seats, not {seats}."
        )
    if (wanted := find_preset(preset).seats) not in (None, seats):
        others = ", ".join(p.name for p in PRESETS.values() if p.seats is None)
        raise SetupError(f"The {preset} preset is for {wanted} seats, not {seats}. Choose from: {others}.")
    for name, value in options.changed().items():
        option = OPTIONS[name]
        if option.needs and not option.needs.met(edition, seats):
            raise SetupError(f"{name}={value} needs {option.needs.text}. Leave it out, or choose {option.default}.")
