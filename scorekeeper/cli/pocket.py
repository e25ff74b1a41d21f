"""`scorekeeper pocket`: the whole app as plain files, for any static HTTPS host."""

import argparse
import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.app import create_app
from scorekeeper.cli.database import chosen_group, open_database
from scorekeeper.pocket.edition import WORKER_HEAD, edition_files
from scorekeeper.refusal import Refusal
from scorekeeper.settings import Settings

_OWN_FILES = ("index.html", "manifest.json", "worker.js", "app/index.html")
_OWN_SUBFOLDER = re.compile(r"static/[0-9a-f]{8}|python/(app|runtime)-[0-9a-f]{12}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="where to write it")
    add("--group", metavar="ID_OR_NAME", help="include this group's house rules")
    add("--players", action="store_true", help="with --group: include its players' names")
    add("--json", action="store_true", help="print JSON")


def _files(options: argparse.Namespace) -> dict[str, bytes]:
    if options.group:
        with open_database(options):
            return edition_files(chosen_group(options.group), players=options.players)
    if options.players:
        raise Refusal("This goes with --group.", "--players")
    # The pages are drawn by the app, which needs a database, but not the family's.
    with TemporaryDirectory(ignore_cleanup_errors=True) as data:
        app = create_app(Settings(data=Path(data)))
        try:
            with app.app_context():
                return edition_files(None)
        finally:
            app.extensions["database file"].close()


def _has_an_edition(folder: Path) -> bool:
    worker = folder / "worker.js"
    return worker.is_file() and worker.read_bytes().startswith(WORKER_HEAD.encode())


def _delete_older_files(folder: Path, files: dict[str, bytes]) -> None:
    """Deletes the subfolders left by earlier builds, which would add megabytes at every update."""
    kept = {Path(path).parts[:2] for path in files}
    for old in [*folder.glob("static/*"), *folder.glob("python/*")]:
        parts = old.relative_to(folder).parts
        if _OWN_SUBFOLDER.fullmatch("/".join(parts)) and parts not in kept:
            shutil.rmtree(old)


def run(options: argparse.Namespace) -> None:
    folder = options.output
    is_update = _has_an_edition(folder)
    if not is_update and (taken := [name for name in _OWN_FILES if (folder / name).exists()]):
        raise Refusal(f"This folder has another site's {taken[0]}. Choose another.", str(folder))
    files = _files(options)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    if is_update:
        _delete_older_files(folder, files)
    words = f"Wrote the pocket edition to {folder}. Put that folder on any static HTTPS host."
    print(json.dumps({"folder": str(folder), "files": list(files)}) if options.json else words)
