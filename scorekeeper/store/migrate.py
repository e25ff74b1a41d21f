"""Upgrades the database to this release's schema at start, or refuses to touch it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from scorekeeper.folders import MIGRATIONS
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import now, use_write_ahead_log
from scorekeeper.store.drafts import draft_in, publish

_POSTGRES_LOCK = 0x48414E44


def copy_sqlite(source: Path, target: Path) -> None:
    """Copies a SQLite database, including its write-ahead log. `target` is written atomically."""
    with draft_in(target.parent) as draft:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
        publish(draft, target)


def _checked_version(connection: Connection, known: list[str]) -> str | None:
    """Returns the schema's revision, or None for a new database. Refuses one it doesn't know."""
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables and connection.dialect.name == "sqlite":
            raise Refusal("This database belongs to another program. It was left untouched.")
        return None
    version: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if version and version not in known:
        raise Refusal(
            "This database was made by a newer Scorekeeper, and was left untouched. "
            "Upgrade Scorekeeper to open it."
        )
    return version


def migrate(engine: Engine, folder: Path = MIGRATIONS) -> None:
    # A migration's file name starts with its revision, so a usual start needn't import Alembic.
    known = sorted(path.name[:4] for path in (folder / "versions").glob("[0-9]*.py"))
    sqlite = engine.dialect.name == "sqlite"
    with engine.connect() as connection:
        version = _checked_version(connection, known)
        connection.rollback()
        driver = connection.connection
        if sqlite:
            use_write_ahead_log(driver)
        if version == known[-1]:
            return
        if sqlite:
            # With foreign keys on, rebuilding a table deletes every row that refers to it.
            driver.execute("PRAGMA foreign_keys=OFF")
        try:
            with connection.execution_options(writes=True).begin():
                _upgrade(connection, folder, known)
        finally:
            connection.invalidate()


def _upgrade(connection: Connection, folder: Path, known: list[str]) -> None:
    from alembic import command
    from alembic.config import Config

    sqlite = connection.dialect.name == "sqlite"
    if not sqlite:
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
    # Another process may have done the work while this one waited for the lock.
    version = _checked_version(connection, known)
    if version == known[-1]:
        return
    if sqlite and version:
        live = Path(connection.engine.url.database or "")
        copy_sqlite(live, live.with_name(f"{live.stem}-{version}-{now():%Y%m%d-%H%M%S}.sqlite3"))

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    command.upgrade(config, "head")
    if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("The upgrade would have broken the database, so nothing was changed.")
