"""`scorekeeper restore`: put a copy in the place of the SQLite database."""

import argparse
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Error

from scorekeeper.game.words import counted
from scorekeeper.home import copies, restoring
from scorekeeper.home.program import as_typed
from scorekeeper.home.restored_links import are_links_known, replace_every_link
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings, read_settings
from scorekeeper.store.database_file import connect


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("copy", nargs="?", type=Path, help="a copy, or a folder of them; by default the newest")
    add("--list", action="store_true", help="only list the copies")
    add("--new-links", action="store_true", help="replace every link; needs no copy")


def _games(file: Path) -> int:
    with suppress(Error), closing(connect(file)) as database:
        return copies.games_in(database)
    return 0


def _chosen(given: Path | None, settings: Settings, file: Path) -> Path:
    if given and not given.exists():
        raise Refusal("There is no such file.", str(given))
    if given and not given.is_dir():
        return given
    if (newest := _newest(given, settings)) is None:
        raise Refusal("No good copy was found. Name one: scorekeeper restore FILE")
    if not restoring.what_is_wrong(settings, however_large=True) and (games := _games(file)):
        raise Refusal(
            f"The database is sound, with {counted(games, 'games')}. To go back to a copy all "
            f"the same, name its file. The newest is {newest}"
        )
    return newest


def _newest(folder: Path | None, settings: Settings) -> Path | None:
    """Returns the newest good automatic copy, or failing that the newest made by `backup`."""
    if copy := restoring.newest_good_copy(settings, folder):
        return copy.path
    on_demand = folder.glob("scorekeeper-????-??-??-??????.sqlite3") if folder else ()
    return max(on_demand, default=None)


def run(options: argparse.Namespace) -> None:
    settings = read_settings(options.data)
    if (file := settings.database_file) is None:
        raise Refusal("Restore a PostgreSQL database with pg_restore.")
    if options.list:
        found = restoring.all_copies(settings, options.copy)
        print("\n".join(str(copy.path) for copy in found) or "There are no copies yet.")
        return
    if options.new_links and not options.copy and not restoring.what_is_wrong(settings):
        if not file.exists():
            raise Refusal("There is no database here yet. Is --data right?", str(file))
        replace_every_link(file)
        print(_new_links_advice(settings))
        return
    source = _chosen(options.copy, settings, file)
    links_are_known = are_links_known(source, file)
    kept = restoring.restore(settings, file, source, options.new_links)
    print(f"Restored {counted(_games(file), 'games')} from {source}")
    if kept:
        print(f"What was there is kept in {kept}")
    if options.new_links:
        print(_new_links_advice(settings))
    elif links_are_known:
        print("Links are as they were: the same phones can get in.")
    else:
        print(
            "The latest links could not all be read, so some come from the copies. A link that "
            "was replaced since then works again, and its replacement doesn't. To shut out every "
            f"phone and start with new links: {as_typed('restore --new-links', settings.data)}"
        )
    print("If Scorekeeper is running, it restarts by itself. Otherwise, start it.")


def _new_links_advice(settings: Settings) -> str:
    return (
        "Every link is new, so each phone must scan again, and printed group cards are void. "
        f"To see the group links: {as_typed('groups', settings.data)}"
    )
