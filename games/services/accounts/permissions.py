"""Who may host, and who may be written to."""

from datetime import timedelta

from django.conf import settings

from games.messages.accounts import CannotBeAsked, CannotBeInvited, MayNotHost, TooManyGames, TooManyInvitations
from games.models import Address, Game, Player
from games.services.accounts import rate_limits
from games.services.accounts.people import mailbox_of
from games.services.refused import Refused

GAMES_A_DAY = 10  # for one host
SENT_A_DAY = 40  # invitations from one host
RECEIVED_A_DAY = 5  # invitations to one recipient
FROM_A_STRANGER = 3  # invitations a week to one recipient from a host whom they have never played with
WEEK = timedelta(days=7)


def is_listed_host(email: str) -> bool:
    return not settings.CLUE_HOSTS or bool({email, f"@{email.partition('@')[2]}"} & set(settings.CLUE_HOSTS))


def is_welcome(address: Address) -> bool:
    return address.standing != Address.Standing.COMPLAINED and not address.person.banned


def has_unsubscribed(address: Address, row: Game) -> bool:
    seats = row.players.filter(address=address, absence=Player.Absence.UNSUBSCRIBED)
    return seats.exists() or row.opt_outs.filter(address=address).exists()


def welcome_back(address: Address, row: Game) -> None:
    """Its reader has asked to play or to host, so the address works, and wants this game's mail."""
    row.opt_outs.filter(address=address).delete()
    if address.failing_since or address.standing != Address.Standing.GOOD:
        address.standing, address.failing_since = Address.Standing.GOOD, None
        address.save(update_fields=["standing", "failing_since"])


def require_host(address: Address) -> None:
    if address.person.banned or not is_listed_host(address.email):
        raise Refused(MayNotHost(address.email))


def take_game(host: Address) -> None:
    if not rate_limits.take("new game", mailbox_of(host.email), GAMES_A_DAY):
        raise Refused(TooManyGames(GAMES_A_DAY))


def take_prompt(email: str, what: str) -> bool:
    """One of the few mails a day that an address gets on somebody's unproven word. Each kind has its own."""
    return rate_limits.take(what, mailbox_of(email), rate_limits.PROMPTS)


def require_prompt(address: Address, row: Game) -> None:
    """For whoever is about to promise such a mail. They are not told which reason it is."""
    if not is_welcome(address) or has_unsubscribed(address, row) or not take_prompt(address.email, "confirm address"):
        raise Refused(CannotBeAsked(address.email))


def take_invitation(host: Address | None, guest: Address) -> None:
    """Raises Refused. The host is not told whether the guest has complained, is banned or is merely in demand."""
    inbox = mailbox_of(guest.email)
    if host and not rate_limits.take("invite", mailbox_of(host.email), SENT_A_DAY):
        raise Refused(TooManyInvitations(SENT_A_DAY))
    pestered = (
        host is not None
        and not Player.objects.filter(address=guest, game__players__address=host).exists()
        and not rate_limits.take("invite stranger", (mailbox_of(host.email), inbox), FROM_A_STRANGER, WEEK)
    )
    if pestered or not is_welcome(guest) or not rate_limits.take("invited", inbox, RECEIVED_A_DAY):
        raise Refused(CannotBeInvited(guest.email))
