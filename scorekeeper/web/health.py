"""For a host's monitor: 200 while the database answers, else 503."""

from flask import Blueprint
from sqlalchemy import select

from scorekeeper.store.database import db
from scorekeeper.store.tables.groups import ServerSecret
from scorekeeper.web.access import public

blueprint = Blueprint("health", __name__)


@blueprint.get("/health")
@public
def health() -> dict[str, str]:
    db.session.execute(select(ServerSecret.id)).all()
    return {"status": "ok"}
