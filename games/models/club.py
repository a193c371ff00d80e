"""A table that is kept, and who belongs to it. Its standings are worked out from its games, and not stored."""

from datetime import timedelta

import msgspec
from django.db import models
from django.utils import timezone

from games.models.game import FrozenEdition, Game
from games.models.keys import new_game_id, new_key
from games.models.people import LANGUAGE_LENGTH, NAME_LENGTH, Address
from games.rules.options import Options

INVITATION_GOOD_FOR = timedelta(days=14)
BETWEEN_GAMES = timedelta(hours=1)  # time to read the ending, and to opt out or ask for a rematch
LOBBY_GOES_FIRST = timedelta(days=3)  # after which one that still waits for answers holds back no other game


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    name = models.CharField(max_length=NAME_LENGTH)
    host = models.ForeignKey(Address, models.SET_NULL, null=True, related_name="hosted_clubs")  # None once closed
    edition = models.ForeignKey(FrozenEdition, models.PROTECT, db_index=False)
    preset = models.CharField(max_length=16, default="classic")
    options = models.JSONField(default=dict)
    language = models.CharField(max_length=LANGUAGE_LENGTH, default="en")  # for members who have chosen none
    bots = models.JSONField(default=list, blank=True)  # the levels of those that sit at its table
    automatic = models.BooleanField(default=True)  # it starts its next game for the members who play every game
    next_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when the sweep sees to that
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def house_rules(self) -> Options:
        return msgspec.convert(self.options, Options)

    @property
    def joined(self) -> list["Member"]:
        """The longest-standing first."""
        members = self.members.filter(state=Member.State.JOINED)
        return list(members.select_related("address__person").order_by("since", "id"))

    @property
    def invited(self) -> list["Member"]:
        members = self.members.filter(state=Member.State.INVITED, since__gt=timezone.now() - INVITATION_GOOD_FOR)
        return list(members.select_related("address").order_by("id"))

    @property
    def gathering(self) -> Game | None:
        """The game that is waiting for answers, and holds back the next."""
        recent = self.games.filter(created__gt=timezone.now() - LOBBY_GOES_FIRST)
        return recent.filter(started=None, lobby__closed=False).first()

    @property
    def hosting_member(self) -> "Member":
        return self.members.select_related("address__person").get(address=self.host_id)


class Member(models.Model):
    """Somebody who has been invited to a club. The row stays, so that a no is remembered."""

    class State(models.TextChoices):
        INVITED = "invited"
        JOINED = "joined"
        DECLINED = "declined"
        LEFT = "left"  # or was removed
        UNSUBSCRIBED = "unsubscribed"

    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    address = models.ForeignKey(Address, models.CASCADE, related_name="memberships")
    name = models.CharField(max_length=NAME_LENGTH)
    state = models.CharField(max_length=12, choices=State, default=State.INVITED)
    since = models.DateTimeField(default=timezone.now)  # they were invited, or joined
    every_game_since = models.DateTimeField(null=True, blank=True)  # when they chose to be dealt in unasked
    link_key = models.CharField(max_length=26, unique=True, default=new_key)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "address"], name="one_membership")]

    def __str__(self) -> str:
        return self.name

    @property
    def hosts(self) -> bool:
        return self.address_id == self.club.host_id

    @property
    def is_invited(self) -> bool:
        """They may join now, even if they have said no."""
        asked = self.state in (Member.State.INVITED, Member.State.DECLINED)
        return asked and timezone.now() < self.since + INVITATION_GOOD_FOR

    @property
    def may_look(self) -> bool:
        return self.state == Member.State.JOINED or self.is_invited
