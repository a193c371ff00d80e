"""A table that is kept, and who belongs to it. Its standings are worked out from its games, and not stored."""

import msgspec
from django.db import models
from django.utils import timezone

from games.models.game import FrozenEdition
from games.models.keys import new_game_id, new_key
from games.models.people import NAME_LENGTH, Address
from games.rules.options import Options


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    name = models.CharField(max_length=NAME_LENGTH)
    host = models.ForeignKey(Address, models.SET_NULL, null=True, related_name="hosted_clubs")  # always a member
    edition = models.ForeignKey(FrozenEdition, models.PROTECT, db_index=False)
    preset = models.CharField(max_length=16, default="classic")
    options = models.JSONField(default=dict)
    bots = models.JSONField(default=list, blank=True)  # the levels of those that sit at its table
    automatic = models.BooleanField(default=True)  # it starts its next game for the members who play every game
    next_at = models.DateTimeField(null=True, blank=True, db_index=True)  # when the sweep sees to that
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def house_rules(self) -> Options:
        return msgspec.convert(self.options, Options)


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
    every_game = models.BooleanField(default=False)  # they are dealt in without being asked
    link_key = models.CharField(max_length=26, unique=True, default=new_key)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "address"], name="one_membership")]

    def __str__(self) -> str:
        return self.name
