"""Who moderates, and who of them sits at a table."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.db.models import Q, QuerySet

from games.messages.admin import LacksPermission
from games.messages.moderation import TheModerator
from games.messages.moderation_notices import ToModerators
from games.models import Alias, Game, Mail, Player
from games.models.moderation import Audit, Dispute, Statement
from games.services import notifications
from games.services.accounts import rate_limits
from games.services.accounts.people import address_for, spellings_of
from games.services.accounts.staff import emails_of, mailbox, mailboxes_of
from games.services.refused import Refused
from games.wording import name_of, ref
from games.words import Message, dump

GROUP = "Moderators"
POWERS = ("view_dispute", "view_game", "view_person", "view_mail", "view_audit", "rule_dispute", "apply_remedy")
LOOK = "look_at_secrets"
OWNER, GUEST = "this-computer", "demo-moderator"  # users with no password, for the post office alone
MAILS_A_DAY = 30  # to one moderator; the queue holds the rest


def permissions(*codenames: str) -> QuerySet[Permission]:
    return Permission.objects.filter(content_type__app_label="games", codename__in=codenames)


def staff() -> QuerySet[User]:
    users = User.objects.filter(is_active=True, is_staff=True).order_by("id")
    return users if settings.CLUE_POST_OFFICE else users.exclude(username__in=(OWNER, GUEST))


def on_duty() -> list[User]:
    """The group's members; until it has any, the superusers."""
    reachable = staff().exclude(email="")
    return list(reachable.filter(groups__name=GROUP) or reachable.filter(Q(is_superuser=True) | Q(username=GUEST)))


def mailboxes_at(game: Game) -> dict[int, set[str]]:
    """By player, past ones too: every address that they have, reply from, or had this game's mail at."""
    written_to = Mail.objects.filter(game=game).exclude(player=None).values_list("player_id", "address__person_id")
    people = {*game.players.values_list("id", "address__person_id"), *written_to.distinct()}
    emails = emails_of(person for _, person in people if person)
    found: dict[int, set[str]] = {}
    for player, person in people:
        found.setdefault(player, set()).update(mailbox(email) for owner, email in emails if owner == person)
    return found


@dataclass(frozen=True)
class Moderator:
    """A moderator as they stand to one game."""

    user: User
    game: Game
    own: frozenset[int]  # the players that they are or were

    @property
    def seated(self) -> bool:
        """With no address there is no telling, so they count as seated everywhere."""
        return bool(self.own) or not self.user.email

    @property
    def name(self) -> str:
        return name_of(self.user)

    @property
    def introduced(self) -> TheModerator:
        return TheModerator(ref(self.user), bool(self.own))

    def may_read(self, statement: Statement) -> bool:
        mine = statement.player_id in (None, *self.own)
        return not self.seated or mine or self.user.id in statement.shared_with

    def require(self, codename: str) -> None:
        if not (self.user.is_staff and self.user.has_perm(f"games.{codename}")):
            raise Refused(LacksPermission())

    def record(self, action: str, facts: Message, reason: str = "", dispute: Dispute | None = None) -> None:
        record(self.user, action, facts, reason, game=self.game, dispute=dispute, seated=self.seated)


def at_table(user: User, game: Game, table: dict[int, set[str]] | None = None) -> Moderator:
    theirs, table = mailboxes_of(user), table or mailboxes_at(game)
    return Moderator(user, game, frozenset(player for player, emails in table.items() if emails & theirs))


def tables_of(user: User) -> QuerySet[Game]:
    """The running games at which `at_table` finds them seated."""
    running = Game.objects.filter(status=Game.Status.RUNNING)
    if not user.email:
        return running
    inboxes = mailboxes_of(user)
    people = {address.person_id for inbox in inboxes for address in spellings_of(inbox)}
    people |= {person for person, email in Alias.objects.values_list("person", "email") if mailbox(email) in inboxes}
    seats = Player.objects.filter(address__person__in=people)
    mails = Mail.objects.filter(address__person__in=people).exclude(player=None)
    return running.filter(Q(id__in=seats.values("game")) | Q(id__in=mails.values("game")))


def seated_beside(player: Player) -> list[User]:
    """The moderators from whom this player's words are kept, unless the player agrees."""
    table = mailboxes_at(player.game)
    everyone = (at_table(user, player.game, table) for user in staff() if user.has_perm("games.view_dispute"))
    return [each.user for each in everyone if each.own and player.id not in each.own]


def impartial(game: Game) -> list[User]:
    """Those on duty who can rule, and have never sat at this table."""
    table = mailboxes_at(game)
    return [u for u in on_duty() if u.has_perm("games.rule_dispute") and not at_table(u, game, table).seated]


def record(user: User, action: str, facts: Message, reason: str = "", **about: object) -> None:
    Audit.objects.create(moderator=user.username, action=action, facts=dump(facts), reason=reason, **about)


def call(news: type[ToModerators], dispute: Dispute, player: Player) -> None:
    for user in on_duty():
        try:
            address = address_for(user.email, name_of(user)[:40])
        except Refused:
            continue
        if rate_limits.take("call moderator", user.id, MAILS_A_DAY):
            notifications.notify(address, news(ref(player), dispute.id), game=dispute.game)
