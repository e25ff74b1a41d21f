"""Remembers the "second folder": an extra place for the automatic copies of the database.

Its path is stored outside the data folder, so the copies can be found if the data folder is lost.
"""

import hashlib
import os
from contextlib import nullcontext, suppress
from pathlib import Path

from scorekeeper.home.places import folder_outside_store_python, notes_folder
from scorekeeper.refusal import Refusal
from scorekeeper.store.drafts import draft_in

# Where each cloud service puts its synced folder, within the home folder.
_PLACES = {
    "OneDrive": ("Library/CloudStorage/OneDrive-Personal", "OneDrive"),
    "iCloud Drive": ("Library/Mobile Documents/com~apple~CloudDocs", "iCloudDrive"),
    "Dropbox": ("Library/CloudStorage/Dropbox", "Dropbox"),
}


def _path_file(data: Path) -> Path:
    return notes_folder() / f"second-folder-{hashlib.sha256(bytes(data)).hexdigest()[:12]}.txt"


def named_second_folder(data: Path) -> Path | None:
    # A server's account may have no home folder.
    with suppress(OSError, RuntimeError):
        return Path(_path_file(data).read_text(encoding="utf-8"))
    return None


def second_folder(data: Path) -> Path | None:
    return named_second_folder(data) or folder_outside_store_python(data)


def name_second_folder(data: Path, typed: str, *, may_be_unplugged: bool = False) -> None:
    """Remembers the second folder, or forgets it if `typed` is empty.

    A folder that can't be written to is refused, unless it `may_be_unplugged` for now.
    """
    # Windows' "Copy as path" adds quotes.
    if not (typed := typed.strip().strip("\"'")):
        _path_file(data).unlink(missing_ok=True)
        return
    try:
        folder = Path(typed).expanduser()
        if not folder.is_absolute() or not (may_be_unplugged or folder.is_dir()):
            raise Refusal("This computer has no such folder. Give its whole path.", "folder")
        if folder.resolve().is_relative_to(data):
            raise Refusal("Choose a folder outside the one that the games are in.", "folder")
        with nullcontext() if may_be_unplugged else draft_in(folder):
            notes_folder().mkdir(parents=True, exist_ok=True)
            _path_file(data).write_text(str(folder), encoding="utf-8")
    except (OSError, RuntimeError) as error:
        reason = getattr(error, "strerror", "no such user")
        raise Refusal(f"Scorekeeper can't write there: {reason}.", "folder") from None


def synced_folders() -> dict[str, Path]:
    """Returns this user's OneDrive, iCloud Drive and Dropbox folders, by the service's name."""
    found: dict[str, Path] = {}
    # Windows says where a personal OneDrive is, since it can be moved.
    if (moved := os.environ.get("ONEDRIVECONSUMER")) and Path(moved).is_dir():
        found["OneDrive"] = Path(moved)
    for service, places in _PLACES.items():
        for place in places:
            # A server's account may have no home folder, and macOS may refuse even a look.
            with suppress(OSError, RuntimeError):
                if (folder := Path.home() / place).is_dir():
                    found.setdefault(service, folder)
    return found


def use_synced_folder(data: Path, service: str) -> None:
    """Makes a subfolder in a cloud service's synced folder, and sends copies there from now on."""
    if (synced := synced_folders().get(service)) is None:
        raise Refusal("This computer no longer has that folder.", "folder")
    try:
        (folder := synced / "Scorekeeper copies").mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Scorekeeper can't write there: {error.strerror}.", "folder") from None
    name_second_folder(data, str(folder))
