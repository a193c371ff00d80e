"""House rules. Each is declared once here; the command line, help, lobby and docs read this table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

import msgspec

from games.rules import setup_messages as m
from games.rules.cards import Edition
from games.rules.refusal import SetupError
from games.words import N_, gettext, ngettext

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
    story: bool = True
    rounds: Literal["off", "twice_a_day", "daily"] = "off"

    @property
    def in_rounds(self) -> bool:
        return self.rounds != "off"

    def clash(self) -> m.RoundsClash | None:
        if self.in_rounds and (self.accuse_after_disproof or self.movement == "nine_moves"):
            return m.RoundsClash("accuse_after_disproof" if self.accuse_after_disproof else "movement")
        return None

    def value(self, name: str) -> str:
        """An option's value as people type it."""
        return str(getattr(self, name)).lower()

    def changed(self) -> dict[str, str]:
        return {o.name: self.value(o.name) for o in OPTIONS.values() if self.value(o.name) != o.default}


@dataclass(frozen=True)
class Need:
    """What an option cannot do without."""

    _text: str
    unmet: type[m.UnmetNeed]
    met: Callable[[Edition, int], bool]

    @property
    def text(self) -> str:
        return gettext(self._text)


@dataclass(frozen=True)
class Option:
    name: str
    _title: str
    _values: Mapping[str, str]
    needs: Need | None = None  # of any value but the default

    @property
    def title(self) -> str:
        return gettext(self._title)

    @property
    def values(self) -> Mapping[str, str]:
        """Each with its one-line explanation, the default first."""
        return {value: gettext(meaning) for value, meaning in self._values.items()}

    @property
    def default(self) -> str:
        return next(iter(self._values))


@dataclass(frozen=True)
class Preset:
    name: str
    _summary: str
    options: Mapping[str, str]
    days: tuple[int, int]  # the pace benchmark's medians: for keen players, and with one who reads once a day
    seats: int | None = None

    @property
    def likely_length(self) -> str:
        text = ngettext(
            "About {keen} day if all answer several times a day, and {mixed} if someone reads once a day.",
            "About {keen} days if all answer several times a day, and {mixed} if someone reads once a day.",
            self.days[0],
        )
        return text.format(keen=self.days[0], mixed=self.days[1])

    @property
    def summary(self) -> str:
        return gettext(self._summary)


OPTIONS = {
    option.name: option
    for option in (
        Option("movement", N_("Moving"), {
            "die": N_("Roll one die and walk that many steps."),
            "two_dice": N_("Roll two dice and walk their sum."),
            "up_to_six": N_("No dice: walk one to six steps."),
            "nine_moves": N_(
                "No dice: nine points a turn. A step costs 1; a passage, suggestion or accusation costs 3."
            ),
        }),
        Option("leftovers", N_("Leftover cards"), {
            "dealt": N_("Every card is dealt, so hands may differ by one."),
            "face_up": N_("Cards that would make hands uneven lie open for all."),
        }),
        Option("two_player", N_("Two players"), {
            "dummy": N_("With two seats, a third hand is dealt. It is asked last and answers at once."),
            "split": N_("With two seats, each gets half the cards."),
        }, Need(N_("exactly two seats"), m.NeedsTwoSeats, lambda _, seats: seats == 2)),
        Option("accuse_after_disproof", N_("Accusing after a disproof"), {
            "false": N_("A disproof ends the turn, and play goes on while the card is chosen."),
            "true": N_("The table waits for the card, and the suggester may still accuse."),
        }),
        Option("last_standing", N_("Last one standing"), {
            "plays_on": N_("The last detective left must still solve the case."),
            "wins": N_("The last detective left wins."),
        }),
        Option("skeleton_key", N_("Skeleton key"), {
            "false": N_("No room is ever locked."),
            "true": N_("A key lies on the staircase. Whoever fetches it may lock or unlock a room."),
        }, Need(
            N_("a board with a staircase"), m.NeedsStaircase, lambda edition, _: bool(edition.board.beside_staircase)
        )),
        Option("edition", N_("Edition"), {
            "classic": N_("The six suspects, six weapons and nine rooms of the classic game."),
            "cluedo": N_("The British names: Reverend Green, Dagger, Spanner, Lead Piping."),
            "orchid": N_("Dr. Orchid takes the place of Mrs. White."),
            "grand": N_("Ten suspects, eight weapons and twelve rooms, for up to ten seats."),
        }),
        Option("teaching", N_("Teaching"), {
            "false": N_("No lessons."),
            "true": N_("The opening mail teaches the game, and the first suggestions are explained."),
        }),
        Option("notebook", N_("Notebook"), {
            "facts": N_("The notebook records what you saw and heard. The thinking is yours."),
            "blank": N_("The notebook holds only your own cards."),
            "deduce": N_("The notebook draws every certain conclusion, with reasons."),
        }),
        Option("pace", N_("Pace"), {
            "week": N_("14 waking hours for each decision."),
            "brisk": N_("4 waking hours for each decision."),
            "relaxed": N_("42 waking hours for each decision."),
            "none": N_("No deadlines."),
        }),
        Option("story", N_("Story"), {
            "true": N_("The news is told as a murder mystery, with an opening scene and a confession."),
            "false": N_("The news is plain facts."),
        }),
        Option("rounds", N_("Rounds"), {
            "off": N_("Players take turns, and each chooses after the roll and picks the card to show."),
            "twice_a_day": N_(
                "Everyone sends orders at once. A round plays when all are in, or at 14:00 or 21:00."
            ),
            "daily": N_("Everyone sends orders at once. A round plays when all are in, or at 21:00."),
        }),
    )
}  # fmt: skip

