"""A family's workbook, brought in twice."""

import pytest

from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.exchange.backup.writing import write_backup
from scorekeeper.exchange.exporting import export_games, games_of
from scorekeeper.exchange.importing import import_games, plan_import, undo_import
from scorekeeper.exchange.known_sheets import known_sheets, remember_sheet
from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.exchange.spreadsheet.remembering import Remembered
from scorekeeper.game.presets import preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally
from scorekeeper.limits import MAX_OTHER_NAMES, MAX_SHEET_ANSWERS_LENGTH
from scorekeeper.store import groups, players
from scorekeeper.store.archive import history, imports
from scorekeeper.store.database import db, writing
from scorekeeper.store.other_names import add_other_name
from scorekeeper.store.scoring import amendments
from tests.exchange.histories import DAY, bring_in, player
from tests.exchange.readings import told
from tests.fixtures.apps import new_game, totals

SHEET = "Date,Annie,Kim,Pies\n3/4/2023,2300,1750,20\n3/4/2023,900,1100,15\n3/4/2023,50,60,10\n"
ANSWERS = Answers(dates="day-first", rows="games", columns={"D:points": "ignore"})
CABIN = Rules.model_validate(
    preset("standard").as_data() | {"name": "Cabin", "cards": preset("standard").cards | {"A": 15}}
)


def bring_in_with_answers(group):
    reading = read_spreadsheet(SHEET.encode(), ANSWERS)
    options = {"same_as": {"Annie": "Ann"}, "sheet": reading.to_remember()}
    return import_games(group, reading.games, file_name="old.csv", phone="Test", **options)


def read_again(group, sheet, **answers):
    return read_spreadsheet(sheet.encode(), Answers(**answers), remembered=known_sheets(group))


@pytest.mark.both_databases
def test_next_years_sheet_is_read_as_this_years_was_even_after_a_move(group, game):
    bring_in_with_answers(group)
    group = restore_backup(Backup(b"".join(write_backup(group))))
    longer = "Our games\nDate,Annie,Kim,Jo,Pies\n3/4/2023,2300,1750,,20\n5/6/2024,700,800,900,25\n"
    reading = read_again(group, longer)
    assert told(reading) == [
        "2023-04-03: Annie 2300, Kim 1750",
        "2024-06-05: Annie 700, Kim 800, Jo 900",
    ]
    assert "Your answers for an earlier sheet" in reading.warnings[0]
    assert plan_import(group, reading.games, {}).players["Annie"] == "Ann"
    assert plan_import(group, reading.games, {"Annie": ""}).players["Annie"] is None


def test_what_is_remembered_gives_way_to_the_file_and_to_a_new_answer(group, game):
    bring_in_with_answers(group)
    month_first = read_again(group, SHEET + "3/25/2023,5,10,15\n")
    assert str(month_first.games[0].played_on) == "2023-03-04"
    assert len(read_again(group, SHEET, rows="rounds").games) == 1
    assert read_again(group, SHEET, columns={"Pies": "points"}).games[0].totals == [2300, 1750, 20]
    assert read_again(group, SHEET.replace("Kim", "Jo")).questions


def test_remembered_running_totals_give_way_to_totals_that_add_up():
    sheet = b"Round,Pat,Kim\n1,700,650\n2,1500,900\n"
    earlier = [read_spreadsheet(sheet, Answers(figures="running")).to_remember()]
    assert told(read_spreadsheet(sheet, remembered=earlier)) == ["Pat 1500, Kim 900"]
    summed = read_spreadsheet(sheet + b"Total,2200,1550", remembered=earlier)
    assert told(summed) == ["Pat 2200, Kim 1550"]


def test_a_remembered_layout_that_would_change_a_sure_reading_is_only_offered():
    sheet = b"Game,Pat,Kim,Jo\n1,700,650,900\n"
    earlier = [read_spreadsheet(sheet, Answers(columns={"D": "ignore"})).to_remember()]
    [question] = read_spreadsheet(sheet, remembered=earlier).questions
    answered = [
        read_spreadsheet(sheet, c.added_to(Answers()), remembered=earlier) for c in question.choices
    ]
    assert list(map(told, answered)) == [["Pat 700, Kim 650, Jo 900"], ["Pat 700, Kim 650"]]


def test_answers_stored_by_the_first_release_are_used(group):
    with writing(group.id):
        group.sheet_answers = (
            '[[["date","annie","kim","pies"],{"dates":"day-first","rows":"games","encoding":"",'
            '"columns":{"D:points":"ignore"},"skipped_tabs":[],"figures":"","partners":"",'
            '"headings":null,"last_row":null,"wins":""}]]'
        )
    assert told(read_again(group, SHEET))[0] == "2023-04-03: Annie 2300, Kim 1750"


