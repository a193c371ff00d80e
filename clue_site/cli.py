"""The `clue` command, which is also `manage.py`. A mistake ends in one line on standard error."""

import os
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, load_command_class
from django.db import InterfaceError, OperationalError

WITHOUT_DATABASE = ("simulate", "deduce", "verifygame")


def main() -> None:
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        if command in WITHOUT_DATABASE:
            os.environ["DJANGO_SETTINGS_MODULE"] = "clue_site.environment"
            load_command_class("games", command).run_from_argv(sys.argv)
        else:
            os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clue_site.settings")
            _load_settings()
            execute_from_command_line()
    except (CommandError, ImproperlyConfigured) as mistake:
        sys.exit(" ".join(str(mistake).split()))
    except (OperationalError, InterfaceError) as fault:
        cause = str(fault).strip().partition("\n")[0]
        sys.exit(f"The database cannot be used: {cause}. Check DATABASE_URL, or CLUE_DATA_DIR for SQLite.")
    except KeyboardInterrupt:
        sys.exit(130)


def _load_settings() -> None:
    try:
        settings.INSTALLED_APPS  # noqa: B018 - the first use reads the environment
    except (ValueError, LookupError) as fault:
        raise ImproperlyConfigured(f"A setting cannot be read: {fault}") from None
    django.setup()
