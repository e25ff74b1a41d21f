"""Every route, tried by everyone who should not get in."""

import re

import pytest
from flask import Blueprint

from scorekeeper.game.presets import preset
from scorekeeper.store import groups, links
from scorekeeper.store.database import Base, db, writing
from scorekeeper.store.models.groups import Role
from scorekeeper.store.rules.rule_sets import stamp
from scorekeeper.store.scoring import games
from tests.fixtures.apps import new_game, totals
from tests.fixtures.everything import addresses, furnish

# Whatever is not listed here is for keepers alone. A new route fails until it is placed.
PUBLIC = {
    "sync.sync",
    "start.usual_rules",
    "news.news",
    *("assets.file", "health.health", "join.by_link", "join.by_code"),
    *("first_group.welcome", "tunnel.page", "tunnel.arrive"),
    *("computer.by_key", "computer.page", "moving.hello", "moving.leave", "moving.arrive"),
    *("home_screen.worker", "home_screen.manifest", "home_screen.touch_icon"),
    *("pocket.app", "pocket.more", "copies.start"),
    *("start.home", "start.quick_game", "start.new_game", "group.mine", "exports.restore"),
    *("house_rules.start", "house_rules.first_set", "house_rules.first_upload"),
    *("printouts.index", "printouts.pdf", "printouts.sizes", "how_to_play.built_in"),
    *("guided.start", "drawings.cards", "deals.receive", "deals.play"),
    *("lobby.index", "lobby.sit_down", "lobby.new", "seats.invited", "seats.move_here"),
}
WATCHERS = {
    *("table.page", "table.part", "table.past_round", "table_api.read", "seats.sit", "seats.menu"),
    *("table_results.scores", "table_results.sheet", "round_review.summary", "round_review.turns"),
    *(
        "game_page.scoreboard",
        "game_page.display",
        "game_page.meld",
        "game_page.arithmetic",
        "api.read",
    ),
    *("table_results.watch_rematch", "table_returning.ask"),
    *("guided.by_game", "how_to_play.of_game", "how_to_play.at_table"),
    *("menu.menu", "invite.page", "invite.codes", "changes.index"),
    *("printouts.game_sheet", "printouts.game_pdf"),
    *("story.page", "story.part", "story.text", "display.page"),
}
PLAYERS = {
    *("table.move", "table.next_round", "table_api.move", "seats.pace", "seats.hand_over"),
    *("table_results.rematch", "changes.ask_undo"),
    *("table_arranging.sit_here", "table_returning.answer"),
    *("round_review.practise", "game_page.count", "api.save", "api.check"),
    *("changes.undo", "changes.name_phone", "changes.drop_extra"),
}


def everything_stored():
    tables = [table for table in Base.metadata.sorted_tables if table.name != "links"]
    return {table.name: db.session.execute(table.select()).all() for table in tables}


def test_every_route_has_the_rule_written_here(app):
    for endpoint, view in app.view_functions.items():
        listed = {None: PUBLIC, Role.WATCHER: WATCHERS, Role.PLAYER: PLAYERS}
        rule = next((role for role, names in listed.items() if endpoint in names), Role.KEEPER)
        assert getattr(view, "role", "no rule") == rule, endpoint
    assert app.view_functions.keys() >= PUBLIC | WATCHERS | PLAYERS


@pytest.mark.own_app
def test_a_route_without_a_rule_refuses_to_run(app):
    forgetful = Blueprint("forgetful", __name__)
    forgetful.add_url_rule("/forgotten", "page", lambda: "secret")
    app.register_blueprint(forgetful)
    with pytest.raises(RuntimeError, match="needs @public"):
        app.test_client().get("/forgotten")


def outsiders(app, group, game, night):
    """Each with the routes that it may use."""

    def holder(link):
        return app.test_client().follow(link)

    old_keeper, old_player = (
        holder(links.keeper_link(group)),
        holder(links.game_link(game, Role.PLAYER)),
    )
    links.replace_keeper_link(group)
    links.replace_game_link(game, Role.PLAYER)
    return {
        "a stranger": (app.test_client(), set()),
        "another group's keeper": (holder(links.keeper_link(groups.add_group("Others"))), set()),
        "a replaced group link": (old_keeper, set()),
        "a replaced player link": (old_player, set()),
        "another game's player": (holder(links.game_link(new_game(group), Role.PLAYER)), set()),
        "a night's display": (holder(links.night_link(night)), WATCHERS),
        "a watcher": (holder(links.game_link(game, Role.WATCHER)), WATCHERS),
        "a player": (holder(links.game_link(game, Role.PLAYER)), WATCHERS | PLAYERS),
    }


@pytest.mark.sweep
def test_nobody_gets_past_their_link(app, group):
    things = furnish(group)
    visitors = outsiders(app, group, things["game"], things["night"])
    before = everything_stored()
    for who, (visitor, allowed) in visitors.items():
        scope = "night_id" if who == "a night's display" else "game_id"
        for rule, address in addresses(app, things):
            own_game = rule.endpoint.endswith("api.create") and who == "another group's keeper"
            if rule.endpoint in PUBLIC or own_game:
                continue
            if rule.endpoint in allowed and scope in rule.arguments:
                assert "GET" not in rule.methods or visitor.get(address).status_code < 400, address
                continue
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                answer = visitor.submit(address, method=method, headers={"X-Requested-With": "x"})
                assert answer.status_code in (401, 403, 404), (who, method, address)
                assert "Ann" not in answer.text, (who, method, address)
    assert everything_stored() == before


