"""Where Scorekeeper's files go on this computer."""

import sys
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "scorekeeper.sqlite3"
_STORE_PYTHON = "PythonSoftwareFoundation.Python."


def notes_folder() -> Path:
    """Returns ~/.config/scorekeeper, the folder for the log and small settings files.

    The system's usual settings folder is avoided: Windows may redirect it, and on macOS it is the
    same as the data folder.
    """
    return Path.home() / ".config" / "scorekeeper"


def log_file() -> Path:
    """Returns the path of the error log that the server writes when autostart runs it."""
    return notes_folder() / "log.txt"


def _beside_store_python() -> Path:
    return Path.home() / "Scorekeeper"


def usual_data_folder() -> Path:
    """Returns the default data folder, preferring one that already holds a database.

    Microsoft Store's Python redirects AppData to a private folder, which other Pythons can't see
    and which is deleted with it. Under that Python, new data goes in the home folder instead.
    """
    usual = user_data_path("scorekeeper", False)
    if sys.platform != "win32" or (usual / DATABASE).exists():
        return usual
    private = usual.parent.glob(f"Packages/{_STORE_PYTHON}*/LocalCache/Local/{usual.name}")
    if used := [each for each in (_beside_store_python(), *private) if (each / DATABASE).exists()]:
        return max(used, key=lambda folder: (folder / DATABASE).stat().st_mtime)
    is_from_store = _STORE_PYTHON in sys.base_prefix
    return _beside_store_python() if is_from_store or _beside_store_python().exists() else usual


def folder_outside_store_python(data: Path) -> Path | None:
    """Returns a folder for database copies that survives uninstalling Microsoft Store's Python.

    Returns None if `data` is outside that Python's private folder, and so is not at risk.
    """
    if _STORE_PYTHON not in str(data):
        return None
    (folder := _beside_store_python() / "copies").mkdir(parents=True, exist_ok=True)
    return folder
