"""The buttons of a club's page."""

from collections.abc import Mapping
from typing import Any

from games.orders import kinds as o
from games.services.clubs.orders import SetClubRules
from games.web.lobby.fields import TextField
from games.web.lobby.forms import FOR_A_CHAT, ActionForm, InviteForm, Orders, button


class ClubInviteForm(InviteForm):
    def build(self, **values: Any) -> Orders:
        super().build(**values)
        return [o.InviteToClub(friend.address, friend.name) for friend in values["friends"]]


IN_A_CLUB: Mapping[str, type[ActionForm]] = {
    **FOR_A_CHAT,
    "join": button(o.JoinClub),
    "leave": button(o.LeaveClub),
    "game": button(o.ClubGame),
    "every": button(lambda on: o.EveryGame(on == "on"), about=TextField()),
    "call": button(o.CallMe, name=TextField()),
    "automatic": button(lambda on: o.AutomaticGames(on == "on"), about=TextField()),
    "invite": ClubInviteForm,
    "remove": button(o.RemoveFromClub, about=TextField()),
    "rename": button(o.RenameClub, club=TextField()),
    "rules": button(SetClubRules, preset=TextField()),
}
