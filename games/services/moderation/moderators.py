"""Who moderates, and who of them sits at a table."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.models import Permission, User
from django.db.models import Q, QuerySet

from games.models import Address, Alias, Game, Mail, Person, Player
from games.models.moderation import Audit, Dispute, Statement
from games.outbound.facts import Link, Notice
from games.services.accounts import rate_limits
from games.services.accounts.people import address_for, mailbox_of
from games.services.notifications.mail import outbox
from games.services.refused import Refused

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


def name_of(user: User) -> str:
    return user.first_name or user.username


def mailbox(email: str) -> str:
    return mailbox_of(email.strip().lower())


def _emails(people: Iterable[int]) -> list[tuple[int, str]]:
    ids = list(people)
    return [
        *Address.objects.filter(person__in=ids).values_list("person_id", "email"),
        *Alias.objects.filter(person__in=ids).values_list("person_id", "email"),
    ]


def mailboxes_of(user: User) -> set[str]:
    people = Person.objects.filter(addresses__email=user.email.lower()).values_list("id", flat=True)
    return {mailbox(user.email), *(mailbox(email) for _, email in _emails(people))}


def mailboxes_at(game: Game) -> dict[int, set[str]]:
    """By player, past ones too: every address that they have, reply from, or had this game's mail at."""
    written_to = Mail.objects.filter(game=game).exclude(player=None).values_list("player_id", "address__person_id")
    people = {*game.players.values_list("id", "address__person_id"), *written_to.distinct()}
    emails = _emails(person for _, person in people if person)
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
    def introduced(self) -> str:
        """To open a sentence to the table."""
        return f"The moderator {self.name}{', who sits at this table,' * bool(self.own)}"

    def may_read(self, statement: Statement) -> bool:
        mine = statement.player_id in (None, *self.own)
        return not self.seated or mine or self.user.id in statement.shared_with

    def require(self, codename: str) -> None:
        if not (self.user.is_staff and self.user.has_perm(f"games.{codename}")):
            raise Refused("not_allowed", "You do not have the permission for that.")

    def record(self, action: str, detail: str, reason: str = "", dispute: Dispute | None = None) -> None:
        record(self.user, action, detail, reason, game=self.game, dispute=dispute, seated=self.seated)


def at_table(user: User, game: Game, table: dict[int, set[str]] | None = None) -> Moderator:
    theirs, table = mailboxes_of(user), table or mailboxes_at(game)
    return Moderator(user, game, frozenset(player for player, emails in table.items() if emails & theirs))


def seated_beside(player: Player) -> list[User]:
    """The moderators from whom this player's words are kept, unless the player agrees."""
    table = mailboxes_at(player.game)
    everyone = (at_table(user, player.game, table) for user in staff() if user.has_perm("games.view_dispute"))
    return [each.user for each in everyone if each.own and player.id not in each.own]


def has_looked(game: Game, email: str) -> bool:
    """Whether the address belongs to a moderator who has seen this game's secrets."""
    lookers = User.objects.filter(username__in=game.audit.filter(action="look").values("moderator"))
    return any(mailbox(email) in mailboxes_of(user) for user in lookers)


def record(user: User, action: str, detail: str, reason: str = "", **about: object) -> None:
    Audit.objects.create(moderator=user.username, action=action, detail=detail, reason=reason, **about)


def call(dispute: Dispute, subject: str, news: str) -> None:
    """Mail the moderators. One of them may be at the table, so the mail never holds a player's words."""
    notice = Notice(
        subject=subject,
        paragraphs=(news, f"It is number {dispute.id} under Disputes, in the admin."),
        links=(Link("Open the case", case_path(dispute)),),
    )
    for user in on_duty():
        try:
            address = address_for(user.email, name_of(user)[:40])
        except Refused:
            continue
        if rate_limits.take("call moderator", user.id, MAILS_A_DAY):
            outbox.notify(address, "to_moderator", notice, game=dispute.game)


def case_path(dispute: Dispute) -> str:
    return f"/admin/games/dispute/{dispute.id}/change/"
