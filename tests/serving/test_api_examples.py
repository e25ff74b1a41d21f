import json
import re
from pathlib import Path

from scorekeeper.store import links
from tests.fixtures.programs import call

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_manual_s_examples_get_the_answers_that_it_shows(server, group):
    key, game_id = links.keeper_link(group).token, ""
    examples = re.findall(r"```http\n(.*?)\n\n(\d+)\n(.*?)\n```", MANUAL.read_text("utf-8"), re.S)
    for request, status, shown in examples:
        line, _, body = request.partition("\n")
        method, path = line.replace("ID", game_id).split()
        got, answer = call(server.port, method, path, key, json.loads(body) if body else None)
        game_id = answer.get("id", game_id)
        assert got == int(status), request
        assert answer | json.loads(shown) == answer, request
    assert len(examples) == MANUAL.read_text("utf-8").count("```http") > 0
