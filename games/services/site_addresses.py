"""The site's own address may change. Replies to the mail that it has sent still go to the old one."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from games.models import Game, SiteAddress
from games.services.accounts.people import is_ours, mailbox_of

ANSWERED_FOR = timedelta(days=30)  # after a game has ended


def remember(email: str) -> None:
    SiteAddress.objects.update_or_create(email=email, defaults={"replaced": None})


def take_stock() -> list[str]:
    """At start-up. Returns the former addresses that games still need, and has replies to them accepted."""
    now, former = timezone.now(), SiteAddress.objects.exclude(email=settings.CLUE_ADDRESS)
    if not settings.CLUE_POST_OFFICE:
        remember(settings.CLUE_ADDRESS)
    former.filter(replaced=None).update(replaced=now)
    oldest = Game.objects.filter(Q(ended=None) | Q(ended__gt=now - ANSWERED_FOR)).order_by("created").first()
    needed = list(former.filter(replaced__gte=oldest.created).values_list("email", flat=True)) if oldest else []
    settings.CLUE_FORMER_ADDRESSES = needed
    return needed


def takes_mail_for(email: str) -> bool:
    """At a former address it takes only replies, since the address itself may have gone to someone else."""
    return is_ours(email) or (
        "+" in email and mailbox_of(email.lower()) in map(mailbox_of, settings.CLUE_FORMER_ADDRESSES)
    )
