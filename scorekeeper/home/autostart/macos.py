"""Sets up autostart on macOS with a launchd agent.

Also creates ~/Applications/Scorekeeper.app, a shortcut that runs a shell script.
"""

import os
import platform
import plistlib
import shlex
import shutil
from pathlib import Path

from scorekeeper.home.autostart.files import failure_of, start_detached, write
from scorekeeper.home.places import log_file
from scorekeeper.refusal import Refusal

_LABEL = "local.scorekeeper"
# Terminal may have been allowed to read these folders, but an agent has not.
_PROTECTED = (
    "Desktop",
    "Documents",
    "Downloads",
    "Library/Mobile Documents",
    "Library/CloudStorage",
)


def _agent() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"


def _application() -> Path:
    return Path.home() / "Applications" / "Scorekeeper.app"


def _stop() -> None:
    failure_of("launchctl", "bootout", f"gui/{os.getuid()}/{_LABEL}")


def _refuse_protected_folders(command: list[str]) -> None:
    for path in filter(Path.is_absolute, map(Path, command)):
        for name in _PROTECTED:
            if path.resolve().is_relative_to((Path.home() / name).resolve()):
                raise Refusal(
                    f"macOS doesn't let a program that starts by itself read {name}, and "
                    f"Scorekeeper needs {path}. Move that folder into {Path.home()}, and run this "
                    "again from there."
                )


def is_on() -> bool:
    return _agent().exists()


def turn_on(server: list[str], launcher: list[str]) -> list[str]:
    _refuse_protected_folders(server)
    about = {
        "CFBundleName": "Scorekeeper",
        "CFBundleExecutable": "Scorekeeper",
        "CFBundleIdentifier": f"{_LABEL}.launcher",
        "CFBundlePackageType": "APPL",
        # Otherwise a script runs under Rosetta, where Python can't load its compiled packages.
        "LSArchitecturePriority": [platform.machine()],
    }
    contents = _application() / "Contents"
    write(contents / "Info.plist", plistlib.dumps(about))
    # The script exits at once, because macOS won't open an application that is still running.
    script = f"#!/bin/sh\nnohup {shlex.join(launcher)} >/dev/null 2>&1 &\n"
    write(contents / "MacOS" / "Scorekeeper", script, runnable=True)

    job = {
        "Label": _LABEL,
        "ProgramArguments": server,
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        # Otherwise launchd throttles its use of the processor and the disk.
        "ProcessType": "Interactive",
        "StandardErrorPath": str(log_file()),
    }
    _stop()
    write(_agent(), plistlib.dumps(job))
    if failure_of("launchctl", "bootstrap", f"gui/{os.getuid()}", str(_agent())):
        # As over SSH, where there is no desktop to start an agent in.
        start_detached(server)
    return [
        "Scorekeeper starts when you sign in.",
        "If macOS asks whether Python may use the local network or take connections, allow it.",
        f"Its icon is {_application()}",
    ]


def turn_off() -> list[str]:
    _stop()
    _agent().unlink(missing_ok=True)
    shutil.rmtree(_application(), ignore_errors=True)
    return []
