"""Files as people really save them, files past the limits, and damaged files."""

import contextlib
import csv
import io
import json
import zipfile
from datetime import date
from random import Random

import pytest
from openpyxl import Workbook

from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.exchange.exporting import export_games
from scorekeeper.exchange.spreadsheet import picture
from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.limits import MAX_SPREADSHEET_BYTES, MAX_SPREADSHEET_ROWS, MAX_UNPACKED_BYTES, MB
from scorekeeper.refusal import Refusal
from tests.exchange.histories import VERSION_1, bring_in
from tests.exchange.layouts import LAYOUTS
from tests.exchange.readings import told

ROWS = [
    ["Date", "Team 1", "Score 1", "Team 2", "Score 2"],
    [date(2023, 3, 18), "Éva & Zoë", "2,300", "Kim, Jo", -45],
    [date(2023, 3, 25), "Éva & Kim", 900, "Zoë & Jo", "1,100"],
]
GAMES = ["2023-03-18: Éva & Zoë 2300, Kim & Jo -45", "2023-03-25: Éva & Kim 900, Zoë & Jo 1100"]


def as_csv(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(hidden=(), **tabs):
    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def repacked(content, part, change):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(new := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name in old.namelist():
            archive.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return new.getvalue()


def refusal(content):
    reading = read_spreadsheet(content)
    assert reading.games == []
    return str(reading.problem)


def test_utf_16_without_its_mark_is_refused_with_the_cause():
    reading = read_spreadsheet(as_csv().encode("utf-16-be"))
    assert "UTF-16 with no byte-order mark" in str(reading.problem)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_any_separator_and_encoding_reads_the_same(separator, encoding):
    text = as_csv([["Scores, 2023"], [], *ROWS, [""] * 5], delimiter=separator)
    assert told(read_spreadsheet(text.encode(encoding))) == GAMES


@pytest.mark.parametrize(
    "text",
    [
        as_csv(lineterminator="\r"),
        as_csv(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
        "sep=|\n" + as_csv(delimiter="|"),
        as_csv().replace("É", "E\u0301", 1),
        as_csv(delimiter=";").replace(";", " ; "),
    ],
)
def test_other_habits_of_saving_read_the_same(text):
    assert told(read_spreadsheet(text.encode())) == GAMES


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Борис", "cp1251"),
        ("Łukasz", "cp1250"),
        ("Éva", "mac_roman"),
        ("José", "mac_roman"),
        ("花子", "cp932"),
    ],
)
def test_an_unknown_alphabet_is_asked_about_with_the_right_spelling_on_offer(name, encoding):
    content = f"Round,{name},Kim\n1,100,200".encode(encoding)
    [question] = read_spreadsheet(content).questions
    assert {c.value: c.label for c in question.choices}[encoding].startswith(name)
    assert told(read_spreadsheet(content, Answers(encoding=encoding))) == [f"{name} 100, Kim 200"]


def test_letters_that_cant_be_western_are_asked_about():
    [question] = read_spreadsheet("Round,Šťastný,Kim\n1,100,200\n".encode("cp1250")).questions
    offered = {choice.value: choice.label for choice in question.choices}
    assert offered["cp1250"].startswith("Šťastný")
    assert "cp1252" not in offered


def test_every_visible_tab_of_scores_is_read_and_the_rest_are_named():
    content = as_xlsx(
        hidden=["Old"], About=[["Our games"]], Spring=ROWS[:2], Old=ROWS, Later=[ROWS[0], ROWS[2]]
    )
    reading = read_spreadsheet(content)
    assert told(reading) == GAMES
    assert [warning.split()[1] for warning in reading.warnings] == ["“Old”", "“About”"]
    assert told(read_spreadsheet(content, Answers(skipped_tabs=("spring",)))) == GAMES[1:]


def test_a_tab_named_for_its_day_dates_its_game():
    rounds = [["Round", "Pat", "Kim"], [1, 100, 200]]
    reading = read_spreadsheet(as_xlsx(**{"18 Mar 2023": rounds, "Undated": rounds}))
    assert told(reading) == ["2023-03-18: Pat 100, Kim 200", "Pat 100, Kim 200"]


def test_a_workbook_that_understates_its_size_is_read_to_the_end():
    content = repacked(as_xlsx(S=ROWS), "sheet1", lambda xml: xml.replace(b"A1:E3", b"A1:B2"))
    assert told(read_spreadsheet(content)) == GAMES


def test_a_formula_without_its_result_never_counts_as_nothing():
    rows = [["Round", "Pat", "Kim"], [1, 100, 200], [2, 300, 400]]
    summed = as_xlsx(S=[*rows, ["Total", "=SUM(B2:B3)", "=SUM(C2:C3)"]])
    assert told(read_spreadsheet(summed)) == ["Pat 400, Kim 600"]
    assert "Row 4, column B: The formula" in refusal(as_xlsx(S=[*rows, [3, "=B2*2", 5]]))


def test_a_fraction_in_a_workbook_is_not_taken_for_thousands():
    assert "not a whole number" in refusal(
        as_xlsx(S=[["Round", "Pat", "Kim"], [1, 1.695, 200], [2, 500, 5]])
    )


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "older Excel"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"format": "scorekeeper-backup"}', "restore it instead"),
        (b"<html><table>", "web page"),
        (bytes(range(256)), "not a spreadsheet"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_another_kind_of_file_is_named(content, kind):
    assert kind in refusal(content)


@pytest.mark.sweep
def test_files_just_past_each_limit_are_refused():
    assert "larger than 20 MB" in refusal(b"\n" * (MAX_SPREADSHEET_BYTES + 1))
    assert "more than 200,000 rows" in refusal(b"a,b\n" * (MAX_SPREADSHEET_ROWS + 2))
    assert "more than 200 columns" in refusal(b"a," * 201)
    crowd = "".join(f"\nPat,100,Guest {n},200" for n in range(2_000))
    assert "more than 2,000 players" in refusal(f"Team,Score,Team,Score{crowd}".encode())
    workbook = as_xlsx(S=ROWS)

    def holding(xml):
        return repacked(
            workbook, "sheet1", lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>")
        )

    assert "200,000 rows" in refusal(holding(b"<row><c><v>1</v></c></row>" * MAX_SPREADSHEET_ROWS))
    assert "too intricate" in refusal(holding(b"<row>" + b"<c/>" * 2 * MB + b"</row>"))
    assert "too intricate" in refusal(holding(b'<row r="2000000000"/>'))
    with zipfile.ZipFile(packed := io.BytesIO(workbook), "a") as archive:
        archive.writestr("xl/media/large.png", b"")
        archive.getinfo("xl/media/large.png").file_size = MAX_UNPACKED_BYTES
    assert "unpacks to more than 200 MB" in refusal(packed.getvalue())


def test_a_workbook_cant_define_entities():
    doctype = b'<!DOCTYPE w [<!ENTITY a "Pat">]><worksheet'
    content = repacked(as_xlsx(S=ROWS), "sheet1", lambda xml: xml.replace(b"<worksheet", doctype))
    assert "damaged" in refusal(content)


def damaged(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        other = chance.randrange(len(content) + 1)
        put = chance.choice(
            [
                b"",
                b",",
                b"\n",
                b'"',
                b"0",
                b"-",
                b"Total",
                chance.randbytes(1),
                content[other : other + 30],
            ]
        )
        content = content[:at] + put + content[at + chance.choice([0, 0, 1, 1, 4, 40, 10**6]) :]
    return content


def sound_or_refused(content):
    reading = read_spreadsheet(content)
    assert reading.games or not reading.is_sure, content
    assert not (reading.games and reading.problem), content
    picture.draw(reading, 1, lambda game: {})
    for game in reading.games:
        assert 2 <= len(game.sides) <= 6
        assert all(len(row) == len(game.sides) for row in game.rounds)
    return bool(reading.games)


@pytest.mark.sweep
def test_damaged_spreadsheets_give_only_games_or_refusals(group):
    chance = Random(5)
    bring_in(group)
    sheets = [sheet.replace(" | ", "\n").encode() for sheet, _ in LAYOUTS.values()]
    sheets += [export_games(group, "csv"), as_csv().encode("utf-16")] * 5
    workbook = as_xlsx(S=ROWS)
    files = [damaged(sheet, chance) for sheet in sheets * 15]
    files += [damaged(workbook, chance) for _ in range(30)]
    for part in ("sheet1", "workbook.xml", "styles") * 15:
        files.append(repacked(workbook, part, lambda xml: damaged(xml, chance)))
    assert {sound_or_refused(content) for content in files} == {True, False}


def with_one_value_changed(data, chance):
    at, key = data, chance.choice(["games"] * 6 + ["nights", *data])
    while isinstance(at[key], dict | list) and at[key] and chance.random() < 0.9:
        at = at[key]
        key = chance.choice(list(at)) if isinstance(at, dict) else chance.randrange(len(at))
    at[key] = chance.choice(
        [None, True, 0, 1, 5, -1, 10**30, 1.5, "", "\ud800", "x" * 3000, [], {}]
    )
    return json.dumps(data).encode()


@pytest.mark.sweep
def test_damaged_backups_give_only_groups_or_refusals(app):
    chance, content = Random(5), VERSION_1.read_bytes()
    files = [damaged(content, chance) for _ in range(60)]
    files += [with_one_value_changed(json.loads(content), chance) for _ in range(150)]
    restored = []
    for each in files:
        with contextlib.suppress(Refusal):
            restored.append(restore_backup(Backup(each)))
    assert 0 < len(restored) < len(files)
