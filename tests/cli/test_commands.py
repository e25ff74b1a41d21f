"""Choosing a command."""

import subprocess
import sys

import pytest

from scorekeeper.cli import COMMANDS, main


def exit_status(*words):
    with pytest.raises(SystemExit) as stopped:
        main(words)
    return stopped.value.code


def test_the_help_lists_the_commands(capsys):
    assert exit_status("--help") == 0
    assert set(COMMANDS) <= set(capsys.readouterr().out.split())


def test_a_mistyped_command_is_refused_with_the_right_spelling(capsys):
    assert main(["grups"]) == 1
    assert "groups" in capsys.readouterr().err


def test_options_without_a_command_are_for_serve(capsys):
    assert exit_status("--port", "eight") == 2
    assert "scorekeeper serve: error: argument --port" in capsys.readouterr().err


def test_the_data_folder_may_come_before_or_after_the_command(tmp_path, capsys):
    assert main(["--data", str(tmp_path), "groups", "add", "The Smiths"]) == 0
    assert main(["groups", f"--data={tmp_path}"]) == 0
    assert capsys.readouterr().out.count("The Smiths") == 2


def test_only_the_chosen_command_is_imported():
    program = (
        "import sys; from scorekeeper.cli import main; main(['seat', '--players', '4']); "
        "print([name for name in sys.modules if name.startswith('scorekeeper.cli.')])"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.splitlines()[-1] == "['scorekeeper.cli.seat']"
