"""The seat's forms, each of which gives orders. Whether those are legal is the referee's business."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.orders import kinds as o
from games.orders.zones import read_zone
from games.rules.cards import KINDS, Edition
from games.services.gameplay.notes import ChangeNote
from games.words import Words, languages

Orders = tuple[object, ...]
LARGEST_ID = 2**62


class Slip(forms.ValidationError):
    """What a person can get wrong. Any other error means that the form did not come from this game's page."""


class TypedText(forms.CharField):
    def validate(self, value: str) -> None:
        if not value:
            raise Slip(_("The box was empty, so nothing was sent."))


def one_of(values: Iterable[str], required: bool = False) -> forms.Field:
    return forms.TypedChoiceField(choices=[(value, value) for value in values], required=required, empty_value=None)


class OrderForm(forms.Form):
    as_of = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)  # the last event that its page knew
    question = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)

    repeatable = False  # sending it twice does no harm, so it needs no ticket
    plain_to_see = False  # the page shows its result where the player is looking

    def __init__(self, data: QueryDict, edition: Edition) -> None:
        super().__init__(data)
        self.edition, self.button = edition, data.get("do", "")
        self.fields |= self.choices(edition)

    def choices(self, edition: Edition) -> dict[str, forms.Field]:
        """The fields that depend on the game's cards."""
        return {}

    def build(self, **values: Any) -> Orders | str:
        """Orders, or text to be read as a mail's is. It may raise a ValidationError."""
        raise forms.ValidationError("no such button")

    def clean(self) -> None:
        if not self.errors:
            self.orders = self.build(**self.cleaned_data)

    @property
    def problem(self) -> str:
        error = next(iter(self.errors.as_data().values()))[0]
        if isinstance(error, Slip):
            return error.messages[0]
        return _("That form did not fit this game, so nothing was played. Please choose again.")


class ButtonForm(OrderForm):
    ORDERS: Mapping[str, o.Order] = {
        "yes": o.Confirm(), "no": o.No(), "cancel": o.Cancel(), "peek": o.Peek(), "back": o.Back(),
        "auto-on": o.Auto(True), "auto-off": o.Auto(False), "manual-on": o.Manual(True), "manual-off": o.Manual(False),
        "resign": o.Resign(), "unsubscribe": o.Unsubscribe(), "new-link": o.NewLink(), "erase": o.Erase(),
        "rematch": o.Rematch(),
    }  # fmt: skip

    def build(self, **values: Any) -> Orders:
        return (self.ORDERS[self.button],)


class TurnForm(OrderForm):
    if_undisproved = forms.BooleanField(required=False)

    def choices(self, edition: Edition) -> dict[str, forms.Field]:
        return {
            "key": one_of(f"{verb} {room}" for verb in ("lock", "unlock") for room in edition.rooms),
            "room": one_of(edition.board.neighbours),
            "suspect": one_of(edition.suspects),
            "weapon": one_of(edition.weapons),
        }

    def build(self, **values: Any) -> Orders:
        place, suspect, weapon = values["room"], values["suspect"], values["weapon"]
        adds = self.button == "add-turn"
        orders: Orders = ()
        if values["key"]:
            verb, room = values["key"].split()
            orders = (o.Lock(room) if verb == "lock" else o.Unlock(room),)
        if self.button != "turn" and not adds:
            return (*orders, o.Go((o.ROLL,)) if self.button == "roll" else o.Done())
        orders += (o.Go((place,)),) if place else ()
        if place in self.edition.board.squares or not (suspect or weapon):  # a square hides the other two
            if not orders:
                raise Slip(_("Nothing was chosen, so nothing was played."))
            return (*[o.NextTurn()] * adds, *orders)
        if not weapon:
            raise Slip(_("A suggestion also names a weapon. Choose one."))
        if not suspect:
            raise Slip(_("A suggestion also names a suspect. Choose one."))
        orders += (o.Suggest(suspect, weapon), *[o.AccuseIfUndisproved()] * values["if_undisproved"])
        return (*[o.NextTurn()] * adds, *orders)


