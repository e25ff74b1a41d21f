"""What the pocket edition holds, and what it must not."""

import gzip
import re
from pathlib import Path

import pytest

from scorekeeper.cli import main
from scorekeeper.game.presets import preset
from scorekeeper.pocket import downloads
from scorekeeper.refusal import Refusal
from scorekeeper.store import links
from scorekeeper.store.players import players_named
from scorekeeper.store.rules.rule_sets import add_rule_set

APP_PINS = Path(__file__).parents[2] / "requirements" / "app.txt"


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_the_download_is_at_most_12_mb(edition):
    sizes = [
        len(content if path.endswith(".bin") else gzip.compress(content))
        for path, content in files_in(edition).items()
    ]
    assert sum(sizes) <= 12_000_000


def test_the_phone_runs_the_same_library_versions_as_a_computer():
    in_phone = re.findall(r"^\S+==\S+", downloads.LIBRARIES.read_text(), re.MULTILINE)
    assert len(in_phone) > 20
    assert set(in_phone) <= set(APP_PINS.read_text().split())


def test_it_holds_a_groups_rules_its_names_only_if_asked_and_no_key(
    edition, group, settings, tmp_path
):
    add_rule_set(group, preset("basic").model_copy(update={"name": "Lake house"}))
    players_named(group, ["Bernadette"])
    secrets = (group.id, links.keeper_link(group).token, group.name)
    write = ["pocket", "-o", str(tmp_path / "site"), "--data", str(settings.data)]
    for flags, has_names in (([], False), (["--players"], True)):
        assert main([*write, "--group", group.id, *flags]) == 0
        pages = "".join(page.read_text() for page in (tmp_path / "site").rglob("*.html"))
        assert ("Lake house" in pages, "Bernadette" in pages) == (True, has_names)
        assert [secret for secret in secrets if secret in pages] == []


def test_it_replaces_an_edition_but_no_other_site_and_needs_no_data_folder(
    edition, tmp_path, capsys
):
    command = ["pocket", "-o", str(tmp_path), "--data", str(tmp_path / "data")]
    (tmp_path / "index.html").write_text("Ours")
    assert (main(command), files_in(tmp_path)) == (1, {"index.html": b"Ours"})
    assert "another site's index.html" in capsys.readouterr().err
    (tmp_path / "worker.js").write_text('const EDITION="old"')
    for folder in ("static/0123abcd", "static/photos"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "file").write_text("Old")
    assert main(command) == 0
    assert files_in(tmp_path) == files_in(edition) | {"static/photos/file": b"Old"}


def test_without_npm_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(Refusal, match=r"needs Node\.js"):
        downloads.fetch_pyodide(tmp_path)


@pytest.mark.sweep
def test_a_runtime_with_another_hash_is_not_used(edition, monkeypatch, tmp_path):
    monkeypatch.undo()  # npm needs its settings, which are in the real home folder.
    monkeypatch.setattr(downloads, "PYODIDE_SHA512", "another")
    with pytest.raises(Refusal, match="wrong hash"):
        downloads.fetch_pyodide(tmp_path)
    assert files_in(tmp_path) == {}
