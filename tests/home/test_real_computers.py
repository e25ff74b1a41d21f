"""What other systems do, as far as Linux can be made to do it."""

import io
import os
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, redirect_stdout
from types import SimpleNamespace

import pytest
import segno

from scorekeeper.home import places
from scorekeeper.home.second_folder import second_folder
from scorekeeper.home.terminal_code import print_code
from scorekeeper.printing import typesetter
from scripts import environment
from tests.fixtures.programs import call
from tests.fixtures.servers import Server

STORE = "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0"


def test_an_environment_whose_python_has_gone_is_made_afresh(tmp_path, monkeypatch):
    python = tmp_path / "bin" / "python"
    python.parent.mkdir()
    for name in ("python", "python3", f"python3.{sys.version_info.minor}"):
        python.with_name(name).symlink_to("/removed/by/an/upgrade")
    monkeypatch.setattr(environment, "FOLDER", tmp_path)
    monkeypatch.setattr(environment, "PYTHON", python)
    # All but the downloads, and installing pip for them.
    monkeypatch.setattr(environment.subprocess, "run", lambda *_, **__: None)
    monkeypatch.setattr("venv.EnvBuilder._setup_pip", lambda *_: None)
    monkeypatch.setattr("compileall.compile_dir", lambda *_, **__: None)
    assert environment.prepare("app") == str(python)
    assert subprocess.call([python, "-c", ""]) == 0


def test_a_failed_set_up_names_debian_s_package_only_if_that_is_missing(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(environment, "FOLDER", tmp_path / "file" / "venv")
    monkeypatch.setattr(environment, "PYTHON", tmp_path / "python")
    with pytest.raises(SystemExit, match=r"Not a directory.* write to\.$"):
        environment.prepare("app")
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(SystemExit, match="python3-venv"):
        environment.prepare("app")


@pytest.fixture
def windows(home, monkeypatch):
    """Gives AppData's folder for Scorekeeper, as seen by the Python that is named."""
    usual = home / "AppData/Local/scorekeeper"
    monkeypatch.setattr(places, "user_data_path", lambda *_: usual)

    def python(prefix):
        monkeypatch.setattr(places, "sys", SimpleNamespace(platform="win32", base_prefix=prefix))
        return usual

    return python


def with_games(folder):
    folder.mkdir(parents=True)
    (folder / places.DATABASE).touch()
    return folder


def test_store_python_starts_a_history_where_it_will_outlast_that_python(home, windows):
    windows(rf"C:\Program Files\WindowsApps\{STORE}")
    assert places.usual_data_folder() == with_games(home / "Scorekeeper")
    windows(r"C:\Python314")
    assert places.usual_data_folder() == home / "Scorekeeper"


@pytest.mark.parametrize("python", [STORE, r"C:\Python314"])
def test_games_in_the_usual_folder_stay_there(windows, python):
    assert with_games(windows(python)) == places.usual_data_folder()


def test_games_in_store_python_s_own_folder_are_found_and_copied_out(windows):
    usual = windows(r"C:\Python314")
    assert places.usual_data_folder() == usual
    private = with_games(usual.parent / "Packages" / STORE / "LocalCache/Local/scorekeeper")
    assert places.usual_data_folder() == private
    copies = second_folder(private)
    (private / places.DATABASE).unlink()
    assert places.usual_data_folder() / "copies" == copies


def test_on_a_mac_pango_is_looked_for_in_homebrew_s_folder(monkeypatch):
    from ctypes.macholib.dyld import dyld_default_search

    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/their/own")
    monkeypatch.setattr(typesetter, "sys", SimpleNamespace(platform="darwin"))
    typesetter.load_weasyprint.__wrapped__()
    tried = list(dyld_default_search("libpango.dylib"))
    assert {"/their/own/libpango.dylib", "/opt/homebrew/lib/libpango.dylib"} <= set(tried)


def test_three_hundred_phones_fit_where_256_files_are_the_default(settings):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    server = Server(settings)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        server.launch()
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    with ExitStack() as held:
        held.callback(server.kill)
        server.wait()
        for _ in range(300):
            held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert call(server.port, "GET", "/health")[0] == 200
        assert len(os.listdir(f"/proc/{server.process.pid}/fd")) > 300  # noqa: PTH208


def test_the_terminal_s_code_is_dark_on_light_whatever_the_theme():
    class Terminal(io.StringIO):
        encoding = "utf-8"

        def isatty(self):
            return True

    with redirect_stdout(Terminal()) as terminal:
        print_code(address := "http://192.168.1.20:8000/j/abc")
    rows = []
    for line in terminal.getvalue().splitlines():
        colours, _, squares = line.removesuffix("\x1b[0m").partition("m")
        assert colours == "\x1b[38;5;231;48;5;16"  # White ink on black.
        rows += [[int(each not in ink) for each in squares] for ink in ("█▀", "█▄")]
    assert rows[:-1] == [list(row) for row in segno.make(address).matrix_iter(border=2)]
