"""Folding two groups that hold the same game, night, season or table makes one of each."""

import pytest

from scorekeeper.exchange.backup.checking import Backup
from scorekeeper.exchange.backup.restoring import restore_backup
from scorekeeper.store import links
from scorekeeper.store.club.state import state_of
from scorekeeper.store.database import db, now, writing
from scorekeeper.store.ending_groups import Unsettled, fold_group
from scorekeeper.store.merging.overlap import Overlap
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Role
from scorekeeper.store.models.nights import Night, NightTable, Season
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.store.scoring.games import start_rematch
from tests.fixtures.apps import new_game, totals
from tests.fixtures.copies import copy_of, count, games_of
from tests.fixtures.everything import furnish
from tests.fixtures.forms import answer, forms_in, words_of
from tests.fixtures.nights import count_of, new_night, play_next
from tests.fixtures.tables import finished_table

KINDS = (Game, Night, NightTable, Season, PlayingTable)


def restored(group):
    return restore_backup(Backup(copy_of(group)))


@pytest.mark.both_databases
def test_a_group_and_its_restored_backup_become_the_group_again(group):
    furnish(group)
    before = list(map(count_of, KINDS))
    fold_group(restored(group), group)
    assert list(map(count_of, KINDS)) == before


@pytest.mark.both_databases
def test_later_counts_rematches_and_links_join_the_game_that_is_kept(group):
    game = new_game(group, totals((100, 50)))
    other = restored(group)
    [double] = games_of(other)
    count(double, 2, 0, 7)
    rematch, token = start_rematch(double, "Test"), links.game_link(double, Role.PLAYER).token
    set_deleted(game, True, "Test")
    fold_group(other, group)
    assert games_of(group) == [game, rematch]
    assert (game.totals, game.deleted, rematch.series_id) == ([107, 50], False, game.series_id)
    assert all(links.open_game([token], each.id) for each in (game, rematch))


def test_a_night_that_went_on_in_the_other_group_is_one_night(group):
    play_next(new_night(group))
    other = restored(group)
    play_next(_night_of(group))
    ours = _night_of(other)
    fold_group(group, other)
    assert ([len(game.tables) for game in state_of(ours).games], count_of(Night)) == ([2, 2], 1)


def _night_of(group):
    return db.session.get(Night, games_of(group)[0].night_id)


def test_nothing_is_folded_until_counts_that_differ_are_settled(keeper, group):
    game = new_game(group, totals((100, 50)))
    other = restored(group)
    count(game, 1, 0, 110)
    count(games_of(other)[0], 1, 0, 120)
    with pytest.raises(Unsettled):
        fold_group(other, group)
    [question] = Overlap(other, group).question_keys
    keeper.get(f"/j/{links.keeper_link(other).token}")
    page = keeper.submit(f"/groups/{group.id}/fold", {"other": other.id, "into": group.id})
    assert all(words in words_of(page) for words in ("Which count is right?", "110", "120"))
    assert forms_in(keeper, page)[0].send({question: "theirs"}).status_code == 303
    assert (game.totals, count_of(Game)) == ([120, 50], 1)


def test_the_questions_tell_groups_of_one_name_apart_and_keep_an_earlier_answer(keeper, group):
    new_game(group, totals((100, 50)))
    smaller = restored(group)
    count(games_of(group)[0], 1, 0, 110)
    count(game := games_of(smaller)[0], 1, 0, 120)
    new_game(group)
    [question] = Overlap(group, smaller).question_keys
    keeper.follow(links.keeper_link(smaller))
    asked = keeper.submit(f"/groups/{group.id}/fold", {"other": smaller.id, "into": smaller.id})
    page = answer(keeper, asked, "Yes, keep the smaller one")
    assert "The group you keep: 120 The other group: 110" in words_of(page)
    done = forms_in(keeper, page)[0].send({question: "theirs"})
    assert (done.location, game.totals) == (f"/groups/{smaller.id}", [110, 50])


def test_a_table_played_on_in_both_groups_is_asked_about_though_ours_is_newer(group):
    table = finished_table(group)
    other, their_moves = restored(group), table.moves
    with writing(group.id):
        table.moves, table.moved_at = '{"seat":9}\n', now()
    with pytest.raises(Unsettled):
        fold_group(other, group)
    [question] = Overlap(other, group).question_keys
    fold_group(other, group, answers={question: "theirs"})
    assert (table.moves, count_of(PlayingTable)) == (their_moves, 1)
