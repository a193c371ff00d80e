"""The forms of the lobby's pages. Those behind a button named `do` give orders, which the dispatcher judges."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from games.orders import kinds as o
from games.rules.options import OPTIONS
from games.services.accounts.people import clean_email, clean_name
from games.services.gameplay.handlers import Origin
from games.services.hosting.orders import ReplaceWatchLink
from games.services.lobby import orders as lobby
from games.web.lobby.fields import TextField, people_in

Orders = Sequence[object]


class PageForm(forms.Form):
    form = TextField()  # a ticket, so that the form counts once
    zone = TextField()  # the browser's

    @property
    def origin(self) -> Origin:
        return Origin("web", ticket=self.cleaned_data["form"])

    @property
    def problem(self) -> str:
        """Any error but a typing slip means that the form did not come from our page."""
        error = next(iter(self.errors.as_data().values()))[0]
        return error.messages[0] if error.code == "typed" else _("That button does nothing here.")


class SignInForm(PageForm):
    email = TextField(clean_email)


class WhoForm(PageForm):
    name = TextField(clean_name)
    email = TextField(clean_email)

    def __init__(self, data: QueryDict, signed_in_as: object = None) -> None:
        super().__init__(data)
        if signed_in_as:
            self.fields["email"] = TextField(lambda typed: clean_email(typed or str(signed_in_as)))


class NewGameForm(WhoForm):
    title = TextField()
    preset = TextField()
    friends = TextField(people_in)

    def __init__(self, data: QueryDict, signed_in_as: object = None) -> None:
        super().__init__(data, signed_in_as)
        self.fields |= {name: TextField() for name in OPTIONS}

    @property
    def wish(self) -> o.NewGame:
        values = self.cleaned_data
        options = tuple(f"{name}={values[name]}" for name in OPTIONS if values[name])
        return o.NewGame(title=values["title"], preset=values["preset"] or None, options=options)


class ActionForm(PageForm):
    """A button's value is a verb, and perhaps whom it is `about`."""

    about = TextField()

    def build(self, **values: Any) -> Orders:
        raise forms.ValidationError("no such button")

    def clean(self) -> None:
        if not self.errors:
            self.orders = self.build(**self.cleaned_data)


def action_form(data: QueryDict, buttons: Mapping[str, type[ActionForm]]) -> ActionForm:
    verb, _, about = data.get("do", "").partition(" ")
    return buttons.get(verb, ActionForm)({**data.dict(), "about": about})


def button(order: Callable[..., object], **fields: forms.Field) -> type[ActionForm]:
    """A form for one order, which is made from the values of these fields."""

    def build(self: ActionForm, **values: Any) -> Orders:
        return [order(*(values[name] for name in fields))]

    return type("ButtonForm", (ActionForm,), {**fields, "build": build})


class SeatForm(ActionForm):
    name = TextField(lambda typed: typed and clean_name(typed))
    suspect = TextField()

    def build(self, **values: Any) -> Orders:
        suspect = values["suspect"]
        join = o.Join(suspect.removeprefix("with ") or None, partner=suspect.startswith("with "))
        return [o.CallMe(values["name"]), join] if values["name"] else [join]


class InviteForm(ActionForm):
    friends = TextField(people_in)

    def build(self, **values: Any) -> Orders:
        if not values["friends"]:
            raise forms.ValidationError(_("Type the address of whoever you want to invite."), code="typed")
        return list(values["friends"])


IN_A_LOBBY: Mapping[str, type[ActionForm]] = {
    "seat": SeatForm,
    "leave": button(o.Resign),
    "child": button(lobby.AddChild, child=TextField()),
    "confirm": button(o.Confirm),
    "invite": InviteForm,
    "again": button(lobby.InviteAgain, about=forms.IntegerField()),
    "bot": button(lobby.AddBot, level=TextField()),
    "remove": button(lobby.RemoveGuest, about=forms.IntegerField()),
    "start": button(lambda bots: o.Start(fill="normal" if bots else None), about=TextField()),
    "cancel": button(lobby.CallOffLobby),
}
FOR_A_CHAT = {"chat": button(o.Chat, webhook=forms.CharField()), "chat-off": button(o.Chat)}
FOR_A_HOST = {
    **FOR_A_CHAT,
    "nudge": button(o.Nudge),
    "pause": button(lambda: o.Pause(True)),
    "resume": button(lambda: o.Pause(False)),
    "rounds-on": button(lambda: o.Rounds("twice_a_day")),
    "rounds-off": button(lambda: o.Rounds("off")),
    "extend": button(o.Extend, hours=forms.IntegerField()),
    "replace": button(o.Replace, about=TextField(), email=TextField(), name=TextField()),
    "mend": button(o.Mend, about=TextField(), email=TextField()),
    "withdraw": button(o.Withdraw, about=TextField()),
    "club": button(o.KeepClub, club=TextField()),
    "relink": button(ReplaceWatchLink),
}
