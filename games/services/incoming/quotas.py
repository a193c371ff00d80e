"""How much mail without a key is taken. A reply to a mail of ours is never counted, so no stranger can shut it out."""

from django.conf import settings
from django.db import transaction

from games.models import Address
from games.services.accounts import rate_limits
from games.services.accounts.people import mailbox_of

FROM_ONE_SENDER = 30  # a day


class OverQuota(Exception):
    """The mail was not stored. It may be tomorrow."""


@transaction.atomic
def take_keyless(sender: str) -> None:
    """Strangers have a quota apart from people who play or may host, and cannot use theirs up."""
    listed = {sender, f"@{sender.partition('@')[2]}"} & set(settings.CLUE_HOSTS)
    known = bool(listed) or Address.objects.filter(email=sender, players__isnull=False).exists()
    if not (
        rate_limits.take("keyless mail", mailbox_of(sender), FROM_ONE_SENDER)
        and rate_limits.take("keyless mail to the site", known, settings.CLUE_KEYLESS_A_DAY)
    ):
        raise OverQuota
