"""Makes the large files of an edition: Pyodide, the libraries and the app, as gzipped bytecode.

They are slow to make, so they are cached in the user's cache folder, by a hash of their sources.
"""

import gzip
import hashlib
import lzma
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from filelock import FileLock
from flask import Flask
from platformdirs import user_cache_path

from scorekeeper.folders import MIGRATIONS, TEMPLATES
from scorekeeper.pocket import downloads
from scorekeeper.web.assets import static_files

Files = dict[str, bytes]

_PACKAGE = Path(__file__).resolve().parents[1]
_COMPILER = Path(__file__).with_name("compile.mjs")
_BUILDS_KEPT = 4

_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|_pyio|_pydatetime|antigravity|bdb|cProfile|cmd|compileall|doctest|ftplib|imaplib"
    r"|mailbox|modulefinder|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc"
    r"|shelve|smtplib|symtable|tabnanny|tarfile|this|trace|unittest|wave|xmlrpc|zipapp)[./]"
    r"|asyncio/(windows_|proactor|tools|__main__)|concurrent/(interpreters|futures/(interp|process))"
    r"|multiprocessing/(dummy|forkserver|heap|managers|pool|popen|queues|shared|synchronize)"
    r"|ctypes/(macholib|_aix|wintypes)|wsgiref/(simple_server|validate)"
    r"|encodings/(cp(?!1252|437|125\d)|mac_(?!roman)|iso2022|euc_|shift_|big5|gb|koi8)"
)
_UNUSED_LIBRARY = re.compile(
    r"sqlalchemy/(testing|dialects/(mssql|mysql|oracle|postgresql)|ext/(asyncio|automap|baked))"
    r"|alembic/(templates|testing)/|mako/(ext|testing)/|pydantic/(v1/|mypy|experimental/)"
    r"|werkzeug/debug/|wtforms/locale/|openskill/.*\.rst"
    r"|.*(\.pyi|\.c|\.md|py\.typed|linux-gnu\.so|/)$|[^/]*\.data/"
    r"|.*\.dist-info/(?!.*(LICEN[CS]E|COPYING))"
)
# Alembic imports these at once, and they import the dialects that are left out.
_EMPTIED = [f"alembic/ddl/{name}.py" for name in ("mssql", "mysql", "oracle", "postgresql")]
# A package with a compiled part can't be imported from a zip archive, so the phone unpacks it.
_EXTENSIONS = ("msgspec/", "pydantic_core/", "python_calamine/")
_UNUSED_OWN = ("cli/", "home/autostart/", "templates/", "static/", "migrations/")


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _files_in(folder: Path, prefix: str = "") -> Files:
    paths = sorted(path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    found = (path for path in paths if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def _recipe() -> tuple[str | bytes, ...]:
    """Returns everything besides the sources that affects an archive, for use in its cache key."""
    return (downloads.PYODIDE_SHA512, Path(__file__).read_bytes(), _COMPILER.read_bytes())


def _cached(kind: str, digest: str, make: Callable[[Path], None]) -> Path:
    """Returns the cache folder for `kind` and `digest`, calling `make` to fill it if it is new."""
    cache = user_cache_path("scorekeeper", False) / "pocket"
    cache.mkdir(parents=True, exist_ok=True)
    folder = cache / f"{kind}-{digest}"
    with FileLock(cache / f"{kind}.lock"):
        if not folder.exists():
            with TemporaryDirectory(dir=cache) as scratch:
                (draft := Path(scratch, "draft")).mkdir()
                make(draft)
                draft.rename(folder)
        folder.touch()
        builds = sorted(cache.glob(f"{kind}-*"), key=lambda each: each.stat().st_mtime)
        for old in builds[:-_BUILDS_KEPT]:
            shutil.rmtree(old)
    return folder


def _pyodide() -> Path:
    return _cached("pyodide", _digest(downloads.PYODIDE_SHA512), downloads.fetch_pyodide)


def _wheels() -> Path:
    return _cached("wheels", _digest(downloads.LIBRARIES.read_bytes()), downloads.fetch_wheels)


def _members(archive: Path, unused: re.Pattern[str]) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as source:
        yield from (
            (name, source.read(name)) for name in source.namelist() if not unused.match(name)
        )


def _compile_into(folder: Path, archives: dict[str, Files]) -> None:
    """Writes each archive into the folder as compiled bytecode, gzipped as a whole."""
    for name, files in archives.items():
        with ZipFile(folder / name, "w") as archive:
            for member, content in files.items():
                archive.writestr(ZipInfo(member), content)
    paths = [folder / name for name in archives]
    node = downloads.node_program("node")
    downloads.run("compile the app with Node.js", node, _COMPILER, _pyodide(), *paths)
    for path in paths:
        content = path.read_bytes()
        # LZMA is a third smaller than gzip. The browser unpacks the gzip, and Python the LZMA.
        if path.name in ("libraries.zip", "app.zip"):
            content = lzma.compress(content)
        path.write_bytes(gzip.compress(content, mtime=0))


def _make_runtime(folder: Path) -> None:
    wheels = sorted(_wheels().glob("*.whl"))
    libraries = dict(member for wheel in wheels for member in _members(wheel, _UNUSED_LIBRARY))
    # Only the licences are left of each dist-info folder, and Python would try to read it.
    libraries = {name.replace(".dist-info/", "-licence/"): each for name, each in libraries.items()}
    libraries |= dict.fromkeys(_EMPTIED, b"")
    extensions = {
        name: libraries.pop(name) for name in [*libraries] if name.startswith(_EXTENSIONS)
    }
    standard = dict(_members(_pyodide() / "python_stdlib.zip", _UNUSED_STANDARD))
    _compile_into(
        folder,
        {"python_stdlib.zip": standard, "libraries.zip": libraries, "extensions.zip": extensions},
    )
    for name, content in _files_in(_pyodide()).items():
        if not (folder / name).exists():
            (folder / name).write_bytes(gzip.compress(content, mtime=0))


def runtime_files() -> Files:
    """Returns the files of Pyodide and the libraries, by their path in the edition."""
    folder = _cached("runtime", _digest(downloads.LIBRARIES.read_bytes(), _recipe()), _make_runtime)
    return _files_in(folder, f"python/{folder.name}/")


def app_file(app: Flask) -> Files:
    """Returns {path: bytes} for one archive of the app's code, templates, assets and migrations."""
    own = _files_in(_PACKAGE).items()
    files = {f"scorekeeper/{name}": code for name, code in own if not name.startswith(_UNUSED_OWN)}
    files |= {f"static/{name}": content for name, content in static_files().items()}
    files |= _files_in(MIGRATIONS, "migrations/")

    def make(folder: Path) -> None:
        with TemporaryDirectory() as compiled:
            app.jinja_env.compile_templates(compiled, zip=None, ignore_errors=False)
            _compile_into(folder, {"app.zip": files | _files_in(Path(compiled), "templates/")})

    folder = _cached("app", _digest(files, _files_in(TEMPLATES), _recipe()), make)
    return _files_in(folder, f"python/{folder.name}/")
