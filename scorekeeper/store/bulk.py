"""Many rows at once, turned into the driver's own values so that writing them costs little."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Dialect, Table, insert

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
    """The SQL, and its columns in order, each with what makes a value fit for the driver."""
    table = Base.metadata.tables[table_name]
    compiled = insert(table).inline().compile(dialect=dialect, column_keys=list(columns))
    return str(compiled), {
        name: table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        for name in compiled.positiontup or compiled.params
    }


@cache
def _parents_first() -> list[Table]:
    return Base.metadata.sorted_tables


def inserts(group_id: str, rows: Mapping[str, Sequence[Row]]) -> list[Insert]:
    """From rows by table, parents first. It needs no lock, and writes nothing.

    Keys that are not columns are passed over. A column's default does not apply.
    """
    dialect, made = db.engine.dialect, []
    for table in _parents_first():
        if given := rows.get(table.name):
            keys = (*given[0], "group_id")
            sql, fits = _statement(dialect, table.name, tuple(k for k in keys if k in table.c))
            columns = []
            for name, fit in fits.items():
                column = [group_id if name == "group_id" else row[name] for row in given]
                columns.append(map(fit, column) if fit else column)
            values: list[Any] = list(zip(*columns, strict=True))
            if not dialect.positional:
                values = [dict(zip(fits, row, strict=True)) for row in values]
            made.append(Insert(sql, values))
    return made


def add_rows(group_id: str, rows: Mapping[str, Sequence[Row]]) -> None:
    """Inside a transaction."""
    for each in inserts(group_id, rows):
        each.run()
