"""Play in rounds, and the cards that a player would rather show."""

from collections.abc import Iterable

from games.messages.notices import Notice, Purpose
from games.rules.options import PRESETS
from games.words import N_, Message, Reason, Words, to_type
from games.words import gettext as _


class MissedTheRound(Message):
    text = N_("The round closed without your orders, so a stand-in played for you. It never accuses.")


class SilentForRounds(Message):
    hours: int
    text = N_(
        "I have not heard from you for {hours} hours, so the rounds no longer wait for you, "
        "and I will write only when the game ends. To come back, send your orders or say BACK."
    )


class RoundsSwitched(Message):
    often: str

    def template(self, words: Words) -> str:
        if self.often == "off":
            return _("The host has ended play in rounds. From now on you take turns, and choose the cards you show.")
        how = _(
            "The host has switched the game to rounds. Everyone sends orders at once, best for two turns, "
            "and cards are shown for you."
        )
        if self.often == "daily":
            return f"{how} {_('A round plays when all orders are in, or at 21:00 in the time zone of the host.')}"
        return f"{how} {_('A round plays when all orders are in, or at 14:00 or 21:00 in the time zone of the host.')}"


class RoundsUnchanged(Reason):
    code = "no_change"
    text = N_("The game is played that way already.")


class SwitchedEnough(Reason):
    most: int
    code = "too_many_switches"
    text = N_("Each switch mails the whole table, so I make at most {most} a day.")


class GameIsSlow(Notice):
    days: int
    purpose = Purpose.TO_HOST
    subject = N_("this game may take about {days} days")
    text = N_(
        "At its pace so far, your game will last about {days} days in all.\n\n"
        "In rounds it would end much sooner: everyone sends orders at once, and a stand-in plays for whoever is "
        "missing. In return, players choose before the roll, and their cards are shown for them. "
        "I will not mention this again."
    )

    def replies(self, words: Words) -> Iterable[tuple[str, str]]:
        yield _("To switch, and tell the table"), to_type("rounds on")


class PreferenceSet(Message):
    cards: tuple[str, ...]

    def template(self, words: Words) -> str:
        if self.cards:
            return _("When I choose a card for you, I will try these first, in this order: {cards:the commas}.")
        return _("When I choose a card for you, I will take the one that gives least away.")


class PreferNotHeld(Reason):
    cards: tuple[str, ...]
    code = "not_held"
    text = N_("You can prefer only cards that you hold, and not {cards:the or}.")


class LikelyLength(Message):
    preset: str

    def say(self, words: Words) -> str:
        text = _("How long the {preset} preset takes: {length}")
        return text.format(preset=self.preset, length=PRESETS[self.preset].likely_length)
