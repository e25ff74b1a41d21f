"""Links and short codes: the only things that grant access."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from string import ascii_letters, digits

from sqlalchemy import ColumnElement, Engine, and_, bindparam, delete, or_, select, text, update

from scorekeeper.limits import CODE_DIGITS, CODE_MINUTES
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, Link, Role
from scorekeeper.store.models.nights import Night

# The condition for a link to open a game. Every query for a visitor's game joins on this.
OPENS: ColumnElement[bool] = and_(
    Link.group_id == Game.group_id,
    or_(
        Link.role == int(Role.KEEPER),
        and_(
            Link.series_id == Game.series_id,
            Link.first_number <= Game.series_number,
            or_(Link.last_number.is_(None), Link.last_number >= Game.series_number),
        ),
    ),
)

# Built once, since every request for a game runs one of them.
_ASKED_FOR = (Game.id == bindparam("game"), Link.token.in_(bindparam("tokens", expanding=True)))
_OPENED = select(Game, Link.role).join(Link, OPENS).where(*_ASKED_FOR).order_by(Link.role.desc())
_AT_VERSION = (
    select(Game.id)
    .join(Link, OPENS)
    .where(*_ASKED_FOR, Game.version == bindparam("version"), ~Game.deleted)
)


def new_token() -> str:
    # 130 bits, and no punctuation for a message app to cut off or a command to take for a flag.
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(22))


def _add(role: Role, group_id: str, **scope: str | int) -> Link:
    link = Link(token=new_token(), role=int(role), group_id=group_id, **scope)
    db.session.add(link)
    db.session.flush()
    return link


def find_links(tokens: Sequence[str]) -> list[Link]:
    """Returns the links that still exist, in the order of their tokens."""
    found = db.session.scalars(select(Link).where(Link.token.in_(tokens))) if tokens else ()
    return sorted(found, key=lambda link: tokens.index(link.token))


def open_game(tokens: Sequence[str], game_id: str) -> tuple[Game, Role] | None:
    """Returns the game and the strongest role that these tokens have in it, or None."""
    row = db.session.execute(_OPENED, {"game": game_id, "tokens": tokens}).first()
    return (row[0], Role(row[1])) if row else None


def is_unchanged(engine: Engine, tokens: Sequence[str], game_id: str, version: int) -> bool:
    """Returns whether the tokens give access to the game and its version is still `version`.

    It needs no Flask app context.
    """
    with engine.connect() as connection:
        connection.execution_options(one_statement=True)
        values = {"game": game_id, "version": version, "tokens": tokens}
        return connection.scalar(_AT_VERSION, values) is not None


def latest_game(link: Link) -> Game | None:
    """Returns the latest game that a link gives access to: its own game, or the last rematch."""
    query = select(Game).join(Link, OPENS).where(Link.token == link.token, ~Game.deleted)
    query = query.where(Game.series_id == link.series_id)
    return db.session.scalar(query.order_by(Game.series_number.desc()).limit(1))


def add_keeper_link(group: Group) -> Link:
    return _add(Role.KEEPER, group.id)


def keeper_link(group: Group) -> Link:
    query = select(Link).where(Link.group_id == group.id, Link.role == int(Role.KEEPER))
    return db.session.scalars(query).one()


def count_replacement() -> None:
    """Adds one to the database's count of replaced links, which is SQLite's `user_version`.

    A restore uses it to tell which file has the newer links. Call it in the transaction that
    replaces the link.
    """
    if db.engine.dialect.name == "sqlite":
        count = db.session.scalar(text("PRAGMA user_version"))
        db.session.execute(text(f"PRAGMA user_version={count + 1}"))


def replace_keeper_link(group: Group) -> Link:
    with writing(group.id):
        count_replacement()
        db.session.delete(keeper_link(group))
        return add_keeper_link(group)


def game_link(game: Game, role: Role) -> Link:
    """Returns the game's link for a role, and makes it if there is none yet."""
    query = select(Link).where(Link.game_id == game.id, Link.role == int(role))
    if link := db.session.scalar(query):
        return link
    with writing(game.group_id):
        return db.session.scalar(query) or _add(
            role,
            game.group_id,
            game_id=game.id,
            series_id=game.series_id,
            first_number=game.series_number,
        )


def replace_game_link(game: Game, role: Role) -> Link:
    """Gives a game a new link. Links to earlier games stop reaching it through rematches."""
    with writing(game.group_id):
        count_replacement()
        alike = (Link.series_id == game.series_id, Link.role == int(role))
        db.session.execute(delete(Link).where(*alike, Link.game_id == game.id))
        reaches = or_(Link.last_number.is_(None), Link.last_number >= game.series_number)
        earlier = update(Link).where(*alike, Link.first_number < game.series_number, reaches)
        db.session.execute(earlier.values(last_number=game.series_number - 1))
        return game_link(game, role)


def night_link(night: Night) -> Link:
    """Returns the link for watching a club night, and makes it if there is none yet."""
    query = select(Link).where(Link.night_id == night.id)
    if link := db.session.scalar(query):
        return link
    with writing(night.group_id):
        return db.session.scalar(query) or _add(Role.WATCHER, night.group_id, night_id=night.id)


def replace_night_link(night: Night) -> Link:
    with writing(night.group_id):
        count_replacement()
        db.session.execute(delete(Link).where(Link.night_id == night.id))
        return night_link(night)


def short_code(link: Link) -> str:
    """Returns the digits that can be typed in place of a link, and renews their expiry time."""
    with writing(link.group_id):
        if not link.code or not link.code_expires_at or link.code_expires_at < now():
            while True:
                code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
                if not db.session.scalar(select(Link.token).where(Link.code == code)):
                    break
            link.code = code
        link.code_expires_at = now() + timedelta(minutes=CODE_MINUTES)
        return link.code


def find_code(code: str) -> Link | None:
    return db.session.scalar(select(Link).where(Link.code == code, Link.code_expires_at > now()))
