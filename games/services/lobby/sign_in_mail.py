"""Mail a sign-in link."""

from django.db import transaction

from games.messages.accounts import SignInLink
from games.services.accounts.sign_in import issue_link
from games.services.notifications import notify


@transaction.atomic
def send_link(email: str) -> None:
    """The caller learns nothing of whether we know the address. Raises Refused."""
    if link := issue_link(email):
        notify(link.address, SignInLink(link.link_key))
