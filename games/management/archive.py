"""A backup: the whole site in one file that either database can read, and so can any later version.

It is gzipped JSON, one value a line: the `BackupHeading`, then for each table an object that names its columns, and a
list for each row. Rows are read back with the models as they were at the heading's migrations.
"""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO, Any

import msgspec
from django.apps.registry import Apps
from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Func, Model
from django.utils import timezone

from games.rules.editions import BUILT_IN, edition_files

BATCH = 100  # rows that are read at once
FIRST_PIECE, PIECE = 100_000, 4_000_000  # bytes of a stored mail that are read with its row, and then at a time
BATCH_BYTES = 1_000_000  # of rows that are inserted at once
Tables = dict[str, type[Model]]


class BackupHeading(msgspec.Struct, frozen=True, tag="clue-backup-1"):
    migrations: list[tuple[str, str]]
    address: str
    url: str
    secret_key: str
    editions: dict[str, bytes]
    saved: datetime | None = None


class TableHeading(msgspec.Struct, frozen=True):
    name: str
    columns: list[str]


def write(file: IO[bytes]) -> None:
    loader = MigrationExecutor(connection).loader
    applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    own = [path for path in edition_files(settings.CLUE_EDITIONS_DIR).values() if path.parent != BUILT_IN]
    editions = {path.name: path.read_bytes() for path in own}
    site = settings.CLUE_ADDRESS, settings.CLUE_URL_GIVEN, settings.SECRET_KEY
    heading = BackupHeading(applied, *site, editions, timezone.now())
    with gzip.GzipFile("", "wb", 6, file) as lines, _one_moment():
        lines.write(msgspec.json.encode(heading) + b"\n")
        for name, model in _tables(loader.project_state(applied).apps).items():
            columns = [field.attname for field in model._meta.concrete_fields]
            lines.write(msgspec.json.encode(TableHeading(name, columns)) + b"\n")
            for row in _rows(model):
                lines.write(msgspec.json.encode(row))
                lines.write(b"\n")


def read(file: IO[bytes]) -> BackupHeading:
    """Fill an unused database, and leave it at the backup's migrations. No row is kept unless all are."""
    with gzip.GzipFile("", "rb", fileobj=file) as lines:
        heading = msgspec.json.decode(lines.readline(), type=BackupHeading)
        tables = _migrate_to(heading.migrations)
        with transaction.atomic(), connection.cursor() as cursor:
            for statement in connection.ops.sql_flush(no_style(), list(tables)):  # what migrating put there
                cursor.execute(statement)
            for table, rows in _batches(iter(lines)):
                _insert(tables[table.name], table.columns, rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    return heading


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read every table as of one instant, while play goes on."""
    snapshot = " ISOLATION LEVEL REPEATABLE READ READ ONLY" if connection.vendor == "postgresql" else " DEFERRED"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{snapshot}")  # not `atomic`, which takes SQLite's write lock
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _rows(model: type[Model]) -> Iterator[list[Any]]:
    """A driver holds several copies of what it fetches, so a large mail is fetched in pieces."""
    fields, stored = model._meta.concrete_fields, model._base_manager.order_by("pk")
    mails = {at: field.attname for at, field in enumerate(fields) if isinstance(field, BinaryField)}
    columns = [_piece(mails[at], 0, FIRST_PIECE) if at in mails else field.attname for at, field in enumerate(fields)]
    for *row, key in stored.values_list(*columns, "pk").iterator(BATCH):
        for at, column in mails.items():
            row[at] = mail = bytearray(row[at] or b"")
            more = len(mail) == FIRST_PIECE
            while more:
                piece = stored.values_list(_piece(column, len(mail), PIECE), flat=True).get(pk=key)
                mail += piece
                more = len(piece) == PIECE
        yield row


def _piece(column: str, start: int, length: int) -> Func:
    return Func(column, start + 1, length, function="SUBSTR", output_field=BinaryField())


def _tables(apps: Apps) -> Tables:
    models = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def _migrate_to(migrations: list[tuple[str, str]]) -> Tables:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    if not set(migrations).issubset(graph.nodes):
        raise CommandError("This backup is from a later version. Upgrade first, then restore it.")
    present = set(connection.introspection.table_names())
    for name in present & {"games_game", "games_person", "auth_user"}:
        with connection.cursor() as cursor:
            if cursor.execute(f"SELECT 1 FROM {name} LIMIT 1").fetchone():
                raise CommandError(
                    "This database is in use, and nothing was changed. "
                    "Restore into an empty one: a new CLUE_DATA_DIR or DATABASE_URL."
                )
    last = {key[0]: key for leaf in graph.leaf_nodes() for key in graph.forwards_plan(leaf)
            if key[0] == leaf[0] and key in migrations}  # fmt: skip
    executor.migrate(list(last.values()))
    return _tables(executor.loader.project_state(migrations).apps)


def _batches(lines: Iterator[bytes]) -> Iterator[tuple[TableHeading, list[list[Any]]]]:
    decoder = msgspec.json.Decoder(TableHeading | list[Any])
    table, size = TableHeading("", []), 0
    rows: list[list[Any]] = []
    for line in lines:
        value, size = decoder.decode(line), size + len(line)
        del line
        if isinstance(value, list):
            rows.append(value)
        if rows and (size > BATCH_BYTES or isinstance(value, TableHeading)):
            yield table, rows
            rows, size = [], 0
        table = value if isinstance(value, TableHeading) else table
    if rows:
        yield table, rows


def _insert(model: type[Model], columns: list[str], rows: list[list[Any]]) -> None:
    """Plain SQL, so that no default and no automatic time replaces what was saved."""
    fields = [{field.attname: field for field in model._meta.concrete_fields}[column] for column in columns]
    quote = connection.ops.quote_name
    names, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    for row in rows:  # in place, so that a large mail is not kept in two forms
        row[:] = (f.get_db_prep_save(f.to_python(value), connection) for f, value in zip(fields, row, strict=True))
    with connection.wrap_database_errors, _binding_cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", rows)
    for row in rows:
        row.clear()


def _binding_cursor() -> Any:
    """Django's cursor for PostgreSQL would spell a mail out in hexadecimal inside the statement, several times over."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    import psycopg  # late: a site on SQLite need not hold it

    return psycopg.Cursor(connection.connection)
