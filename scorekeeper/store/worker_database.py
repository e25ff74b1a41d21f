"""Opens the server's database inside a worker process, for the length of one job."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Flask
from sqlalchemy import URL

from scorekeeper.store.database import db, prepare_engine
from scorekeeper.store.database_file import DatabaseFile


@contextmanager
def connected(url: URL, *, watched: bool = True) -> Iterator[None]:
    """Connects `db` to the database at `url` for the block, in a process that has no Flask app.

    If `watched`, commits fail once a SQLite file has been removed or replaced.
    """
    app = Flask("scorekeeper", static_folder=None)
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    db.init_app(app)
    with app.app_context():
        prepare_engine(db.engine)
        if watched and db.engine.dialect.name == "sqlite":
            # From here on, a commit fails if the file has been removed or replaced.
            DatabaseFile(db.engine)
        try:
            yield
        finally:
            # An idle worker must not hold the file open: a restore may need to replace it.
            db.session.remove()
            db.engine.dispose()
