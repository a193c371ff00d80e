"""What each remedy is called, when it is offered, and what has to be chosen for it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from textwrap import shorten

from django import forms

from games.admin.sight import Sight
from games.models import ChatMessage, Hold, Player
from games.services.moderation.own_words import without_keys
from games.services.moderation.remedies.base import Remedy
from games.services.moderation.remedies.conduct import Hide, Mute, Remove, Unmute
from games.services.moderation.remedies.contact import Mend, Replace, Resend
from games.services.moderation.remedies.pace import MOST_HOURS, Annul, CallOff, Extend, Pause, Resume, StandIn
from games.services.moderation.remedies.rewind import Rewind


@dataclass(frozen=True)
class Offer:
    remedy: type[Remedy]
    label: str
    fits: Callable[[Sight], object] = lambda sight: True


def _paused(sight: Sight) -> bool:
    return sight.game.holds.filter(reason__in=Hold.PAUSES, ends=None).exists()


OFFERS: Mapping[str, Offer] = {
    offer.remedy.__name__.lower(): offer
    for offer in (
        Offer(Rewind, "Rewind"),
        Offer(Pause, "Pause", lambda sight: not _paused(sight)),
        Offer(Resume, "Resume", _paused),
        Offer(Extend, "Extend the deadline", lambda sight: sight.view.options.pace != "none"),
        Offer(StandIn, "Have the stand-in play now"),
        Offer(Resend, "Resend a player's mail"),
        Offer(Mend, "Mend an address"),
        Offer(Replace, "Replace a player"),
        Offer(Remove, "Remove a player"),
        Offer(Hide, "Hide a message", lambda sight: sight.game.messages.filter(channel="say", hidden=False).exists()),
        Offer(Mute, "Mute a player"),
        Offer(Unmute, "Unmute a player", lambda sight: any(player.muted for player in sight.roster.players)),
        Offer(CallOff, "Call the game off"),
        Offer(Annul, "Annul the result", lambda sight: sight.game.winner and not sight.game.annulled),
    )
}


def on_offer(sight: Sight) -> list[tuple[str, str]]:
    if not sight.moderator.user.has_perm("games.apply_remedy"):
        return []
    over = sight.view.table.over
    return [
        (offer.label, sight.remedy_url(name))
        for name, offer in OFFERS.items()
        if (offer.remedy.once_over if over else offer.remedy.while_running) and offer.fits(sight)
    ]


def _one_of(label: str, choices: Iterable[tuple[object, str]], coerce: Callable[[str], object] = int) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=[("", "Choose…"), *choices], coerce=coerce)


def _seated(sight: Sight, player: Player) -> str:
    return f"{player.name} ({sight.view.edition.short(player.seat.suspect)})"


def _talk(sight: Sight) -> Iterable[tuple[int, str]]:
    for message in sight.game.messages.filter(channel=ChatMessage.Channel.SAY, hidden=False).order_by("-id"):
        words = shorten(without_keys(message.text), 70, placeholder="…")
        yield message.id, f"{sight.players.get(message.player_id, 'Someone')}: {words}"


FIELDS: Mapping[str, Callable[[Sight], forms.Field]] = {
    "turn": lambda sight: _one_of(
        "Back to the start of",
        reversed([(n, f"Turn {n}: {sight.names[turn.seat]}") for n, turn in enumerate(sight.turns, 1)]),
    ),
    "player": lambda sight: _one_of("Player", ((p.id, _seated(sight, p)) for p in sight.roster.players)),
    "seat": lambda sight: _one_of("The seat of", ((seat, sight.names[seat]) for seat in sight.roster.seats), str),
    "message": lambda sight: _one_of("Message", _talk(sight)),
    "hours": lambda sight: forms.IntegerField(label="Hours to add", min_value=1, max_value=MOST_HOURS, initial=14),
    "email": lambda sight: forms.EmailField(label="New address", max_length=254),
    "name": lambda sight: forms.CharField(label="The newcomer's name", max_length=40, required=False),
}


class Choices(forms.Form):
    """A field for each of the remedy's own."""

    def __init__(self, sight: Sight, remedy: type[Remedy], data: Mapping[str, str], sent: bool) -> None:
        fields = {name: FIELDS[name](sight) for name in remedy.__struct_fields__}
        given = {name: data.get(name, "" if sent else field.initial or "") for name, field in fields.items()}
        complete = all(given[name] or not field.required for name, field in fields.items())
        super().__init__(given if sent or complete else None, initial=given, label_suffix="")
        self.fields, self.remedy = fields, remedy

    def chosen(self) -> Remedy | None:
        return self.remedy(**self.cleaned_data) if self.is_valid() else None
