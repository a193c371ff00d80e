"""The common mailbox providers, as their own help pages describe them."""

from dataclasses import dataclass
from fnmatch import fnmatch


@dataclass(frozen=True)
class Provider:
    name: str
    domains: str  # patterns, with spaces between them
    smtp: str = ""
    imap: str = ""
    advice: str = ""  # how to get a password or, with no servers, why the game cannot use it
    spaced_passwords: bool = False  # it shows an app password in groups, and the spaces are no part of it
    short_imap_user: bool = False  # the part before the @
    own_sign_in: bool = False  # an address at one's own domain is not the name to sign in with


_NO_PLUS = "It may have no plus addresses, which the game needs; the check will tell."
PROVIDERS = (
    Provider(
        "Gmail",
        "gmail.com googlemail.com",
        "smtp.gmail.com:465",
        "imap.gmail.com:993",
        "Turn on 2-Step Verification, then make an app password at https://myaccount.google.com/apppasswords",
        spaced_passwords=True,
    ),
    Provider(
        "iCloud",
        "icloud.com me.com mac.com",
        "smtp.mail.me.com:587",
        "imap.mail.me.com:993",
        "Make an app-specific password at https://account.apple.com, under Sign-In and Security.",
        spaced_passwords=True,
        short_imap_user=True,
        own_sign_in=True,
    ),
    Provider(
        "Fastmail",
        "fastmail.com fastmail.fm",
        "smtp.fastmail.com:465",
        "imap.fastmail.com:993",
        "Make an app password with access to IMAP and SMTP, in Settings, under Privacy & Security. "
        "The Basic plan has no IMAP, so the game needs a higher one.",
        own_sign_in=True,
        spaced_passwords=True,
    ),
    Provider(
        "mailbox.org",
        "mailbox.org",
        "smtp.mailbox.org:465",
        "imap.mailbox.org:993",
        "With two-factor sign-in, make an email app password in the settings. Without it, use the usual password.",
    ),
    Provider(
        "Posteo",
        "posteo.de posteo.net posteo.org posteo.eu",
        "posteo.de:465",
        "posteo.de:993",
        "Use an app password from the settings, or the usual password.",
    ),
    Provider(
        "Yahoo",
        "yahoo.com yahoo.co.uk yahoo.ca yahoo.de yahoo.fr ymail.com",
        "smtp.mail.yahoo.com:465",
        "imap.mail.yahoo.com:993",
        f"Make an app password under Account Security. {_NO_PLUS}",
        spaced_passwords=True,
    ),
    Provider(
        "Outlook.com",
        " ".join(f"{name}.{end}" for name in ("outlook", "hotmail", "live") for end in ("com", "??", "co.??", "com.??"))
        + " msn.com windowslive.com passport.com",
        advice="it lets no program sign in with a password",
    ),
    Provider("Proton", "proton.me protonmail.com protonmail.ch pm.me", advice="it has IMAP only through its Bridge"),
    Provider("Tuta", "tuta.com tuta.io tutanota.com tutanota.de tutamail.com", advice="it has no IMAP"),
)
USABLE = {provider.name.lower(): provider for provider in PROVIDERS if provider.smtp}


def provider_of(address: str) -> Provider | None:
    domain = address.partition("@")[2]
    return next((p for p in PROVIDERS if any(fnmatch(domain, pattern) for pattern in p.domains.split())), None)
