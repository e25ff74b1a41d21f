"""xls and ods files, as LibreOffice really saved them."""

import sys
from random import Random

import pytest

from scorekeeper.exchange.spreadsheet import old_workbook
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from tests.exchange.readings import told
from tests.exchange.saved.make import EXPORTED, HERE
from tests.exchange.test_files import damaged, refusal, repacked, sound_or_refused

both_kinds = pytest.mark.parametrize("kind", ["xls", "ods"])


def saved(name, kind):
    return (HERE / f"{name}.{kind}").read_bytes()


def with_row(xml):
    first = b"<table:table-row"
    return repacked(
        saved("export", "ods"), "content.xml", lambda old: old.replace(first, xml + first, 1)
    )


def row(cell, rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{cell}</text:p></table:table-cell></table:table-row>"
    ).encode()


@both_kinds
def test_a_score_book_gives_its_dates_formulas_and_visible_tabs(kind):
    reading = read_spreadsheet(saved("book", kind))
    assert told(reading) == [
        "2003-03-18: Éva & Zoë 2300, Kim & Jo 1750",
        "2003-03-25: Éva 900, Kim 900, Jo 1100",
    ]
    assert reading.warnings == ["Tab “Old” is hidden, and was left out."]


@both_kinds
def test_our_own_export_comes_back_the_same(kind):
    assert read_spreadsheet(saved("export", kind)).games == [EXPORTED]


@both_kinds
def test_a_broken_formula_never_counts_as_nothing(kind):
    assert "Row 3, column B: “#" in refusal(saved("broken-formula", kind))


@both_kinds
def test_a_damaged_file_gives_only_games_or_a_refusal(kind):
    chance = Random(1)
    assert "damaged" in refusal(saved("book", kind)[:3000])
    for _ in range(5):
        sound_or_refused(damaged(saved("book", kind), chance))


@pytest.mark.sweep
def test_the_limits_on_rows_and_columns_hold():
    assert "more than 200 columns" in refusal(with_row(row("a", columns=201)))
    assert "more than 200,000 rows" in refusal(with_row(row("a", rows=200_001)))


def test_a_small_file_that_claims_too_much_is_refused(monkeypatch):
    if sys.platform != "linux":
        monkeypatch.setattr(old_workbook, "MAX_OLD_WORKBOOK_SECONDS", 2)
    assert "holds too much" in refusal(with_row(row("a" * 5_000, rows=100_000, columns=100)))


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(old_workbook, "MAX_OLD_WORKBOOK_SECONDS", 0)
    assert "holds too much" in refusal(saved("book", "xls"))
