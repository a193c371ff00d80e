"""Every form on the page for disputes is some of these fields."""

from django import forms

from games.services.moderation.orders import DisputeAction

LARGEST_ID = 2**31 - 1


def _id() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)


class DisputeForm(forms.Form):
    dispute = _id()
    event = _id()
    mail = _id()
    text = forms.CharField(required=False)  # the service knows its limit
    share = forms.RegexField(r"^[0-9]{1,10}( [0-9]{1,10})*$", required=False)
    reopen = forms.BooleanField(required=False)

    def action(self) -> DisputeAction:
        given = self.cleaned_data.copy()
        given["text"] = given["text"] if "text" in self.data else None
        given["share"] = tuple(map(int, given["share"].split()))
        return DisputeAction(**given)
