import hashlib
import threading

import pytest

from scorekeeper.exchange.exporting import games_of
from scorekeeper.exchange.importing import plan_import
from scorekeeper.exchange.known_games import fingerprint
from scorekeeper.exchange.spreadsheet.answers import Answers
from scorekeeper.exchange.spreadsheet.reading import read_spreadsheet
from scorekeeper.game.presets import preset
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.refusal import Refusal
from scorekeeper.store import groups, players
from scorekeeper.store.archive import history, imports
from scorekeeper.store.scoring import amendments
from scorekeeper.store.statistics import results
from scorekeeper.store.statistics.ledger_cache import ledger_of, replay
from tests.exchange.histories import DAY, SHEET, bring_in, correct, player
from tests.fixtures.apps import PAIRS, new_game, totals

LATER = "2023-04-01,Ann & Pat,500,Kim & Jo,600\n"


def names(group):
    return [each.name for each in players.all_players(group)]


def undo_last(group):
    return imports.undo_import(group, imports.past_imports(group)[0].record.id)


@pytest.mark.both_databases
def test_games_are_stored_finished_with_known_players_matched(group, game):
    assert bring_in(group, SHEET.replace("Ann", "ANN"), rules=preset("basic")) == 2
    assert [(g.names, g.totals, g.rules_name) for g in history.finished_games(group).games] == [
        (["Ann & Kim", "Pat & Jo"], [900, 1100], preset("basic").name),
        (["Ann & Pat", "Kim & Jo"], [2300, 1750], preset("basic").name),
    ]
    assert names(group) == ["Ann", "Bo", "Cy", "Di", "Jo", "Kim", "Pat"]


@pytest.mark.both_databases
def test_a_repeat_adds_nothing_even_after_a_correction_and_a_renaming(group):
    bring_in(group)
    correct(history.finished_games(group).games[0], 1, 0, Tally(total=905))
    players.rename_player(player(group, "Pat"), "Patricia")
    assert bring_in(group) == 0
    assert [(each.games, each.changed) for each in imports.past_imports(group)] == [(2, 1)]
    assert "Pat" not in names(group)


def test_a_sheet_that_has_grown_adds_only_its_new_games_and_only_to_its_group(group):
    bring_in(group)
    assert bring_in(group, SHEET + LATER) == 1
    assert bring_in(groups.add_group("Other"), SHEET + LATER) == 3


def test_two_games_that_came_out_alike_both_count(group):
    assert bring_in(group, SHEET + LATER) == 3
    assert bring_in(group, SHEET + LATER * 2, Answers(repeats="keep")) == 1


def test_a_game_that_was_scored_here_is_not_added_again_and_a_near_miss_is_told(group):
    new_game(group, totals((500, 600)), played_on=DAY, ended=True)
    sheet = f"Date,Team,Score,Team,Score\n{DAY},Di & Cy,600,bo & ann,500"
    assert bring_in(group, sheet) == 0
    plan = plan_import(group, read_spreadsheet(sheet.replace("600", "650").encode()).games, {})
    assert (plan.is_new, plan.corrections) == ([True], {})
    assert "with other totals" in plan.warnings[0]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("right", "wrong"),
    [("1100,Kim", "1000,Kim"), ("2023-03-18", "2023-03-19"), ("1100,Kim,1800", "1000,Kim,1700")],
)
def test_a_mended_sheet_corrects_its_game_and_stores_it_once(group, right, wrong):
    sheet = "2023-03-18\nRound,Team,Score,Team,Score\n1,Pat,1200,Kim,-50\n2,Pat,1100,Kim,1800"
    bring_in(group, sheet.replace(right, wrong))
    with pytest.raises(Refusal, match="seem to correct"):
        bring_in(group, sheet)
    assert bring_in(group, sheet, corrections="replace") == 0
    [game] = games_of(group)
    assert (str(game.played_on), game.rounds) == ("2023-03-18", ((1200, -50), (1100, 1800)))
    assert bring_in(group, sheet) == 0


