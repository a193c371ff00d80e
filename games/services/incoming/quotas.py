"""How much mail without a key is taken. A reply to a mail of ours is never counted, so no stranger can shut it out."""

from django.conf import settings
from django.db import transaction

from games.models import Address
from games.services.accounts import rate_limits
from games.services.accounts.people import mailbox_of

FROM_ONE_SENDER = 30  # a day
REFUSALS_TO_STRANGERS = 20  # a day, from the whole site


class OverQuota(Exception):
    """The mail was not stored. It may be tomorrow."""


@transaction.atomic
def take_keyless(sender: str) -> None:
    """Strangers have a quota apart from people who play or may host, and cannot use theirs up."""
    if not (
        rate_limits.take("keyless mail", mailbox_of(sender), FROM_ONE_SENDER)
        and rate_limits.take("keyless mail to the site", _is_known(sender), settings.CLUE_KEYLESS_A_DAY)
    ):
        raise OverQuota


def take_refusal(sender: str) -> bool:
    """Whether to say why a request was turned down. A forged one would make us write to somebody who never asked."""
    return _is_known(sender) or rate_limits.take("refusal to a stranger", "", REFUSALS_TO_STRANGERS)


def _is_known(sender: str) -> bool:
    listed = {sender, f"@{sender.partition('@')[2]}"} & set(settings.CLUE_HOSTS)
    return bool(listed) or Address.objects.filter(email=sender, players__isnull=False).exists()
