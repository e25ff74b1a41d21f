"""Inserts many rows quickly, by converting their values first and calling the driver directly."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import JSON, Dialect, Table, insert

from scorekeeper.store.database import Base, db

GAMES_AT_ONCE = 500
Row = dict[str, Any]


class Insert(NamedTuple):
    sql: str
    values: list[Any]

    def run(self) -> None:
        db.session.connection().exec_driver_sql(self.sql, self.values)


@lru_cache(maxsize=64)
def _statement(
    dialect: Dialect, table_name: str, columns: tuple[str, ...]
) -> tuple[str, dict[str, Callable[[Any], Any] | None]]:
    """Returns an INSERT's SQL, and its columns in order, each with its converter if it has one."""
    table = Base.metadata.tables[table_name]
    compiled = insert(table).inline().compile(dialect=dialect, column_keys=list(columns))
    return str(compiled), {
        name: table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        for name in compiled.positiontup or ()
    }


@cache
def _parents_first() -> list[Table]:
    return Base.metadata.sorted_tables


def _row_by_row(dialect: Dialect, table: Table, columns: Mapping[str, list[Any]]) -> Insert:
    sql, converters = _statement(dialect, table.name, tuple(columns))
    values = (map(to_sql, columns[n]) if to_sql else columns[n] for n, to_sql in converters.items())
    return Insert(sql, list(zip(*values, strict=True)))


def _all_at_once(dialect: Dialect, table: Table, columns: Mapping[str, list[Any]]) -> Insert:
    """Builds a PostgreSQL INSERT that sends all the rows as one JSON value, in one round trip."""
    values, casts = [], []
    for place, (name, column) in enumerate(columns.items()):
        kind = table.c[name].type
        if isinstance(kind, JSON):
            column = [None if v is None and kind.none_as_null else json.dumps(v) for v in column]
        values.append(column)
        casts.append(f"(cells ->> {place})::{kind.compile(dialect)}")
    names = ", ".join(map(dialect.identifier_preparer.quote, columns))
    sql = (
        f"INSERT INTO {table.name} ({names}) SELECT {', '.join(casts)} "
        "FROM jsonb_array_elements(%s::jsonb) AS cells"
    )
    return Insert(sql, [(json.dumps(list(zip(*values, strict=True)), default=str),)])


def inserts(group_id: str, rows: Mapping[str, Sequence[Row]]) -> list[Insert]:
    """Prepares the INSERTs for rows, given as lists by the name of their database table.

    It writes nothing, so it needs no lock. Parent tables come first. Keys that aren't columns are
    ignored, and columns' defaults are not applied.
    """
    dialect, made = db.engine.dialect, []
    make = _row_by_row if dialect.name == "sqlite" else _all_at_once
    for table in _parents_first():
        if given := rows.get(table.name):
            columns = {
                name: [group_id if name == "group_id" else row[name] for row in given]
                for name in (*given[0], "group_id")
                if name in table.c
            }
            made.append(make(dialect, table, columns))
    return made


def add_rows(group_id: str, rows: Mapping[str, Sequence[Row]]) -> None:
    """Inserts rows, given as lists by the name of their database table. Call it in `writing`."""
    for each in inserts(group_id, rows):
        each.run()
