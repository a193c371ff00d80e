"""What each value of CLUE_ESP can do, from Anymail's source and the providers' own manuals."""

from dataclasses import dataclass

EVERY_HEADER = "*"


@dataclass(frozen=True)
class Provider:
    pictures: bool = True  # it takes inline images
    refused_headers: tuple[str, ...] = ()  # in lower case
    inbound: bool = True  # it can post replies to us
    supported: bool = True  # by Anymail
    tracking_switch: bool = False  # tracking would pass each player's private link through its site
    metadata: bool = False  # it reports a bounce under an id of its own, but gives our metadata back
    needs: tuple[str, ...] = ()

    def takes(self, header: str) -> bool:
        return not {header.lower(), EVERY_HEADER} & set(self.refused_headers)


PROVIDERS = {
    "amazon_ses": Provider(),
    "brevo": Provider(pictures=False, metadata=True),
    "mailersend": Provider(refused_headers=(EVERY_HEADER,), tracking_switch=True),  # but for its dearest plan
    "mailgun": Provider(tracking_switch=True, needs=("MAILGUN_API_KEY", "MAILGUN_WEBHOOK_SIGNING_KEY")),
    "mailjet": Provider(refused_headers=("message-id", "date", "list-id"), tracking_switch=True, metadata=True),
    "mailtrap": Provider(),
    "mandrill": Provider(tracking_switch=True, metadata=True),
    "postal": Provider(pictures=False),
    "postmark": Provider(tracking_switch=True, metadata=True, needs=("POSTMARK_SERVER_TOKEN",)),
    "resend": Provider(),
    "scaleway": Provider(pictures=False, inbound=False),
    "sendgrid": Provider(supported=False, tracking_switch=True, metadata=True),
    "sparkpost": Provider(tracking_switch=True, metadata=True),
    "unisender_go": Provider(inbound=False, tracking_switch=True),
}
# The others are still accepted, for a site that already has them.
OFFERED = [name for name, provider in PROVIDERS.items() if provider.inbound and provider.supported]


def provider_named(name: str) -> Provider:
    """With no name, mail goes by SMTP, which takes everything."""
    return PROVIDERS[name] if name else Provider()
