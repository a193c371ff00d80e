"""Bringing the database up to date before a command uses it."""

import sqlite3
from contextlib import closing

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def is_new() -> bool:
    return not MigrationExecutor(connection).loader.applied_migrations


def migrate(only_if_new: bool = False) -> None:
    # Commands that start together take turns. An empty SQLite file is a lock that every system has.
    with closing(sqlite3.connect(settings.CLUE_DATA_DIR / "migrate.lock", timeout=600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if is_current():
            return
        if only_if_new and not is_new():
            require_current()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def require_current() -> None:
    if not is_current():
        if is_new():
            raise CommandError(
                "The database is empty. Check CLUE_DATA_DIR or DATABASE_URL, or run the migrate command."
            )
        raise CommandError("The database is from an earlier version. Run the migrate command first.")
