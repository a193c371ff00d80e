"""A person's own settings and holiday. They hold in all their games, so they need a sign-in."""

from datetime import date, timedelta
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import Address, Person
from games.orders import kinds as o
from games.services.accounts.people import clean_name
from games.services.dispatch.personal import from_person
from games.services.gameplay.handlers import Origin
from games.services.gameplay.holidays import BookHoliday, CancelHoliday
from games.web.lobby import visitor
from games.web.lobby.fields import TextField
from games.wording import GameWords, speak
from games.words import Reason, languages

SIGNED_IN = Origin("web", signed_in=True)


@cache
def _zones() -> list[str]:
    """Those named for a place."""
    places = (zone for zone in available_timezones() if "/" in zone and not zone.startswith(("Etc/", "SystemV/")))
    return [*sorted(places), "UTC"]


class SettingsForm(forms.Form):
    name = TextField(clean_name)
    language = forms.ChoiceField(required=False)
    time_zone = forms.ChoiceField(required=False)
    quiet_start = forms.TimeField()
    quiet_end = forms.TimeField()
    mail_amount = forms.ChoiceField(choices=Person.MailAmount)

    def __init__(self, person: Person, data: Any) -> None:
        initial = {name: getattr(person, name) for name in self.base_fields}
        initial |= {name: GameWords().as_clock(initial[name]) for name in ("quiet_start", "quiet_end")}
        super().__init__(data, initial=initial)
        zones = dict.fromkeys([*_zones(), person.time_zone or "UTC"])
        unset = {"language": _("That of each game"), "time_zone": _("That of each game's host")}
        choices = {"language": languages().items(), "time_zone": [(zone, zone.replace("_", " ")) for zone in zones]}
        for name, listed in choices.items():
            first = [] if initial[name] else [("", unset[name])]
            self.fields[name] = forms.ChoiceField(choices=[*first, *listed], required=bool(initial[name]))

    @property
    def orders(self) -> list[object]:
        """Only for what was changed, so that saving leaves alone what one seat has of its own."""
        values = self.cleaned_data
        quiet = o.Quiet(*(values[name].hour * 60 + values[name].minute for name in ("quiet_start", "quiet_end")))
        orders = {
            "name": o.CallMe(values["name"]),
            "language": o.Language(values["language"]),
            "time_zone": o.Timezone(values["time_zone"]),
            "quiet_start": quiet,
            "quiet_end": quiet,
            "mail_amount": o.MailAmount(values["mail_amount"]),
        }
        return list(dict.fromkeys(orders[name] for name in self.changed_data))


class HolidayForm(forms.Form):
    first = forms.DateField(input_formats=["%Y-%m-%d"])
    last = forms.DateField(input_formats=["%Y-%m-%d"])


def page(request: HttpRequest) -> HttpResponse:
    me = visitor.signed_in(request)
    if not me:
        return redirect("sign-in")
    form = SettingsForm(me.person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        answer = from_person(me, form.orders, SIGNED_IN)
        speak(me.person.language)  # they may just have changed it
        for said in (answer.snag, *answer.update.remarks):
            if isinstance(said, Reason):  # the whole form's, or one seat's
                visitor.refuse(request, None, said)
        if not answer.snag:
            messages.success(request, _("Your settings are saved."))
            return redirect("settings")
    return visitor.show(request, "settings", me=me, form=form)


@require_POST
def holiday(request: HttpRequest) -> HttpResponse:
    me, form = visitor.signed_in(request), HolidayForm(request.POST)
    if not me:
        return redirect("sign-in")
    if request.POST.get("do") == "cancel":
        _send(request, me, [CancelHoliday()])
    elif form.is_valid() and form.cleaned_data["last"] < date.max:
        _send(request, me, [BookHoliday(form.cleaned_data["first"], form.cleaned_data["last"] + timedelta(days=1))])
    else:
        messages.error(request, _("Choose the first and the last day of your holiday."))
    return redirect("my-games")


def _send(request: HttpRequest, me: Address, orders: list[object]) -> None:
    answer = from_person(me, orders, SIGNED_IN)
    if answer.snag:
        visitor.refuse(request, None, answer.snag)
    else:
        visitor.tell(request, None, *answer.update.remarks)