def test_a_group_s_own_things_cannot_be_reached_through_another_group(app, group):
    others = groups.add_group("Others")
    visitor = app.test_client().follow(links.keeper_link(others))
    things = furnish(group) | {"group_id": others.id}
    before = everything_stored()
    owned = {"player_id", "rule_set_id", "season_id", "import_id", "upload_id"}
    routes = addresses(app, things)
    tried = [(rule, address) for rule, address in routes if rule.arguments & owned]
    for rule, address in tried:
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            assert visitor.submit(address, method=method).status_code == 404, (method, address)
    # These take a set that is gone for a draft to rescue, so they answer, but change nothing.
    for action in ("edit", "delete"):
        address = f"/groups/{others.id}/house-rules/{things['rule_set_id']}/{action}"
        assert visitor.get(address).status_code == 404
        visitor.submit(address, {"seen": stamp(preset("costly-threes"))})
    assert tried
    assert everything_stored() == before


def test_every_form_needs_its_csrf_token(app, group, keeper):
    things = furnish(group)
    before = everything_stored()
    for rule, address in addresses(app, things):
        for method in rule.methods - {"GET", "HEAD", "OPTIONS"}:
            assert keeper.open(address, method=method).status_code in (400, 401), address
    assert everything_stored() == before


def test_a_watcher_is_not_shown_the_way_to_score(app, game):
    secret = links.game_link(game, Role.PLAYER).token
    watcher = app.test_client().follow(links.game_link(game, Role.WATCHER))
    assert secret not in watcher.get(f"/games/{game.id}/invite").text
    assert re.findall(r"Scan to (\w+)", watcher.get(f"/games/{game.id}/invite/score").text) == [
        "watch"
    ]


def test_a_link_opens_rematches_but_not_earlier_games_until_it_is_replaced(app, group):
    first = new_game(group, totals((1, 0)), rules=preset("basic"), ended=True)
    early = app.test_client().follow(links.game_link(first, Role.PLAYER))
    second = games.start_rematch(first, "Ann's phone")
    late = app.test_client().follow(links.game_link(second, Role.PLAYER))

    def opens(visitor):
        return [visitor.get(f"/games/{game.id}").status_code for game in (first, second)]

    assert (opens(early), opens(late)) == ([200, 200], [404, 200])
    links.replace_game_link(second, Role.PLAYER)
    assert (opens(early), opens(late)) == ([200, 404], [404, 404])
    assert early.get(f"/api/games/{first.id}").json["rematch"] is None


def test_a_browser_can_belong_to_several_groups(keeper, game):
    club = groups.add_group("The club")
    theirs = new_game(club)
    keeper.follow(links.keeper_link(club))
    assert [keeper.get(f"/games/{each.id}").status_code for each in (game, theirs)] == [200, 200]
    keeper.submit(f"/groups/{game.group_id}/switch")
    assert "The Smiths" in keeper.get("/").text
    keeper.submit(f"/groups/{club.id}/leave")
    assert keeper.get(f"/games/{theirs.id}").status_code == 404


@pytest.mark.sweep
def test_many_games_joined_never_push_a_keeper_link_out_of_the_cookie(keeper, game):
    club = groups.add_group("The club")
    for _ in range(70):
        keeper.follow(links.game_link(new_game(club), Role.PLAYER))
    assert keeper.get(f"/games/{game.id}").status_code == 200
    assert len(keeper.get_cookie(keeper.application.config["SESSION_COOKIE_NAME"]).value) < 2000


def test_whoever_replaces_the_keeper_link_stays_in(keeper, group):
    old = links.keeper_link(group).token
    assert keeper.submit(f"/groups/{group.id}/link", follow_redirects=True).status_code == 200
    assert keeper.get(f"/j/{old}").status_code == 404


def test_a_short_code_expires(stranger, game):
    link = links.game_link(game, Role.PLAYER)
    code = links.short_code(link)
    with writing():
        link.code_expires_at = game.created_at
    assert "No game has that code" in stranger.submit("/join", {"code": code}).text
    fresh = links.short_code(link)
    assert stranger.submit("/join", {"code": f"{fresh[:4]} {fresh[4:]}"}).status_code == 303


@pytest.mark.sweep
def test_guessing_codes_is_stopped_but_a_club_s_mistakes_are_not(stranger, game):
    code = links.short_code(links.game_link(game, Role.PLAYER))
    wrong = {"code": f"{(int(code) + 1) % 10**8:08}"}
    answers = [stranger.submit("/join", wrong).status_code for _ in range(301)]
    assert (set(answers[:300]), answers[300]) == ({422}, 429)
    assert stranger.submit("/join", {"code": code}).status_code == 429


@pytest.mark.parametrize("path", ["invite", "invite/score"])
def test_a_link_replaced_in_mid_request_does_not_lead_to_the_next(app, game, monkeypatch, path):
    player = app.test_client().follow(links.game_link(game, Role.PLAYER))
    open_game, checks = links.open_game, []

    def replaced_once_checked(tokens, game_id):
        opened = open_game(tokens, game_id)
        if not checks:
            checks.append(links.replace_game_link(opened[0], Role.PLAYER))
        return opened

    monkeypatch.setattr(links, "open_game", replaced_once_checked)
    assert player.get(f"/games/{game.id}/{path}").status_code == 404
    assert len(checks) == 1
