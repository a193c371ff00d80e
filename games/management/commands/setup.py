import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from dataclasses import replace
from getpass import getpass
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError

from clue_site.environment import read_dot_env
from clue_site.mail_urls import ADDRESS, PROTOCOLS, Account, read_account
from games.management.base import ClueCommand
from games.management.connecting import dot_env
from games.management.connecting.mailboxes import USABLE, Provider, provider_of

OWN_MAILBOX = "The game needs a mailbox of its own, which no player reads: every hand passes through it."


class Command(ClueCommand):
    help = "Connect an ordinary mailbox: ask for its address and password, write .env, and run checkmail."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--address", help="the mailbox's address")
        parser.add_argument("--provider", type=str.lower, choices=USABLE, help="who runs it, for your own domain")
        parser.add_argument("--smtp", metavar="SERVER", help="HOST, HOST:PORT or smtp+tls://HOST:PORT")
        parser.add_argument("--imap", metavar="SERVER", help="HOST, HOST:PORT or imap+tls://HOST:PORT")
        parser.add_argument("--user", help="the name to sign in with, if that is not the address")
        parser.add_argument("--no-check", action="store_true", help="only write .env")

    def handle(self, *args: Any, **given: Any) -> None:
        self.stdout.write(OWN_MAILBOX)
        address = _address(given["address"] or self._ask("Its address"))
        provider = self._provider(address, given)
        user = (given["user"] or self._user(address, provider)).strip()
        imap_user = user.partition("@")[0] if provider.short_imap_user and not given["user"] else user
        smtp = _server("EMAIL_URL", given["smtp"] or provider.smtp, user)
        imap = _server("IMAP_URL", given["imap"] or provider.imap or self._ask("Its IMAP server"), imap_user)
        password = self._password(provider)
        urls = {"EMAIL_URL": replace(smtp, password=password).url, "IMAP_URL": replace(imap, password=password).url}
        values = self._save({"CLUE_ADDRESS": address, **urls})
        if not given["no_check"] and (status := self._check(values)):
            if password != password.strip():
                self.stdout.write("Your password begins or ends with a space, which may have come from pasting it.")
            self.stdout.write("Run setup again to change your answers, or edit .env and run checkmail.")
            sys.exit(status)
        self.stdout.write(f'Now start or restart the server (make run, or serve), and write "new game" to {address}.')

    def _ask(self, question: str, secret: bool = False) -> str:
        try:
            answer = (getpass if secret and sys.stdin.isatty() else input)(f"{question}: ").rstrip("\r")
        except (EOFError, UnicodeError):
            answer = ""
        if not answer.strip():
            raise CommandError(f"No answer to {question!r}, so nothing was changed.")
        return answer

    def _provider(self, address: str, given: dict[str, Any]) -> Provider:
        if given["provider"]:
            return USABLE[given["provider"]]
        known = provider_of(address)
        if known and known.smtp:
            return known
        if known and not given["smtp"]:
            raise CommandError(
                f"The game cannot use {known.name}: {known.advice}. Make it a mailbox at Gmail, iCloud or Fastmail. "
                "Players can have any address."
            )
        names = ", ".join(provider.name for provider in USABLE.values())
        answer = given["smtp"] or self._ask(f"Its provider ({names}), or else its SMTP server")
        return USABLE.get(answer.strip().lower()) or Provider("", "", smtp=answer)

    def _user(self, address: str, provider: Provider) -> str:
        if not provider.own_sign_in or provider_of(address) == provider:
            return address
        if sys.stdin.isatty():
            return self._ask(f"The address that you sign in to {provider.name} with")
        self.stdout.write(f"If you sign in to {provider.name} with another address, give that as --user.")
        return address

    def _password(self, provider: Provider) -> str:
        if provider.advice:
            self.stdout.write(f"{provider.name}: {provider.advice}")
        self.stdout.write("The password does not show as you type or paste it.")
        password = self._ask("Its app password", secret=True)
        if provider.spaced_passwords:
            password = "".join(password.split())
        if not password.isprintable():
            raise CommandError("That password holds an invisible character, such as a tab. Nothing was changed.")
        return password

    def _save(self, values: dict[str, str]) -> dict[str, str]:
        path = Path.cwd() / ".env"
        before = read_dot_env(path) if path.is_file() else {}
        if os.environ.get("CLUE_ESP"):
            values = values | {"CLUE_ESP": ""}
            self.stdout.write("CLUE_ESP is emptied, so that mail goes through the mailbox.")
        try:
            dot_env.save(path, values)
        except OSError as fault:
            raise CommandError(f"{path} cannot be written ({fault.strerror}).") from None
        self.stdout.write(f"Saved in {path}, which only you can read.")
        for name, value in values.items():
            if os.environ.get(name, value) not in (value, before.get(name)):
                self.stdout.write(f"{name} is also set in your environment, which wins over .env. Unset it there.")
        return values

    def _check(self, values: dict[str, str]) -> int:
        """In a new process, because settings are read once. This one needs none, so that it can mend broken ones."""
        self.stdout.flush()
        program = sys.orig_argv[1 : len(sys.orig_argv) - len(sys.argv) + 1]
        environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"} | values
        return subprocess.run([sys.executable, *program, "checkmail"], env=environment, check=False).returncode


def _address(typed: str) -> str:
    found = re.fullmatch(r"(?:[^<>]*<|mailto:)?([^<>]*)>?", typed.strip().lower())
    address = found[1].strip() if found else ""
    if not ADDRESS.fullmatch(address):
        raise CommandError(
            f"{typed.strip()[:80]!r} will not do. Give a plain address such as clue@example.com, "
            "with no + and at most 37 characters before the @."
        )
    return address


def _server(variable: str, typed: str, user: str) -> Account:
    """Encrypted, unless the host writes otherwise."""
    protocol = PROTOCOLS[variable]
    scheme, _, server = typed.strip().rpartition("://")
    try:
        if "@" not in server:
            return read_account(variable, f"{scheme or protocol + 's'}://{quote(user, safe='')}:password@{server}")
    except ImproperlyConfigured:
        pass
    raise CommandError(f"Give the {protocol.upper()} server as HOST or HOST:PORT, such as {protocol}.example.com.")
