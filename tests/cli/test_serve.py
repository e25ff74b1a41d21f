import json
import re
import socket
import subprocess
import sys

from scorekeeper.store import groups, links
from tests.fixtures.apps import new_game
from tests.fixtures.programs import call
from tests.fixtures.servers import QuickServer, clean_environment


def scorekeeper(*words, **environment):
    command = [sys.executable, "-m", "scorekeeper", *map(str, words)]
    env = clean_environment(**environment)
    return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)


def one_line(run):
    assert (run.returncode, run.stderr.count("\n")) == (1, 1), run.stderr
    return run.stderr


def test_the_first_start_prints_a_keeper_link_and_its_code(server):
    [group] = groups.all_groups()
    assert f"http://127.0.0.1:{server.port}/j/{links.keeper_link(group).token}" in server.output()
    assert "█" in server.output()


def test_the_link_printed_is_that_of_the_group_that_played_last(app, settings, group):
    new_game(groups.add_group("Earlier"))
    new_game(group)
    groups.add_group("Never played")
    new_game(groups.add_group("Demo", made_up=True))
    with QuickServer(settings) as server:
        assert re.findall(r"/j/(\w+)", server.output()) == [links.keeper_link(group).token]


def test_a_public_server_prints_nothing_secret(settings, group):
    with QuickServer(settings, SCOREKEEPER_PUBLIC_URL="https://scores.example.org") as server:
        assert "https://scores.example.org" in server.output()
        assert not re.search("/j/|/first/|█", server.output())


def test_forwarded_headers_count_only_from_a_trusted_proxy(settings, group):
    def scheme_in_links(**environment):
        with QuickServer(settings, **environment) as server:
            headers = {"X-Forwarded-Proto": "https"}
            # A doubled slash is redirected to the address as the app sees it.
            page = call(server.port, "GET", "/games//new", headers=headers)[1]
        return re.search(r'href="(\w+):', page)[1]

    assert scheme_in_links(SCOREKEEPER_ACCESS="open") == "http"
    assert scheme_in_links(SCOREKEEPER_TRUSTED_PROXY="127.0.0.9") == "http"
    assert scheme_in_links(SCOREKEEPER_TRUSTED_PROXY="127.0.0.1") == "https"


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        run = scorekeeper("--data", tmp_path, "--host", "127.0.0.1", "--port", port)
    assert f"Port {port} is in use" in one_line(run)


def test_an_unwritable_folder_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    run = scorekeeper("--data", tmp_path / "file" / "data", "--host", "127.0.0.1", "--port", 0)
    assert "Can't write to the data folder" in one_line(run)


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "scorekeeper.sqlite3").write_text("Not a database at all, but a long letter.")
    assert "not a database" in one_line(scorekeeper("groups", "--data", tmp_path))


def test_a_bad_database_address_gets_one_line(tmp_path):
    run = scorekeeper("groups", SCOREKEEPER_DATA=str(tmp_path), SCOREKEEPER_DATABASE_URL="what")
    assert "SCOREKEEPER_DATABASE_URL" in one_line(run)


def test_a_group_added_by_command_has_a_working_key(settings, server):
    made = json.loads(
        scorekeeper("groups", "add", "Club", "--json", "--data", settings.data).stdout
    )
    game = {"sides": [{"name": "Us"}, {"name": "Them"}]}
    assert call(server.port, "POST", "/api/games", made["key"], game)[0] == 201
    assert made["link"] in scorekeeper("--data", settings.data, "groups").stdout


def test_piped_output_keeps_every_letter_whatever_the_code_page(settings):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    scorekeeper("groups", "add", "Michał −135", "--data", settings.data)
    assert "Michał −135" in scorekeeper("groups", "--data", settings.data, **ascii_only).stdout
