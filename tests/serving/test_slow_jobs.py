"""Behind a slow job, only so many requests wait. The rest are told, and all else is served."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from types import SimpleNamespace

import pytest

from scorekeeper.cli.serve import THREADS
from scorekeeper.limits import MAX_STATISTICS_WAITING, MAX_WRITES_WAITING
from scorekeeper.store import groups, links
from scorekeeper.store.database import db, writing
from scorekeeper.store.statistics import ledger_cache
from scorekeeper.waiting import LimitedWaitLock, WaitingRoom
from tests.fixtures.apps import new_game
from tests.fixtures.programs import call


def saver(server, group):
    address, key = f"/api/games/{new_game(group).id}", links.keeper_link(group).token

    def save(number):
        body = {"operation": f"n{number}", "tally": {}}
        # Both sides are used, since the server has more threads than a game has rounds.
        place = f"rounds/{number // 2 + 1}/sides/{number % 2}"
        return call(server.port, "PUT", f"{address}/{place}", key, body)[0]

    return save, lambda: call(server.port, "GET", address, key)[0]


@pytest.mark.both_databases
def test_more_saves_than_threads_behind_a_long_write_hold_up_nobody_else(server, group, settings):
    save, read = saver(server, group)
    save_elsewhere, _ = saver(server, groups.add_group())
    # One waits at the database itself, since this writer is in another process.
    crowd, waiting = THREADS + 4, MAX_WRITES_WAITING + 1
    with ThreadPoolExecutor(crowd) as pool:
        with writing(group.id):
            saves = {pool.submit(save, number): number for number in range(1, crowd + 1)}
            refused = list(islice(as_completed(saves), crowd - waiting))
            assert {each.result() for each in refused} == {503}
            assert read() == 200
            if settings.database_url:
                assert save_elsewhere(1) == 200
        assert [each.result() for each in saves].count(200) == waiting
    assert {save(saves[each]) for each in refused} == {200}


def test_past_the_limit_a_page_of_statistics_says_so_and_tries_again_by_itself(app, group):
    link, address = links.keeper_link(group), f"/groups/{group.id}/leaderboard"
    people = [app.test_client().follow(link) for _ in range(MAX_STATISTICS_WAITING + 1)]

    def look(person):
        with app.app_context():
            return person.get(address)

    with ThreadPoolExecutor(len(people)) as pool:
        with ledger_cache._update_lock(group.id):
            looks = [pool.submit(look, person) for person in people]
            told = next(as_completed(looks)).result()
            # Those who wait hold no connection, or a crowd of them would leave none for a save.
            db.session.rollback()
            assert db.engine.pool.checkedout() == 0
        assert (told.status_code, told.headers["Refresh"]) == (503, "3")
        assert "will be ready in a moment" in told.text
        assert [each.result().status_code for each in looks].count(200) == MAX_STATISTICS_WAITING


def test_any_number_may_queue_behind_quick_turns(monkeypatch):
    # With the clock stopped, every turn is quick however long the machine takes over it.
    monkeypatch.setattr("scorekeeper.waiting.time", SimpleNamespace(monotonic=lambda: 0))
    turn, start, inside = LimitedWaitLock(WaitingRoom(0), 0), threading.Barrier(30), []

    def take(number):
        start.wait()
        with turn:
            inside.append(number)
            threading.Event().wait(0.001)
            return inside.pop() == number and not inside

    with ThreadPoolExecutor(30) as pool:
        assert all(pool.map(take, range(30)))
