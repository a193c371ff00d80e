"""What each remedy is called, when it is offered, and what has to be chosen for it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from textwrap import shorten

from django import forms

from games.admin.moderator_view import ModeratorView
from games.models import ChatMessage, Hold, Player
from games.models.game import TITLE_LENGTH
from games.models.people import NAME_LENGTH
from games.services.moderation.own_words import without_keys
from games.services.moderation.remedies.base import Remedy
from games.services.moderation.remedies.conduct import Hide, Mute, RemovePlayer, Unmute
from games.services.moderation.remedies.contact import MendAddress, ReplacePlayer, Resend
from games.services.moderation.remedies.names import Rename, Retitle
from games.services.moderation.remedies.pace import (
    MOST_HOURS,
    Annul,
    CallOff,
    ExtendDeadline,
    PauseGame,
    ResumeGame,
    StandInNow,
)
from games.services.moderation.remedies.rewind import Rewind


@dataclass(frozen=True)
class RemedyOffer:
    remedy: type[Remedy]
    label: str
    fits: Callable[[ModeratorView], object] = lambda case: True


def _paused(case: ModeratorView) -> bool:
    return Hold.open_pauses().filter(game=case.game).exists()


OFFERS: Mapping[str, RemedyOffer] = {
    offer.remedy.action(): offer
    for offer in (
        RemedyOffer(Rewind, "Rewind"),
        RemedyOffer(PauseGame, "Pause", lambda case: not _paused(case)),
        RemedyOffer(ResumeGame, "Resume", _paused),
        RemedyOffer(ExtendDeadline, "Extend the deadline", lambda case: case.view.options.pace != "none"),
        RemedyOffer(StandInNow, "Have the stand-in play now"),
        RemedyOffer(Resend, "Resend a player's mail"),
        RemedyOffer(MendAddress, "Mend an address"),
        RemedyOffer(ReplacePlayer, "Replace a player"),
        RemedyOffer(RemovePlayer, "Remove a player"),
        RemedyOffer(
            Hide, "Hide a message", lambda case: case.game.messages.filter(channel="say", hidden=False).exists()
        ),
        RemedyOffer(Mute, "Mute a player"),
        RemedyOffer(Unmute, "Unmute a player", lambda case: any(player.muted for player in case.roster.players)),
        RemedyOffer(Rename, "Change a name"),
        RemedyOffer(Retitle, "Change the title"),
        RemedyOffer(CallOff, "Call the game off"),
        RemedyOffer(Annul, "Annul the result", lambda case: case.game.winner and not case.game.annulled),
    )
}


def on_offer(case: ModeratorView) -> list[tuple[str, str]]:
    if not case.moderator.user.has_perm("games.apply_remedy"):
        return []
    over = case.view.table.over
    return [
        (offer.label, case.remedy_url(name))
        for name, offer in OFFERS.items()
        if (offer.remedy.once_over if over else offer.remedy.while_running) and offer.fits(case)
    ]


def _one_of(label: str, choices: Iterable[tuple[object, str]], coerce: Callable[[str], object] = int) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=[("", "Choose…"), *choices], coerce=coerce)


def _seated(case: ModeratorView, player: Player) -> str:
    return f"{player.name} ({case.view.edition.short(player.seat.suspect)})"


def _talk(case: ModeratorView) -> Iterable[tuple[int, str]]:
    for message in case.game.messages.filter(channel=ChatMessage.Channel.SAY, hidden=False).order_by("-id"):
        words = shorten(without_keys(message.text), 70, placeholder="…")
        yield message.id, f"{case.players.get(message.player_id, 'Someone')}: {words}"


FIELDS: Mapping[str, Callable[[ModeratorView], forms.Field]] = {
    "turn": lambda case: _one_of(
        "Back to the start of",
        reversed([(n, f"Turn {n}: {case.names[turn.seat]}") for n, turn in enumerate(case.turns, 1)]),
    ),
    "player": lambda case: _one_of("Player", ((p.id, _seated(case, p)) for p in case.roster.players)),
    "bearer": lambda case: _one_of("Player", ((p.id, _seated(case, p)) for p in case.players.values())),
    "new_name": lambda case: forms.CharField(label="New name", max_length=NAME_LENGTH),
    "title": lambda case: forms.CharField(label="New title", max_length=TITLE_LENGTH),
    "seat": lambda case: _one_of("The seat of", ((seat, case.names[seat]) for seat in case.roster.seats), str),
    "message": lambda case: _one_of("Message", _talk(case)),
    "hours": lambda case: forms.IntegerField(label="Hours to add", min_value=1, max_value=MOST_HOURS, initial=14),
    "email": lambda case: forms.EmailField(label="New address", max_length=254),
    "name": lambda case: forms.CharField(label="The newcomer's name", max_length=NAME_LENGTH, required=False),
}


class Choices(forms.Form):
    """A field for each of the remedy's own."""

    def __init__(self, case: ModeratorView, remedy: type[Remedy], data: Mapping[str, str], sent: bool) -> None:
        fields = {name: FIELDS[name](case) for name in remedy.__struct_fields__}
        given = {name: data.get(name, "" if sent else field.initial or "") for name, field in fields.items()}
        complete = all(given[name] or not field.required for name, field in fields.items())
        super().__init__(given if sent or complete else None, initial=given, label_suffix="")
        self.fields, self.remedy = fields, remedy

    def chosen(self) -> Remedy | None:
        return self.remedy(**self.cleaned_data) if self.is_valid() else None
