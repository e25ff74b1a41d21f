"""A machine without Pango, for a child process."""

_SITE = """
import cffi

def refuse(self, name, flags=0):
    raise OSError(f"cannot load library {name!r}")

cffi.FFI.dlopen = refuse
"""


def hide_pango(folder):
    """A PYTHONPATH under which the real WeasyPrint finds none of its libraries."""
    (folder / "sitecustomize.py").write_text(_SITE)
    return str(folder)
