"""The database connection, and the transaction in which every change to a group is made."""

import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any
from weakref import WeakValueDictionary

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Engine, ForeignKey, MetaData, event, text
from sqlalchemy.exc import DBAPIError, IntegrityError, OperationalError
from sqlalchemy.orm import DeclarativeBase, MappedColumn, mapped_column

from scorekeeper.limits import MAX_WRITES_WAITING
from scorekeeper.refusal import Refusal
from scorekeeper.waiting import Busy, LimitedWaitLock, WaitingRoom

WAIT_SECONDS = 15
_BUSY_TIMEOUT = f"busy_timeout={WAIT_SECONDS * 1000}"
_RETRY_SECONDS = 0.001


class Base(DeclarativeBase):
    # SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


def belongs_to(table: str, **options: Any) -> MappedColumn[Any]:
    """Returns a column for the id of a row in `table`. Deleting that row deletes this row too."""
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


db = SQLAlchemy(model_class=Base)

_behind_long_writes = WaitingRoom(MAX_WRITES_WAITING)
_queues: WeakValueDictionary[str, LimitedWaitLock] = WeakValueDictionary()
_queues_lock = threading.Lock()


class Unwritable(Refusal):
    """Raised when the database can't be written to. The input was fine, and can be sent again."""

    def __init__(self, reason: object) -> None:
        super().__init__(
            f"Nothing was saved: Scorekeeper can't write to its database ({reason}). "
            "Try again in a moment, or check the computer that it runs on."
        )


class Vanished(Refusal):
    """Raised when a group was deleted, or folded into another, while a write waited for it."""

    def __init__(self) -> None:
        super().__init__("That group has just been deleted or combined with another. Try again.")


def now() -> datetime:
    """Returns the time in UTC with no zone attached, which is how both databases store it."""
    return datetime.now(UTC).replace(tzinfo=None)


def new_id() -> str:
    """Returns a random id, so that a phone's unsent counts can't match another database's game."""
    return secrets.token_hex(7)


def new_uid() -> str:
    """Returns a random uid: an id that stays the same when a record is copied to another group."""
    return secrets.token_hex(10)


def prepare_engine(engine: Engine) -> None:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _set_pragmas)
        event.listen(engine, "begin", _begin)


def check_before_commits(engine: Engine, check: Callable[[], None]) -> None:
    """Makes `writing` call `check` before each commit. `check` raises Unwritable to stop it."""
    engine.update_execution_options(check_before_commit=check)


def _set_pragmas(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None
    # On macOS, a commit reaches the disk only with fullfsync.
    for pragma in (_BUSY_TIMEOUT, "foreign_keys=ON", "synchronous=FULL", "fullfsync=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _retry_while_locked(execute: Callable[[str], object], statement: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        try:
            execute(statement)
        except (sqlite3.OperationalError, OperationalError) as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
        else:
            return


def use_write_ahead_log(connection: Any) -> None:
    """Switches a SQLite file to WAL mode for good, retrying while another process has it locked."""
    _retry_while_locked(connection.execute, "PRAGMA journal_mode=WAL")


def _begin(connection: Connection) -> None:
    # A writer must hold the lock before it reads; a reader must never wait for it.
    options = connection.get_execution_options()
    if options.get("one_statement"):
        return
    if options.get("writes"):
        _take_write_lock(connection)
    else:
        connection.exec_driver_sql("BEGIN")


def _take_write_lock(connection: Connection) -> None:
    """Begins a SQLite write transaction, retrying each millisecond while the file is locked.

    SQLite's busy timeout backs off to one try in 100 ms. A busy process frees the lock only for an
    instant between saves, so at that rate another process could wait for many seconds.
    """
    driver = connection.connection
    driver.execute("PRAGMA busy_timeout=0")
    try:
        _retry_while_locked(connection.exec_driver_sql, "BEGIN IMMEDIATE")
    finally:
        driver.execute(f"PRAGMA {_BUSY_TIMEOUT}")


def _queue_for(lock: str) -> LimitedWaitLock:
    """Returns the in-process lock that a writer must acquire before it gets a connection.

    `lock` is "sqlite", or on PostgreSQL a group's id.
    """
    with _queues_lock:
        return _queues.setdefault(lock, LimitedWaitLock(_behind_long_writes, WAIT_SECONDS))


def lock_group(group_id: str) -> None:
    """Locks a group's row for the rest of a `writing` block. Raises Vanished if it is gone."""
    # SQLite has no row locks, but `writing` has locked its whole file.
    row_lock = "" if db.engine.dialect.name == "sqlite" else " FOR NO KEY UPDATE"
    query = text(f"SELECT 1 FROM groups WHERE id = :id{row_lock}")
    if not db.session.scalar(query, {"id": group_id}):
        raise Vanished


@contextmanager
def writing(group_id: str | None = None) -> Iterator[None]:
    """Runs the block in one transaction, with the group locked. A nested call joins the outer one.

    Objects loaded earlier are read afresh inside, so decisions rest on what is stored now.
    """
    session = db.session()
    if session.info.get("writing"):
        yield
        return
    sqlite = db.engine.dialect.name == "sqlite"
    session.rollback()
    session.expire_all()
    with ExitStack() as held:
        if lock := "sqlite" if sqlite else group_id:
            try:
                held.enter_context(_queue_for(lock))
            except Busy:
                raise Unwritable("it is busy") from None
        held.callback(session.info.pop, "writing")
        held.callback(session.rollback)
        session.info["writing"] = True
        try:
            session.connection(execution_options={"writes": True})
            if group_id:
                lock_group(group_id)
            yield
            if check := db.engine.get_execution_options().get("check_before_commit"):
                check()
            session.commit()
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise Unwritable(
                str(error.orig).partition("\n")[0] if sqlite else "no answer"
            ) from error
