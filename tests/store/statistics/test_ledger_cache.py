"""Sums carried forward must equal sums made afresh, whatever was changed and by which process."""

import secrets
import threading
from dataclasses import asdict, replace
from datetime import date
from http.client import HTTPConnection
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, update

from scorekeeper.game.description import Description, counts_in
from scorekeeper.game.presets import preset
from scorekeeper.game.table import Side
from scorekeeper.game.tally import Tally
from scorekeeper.jobs import Workers
from scorekeeper.store import groups, links, players
from scorekeeper.store.database import db, writing
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.results import ResultMark, StoredResult
from scorekeeper.store.scoring import amendments
from scorekeeper.store.scoring.entries import Save, save_count
from scorekeeper.store.scoring.games import add_games
from scorekeeper.store.scoring.sheets import entries_of, entry_at
from scorekeeper.store.statistics import ledger_cache, results
from scorekeeper.store.statistics.careers import career_of
from scorekeeper.store.statistics.leaderboard import Person, leaderboard_of, records_broken
from scorekeeper.store.statistics.ledger import Ledger
from tests.fixtures.apps import PAIRS, new_game, totals
from tests.fixtures.servers import HOST_NAME

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", ""]
DAYS = [None, date(2020, 6, 1), date(2020, 12, 31), date(2021, 1, 1), date(2021, 6, 1)]
RULES = [preset("standard"), preset("basic")]
WIN = totals(*[(1000, 500)] * 4)


def any_tally(chance):
    lines = {"clean": chance.randrange(4), "dirty": chance.randrange(4), "out": chance.randrange(2)}
    points = 100 * chance.randrange(-2, 30)
    return chance.choice([Tally(total=points), Tally(lines=points), Tally(lines, melded=200)])


def any_sides(chance, count):
    names = iter(chance.sample(NAMES, 6))
    return [Side(tuple(next(names) for _ in range(chance.randint(1, 2)))) for _ in range(count)]


def any_game(chance):
    count = chance.choice([2, 2, 3])
    length = chance.choice([1, 3, 4, 4, 4])
    return Description(
        chance.choice(RULES),
        any_sides(chance, count),
        counts_in([[any_tally(chance) for _ in range(count)] for _ in range(length)]),
        played_on=chance.choice(DAYS),
        ended=chance.random() < 0.4,
        final_only=length == 1 and chance.random() < 0.5,
    )


def set_count(game, number, side, tally):
    seen = entry_at(entries_of(game), number, side).revision
    save_count(game, Save(number, side, secrets.token_hex(8), seen, tally), "", keeper=True)


class History:
    """A group that is changed after the event, and the games as they should have been entered."""

    def __init__(self, chance):
        self.chance, self.group = chance, groups.add_group()
        self.people = players.players_named(self.group, NAMES)
        self.right, self.deleted = {}, set()
        for _ in range(7):
            self.add()

    def add(self, *_):
        game = any_game(self.chance)
        self.right[add_games(self.group, [game], "")[0]] = game

    def correct(self, game, right):
        rounds = [list(row) for row in right.rounds]
        number, side = self.chance.randrange(len(rounds)), self.chance.randrange(len(right.sides))
        # Final totals can be corrected, but not cleared.
        cleared = self.chance.random() >= 0.8 and not right.final_only
        rounds[number][side] = None if cleared else any_tally(self.chance)
        set_count(game, number + 1, side, rounds[number][side])
        return replace(right, counts=counts_in(rounds))

    def delete(self, game, _):
        self.deleted ^= {game.id}
        amendments.set_deleted(game, game.id in self.deleted, "")

    def end(self, game, right):
        amendments.set_ended(game, not right.ended, "")
        return replace(right, ended=not right.ended)

    def redate(self, game, right):
        amendments.change_details(game, day := self.chance.choice(DAYS), "", "", "")
        return replace(right, played_on=day)

    def reseat(self, game, right):
        amendments.change_seating(game, sides := any_sides(self.chance, len(right.sides)), 0, "")
        return replace(right, sides=sides)

    def change_rules(self, game, right):
        amendments.change_rules(game, rules := RULES[right.rules is RULES[0]], "")
        return replace(right, rules=rules)

    def merge(self, game, right):
        """One seat's name turns out to be another spelling, and is merged."""
        name = right.sides[0].players[0]
        if name in self.people:
            spelling = f"{name} {game.id}"
            first = Side((spelling, *right.sides[0].players[1:]))
            if spelling in (player.name for player in players.all_players(self.group)):
                return
            amendments.change_seating(game, [first, *right.sides[1:]], 0, "")
            leaderboard_of(self.group)
            players.merge_players(game.seats[0].player, self.people[name])

    def unmerge(self, game, right):
        """Two people are taken for one, and separated again."""
        stranger = f"Guest {len(self.right)}"
        guest = Description(
            RULES[0],
            [Side((stranger,)), Side(("",))],
            counts_in(WIN),
            played_on=self.chance.choice(DAYS),
        )
        self.right[add_games(self.group, [guest], "")[0]] = guest
        player = players.players_named(self.group, [stranger])[stranger]
        players.merge_players(player, self.people["Ann"])
        leaderboard_of(self.group)
        players.unmerge_player(player)

    def change(self, kind):
        game_id = self.chance.choice(list(self.right))
        right = self.right[game_id]
        self.right[game_id] = getattr(self, kind)(db.session.get(Game, game_id), right) or right


