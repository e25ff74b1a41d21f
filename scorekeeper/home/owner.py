"""Changes the owner of files that root creates in the data folder, so the server can use them."""

import os
from contextlib import suppress
from pathlib import Path


def give_to_folder_owner(path: Path) -> None:
    """Changes a root-owned file's owner to that of its folder. Does nothing unless run as root."""
    if not hasattr(os, "geteuid") or os.geteuid() != 0:  # Windows and browsers have no root.
        return
    with suppress(FileNotFoundError):
        found, folder = path.lstat(), path.parent.stat()
        # The folder's owner could have planted a link to one of root's own files.
        if found.st_uid == 0 != folder.st_uid and (found.st_nlink == 1 or path.is_dir()):
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def give_database_to_folder_owner(file: Path) -> None:
    """Calls `give_to_folder_owner` on the database, its log and any copy made by an upgrade."""
    for path in file.parent.iterdir() if file.parent.is_dir() else ():
        if path.name.startswith(file.stem) and file.suffix in path.name:
            give_to_folder_owner(path)
