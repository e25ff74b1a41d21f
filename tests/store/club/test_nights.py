from datetime import date

import pytest

from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.exchange.backup.writing import write_backup
from scorekeeper.game.presets import preset
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.refusal import Refusal
from scorekeeper.store.club import nights, roster, seasons, seating
from scorekeeper.store.club.rankings import night_ranking, season_ranking
from scorekeeper.store.club.scores import game_at, hand_in
from scorekeeper.store.club.state import stamp_of, state_of
from scorekeeper.store.database import new_id
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.nights import Night
from scorekeeper.store.players import (
    all_players,
    find_player,
    merge_players,
    rename_player,
    set_retired,
)
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.entries import Save, save_count
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.store.statistics.careers import career_of
from tests.fixtures.nights import (
    NAMES,
    count_of,
    finish,
    new_night,
    play_next,
    seat_next,
    start_next,
)


def lines(night):
    return dict(night_ranking(state_of(night)).standings)


def test_paper_totals_replace_counted_rounds_and_a_tie_stands(group):
    night = new_night(group, NAMES[:4])
    start_next(night)
    game = game_at(night, 1, 1)
    save_count(game, Save(2, 1, "a", None, Tally(total=300)), "Test phone")
    finish(night, 1, 1, -135, -135)
    assert (game.totals, game.finished, game.final_only) == ([-135, -135], True, True)
    assert {line.place for line in lines(night).values()} == {1}


def test_paper_totals_never_silently_replace_a_score_the_organiser_has_not_seen(group):
    night = new_night(group, NAMES[:4])
    start_next(night)
    game = game_at(night, 1, 1)
    seen = game.version
    for _ in range(2):
        hand_in(game, [100, 200], seen, "One phone")
    with pytest.raises(Refusal, match="was scored meanwhile: 100 and 200"):
        hand_in(game, [100, 900], seen, "Another phone")


def test_a_total_that_agrees_keeps_the_sides_counts(group):
    night = new_night(group, NAMES[:4], rounds_a_game=1)
    start_next(night)
    game, counted = game_at(night, 1, 1), Tally(lines={"clean": 1})
    save_count(game, Save(1, 0, "a", None, counted), "Test phone")
    finish(night, 1, 1, 500, 0)
    assert [score.tally for score in sheet_of(game).standings.rounds[0]] == [
        counted,
        Tally(total=0),
    ]


def test_standings_follow_a_game_that_is_corrected_reseated_deleted_and_restored(group):
    night = new_night(group, NAMES[:4])
    play_next(night)
    game = finish(night, 1, 1, 2500, 2000)
    (first, _), losers = (side.players for side in game.sides)
    assert (lines(night)[first].share, lines(night)[first].margin) == (1, 500)

    amendments.change_seating(game, [Side(("Zoe", "")), Side(losers)], 0, "Test phone")
    assert set(lines(night)) == {"Zoe", *losers}

    amendments.set_deleted(game, True, "Test phone")
    assert lines(night) == {}
    assert play_next(night).number == 2
    amendments.set_deleted(game, False, "Test phone")
    assert lines(night)["Zoe"].points == 2500


def test_night_games_and_their_corrections_count_in_a_players_history(group):
    night = new_night(group, NAMES[:4], rounds_a_game=1)
    player = find_player(group, play_next(night).tables[0].sides[0][0])
    before = career_of(group, player).wins
    finish(night, 1, 1, 2500, 2000)
    after = career_of(group, player).wins
    assert [(each.games, each.won) for each in (before, after)] == [(1, 0), (1, 1)]


def test_a_game_ended_without_a_score_is_not_a_tie(group):
    night = new_night(group, NAMES[:4])
    start_next(night)
    amendments.set_ended(game_at(night, 1, 1), True, "Test phone")
    assert lines(night) == {}


def test_a_merge_makes_one_player_of_two_in_the_standings_and_at_the_next_table(group):
    night = new_night(group, NAMES[:9])
    ann, bo = (table.sides[0][0] for table in play_next(night).tables)
    roster.keep_together(night, ann, bo)
    waiting = seat_next(night)
    merge_players(find_player(group, ann), into=find_player(group, bo))

    state = state_of(night)
    assert (len(state.here), state.couples) == (8, [])
    assert lines(night)[state.people[bo].name].games == 2
    with pytest.raises(Refusal, match="players have changed"):
        seating.start(night, 2, state.waiting.fingerprint, "Test phone")
    seating.seat(night, waiting.number, instead_of=state.waiting.fingerprint)
    assert sorted(start_next(night).places()) == sorted(state.here)


def test_a_player_renamed_and_retired_in_mid_night_plays_on(group):
    night = new_night(group, NAMES[:4])
    play_next(night)
    stamp = stamp_of(night)
    ann = all_players(group)[0]
    rename_player(ann, "Annie")
    set_retired(ann, True)
    assert stamp_of(night) != stamp
    play_next(night)
    assert lines(night)["Annie"].games == 2
    assert ann in roster.might_come(state_of(night))


@pytest.mark.both_databases
def test_a_season_adds_up_the_nights_between_its_dates(group):
    days = [date(2025, 2, 28), date(2025, 3, 1), date(2025, 3, 31), date(2025, 4, 1)]
    held = [
        new_night(group, [*NAMES[:3], fourth], day)
        for day, fourth in zip(days, ("Di", "Di", "Ed", "Ed"), strict=True)
    ]
    for night in held:
        play_next(night)
    plan = seasons.SeasonPlan("March", days[1], days[2], least_nights=2, rank_by="points")
    season = seasons.save_season(group, new_id(), plan)
    for night in held:
        finish(night, 1, 1, 700, 700)

    ranking = season_ranking(group, season)
    assert ranking.nights == 2
    assert [(name, line.place, line.points) for name, line in ranking.standings] == [
        *((name, 1, 1400) for name in NAMES[:3]),
        ("Di", None, 700),
        ("Ed", None, 700),
    ]


def test_a_new_date_moves_the_games_and_new_rules_leave_them_alone(group):
    night = new_night(group, NAMES[:4])
    start_next(night)
    nights.change_night(night, nights.NightPlan(date(2025, 5, 1), preset("basic")), "Test phone")
    game = game_at(night, 1, 1)
    assert (game.played_on, game.rules) == (date(2025, 5, 1), preset("standard"))


@pytest.mark.both_databases
def test_a_night_is_deleted_only_once_its_scored_games_are(group):
    night = new_night(group, NAMES[:4])
    play_next(night)
    start_next(night)
    with pytest.raises(Refusal, match="Table 1 has scores"):
        nights.delete_night(night, "Test phone")
    amendments.set_deleted(game_at(night, 1, 1), True, "Test phone")
    nights.delete_night(night, "Test phone")
    assert (count_of(Night), count_of(Game)) == (0, 2)


def test_a_night_restored_from_a_backup_goes_on_where_it_stopped(group):
    night = new_night(group, NAMES[:9], fours_only=True)
    roster.keep_together(night, *sorted(state_of(night).here)[:2])
    play_next(night)
    seat_next(night)

    def by_name(night):
        state = state_of(night)
        places = [{state.people[p].name: at for p, at in g.places().items()} for g in state.games]
        return places, len(state.couples), {name: each.place for name, each in lines(night).items()}

    restored = nights.last_night(restore_backup(Backup(b"".join(write_backup(group)))))
    assert restored.id != night.id
    assert by_name(restored) == by_name(night)
    assert start_next(restored).number == 2