def statistics(group, game_ids):
    """Everything that the pages show, with ids put into terms that two groups share."""
    numbers = {game_id: number for number, game_id in enumerate(game_ids)}

    def plain(value):
        if isinstance(value, Person):
            return value.name
        if isinstance(value, dict):
            return {key: plain(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [plain(each) for each in value]
        return numbers.get(value, value)

    boards = [leaderboard_of(group, year, rules=None) for year in (None, 2020, 2021)]
    careers = [
        asdict(career_of(group, players.find_player(group, row.person.id), rules.key))
        for row in boards[0].standings
        for rules in boards[0].choices
    ]
    broken = [records_broken(db.session.get(Game, game_id)) for game_id in game_ids]
    return plain([[asdict(board) for board in boards], careers, broken])


@pytest.mark.both_databases
@pytest.mark.sweep
def test_changing_old_games_gives_the_same_statistics_as_entering_them_right(app, monkeypatch):
    kinds = ["correct", "delete", "end", "redate", "reseat", "change_rules", "merge", "unmerge"]

    @settings(max_examples=8, phases=[Phase.generate])
    @given(st.integers(0, 999), st.permutations([*kinds, "add", "correct", "delete"]))
    def holds(seed, changes):
        chance = Random(seed)
        # Short enough for some changes to lie beyond it.
        monkeypatch.setattr(ledger_cache, "RECENT_GAMES", chance.choice([2, 4, 64]))
        monkeypatch.setattr("scorekeeper.store.statistics.leaderboard.ENOUGH_TOGETHER", 1)
        history = History(chance)
        for kind in changes:
            if chance.random() < 0.8:
                leaderboard_of(history.group)
            history.change(kind)
        kept = [game_id for game_id in history.right if game_id not in history.deleted]
        fresh = groups.add_group()
        entered = add_games(fresh, [history.right[game_id] for game_id in kept], "")
        expected = statistics(fresh, entered)
        assert statistics(history.group, kept) == expected
        results.rebuild(history.group)
        assert statistics(history.group, kept) == expected

    holds()


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_the_ledger_equals_a_replay_after_every_single_change(app, monkeypatch, seed):
    monkeypatch.setattr(ledger_cache, "RECENT_GAMES", 4)
    history = History(chance := Random(seed))
    for _ in range(50):
        history.change(chance.choice(["add", "correct", "delete", "end", "redate", "reseat"]))
        kept = ledger_cache.ledger_of(history.group)
        assert kept == ledger_cache.replay(history.group.id).ledger


@pytest.mark.both_databases
def test_a_long_history_is_replayed_in_a_worker_and_then_carried_on(app, monkeypatch):
    history = History(Random(0))
    expected = ledger_cache.replay(history.group.id).ledger
    monkeypatch.setattr(ledger_cache, "MOST_GAMES_IN_A_REQUEST", 1)
    monkeypatch.delattr(ledger_cache, "replay")
    assert ledger_cache.ledger_of(history.group) == expected
    new_game(history.group, WIN)
    assert ledger_cache.ledger_of(history.group).all_time.games == expected.all_time.games + 1


def test_a_replay_that_fails_costs_one_request(keeper, group, monkeypatch):
    new_game(group, WIN)
    monkeypatch.setattr(ledger_cache, "MOST_GAMES_IN_A_REQUEST", 0)
    with monkeypatch.context() as failing:
        failing.setattr(ledger_cache, "_workers", Workers(seconds=0))
        assert keeper.get(f"/groups/{group.id}/leaderboard").status_code == 503
    assert "4,000" in keeper.get(f"/groups/{group.id}/leaderboard").text


@pytest.fixture
def replays(group, monkeypatch):
    """The replays made once a history long enough to have a checkpoint has been read."""
    add_games(
        group,
        [Description(RULES[0], PAIRS, counts_in(WIN), played_on=date(2020, 1, 1))]
        * (ledger_cache.RECENT_GAMES + 5),
        "",
    )
    leaderboard_of(group)
    made, replay = [], ledger_cache.replay
    monkeypatch.setattr(ledger_cache, "replay", lambda group_id: made.append(1) or replay(group_id))
    return made


def test_only_a_change_to_the_distant_past_replays_the_history(group, replays):
    before = leaderboard_of(group).games
    oldest = db.session.get(Game, next(results.in_order_played(group.id)).game_id)
    slow, quick = new_game(group, WIN[:3]), new_game(group, WIN)
    for change, added in (
        (lambda: None, 1),
        (lambda: amendments.set_ended(slow, True, ""), 2),
        (lambda: set_count(quick, 4, 0, None), 1),
        (lambda: set_count(quick, 4, 0, Tally(total=5)), 2),
        (lambda: amendments.change_details(oldest, oldest.played_on, "Home", "Pie", ""), 2),
    ):
        change()
        assert (leaderboard_of(group).games - before, replays) == (added, [])
    set_count(oldest, 1, 0, Tally(total=9000))
    assert (leaderboard_of(group).under[0].records[1].value, replays) == (9000, [1])


def test_a_transaction_that_is_rolled_back_leaves_nothing_in_the_sums(group):
    def fail_half_way():
        with writing(group.id):
            new_game(group, WIN)
            assert leaderboard_of(group).games == 1
            raise KeyError

    with pytest.raises(KeyError):
        fail_half_way()
    assert leaderboard_of(group).games == 0


@pytest.mark.both_databases
def test_games_removed_for_good_leave_the_sums(group):
    game_id = new_game(group, WIN).id
    assert leaderboard_of(group).games == 1
    with writing(group.id):
        db.session.execute(delete(Game).where(Game.id == game_id))
        results.games_removed(group.id)
    assert leaderboard_of(group).games == 0


def test_results_in_an_older_format_are_rebuilt_at_the_next_start(group):
    new_game(group, WIN)
    with writing(group.id):
        db.session.execute(update(ResultMark).values(format=0))
        db.session.execute(update(StoredResult).values(figures="[]"))
    results.rebuild_stale()
    assert leaderboard_of(group).games == 1


def test_the_ledger_read_longest_ago_makes_room(app, monkeypatch):
    monkeypatch.setattr(Ledger, "size", ledger_cache.MOST_VALUES + 1)
    first, second = groups.add_group(), groups.add_group()
    for group in (first, second):
        new_game(group, WIN)
        leaderboard_of(group)
    assert list(ledger_cache._cache) == [second.id]
    assert leaderboard_of(first).games == 1


@pytest.mark.both_databases
def test_another_process_sees_each_change_at_once(group, server):
    def get(address, cookie=""):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", address, headers={"Host": HOST_NAME, "Cookie": cookie})
        response = connection.getresponse()
        answer = response.read().decode(), response.headers.get("Set-Cookie", "").split(";")[0]
        connection.close()
        return answer

    cookie = get(f"/j/{links.keeper_link(group).token}")[1]
    game = new_game(group, WIN)
    assert "4,000" in get(f"/groups/{group.id}/leaderboard", cookie)[0]
    set_count(game, 1, 0, Tally(total=1234))
    assert "4,234" in get(f"/groups/{group.id}/leaderboard", cookie)[0]


@pytest.mark.both_databases
def test_readers_racing_a_writer_never_count_a_game_twice_or_go_backwards(app, group):
    group_id, done, seen = group.id, threading.Event(), [[], [], []]

    def read(counts):
        while not counts or not done.wait(0.002):
            with app.app_context():
                counts.append(leaderboard_of(groups.find_group(group_id)).games)

    readers = [threading.Thread(target=read, args=(counts,)) for counts in seen]
    for reader in readers:
        reader.start()
    try:
        for day in range(15, 0, -1):
            new_game(group, WIN, played_on=date(2020, 1, day))
    finally:
        done.set()
        for reader in readers:
            reader.join()
    assert all(counts and counts == sorted(counts) and counts[-1] <= 15 for counts in seen)
    kept = ledger_cache.ledger_of(group)
    assert (kept.all_time.games, kept) == (15, ledger_cache.replay(group_id).ledger)
