"""Plain SQL that reads and writes model instances, for the statements that every turn runs.

The ORM takes ten times as long to build one of them as the database takes to run it. Everything else uses the ORM.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)
Converter = tuple[int, Callable[..., Any], Any]  # the column's number, what turns its value into Python's, the column


def run(statement: str, *values: object) -> list[tuple[Any, ...]]:
    """The rows that the statement returns, as the driver gives them."""
    connection = connections[DEFAULT_DB_ALIAS]
    adapted: list[Any] = [connection.ops.adapt_datetimefield_value(v) if isinstance(v, datetime) else v for v in values]
    with _cursor(connection) as cursor:
        cursor.execute(statement, adapted)
        return list(cursor.fetchall()) if statement.startswith("SELECT") or "RETURNING" in statement else []


def marks(values: Sequence[object]) -> str:
    """Placeholders for a list of values."""
    return ", ".join(["%s"] * len(values))


def select(model: type[M], rest: str, *values: object) -> list[M]:
    """`rest` is what follows the table's name."""
    return [row for (row,) in select_joined((model,), rest, *values)]


def select_joined(models: tuple[type[Model], ...], rest: str, *values: object) -> list[list[Any]]:
    """For each row, an instance of each model, or None where an outer join found none."""
    connection = connections[DEFAULT_DB_ALIAS]
    beginning, converters, spans = _layout(models, connection.vendor)
    found = []
    for row in map(list, run(f"{beginning} {rest}", *values)):
        for at, convert, column in converters:
            row[at] = convert(row[at], column, connection)
        found.append([None if row[s.start] is None else m.from_db(DEFAULT_DB_ALIAS, (), row[s]) for m, s in spans])
    return found


def insert(rows: Sequence[Model]) -> None:
    """Store new rows of one model, whose key the database gives, and set their keys."""
    if rows:
        _insert(rows, "")


def insert_unless_taken(row: Model, unique_column: str) -> bool:
    """Returns whether the row was new."""
    return _insert([row], f"ON CONFLICT ({unique_column}) DO NOTHING")


def update(row: Model, *names: str) -> None:
    """Save these fields of a stored row."""
    key, fields = row._meta.pk, [field for field in _fields(type(row)) if field.name in names]
    assert len(fields) == len(names)
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    run(f"UPDATE {row._meta.db_table} SET {settings} WHERE {key.column} = %s", *_values(row, fields), row.pk)


def _insert(rows: Sequence[Model], conflict: str) -> bool:
    key, *fields = _fields(type(rows[0]))
    columns, lists = ", ".join(f'"{field.column}"' for field in fields), ", ".join([f"({marks(fields)})"] * len(rows))
    statement = f"INSERT INTO {rows[0]._meta.db_table} ({columns}) VALUES {lists} {conflict} RETURNING {key.column}"
    keys = run(statement, *(value for row in rows for value in _values(row, fields)))
    for row, (number,) in zip(rows, sorted(keys), strict=False):
        row.pk, row._state.adding, row._state.db = number, False, DEFAULT_DB_ALIAS
    return bool(keys)


def _values(row: Model, fields: Iterable["Field[Any, Any]"]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _cursor(connection: Any) -> Any:
    """PostgreSQL plans each statement once if it is prepared, which Django's own cursor never does."""
    if connection.vendor != "postgresql":
        return connection.cursor()
    connection.close_if_health_check_failed()
    connection.ensure_connection()
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors:
        return wrap(connection.Database.Cursor(connection.connection))


@cache
def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    fields = list(model._meta.concrete_fields)
    assert fields[0].primary_key
    return fields


@cache
def _layout(models: tuple[type[Model], ...], _: str) -> tuple[str, list[Converter], list[tuple[type[Model], slice]]]:
    """The statement's beginning, its converters for one kind of database, and which columns are whose."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns: list[Any] = []
    spans = []
    for model in models:
        spans.append((model, slice(len(columns), len(columns) + len(_fields(model)))))
        columns += [field.get_col(model._meta.db_table) for field in _fields(model)]
    converters = [
        (at, convert, column)
        for at, column in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(column), *column.get_db_converters(connection))
    ]
    names = ", ".join(f'{column.alias}."{column.target.column}"' for column in columns)
    return f"SELECT {names} FROM {models[0]._meta.db_table}", converters, spans
