"""Sign in by a mailed link. It proves an address, and has nothing to do with the admin's users."""

from datetime import timedelta
from zoneinfo import available_timezones

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import Address, Person
from games.models.lobby import SignIn
from games.outbound.facts import Link, Notice
from games.services.accounts import permissions
from games.services.notifications.mail import outbox

GOOD_FOR = timedelta(hours=1)


@transaction.atomic
def send_link(email: str) -> None:
    """To an address that we know. The caller learns nothing of whether we do."""
    address = Address.objects.select_related("person").filter(email=email).first()
    if permissions.take_prompt(email, "sign in") and address and permissions.is_welcome(address):
        link = SignIn.objects.create(address=address, expires=timezone.now() + GOOD_FOR)
        notice = Notice(
            subject="your sign-in link",
            paragraphs=(
                "This link opens all your games. It works once, within an hour. Keep it to yourself.",
                "If you did not ask for it, do nothing.",
            ),
            links=(Link("Sign in", reverse("sign-in-link", args=[link.link_key])),),
        )
        outbox.notify(address, "sign_in", notice)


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
