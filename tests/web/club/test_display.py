import re

import pytest
from flask import template_rendered

from scorekeeper.store import links
from scorekeeper.web.club import display
from tests.fixtures.nights import finish, new_night, start_next


def stamp_in(response):
    return re.search(r'data-stamp="(\w+)"', response.text)[1]


@pytest.fixture
def night(group):
    start_next(night := new_night(group))
    return night


@pytest.mark.parametrize("page", ["", "/standings", "/display"])
def test_a_live_page_is_sent_again_only_when_it_has_changed(keeper, night, page):
    address = f"/nights/{night.id}{page}"
    seen = {"seen": stamp_in(keeper.get(address))}
    assert keeper.get(address, query_string=seen).status_code == 204
    finish(night, 1, 1, 1000, 3150)
    changed = keeper.get(address, query_string=seen)
    assert "3,150" in changed.text
    assert keeper.get(address, query_string={"seen": stamp_in(changed)}).status_code == 204


def test_a_crowd_shares_one_drawing_for_a_moment(app, keeper, night, monkeypatch):
    monkeypatch.setattr(display, "monotonic", lambda: clock)
    clock, drawn, address = 100, [], f"/nights/{night.id}/display"
    watcher = app.test_client().follow(links.night_link(night))
    with template_rendered.connected_to(lambda _, template, **__: drawn.append(template.name)):
        assert "‹ Night" in keeper.get(address).text
        for _ in range(display.CROWD):
            assert "‹ Night" not in watcher.get(address).text
        finish(night, 1, 1, 1000, 3150)
        assert "3,150" not in (old := watcher.get(address)).text
        assert drawn.count("club/nights/room.html") == 1
    clock += display.CROWD_SECONDS + 0.1
    assert "3,150" in watcher.get(address, query_string={"seen": stamp_in(old)}).text