PRESETS = {
    preset.name: preset
    for preset in (
        Preset("classic", N_("The game as it comes in the box."), {}, days=(4, 10)),
        Preset("one_week", N_("Played in rounds, so that nobody holds up the table. Two dice and open leftovers."), {
            "movement": "two_dice", "leftovers": "face_up", "rounds": "twice_a_day",
        }, days=(2, 3)),
        Preset("quick", N_("Two dice, open leftovers, short deadlines and a notebook that thinks along."), {
            "movement": "two_dice", "leftovers": "face_up", "last_standing": "wins", "notebook": "deduce",
            "pace": "brisk",
        }, days=(2, 4)),
        Preset("family", N_("For first-timers and children: lessons, no dice, even hands and long deadlines."), {
            "movement": "up_to_six", "leftovers": "face_up", "teaching": "true", "notebook": "deduce",
            "pace": "relaxed",
        }, days=(3, 10)),
        Preset("duel", N_("Two detectives, two dice and a dummy hand."), {
            "movement": "two_dice",
        }, days=(2, 8), seats=2),
        Preset("grand", N_("The large mansion for up to ten, with two dice."), {
            "edition": "grand", "movement": "two_dice",
        }, days=(4, 13)),
    )
}  # fmt: skip

SPELLINGS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
ROUNDS_SPELLINGS = {"true": "twice_a_day", "false": "off"}


def plain(text: str) -> str:
    return "_".join(text.lower().replace("-", " ").split())


def find_preset(name: str) -> Preset:
    if plain(name) not in PRESETS:
        raise SetupError(m.NoSuchPreset(name, tuple(PRESETS)))
    return PRESETS[plain(name)]


def choose_options(choices: Iterable[str] = (), preset: str = "classic") -> Options:
    """Options from a preset and `NAME=VALUE` texts. Raises SetupError with the valid choices."""
    chosen: dict[str, str] = {}
    for choice in choices:
        typed_name, _, typed_value = choice.partition("=")
        name, value = plain(typed_name), plain(typed_value)
        if name not in OPTIONS:
            raise SetupError(m.NoSuchOption(typed_name.strip(), tuple(OPTIONS)))
        values = OPTIONS[name].values
        if name == "edition" and value:
            value = typed_value.strip().lower()  # an operator may add editions: the shelf judges the name
        elif (value := _spelled(name, value)) not in values:
            raise SetupError(m.NoSuchOptionValue(name, typed_value.strip(), tuple(values)))
        if chosen.setdefault(name, value) != value:
            raise SetupError(m.OptionGivenTwice(name, chosen[name], value))
    options = msgspec.convert({**find_preset(preset).options, **chosen}, Options, strict=False)
    if clash := options.clash():
        raise SetupError(clash)
    return options


def _spelled(name: str, value: str) -> str:
    value = SPELLINGS.get(value, value)
    return ROUNDS_SPELLINGS.get(value, value) if name == "rounds" else value


def check_table(edition: Edition, options: Options, seats: int, preset: str = "classic") -> None:
    """Raise SetupError unless so many seats can play this way."""
    if not FEWEST_SEATS <= seats <= len(edition.suspects):
        raise SetupError(m.SeatsUnfitForEdition(options.edition, FEWEST_SEATS, len(edition.suspects), seats))
    if clash := options.clash():
        raise SetupError(clash)
    if (wanted := find_preset(preset).seats) and wanted != seats:
        others = tuple(p.name for p in PRESETS.values() if p.seats is None)
        raise SetupError(m.SeatsUnfitForPreset(preset, wanted, seats, others))
    for name, value in options.changed().items():
        option = OPTIONS[name]
        if option.needs and not option.needs.met(edition, seats):
            raise SetupError(option.needs.unmet(name, value, option.default))
