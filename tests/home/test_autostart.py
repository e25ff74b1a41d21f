"""In a home folder of the test's own, with stand-ins for every system's service manager."""

import platform
import plistlib
import shlex
import socket
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest

from scorekeeper.cli import main
from scorekeeper.home import autostart
from scorekeeper.settings import read_settings
from tests.fixtures.homes import eventually, stand_in
from tests.fixtures.programs import call
from tests.fixtures.servers import Server, free_port


@pytest.fixture
def tools(home, monkeypatch):
    """Only these can be found, so no real service manager is ever asked."""
    for name in ("systemctl", "loginctl", "launchctl", "python", "pythonw.exe"):
        stand_in(home / "bin", name)
    monkeypatch.setenv("PATH", str(home / "bin"))
    monkeypatch.setenv("SCOREKEEPER_RUN_PYTHON", str(home / "bin" / "python"))
    monkeypatch.setenv("SCOREKEEPER_RUN_SCRIPT", "run.py")
    return home / "bin"


@pytest.fixture
def turn(home, tools, capsys, monkeypatch):
    """The stand-ins start no server, so this doesn't wait for one."""
    monkeypatch.setattr("scorekeeper.cli.autostart._confirm", lambda *_: "")
    port = str(free_port())
    data = home / "Zoë's 100% $cards"

    def turn(action):
        assert main(["autostart", action, *place]) == 0
        return capsys.readouterr().out

    place = ["--data", str(data), "--host", "127.0.0.1", "--port", port]
    turn.server = [str(tools / "python"), "run.py", "serve", *place, "--unattended"]
    return turn


def on_system(name, monkeypatch):
    monkeypatch.setattr(autostart, "sys", SimpleNamespace(platform=name))


def calls(tools):
    return (tools / "calls").read_text().splitlines() if (tools / "calls").exists() else []


def files_in(home):
    return [
        path
        for path in home.rglob("*")
        if path.is_file() and path.parent.name != "bin" and path.name != "log.txt"
    ]


def line_of(file, key):
    return next(line for line in file.read_text().splitlines() if line.startswith(key))[len(key) :]


def test_linux_gets_a_user_unit_and_a_launcher(home, tools, turn, monkeypatch):
    on_system("linux", monkeypatch)
    assert "Autostart is off" in turn("status")
    assert "starts with the computer" in turn("on")
    unit = home / ".config/systemd/user/scorekeeper.service"
    escaped = [word.replace("%", "%%").replace("$", "$$") for word in turn.server]
    assert shlex.split(line_of(unit, "ExecStart=")) == escaped
    assert line_of(unit, "WantedBy=") == "default.target"
    launcher = line_of(home / ".local/share/applications/scorekeeper.desktop", "Exec=")
    assert launcher.endswith(
        f'100%% \\\\$cards" "--host" "127.0.0.1" "--port" "{turn.server[-2]}" '
        '"--unattended" "--open"'
    )
    assert calls(tools)[1:] == [
        "systemctl --user enable scorekeeper.service",
        "systemctl --user restart scorekeeper.service",
        "loginctl --no-ask-password enable-linger",
    ]
    turn("off")
    assert "systemctl --user disable --now scorekeeper.service" in calls(tools)
    assert files_in(home) == []


def test_linux_without_systemd_uses_the_desktop_s_own_folder(home, tools, turn, monkeypatch):
    on_system("linux", monkeypatch)
    (tools / "systemctl").unlink()
    assert "when you sign in" in turn("on")
    assert "Autostart is on" in turn("status")
    assert [path.name for path in files_in(home / ".config")] == ["scorekeeper.desktop"]
    eventually(lambda: any(line.startswith("python run.py serve") for line in calls(tools)))
    turn("off")
    assert files_in(home) == []


def test_macos_gets_an_agent_and_an_application(home, tools, turn, monkeypatch):
    on_system("darwin", monkeypatch)
    turn("on")
    assert "Autostart is on" in turn("status")
    agent = home / "Library/LaunchAgents/local.scorekeeper.plist"
    job = plistlib.loads(agent.read_bytes())
    assert (job["ProgramArguments"], job["RunAtLoad"]) == (turn.server, True)
    assert calls(tools)[-1].startswith("launchctl bootstrap gui/")
    about = plistlib.loads((home / "Applications/Scorekeeper.app/Contents/Info.plist").read_bytes())
    assert about["LSArchitecturePriority"] == [platform.machine()]
    stand_in(tools, "nohup", 'exec "$@"')
    subprocess.run(home / "Applications/Scorekeeper.app/Contents/MacOS/Scorekeeper", check=True)
    eventually(lambda: " ".join(["python", *turn.server[1:], "--open"]) in calls(tools))
    turn("off")
    assert files_in(home) == []


