"""Sign in by a mailed link. It proves an address, and has nothing to do with the admin's users."""

from datetime import timedelta
from zoneinfo import available_timezones

from django.db.models import QuerySet
from django.utils import timezone

from games.messages.accounts import TooManySignIns
from games.models import Address, Person
from games.models.lobby import SignIn
from games.services.accounts import permissions, rate_limits
from games.services.refused import Refused

GOOD_FOR = timedelta(hours=1)


def issue_link(email: str) -> SignIn | None:
    """For an address that we know. `lobby.sign_in_mail` mails it."""
    if not permissions.take_prompt(email, "sign in"):  # counted for any address, so it tells nothing either
        raise Refused(TooManySignIns(email, rate_limits.PROMPTS))
    address = Address.objects.select_related("person").filter(email=email).first()
    if address and permissions.is_welcome(address):
        return SignIn.objects.create(address=address, expires=timezone.now() + GOOD_FOR)
    return None


def usable(link_key: str) -> QuerySet[SignIn]:
    return SignIn.objects.filter(link_key=link_key, expires__gt=timezone.now(), address__person__banned=False)


def use_link(link_key: str) -> Address | None:
    link = usable(link_key).select_related("address").first()
    return link.address if link and SignIn.objects.filter(id=link.id).delete()[0] else None


def note_time_zone(address: Address, zone: str, proven: bool) -> None:
    """The browser's zone, for a person who has named none. On an unproven word, only if they have never played."""
    wanted = zone and not address.person.time_zone and (proven or not address.players.exists())
    if wanted and zone in available_timezones():
        Person.objects.filter(id=address.person_id, time_zone="").update(time_zone=zone)
