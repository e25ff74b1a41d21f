"""Creates the Flask app: opens its database, and installs its pages."""

import hashlib
import sqlite3
import tempfile

from flask import Flask
from sqlalchemy.exc import ArgumentError, DBAPIError

from scorekeeper import web
from scorekeeper.folders import TEMPLATES
from scorekeeper.home.owner import give_database_to_folder_owner
from scorekeeper.home.restoring import Lost, what_is_wrong
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings, read_settings
from scorekeeper.store import groups
from scorekeeper.store.database import db, prepare_engine
from scorekeeper.store.database_file import DatabaseFile, is_damage, note_damage
from scorekeeper.store.migrate import migrate
from scorekeeper.store.statistics.results import rebuild_stale


def _prepare_folder(settings: Settings) -> None:
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.data).close()
    except OSError as error:
        raise Refusal(
            f"Can't write to the data folder {settings.data}: {error.strerror}. "
            "Choose another with --data."
        ) from None


def _open_database(app: Flask, settings: Settings) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database
    if settings.database.get_backend_name() != "sqlite":
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"pool_pre_ping": True}
    try:
        if state := what_is_wrong(settings):
            raise Lost(settings, state)
        db.init_app(app)
        with app.app_context():
            prepare_engine(db.engine)
            migrate(db.engine)
            app.secret_key = groups.secret_key()
            if settings.database_file:
                give_database_to_folder_owner(settings.database_file)
                app.extensions["database file"] = DatabaseFile(db.engine)
            rebuild_stale()
    except (ArgumentError, ValueError) as error:
        if isinstance(error, Refusal):
            raise
        raise Refusal("This is not a database address.", "SCOREKEEPER_DATABASE_URL") from None
    except ModuleNotFoundError as error:
        cause = f'{error.name} is not installed. For PostgreSQL: pip install "psycopg[binary]"'
        raise Refusal(cause, "SCOREKEEPER_DATABASE_URL") from None
    except (DBAPIError, sqlite3.Error) as error:
        reason = str(original := getattr(error, "orig", error)).partition("\n")[0]
        if settings.database_file and is_damage(original):
            note_damage(settings.database_file)
            raise Lost(settings, f"is damaged ({reason})") from None
        place = "the database" if settings.database_url else f"the database in {settings.data}"
        raise Refusal(f"Can't open {place}: {reason}.") from None


def create_app(settings: Settings | None = None) -> Flask:
    """Returns the app, with its database made or upgraded. Settings default to the environment."""
    settings = settings or read_settings()
    app = Flask("scorekeeper", template_folder=TEMPLATES, static_folder=None)
    app.config["SETTINGS"] = settings
    if not settings.database_url:
        _prepare_folder(settings)
    _open_database(app, settings)
    # A short public id, which tells this database's copies and network name from another's.
    app.config["MARK"] = hashlib.sha256(f"mark {app.secret_key!s}".encode()).hexdigest()[:8]
    web.install(app, settings)
    return app