def test_windows_gets_a_run_key_and_a_launcher(home, tools, turn, monkeypatch):
    values = {}

    def read(key, name):
        if (key, name) not in values:
            raise FileNotFoundError
        return values[key, name], "text"

    registry = SimpleNamespace(
        HKEY_CURRENT_USER="HKCU",
        REG_SZ="text",
        OpenKey=lambda *path: nullcontext("\\".join(path)),
        CreateKey=lambda *path: nullcontext("\\".join(path)),
        QueryValueEx=read,
        SetValueEx=lambda key, name, _, kind, value: values.update({(key, name): value}),
        DeleteValue=lambda key, name: values.pop((key, name)),
    )
    monkeypatch.setitem(sys.modules, "winreg", registry)
    on_system("win32", monkeypatch)
    turn("on")
    starter = home / ".config/scorekeeper/start.cmd"
    run_key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
    assert values == {(run_key, "Scorekeeper"): f'"{starter}"'}
    words = [str(tools / "pythonw.exe"), *(word.replace("%", "%%") for word in turn.server[1:])]
    assert shlex.split(line_of(starter, 'start "" ')) == words
    assert shlex.split(line_of(home / "Desktop/Scorekeeper.cmd", 'start "" ')) == [*words, "--open"]
    assert "Autostart is on" in turn("status")
    eventually(lambda: any(line.startswith("pythonw.exe run.py serve") for line in calls(tools)))
    turn("off")
    assert ("Autostart is off" in turn("status"), files_in(home)) == (True, [])


def test_a_public_host_is_pointed_to_the_manual(tools, monkeypatch, capsys):
    monkeypatch.setenv("SCOREKEEPER_ACCESS", "private")
    assert main(["autostart", "on", "--host", "127.0.0.1"]) == 1
    assert ("public-host.md" in capsys.readouterr().err, calls(tools)) == (True, [])


def test_a_public_url_becomes_the_home_computer_s_tunnel(turn, monkeypatch):
    monkeypatch.setenv("SCOREKEEPER_PUBLIC_URL", "https://den.tail1234.ts.net")
    assert "through your tunnel" in turn("on")
    settings = read_settings(Path(turn.server[4]))
    assert (settings.is_host, settings.tunnel) == (False, "https://den.tail1234.ts.net")


def turn_on(data, port=None):
    place = ["--data", str(data), "--host", "127.0.0.1", "--port", str(port or free_port())]
    return main(["autostart", "on", *place])


def test_a_mac_s_agent_is_not_given_a_folder_that_it_may_not_read(home, tools, monkeypatch, capsys):
    on_system("darwin", monkeypatch)
    monkeypatch.setenv("SCOREKEEPER_RUN_SCRIPT", str(home / "Downloads/scorekeeper/run.py"))
    assert turn_on(home / "data") == 1
    assert ("read Downloads" in capsys.readouterr().err, files_in(home)) == (True, [])


@pytest.fixture
def without_systemd(tools, monkeypatch):
    """Autostart then runs the real server itself. This ends any that is left."""
    (tools / "systemctl").unlink()
    monkeypatch.delenv("SCOREKEEPER_RUN_PYTHON")
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **more: started.append(popen(*a, **more)) or started[-1]
    )
    yield
    for process in started:
        process.kill()
        process.wait()


def test_a_server_that_cannot_start_is_reported_and_logged(home, without_systemd, capsys):
    (home / "file").touch()
    assert turn_on(home / "file" / "data") == 1
    said = capsys.readouterr()
    assert ("Can't write to the data folder" in said.err, said.out) == (True, "")
    assert "Can't write" in (home / ".config/scorekeeper/log.txt").read_text()
    assert not autostart.is_on()


def test_it_says_to_close_the_terminal_only_once_the_server_answers(home, without_systemd, capsys):
    assert turn_on(home / "data", port := free_port()) == 0
    assert "You can close this terminal" in capsys.readouterr().out
    assert call(port, "GET", "/health")[0] == 200
    assert turn_on(home / "data", port) == 0
    assert "the new one takes over" in capsys.readouterr().out
    assert turn_on(home / "other", port) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_starting_again_opens_the_running_server_s_page(settings, home, monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    with Server(settings) as server:
        assert "To have it start with this computer: scorekeeper autostart on" in server.output()
        place = ["--data", str(settings.data), "--host", "127.0.0.1", "--port", str(server.port)]
        assert main(place) == main(["autostart", "status", *place]) == 0
        assert "is running on port" in capsys.readouterr().out
        [page] = eventually(lambda: opened)
        assert call(server.port, "GET", page.partition(str(server.port))[2])[0] == 303
        # Another data folder's server is not this one.
        assert main([*place, "--data", str(home / "other")]) == 1


def test_unattended_it_waits_for_the_terminal_s_server_to_stop(settings):
    script = """import sys
from scorekeeper.cli import main
sys.addaudithook(lambda event, _: event == "socket.bind" and print("Trying", flush=True))
sys.exit(main(sys.argv[1:]))"""
    server = Server(settings, [sys.executable, "-c", script, "--unattended"])
    try:
        with socket.create_server(("127.0.0.1", server.port)):
            server.launch()
            eventually(lambda: server.output().count("Trying") > 1)
            assert server.process.poll() is None
        server.wait()
    finally:
        server.kill()
