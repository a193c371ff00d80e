"""Which inboxes are those of a user of the admin, and what they have seen."""

from collections.abc import Iterable

from django.contrib.auth.models import User

from games.models import Address, Alias, Game, Person
from games.services.accounts.people import mailbox_of


def mailbox(email: str) -> str:
    return mailbox_of(email.strip().lower())


def emails_of(people: Iterable[int]) -> list[tuple[int, str]]:
    """Each person's addresses and aliases."""
    ids = list(people)
    return [
        *Address.objects.filter(person__in=ids).values_list("person_id", "email"),
        *Alias.objects.filter(person__in=ids).values_list("person_id", "email"),
    ]


def mailboxes_of(user: User) -> set[str]:
    people = Person.objects.filter(addresses__email=user.email.lower()).values_list("id", flat=True)
    return {mailbox(user.email), *(mailbox(email) for _, email in emails_of(people))}


def has_looked(game: Game, email: str) -> bool:
    """Whether the address belongs to a moderator who has seen this game's secrets."""
    lookers = User.objects.filter(username__in=game.audit.filter(action="look").values("moderator"))
    return any(mailbox(email) in mailboxes_of(user) for user in lookers)
