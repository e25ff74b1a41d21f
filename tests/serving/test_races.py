"""Nothing is lost or doubled, whatever the network and the server do. Seeded and bounded."""

import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from http.client import HTTPException

import pytest
from sqlalchemy import event, make_url, text

from scorekeeper.store import links
from scorekeeper.store.database import db
from scorekeeper.store.scoring.entries import revisions_of
from scorekeeper.store.scoring.sheets import sheet_of
from tests.fixtures.apps import new_game
from tests.fixtures.playing import stored
from tests.fixtures.programs import call
from tests.fixtures.servers import QuickServer

CLIENTS, SAVES_EACH, KILLS = 16, 125, 20


def place_of(game_id, number, side):
    return f"/api/games/{game_id}/rounds/{number}/sides/{side}"


@pytest.mark.sweep
@pytest.mark.both_databases
def test_2000_saves_from_16_clients_are_each_stored_once(settings, group):
    games = [new_game(group) for _ in range(3)]
    key = links.keeper_link(group).token
    places = [place_of(game.id, n, side) for game in games for n in (1, 2, 3, 4) for side in (0, 1)]
    db.session.rollback()

    def put(port, place, body):
        """Sends a save until the server takes it up. A slow machine makes it answer "busy"."""
        while True:
            status, answer = call(port, "PUT", place, key, body)
            if status != 503 or "busy" not in answer["error"]:
                return status, answer

    def client(number):
        """Each save adds one to a count, so a lost or doubled save shows in the totals."""
        chance, known, statuses, done = random.Random(number), {}, Counter(), []
        for turn in range(SAVES_EACH):
            place = chance.choice(places)
            for attempt in range(1000):
                replaces, total = known.get(place, (None, 0))
                operation = f"{number}.{turn}.{attempt}"
                # `lines` makes each save differ from its rivals; `left` cancels it out.
                tally = {"adjust": total + 1, "lines": number + 1, "left": number + 1}
                body = {"operation": operation, "replaces": replaces, "tally": tally}
                if chance.random() < 0.1:
                    call(chance.choice(ports), "PUT", place, key, body, hang_up=True)
                status, answer = put(chance.choice(ports), place, body)
                statuses[status] += 1
                if status != 409:
                    break
                known[place] = answer["revision"], answer["tally"]["adjust"]
            known[place] = operation, total + 1
            done.append(operation)
            if chance.random() < 0.1:
                statuses[put(chance.choice(ports), place, body)[0]] += 1
        return statuses, done

    with ExitStack() as running, ThreadPoolExecutor(CLIENTS) as pool:
        ports = [running.enter_context(QuickServer(settings)).port for _ in range(2)]
        results = list(pool.map(client, range(CLIENTS)))

    assert sum((statuses for statuses, _ in results), Counter()).keys() == {200, 409}
    revisions = [revision for game in games for revision in revisions_of(stored(game))]
    acknowledged = sorted(operation for _, done in results for operation in done)
    assert sorted(revision.operation for revision in revisions) == acknowledged
    assert sum(sum(game.totals) for game in games) == CLIENTS * SAVES_EACH == 2000
    assert all(game.totals == list(sheet_of(game).standings.totals) for game in games)


@pytest.mark.sweep
@pytest.mark.both_databases
def test_every_acknowledged_save_survives_the_server_being_killed(settings, group):
    game, key = new_game(group), links.keeper_link(group).token
    places = [place_of(game.id, number, side) for number in (1, 2) for side in (0, 1)]
    db.session.rollback()
    server, chance = QuickServer(settings), random.Random(3)
    acknowledged = dict.fromkeys(places, 0)

    def keep_saving(place, progress):
        with suppress(OSError, HTTPException):
            for turn in range(acknowledged[place] + 1, acknowledged[place] + 500):
                replaces = f"{place} {turn - 1}" if turn > 1 else None
                body = {"operation": f"{place} {turn}", "replaces": replaces}
                status, _ = call(server.port, "PUT", place, key, body | {"tally": {"total": turn}})
                assert status == 200
                acknowledged[place] = turn
                progress.release()

    with ThreadPoolExecutor(len(places)) as pool:
        for _ in range(KILLS):
            progress = threading.Semaphore(0)
            with server:
                savers = [pool.submit(keep_saving, place, progress) for place in places]
                for _ in range(chance.randint(1, 12)):
                    assert progress.acquire(timeout=60)
            for saver in savers:
                saver.result()
            kept = {revision.operation for revision in revisions_of(stored(game))}
            assert {f"{p} {n}" for p in places for n in range(1, acknowledged[p] + 1)} <= kept
            assert game.totals == list(sheet_of(game).standings.totals)
            db.session.rollback()
    assert sum(acknowledged.values()) >= KILLS


@pytest.mark.both_databases
@pytest.mark.own_app
def test_a_read_only_database_gets_a_clear_answer(settings, keeper, game):
    if settings.database_url:
        name = make_url(settings.database_url).database
        db.session.execute(text(f"ALTER DATABASE {name} SET default_transaction_read_only = on"))
        db.session.commit()
        db.engine.dispose()
    else:
        event.listen(db.engine, "checkout", lambda link, *_: link.execute("PRAGMA query_only=ON"))
    answer = keeper.submit(f"/games/{game.id}/rounds/1/sides/0/count", {"melded.K": "12+9"})
    assert "can&#39;t write to its database" in answer.text
    assert 'value="12+9"' in answer.text
