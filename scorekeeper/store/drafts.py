"""Writes a file atomically: first as a hidden draft, which is renamed once it is on disk."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_PREFIX = ".scorekeeper-"
_ABANDONED_AFTER_SECONDS = 24 * 60 * 60


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yields the path of a new, private temporary file, which is deleted unless it is published."""
    handle, name = tempfile.mkstemp(dir=folder, prefix=_PREFIX)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def publish(draft: Path, target: Path) -> None:
    """Flushes a draft to disk, then renames it to `target`. A power cut can't truncate `target`."""
    _force_to_disk(draft, os.O_RDWR)
    draft.replace(target)
    with suppress(OSError):  # Windows can't open a folder.
        _force_to_disk(target.parent, os.O_RDONLY)


def _force_to_disk(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
        if sys.platform == "darwin":
            import fcntl

            # On macOS, fsync stops at the drive's cache. Network disks refuse the full flush.
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    finally:
        os.close(handle)


def delete_abandoned_drafts(folder: Path) -> None:
    """Deletes the drafts that a crash or a power cut left behind."""
    for draft in folder.glob(f"{_PREFIX}*"):
        if draft.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
            draft.unlink()
