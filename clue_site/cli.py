"""The `clue` command, which is also `manage.py`. A mistake ends in one line on standard error."""

import os
import sys
import tempfile
from difflib import get_close_matches
from pathlib import Path

import django
from django import db
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, get_commands, load_command_class
from django.core.management.base import SystemCheckError

WITHOUT_DATABASE = ("simulate", "deduce", "verifygame", "setup")
HELP = {"help", "-h", "--help"}


def main() -> None:
    try:
        if sys.argv[1:2] in ([], ["help"]) or {"-h", "--help"} & set(sys.argv):
            with tempfile.TemporaryDirectory() as scratch:
                os.environ["CLUE_DATA_DIR"] = scratch  # asking leaves no data folder behind
                _run(*sys.argv)
        else:
            _run(*sys.argv)
    except SystemCheckError as findings:
        sys.exit(str(findings))
    except (CommandError, ImproperlyConfigured) as mistake:
        sys.exit(" ".join(str(mistake).split()))
    except db.Error as fault:
        cause = str(fault).strip().partition("\n")[0]
        sys.exit(f"The database cannot be used: {cause}. Check DATABASE_URL, or CLUE_DATA_DIR for SQLite.")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # as in `clue exportgame ID | head`
        os._exit(141)


def _run(program: str, name: str = "help", *arguments: str) -> None:
    """Not Django's own way in, which answers a mistake with a usage text."""
    if name in HELP and arguments:
        name, arguments = arguments[0], ("--help",)
    _set_up("clue_site.environment" if name in WITHOUT_DATABASE else "clue_site.settings")
    if name in HELP:
        _list_commands(Path(program).name)
        return
    app = "games" if name in WITHOUT_DATABASE else get_commands().get(name)
    if not app:
        near = "".join(f" Did you mean {near}?" for near in get_close_matches(name.lower(), get_commands(), 1, 0.75))
        raise CommandError(f"There is no command called {name[:40]!r}.{near} `{Path(program).name} help` lists them.")
    command = load_command_class(app, name)
    options = vars(command.create_parser(program, name).parse_args(arguments))
    if name == "createsuperuser":  # a host may well do this before the first `serve`
        from games.management import database

        database.migrate(only_if_new=True)
    command.execute(*options.pop("args", ()), **options)


def _set_up(module: str) -> None:
    if apps.ready:
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", module)
    try:
        settings.INSTALLED_APPS  # noqa: B018 - the first use reads the environment
    except (ValueError, LookupError) as fault:
        raise ImproperlyConfigured(f"A setting in the environment or in .env cannot be read: {fault}") from None
    django.setup()
    if module == "clue_site.settings":
        from clue_site.environment import env  # late, so that a fault in .env is one line

        for name, meant in env.misspelt().items():
            print(f"{name} in .env is not a setting, and is ignored. Did you mean {meant}?", file=sys.stderr)


def _list_commands(program: str) -> None:
    for name in sorted(name for name, app in get_commands().items() if app == "games"):
        print(f"{name:<12}{load_command_class('games', name).help}")
    print(f"\n`{program} COMMAND --help` says more. Django's commands work too, such as migrate and createsuperuser.")
