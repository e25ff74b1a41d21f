"""The worker process in which a server runs `make_pdf`, for one PDF at a time."""

import ctypes
import os
import subprocess
import sys

from scorekeeper.jobs import Workers
from scorekeeper.limits import MAX_RENDER_SECONDS
from scorekeeper.printing.typesetter import load_weasyprint


def _prepare() -> None:
    """Loads WeasyPrint, then lowers this process's priority so that saves get the CPU first."""
    load_weasyprint()
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        ctypes.windll.kernel32.SetPriorityClass(this_process, priority)
    else:
        os.nice(10)


renderer = Workers(MAX_RENDER_SECONDS, prepare=_prepare)
