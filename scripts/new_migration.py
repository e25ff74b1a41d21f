"""Drafts the next migration from the difference between the models and the migrations so far.

Usage: python scripts/new_migration.py "Add a colour to players"
"""

import sys

from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from scorekeeper.folders import MIGRATIONS

with create_engine("sqlite://").begin() as connection:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    number = len(list((MIGRATIONS / "versions").glob("[0-9]*.py"))) + 1
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