@pytest.mark.both_databases
def test_undoing_an_import_forgets_its_answers(group, game):
    bring_in_with_answers(group)
    undo_import(group, imports.past_imports(group)[0], "Test")
    assert "dates" in [question.topic for question in read_again(group, SHEET).questions]


def test_a_new_players_column_never_joins_a_remembered_side():
    stated = Answers(columns={"B": "points:1", "C": "points:2"})
    earlier = read_spreadsheet(b"Game,Pat,Kim\n1,100,200", stated).to_remember()
    for sheet in (b"Game,Pat,Jo,Kim\n1,100,350,200", b"Game,Pat,Kim,Jo\n1,100,200,350"):
        [game] = read_spreadsheet(sheet, remembered=[earlier]).games
        assert sorted(game.totals) == [100, 200, 350]


@pytest.mark.parametrize("kept", ["[", '[[["a"], {"columns": {"A": "points:x"}}]]'])
def test_damaged_answers_are_forgotten(group, kept):
    with writing(group.id):
        group.sheet_answers = kept
    assert known_sheets(group) == []


def test_past_the_limits_the_oldest_answers_and_names_are_forgotten(group, game):
    names = [f"Annie {number}" for number in range(MAX_OTHER_NAMES + 1)]
    sheets = [Remembered([letter * (MAX_SHEET_ANSWERS_LENGTH // 3)], ANSWERS) for letter in "abc"]
    with writing(group.id):
        for name in names:
            add_other_name(player(group, "Ann"), name)
        for sheet in sheets:
            remember_sheet(group, sheet)
            db.session.flush()
    assert player(group, "Ann").other_names == names[1:]
    assert [each.headings[0][0] for each in known_sheets(group)] == ["c", "b"]


def test_an_export_from_before_a_renaming_adds_nothing(group):
    new_game(group, totals((500, 600)), played_on=DAY, ended=True)
    content = export_games(group, "csv")
    players.rename_player(player(group, "Ann"), "Annette")
    assert bring_in(group, content) == 0
    assert bring_in(group, content.replace(b"600", b"650"), corrections="add") == 1
    assert {game.names[0] for game in games_of(group)} == {"Annette & Bo"}
    assert player(group, "Ann").name == "Ann"
    assert bring_in(group, content) == 0


def test_a_game_under_other_names_is_pointed_out(group):
    new_game(group, totals((500, 600)), played_on=DAY, ended=True)
    games = read_spreadsheet(export_games(group, "csv").replace(b"Ann", b"Nan")).games
    assert "under other names" in plan_import(group, games, {}).warnings[0]


def test_a_deleted_game_is_called_deleted_and_stays_so(group):
    bring_in(group, sheet := "Game,Pat,Kim\n1,2300,1750\n2,900,1100")
    amendments.set_deleted(history.finished_games(group).games[0], True, "Test")
    plan = plan_import(group, read_spreadsheet(sheet.encode()).games, {})
    assert (plan.is_new, plan.is_deleted) == ([False, False], [False, True])


@pytest.fixture
def with_house_rules(group):
    for rules in (CABIN, preset("standard"), CABIN):
        new_game(group, [[Tally(melded={"A": 2}), Tally(total=5)]], rules=rules, ended=True)
    return group


def rules_in(group):
    return [game.rules for game in history.finished_games(group).games]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_carries_its_house_rules(with_house_rules, kind):
    other = groups.add_group("Other")
    assert bring_in(other, export_games(with_house_rules, kind)) == 3
    assert rules_in(other) == [CABIN, preset("standard"), CABIN]
    assert list(games_of(other)) == list(games_of(with_house_rules))


def test_rules_known_only_by_name_keep_it_and_take_no_other_records(with_house_rules):
    content = export_games(with_house_rules, "csv").replace(b"House rules", b"Gone")
    bring_in(other := groups.add_group("Other"), content)
    cabin, standard, _ = rules_in(other)
    assert (cabin.name, standard) == ("Cabin", preset("standard"))
    assert cabin.scoring_key != standard.scoring_key
    assert [game.totals for game in games_of(other)] == [[30, 5], [40, 5], [30, 5]]
    bring_in(third := groups.add_group("Third"), content, rules=preset("basic"))
    assert rules_in(third)[0] == preset("basic")