class AccusationForm(OrderForm):
    """Sent only by the page that says what a wrong guess costs."""

    warned = forms.BooleanField(required=False)

    def choices(self, edition: Edition) -> dict[str, forms.Field]:
        return {kind: one_of(deck, required=True) for kind, deck in edition.decks.items()}

    def build(self, **values: Any) -> Orders:
        return o.Accuse(*(values[kind] for kind in KINDS)), o.Confirm(warned=values["warned"])


class ShowForm(OrderForm):
    def choices(self, edition: Edition) -> dict[str, forms.Field]:
        return {"show": one_of(edition.cards), "to": one_of(edition.suspects)}

    def build(self, **values: Any) -> Orders:
        return (o.Show(values["show"], values["to"]),)


class MarkForm(OrderForm):
    repeatable = plain_to_see = True
    mark = forms.RegexField(r"^\S+ \S+( yes| no| maybe)?\Z", strip=True)  # a card, a holder, and the mark if any

    def build(self, **values: Any) -> Orders:
        card, holder, *sign = values["mark"].split()
        return (o.Mark(card, holder, sign[0] if sign else None),)


class TypedForm(OrderForm):
    typed = TypedText()

    def build(self, **values: Any) -> str:
        return str(values["typed"])


class TalkForm(OrderForm):
    plain_to_see = True
    words = TypedText()

    def build(self, **values: Any) -> Orders:
        channel: Literal["say", "whisper"] = "say" if self.button == "say" else "whisper"
        return (o.Talk(channel, values["words"]),)


class NoteForm(OrderForm):
    plain_to_see = True
    note = TypedText()

    def build(self, **values: Any) -> Orders:
        return (o.Talk("note", values["note"]),)


class ChangeNoteForm(OrderForm):
    repeatable = plain_to_see = True
    note_id = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    changed = forms.CharField(required=False)

    def build(self, **values: Any) -> Orders:
        return (ChangeNote(values["note_id"], "" if self.button == "delete-note" else values["changed"]),)


class NameForm(OrderForm):
    name = TypedText()

    def build(self, **values: Any) -> Orders:
        return (o.CallMe(values["name"]),)


class AddressForm(OrderForm):
    address = TypedText()

    def build(self, **values: Any) -> Orders:
        return (o.ChangeAddress(values["address"]),)


class AwayForm(OrderForm):
    until = forms.CharField(required=False, max_length=100)

    def build(self, **values: Any) -> Orders:
        return (o.Away(values["until"] or None),)


class ZoneForm(OrderForm):
    zone = TypedText()

    def build(self, **values: Any) -> Orders:
        if not isinstance(zone := read_zone(values["zone"]), str):
            raise Slip(Words()(zone))
        return (o.Timezone(zone),)


class LanguageForm(OrderForm):
    language = forms.ChoiceField(choices=lambda: languages().items())

    def build(self, **values: Any) -> Orders:
        return (o.Language(values["language"]),)


class Minute(forms.TimeField):
    """Of the day."""

    def clean(self, value: Any) -> int:
        try:
            at = super().clean(value)
        except forms.ValidationError:
            raise Slip(_("Quiet hours need two times of day, such as 22:00 and 08:00.")) from None
        return int(at.hour * 60 + at.minute)


class QuietForm(OrderForm):
    quiet_start = Minute()
    quiet_end = Minute()

    def build(self, **values: Any) -> Orders:
        return (o.Quiet(values["quiet_start"], values["quiet_end"]),)


FORMS: Mapping[str, type[OrderForm]] = {  # by the button that was pressed
    **dict.fromkeys(ButtonForm.ORDERS, ButtonForm),
    **dict.fromkeys(("turn", "add-turn", "roll", "done"), TurnForm),
    **dict.fromkeys(("say", "whisper"), TalkForm),
    **dict.fromkeys(("change-note", "delete-note"), ChangeNoteForm),
    "accuse": AccusationForm,
    "show": ShowForm,
    "mark": MarkForm,
    "typed": TypedForm,
    "note": NoteForm,
    "name": NameForm,
    "address": AddressForm,
    "away": AwayForm,
    "zone": ZoneForm,
    "language": LanguageForm,
    "quiet": QuietForm,
}


def form_for(posted: QueryDict, edition: Edition) -> OrderForm:
    return FORMS.get(posted.get("do", ""), OrderForm)(posted, edition)
