"""How games get their players: invitations before the deal, handovers after it, signing in, and erasure."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from games.models.game import ID_LENGTH, Game, Player, Seat
from games.models.keys import new_key
from games.models.people import NAME_LENGTH, Address, Person


def bot_name(level: str) -> str:
    return {"easy": gettext("easy bot"), "normal": gettext("normal bot"), "sharp": gettext("sharp bot")}.get(level, "")


class Lobby(models.Model):
    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="lobby")
    preset = models.CharField(max_length=16, default="classic")
    share_key = models.CharField(max_length=26, unique=True, default=new_key)
    confirmed = models.BooleanField(default=False)  # by the host; until then nobody else is mailed
    starts_itself = models.BooleanField(default=True)  # once everyone has answered
    fill = models.CharField(max_length=8, blank=True)  # the level of bots for the seats that stay empty
    note = models.TextField(blank=True)  # the host's own words, for the invitations
    thread = models.CharField(max_length=64, blank=True, db_index=True)  # a digest of the host's own Message-ID
    form = models.CharField(max_length=64, blank=True)  # a digest of what the host filled in on the web
    rematch_of = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="rematches")
    remind_at = models.DateTimeField(null=True, blank=True)
    expires = models.DateTimeField()
    closed = models.BooleanField(default=False)  # cancelled or expired

    class Meta:
        verbose_name_plural = "lobbies"

    def __str__(self) -> str:
        return f"the lobby of {self.game_id}"


class Guest(models.Model):
    """A person or a bot in a lobby, the host included. The row stays, so that nobody is invited twice."""

    class State(models.TextChoices):
        LISTED = "listed", gettext_lazy("not invited yet")
        INVITED = "invited", gettext_lazy("has not answered")
        BOUNCED = "bounced", gettext_lazy("the invitation bounced")
        KNOCKING = "knocking", gettext_lazy("has yet to confirm their address")
        FULL = "full", gettext_lazy("found the table full")
        JOINED = "joined", gettext_lazy("is in")
        DECLINED = "declined", gettext_lazy("is not playing")
        REMOVED = "removed", gettext_lazy("was removed")

    game = models.ForeignKey(Game, models.CASCADE, related_name="guests", db_index=False)
    address = models.ForeignKey(Address, models.CASCADE, null=True, blank=True, related_name="guests")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    typed_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # at the shared link; counts once they join
    bot = models.CharField(max_length=8, blank=True)  # its level
    suspect = models.CharField(max_length=ID_LENGTH, blank=True)
    picked = models.BooleanField(default=False)  # if not, the suspect goes to anyone who asks for it
    state = models.CharField(max_length=8, choices=State, default=State.LISTED)
    link_key = models.CharField(max_length=26, unique=True, default=new_key)
    admitted = models.BooleanField(default=False)  # a browser may follow that link to their seat; no second one can

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "address"], name="one_invitation")]

    def __str__(self) -> str:
        return self.name or bot_name(self.bot)

    @property
    def speaks(self) -> str:
        return (self.address.person.language if self.address else "") or self.game.language


class Handover(models.Model):
    """A seat in a running game that goes to another address, once that address agrees."""

    class Kind(models.TextChoices):
        REPLACE = "replace"  # to a newcomer
        MEND = "mend"  # to the same player, at the host's or a moderator's word
        MOVE = "move"  # to the same player, at their own

    class State(models.TextChoices):
        OPEN = "open"
        TAKEN = "taken"
        DECLINED = "declined"
        LAPSED = "lapsed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="handovers")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="handovers")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="handovers")
    kind = models.CharField(max_length=8, choices=Kind)
    address = models.ForeignKey(Address, models.CASCADE, related_name="handovers")
    former = models.ForeignKey(Address, models.SET_NULL, null=True, blank=True, related_name="handed_over")
    name = models.CharField(max_length=NAME_LENGTH)
    by_moderator = models.BooleanField(default=False)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    link_key = models.CharField(max_length=26, unique=True, default=new_key)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"handover {self.pk}"


class OptOut(models.Model):
    """An address with no seat that has unsubscribed from a game. A player's own row says so for them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="opt_outs", db_index=False)
    address = models.ForeignKey(Address, models.CASCADE, related_name="opt_outs")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "address"], name="one_opt_out")]

    def __str__(self) -> str:
        return f"opt-out {self.pk}"


class Erasure(models.Model):
    """A person's wish to be erased. It goes when they do."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True)

    def __str__(self) -> str:
        return f"erasure {self.pk}"


class SignIn(models.Model):
    """A mailed link that signs its reader in, once."""

    address = models.ForeignKey(Address, models.CASCADE, related_name="sign_ins")
    link_key = models.CharField(max_length=26, unique=True, default=new_key)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"sign-in {self.pk}"