def test_a_correction_finds_each_side_and_can_be_declined(group):
    bring_in(group, "Pat,Kim\n2300,1750")
    assert bring_in(group, "Kim,Pat\n1570,2300", corrections="skip") == 0
    bring_in(group, "Kim,Pat\n1570,2300", corrections="replace")
    assert [game.totals for game in games_of(group)] == [[2300, 1570]]
    assert bring_in(group, "Kim,Pat\n900,2300", corrections="add") == 1


@pytest.mark.both_databases
def test_undo_keeps_a_corrected_game_among_the_deleted_where_it_blocks_nothing(group):
    bring_in(group)
    correct(game := history.finished_games(group).games[0], 1, 0, Tally(total=905))
    assert undo_last(group) == 2
    assert imports.deleted_ids(group) == {game.id}
    assert game.totals == [905, 1100]
    assert bring_in(group) == 2


def test_a_name_can_be_matched_to_a_known_player_but_not_into_two_seats(group, game):
    with pytest.raises(Refusal, match="two seats"):
        bring_in(group, same_as={"Pat": "Ann"})
    bring_in(group, same_as={"pat": "Bo"})
    assert next(games_of(group)).names == ["Ann & Bo", "Kim & Jo"]


def test_a_merged_name_keeps_its_games_when_it_is_separated_again(group, game):
    players.merge_players(player(group, "Pat"), player(group, "Bo"))
    bring_in(group)
    assert next(games_of(group)).names[0] == "Ann & Bo"
    players.unmerge_player(player(group, "Pat"))
    assert next(games_of(group)).names[0] == "Ann & Pat"


@pytest.mark.both_databases
def test_an_import_that_fails_part_way_stores_nothing(group, monkeypatch):
    monkeypatch.setattr(imports, "GAMES_AT_ONCE", 1)

    record, batches = results.record, []

    def stop_at_the_second(*batch):
        record(*batch)
        batches.append(batch)
        if len(batches) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(results, "record", stop_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        bring_in(group)
    assert (list(games_of(group)), names(group), imports.past_imports(group)) == ([], [], [])


@pytest.mark.both_databases
def test_a_sheet_that_another_import_stores_meanwhile_is_not_doubled(app, group):
    group_id, added = group.id, []

    def other_import():
        with app.app_context():
            added.append(bring_in(groups.find_group(group_id)))

    # It can write only because the first import holds no lock while it scores.
    def meanwhile(_):
        other = threading.Thread(target=other_import)
        other.start()
        other.join()

    assert bring_in(group, progress=meanwhile) == 0
    assert added == [2]
    assert len(list(games_of(group))) == 2


@pytest.mark.both_databases
def test_undo_takes_back_the_games_their_statistics_and_the_players_in_nothing_else(group):
    game = new_game(group, totals((500, 600)), ended=True)
    ledger = ledger_of(group)
    before = ledger.size
    bring_in(group)
    ledger = ledger_of(group)
    assert ledger.size > before
    new_game(group, sides=[Side(("Kim",)), Side(("Bo",))])
    amendments.change_seating(game, [Side(("Ann", "Jo")), PAIRS[1]], 0, "Test")
    amendments.change_seating(game, PAIRS, 0, "Test")
    assert undo_last(group) == 2
    assert names(group) == ["Ann", "Bo", "Cy", "Di", "Jo", "Kim"]
    ledger = ledger_of(group)
    assert ledger.size == replay(group.id).ledger.size == before
    assert bring_in(group) == 2


def test_one_group_cant_undo_anothers_import(group):
    bring_in(group)
    record = imports.past_imports(group)[0].record
    assert imports.undo_import(groups.add_group("Other"), record.id) == 0
    assert len(list(games_of(group))) == 2


def test_stored_fingerprints_keep_their_meaning():
    facts = b'["2024-05-03", [[["ann", "bo"], 5], [["cy", "di"], 10]]]'
    assert fingerprint(DAY, PAIRS[::-1], [10, 5]) == hashlib.sha256(facts).hexdigest()[:24]
