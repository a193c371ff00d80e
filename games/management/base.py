"""What the commands share: a mistake is one line, never a usage text or a traceback."""

from argparse import ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser, DjangoHelpFormatter

from games.rules.refusal import SetupError
from games.services.refused import Refused
from games.words import Words


class HelpFormatter(DjangoHelpFormatter, RawDescriptionHelpFormatter):
    pass


class ClueCommand(BaseCommand):
    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color",
    }  # fmt: skip
    mistakes: tuple[type[Exception], ...] = (SetupError,)

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand, formatter_class=HelpFormatter, **kwargs)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except self.mistakes as mistake:
            raise CommandError(_said(mistake)) from None


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"give a whole number from {least} to {most}, not {text[:20]!r}")
        return int(text)

    return read


def _said(mistake: Exception) -> str:
    return Words()(mistake.reason) if isinstance(mistake, Refused) else str(mistake)
