import csv
import io
import json
import re
from datetime import date
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from scorekeeper.store import groups, links
from scorekeeper.store.club import nights, seasons
from scorekeeper.store.club.scores import game_at, scoring_links
from scorekeeper.store.club.state import state_of
from scorekeeper.store.database import new_id
from scorekeeper.store.scoring.amendments import set_deleted
from scorekeeper.web.club import papers
from scorekeeper.web.club.standings import mean_margin, share_beaten, win_count
from tests.fixtures.forms import answer, open_form, words_of
from tests.fixtures.nights import NAMES, finish, new_night, play_next, seat_next, start_next
from tests.printing.reading import pages_in, text_of

PLAN = {"held_on": "2025-03-14", "rules": "basic", "length": "1", "tables": "fours"}
PLAN |= {"ranking": "wins"}
SEASON = {"name": "Spring", "first_day": "2025-01-01", "last_day": "2025-06-30"}


def pages_of(response):
    return pages_in(response.data)


def test_the_form_sent_twice_makes_one_night_and_the_next_starts_from_it(keeper, group):
    address, sent = f"/groups/{group.id}/nights/new", PLAN | {"once": "a", "ranking": "points"}
    for _ in range(2):
        assert keeper.submit(address, sent).status_code == 303
    ((night, _),), _ = nights.nights_of(group)
    assert (night.rules.name, night.rounds_a_game) == ("Basic", 1)
    assert (night.fours_only, night.by_points) == (True, True)
    chosen = re.findall(r'(?:checked|selected)[^>]* value="(\w+)"', keeper.get(address).text)
    assert chosen == ["basic", "1", "points", "fours"]


@pytest.mark.parametrize(
    "bad", [{"held_on": "March"}, {"held_on": ""}, {"rules": "x"}, {"length": "9"}]
)
def test_a_bad_plan_is_refused_with_the_rest_still_typed(keeper, group, bad):
    sent = PLAN | {"name": "Fridays"} | bad
    response = keeper.submit(f"/groups/{group.id}/nights/new", sent)
    assert response.status_code == 422
    assert 'value="Fridays"' in response.text


def test_a_guest_with_a_ticked_players_name_is_refused_and_nothing_typed_is_lost(keeper, group):
    night = new_night(group, ["Ann"])
    (ann,) = state_of(night).here
    response = keeper.submit(f"/nights/{night.id}/players", {"here": ann, "guests": "Zoe\nANN"})
    assert response.status_code == 422
    assert "add an initial" in response.text
    assert "Zoe\nANN" in response.text
    assert f'value="{ann}" checked' in response.text


def test_three_players_are_told_how_many_it_takes(keeper, group):
    night = new_night(group, NAMES[:3])
    response = keeper.submit(f"/nights/{night.id}/games/1/seat")
    assert response.status_code == 409
    assert "at least 4 players" in response.text


def test_wishes_are_made_and_dropped_from_their_page(keeper, group):
    night = new_night(group)
    ann, bo, cy, *_ = sorted(state_of(night).here)
    address = f"/nights/{night.id}/wishes"
    keeper.submit(address, {"one": ann, "other": bo})
    keeper.submit(address, {"player": cy})
    assert "Ann and Bo stay partners" in keeper.submit(address, {"one": cy, "other": bo}).text
    assert (state_of(night).couples, state_of(night).staying) == ([(ann, bo)], {cy})
    keeper.submit(f"{address}/change-partners", {"player": bo})
    keeper.submit(f"{address}/change-tables", {"player": cy})
    assert (state_of(night).couples, state_of(night).staying) == ([], set())


def test_the_displays_link_only_watches_and_can_be_replaced(app, keeper, group):
    night, other = new_night(group), new_night(group)
    game_id = start_next(night).tables[0].game_id
    room = app.test_client().follow(links.night_link(night))
    assert "Every table is playing" in room.get(f"/nights/{night.id}/display").text
    assert room.get(f"/nights/{night.id}").status_code == 403
    assert room.get(f"/nights/{night.id}/games/1/sheets.pdf").status_code == 403
    assert room.submit(f"/nights/{night.id}/games/2/seat").status_code == 403
    assert room.get(f"/nights/{other.id}/display").status_code == 404
    assert room.get(f"/games/{game_id}").status_code == 404
    keeper.submit(f"/nights/{night.id}/share")
    assert room.get(f"/nights/{night.id}/display").status_code == 404


@pytest.mark.usefixtures("pango")
def test_each_table_gets_a_page_with_its_names_and_a_code_for_that_game_alone(
    keeper, group, monkeypatch
):
    night = new_night(group, NAMES[:11])
    start_next(night)
    encoded, qr_code = [], papers.qr_code
    monkeypatch.setattr(papers, "qr_code", lambda *a: encoded.append(a[0]) or qr_code(*a))
    pages = pages_of(keeper.get(f"/nights/{night.id}/games/1/sheets.pdf"))
    games = [game for game, _ in scoring_links(night, 1)]
    assert len(pages) == 3
    for page, game, address in zip(pages, games, encoded, strict=True):
        assert all(words in text_of(page) for words in (game.title, *game.names))
        opened = [links.open_game([address.rpartition("/")[2]], each.id) for each in games]
        assert [each for each in opened if each] == [(game, links.Role.PLAYER)]


@pytest.mark.usefixtures("pango")
def test_the_seating_list_is_by_name_with_table_and_partner(keeper, group):
    night = new_night(group, ["Zoe", "<b>Al", "Cy", "bo", "Di"], fours_only=True)
    sitting, people = seat_next(night), state_of(night).people
    said = {people[sitting.resting[0]].name: "Resting"}
    for side in sitting.tables[0].sides:
        said |= {people[one].name: f"1 {people[other].name}" for one, other in (side, side[::-1])}
    text = text_of(*pages_of(keeper.get(f"/nights/{night.id}/games/1/seating.pdf")))
    assert text.endswith(" ".join(f"{n} {said[n]}" for n in ("<b>Al", "bo", "Cy", "Di", "Zoe")))


@pytest.mark.usefixtures("pango")
def test_a_late_correction_reaches_every_page_print_and_export(keeper, group):
    night = new_night(group, NAMES[:4], rank_by="share")
    play_next(night)
    keeper.submit(f"/groups/{group.id}/seasons/new", SEASON | {"ranking": "share"})
    key = seasons.seasons_of(group)[0].id
    winner = min(finish(night, 1, 1, 3234, 2000).sides[0].players)
    of_night, of_season = f"/nights/{night.id}", f"/groups/{group.id}/seasons/{key}"

    for page in (of_night, f"{of_night}/display", f"{of_night}/standings", of_season):
        assert re.search(r"100% · margin \+1,234 (1 night )?1 3,234", words_of(keeper.get(page)))
    for pdf in (f"{of_night}/standings.pdf", f"{of_season}/standings.pdf"):
        text = text_of(*pages_of(keeper.get(pdf)))
        assert all(words in text for words in ("Beat 100% · margin +1,234", "1 1 3,234"))
    for export in (f"{of_night}/standings/export", f"{of_season}/export"):
        rows = list(csv.reader(io.StringIO(keeper.get(export).text)))
        assert rows[1] == ["1", winner, "1", "1", "100.0", "1234.0", "3234", "1.0"]


def test_a_name_like_a_formula_is_exported_as_text(keeper, group):
    night = new_night(group, ["=1+1", *NAMES[:3]])
    play_next(night)
    book = keeper.get(f"/nights/{night.id}/standings/export?format=xlsx").data
    cells = {cell.value: cell.data_type for cell in load_workbook(io.BytesIO(book)).active["B"]}
    assert cells["=1+1"] == "s"


def test_a_season_must_end_after_it_begins(keeper, group):
    sent = SEASON | {"last_day": "2024-12-31"}
    response = keeper.submit(f"/groups/{group.id}/seasons/new", sent)
    assert (response.status_code, seasons.seasons_of(group)) == (422, [])
    assert "before the first day" in response.text


def test_another_groups_season_cannot_be_seen_changed_or_deleted(keeper, group):
    others = groups.add_group("Others")
    plan = seasons.SeasonPlan("Theirs", date(2025, 1, 1), date(2025, 2, 1))
    key = seasons.save_season(others, new_id(), plan).id
    assert keeper.get(f"/groups/{group.id}/seasons/{key}").status_code == 404
    keeper.submit(f"/groups/{group.id}/seasons/new", SEASON | {"once": key})
    keeper.submit(f"/groups/{group.id}/seasons/{key}/delete")
    assert [season.name for season in seasons.seasons_of(others)] == ["Theirs"]


@pytest.mark.parametrize("day", ["0225-03-14", "2925-03-14"])
def test_a_slip_in_a_night_s_year_is_caught(keeper, group, day):
    sent = PLAN | {"held_on": day}
    assert "Check the year" in keeper.submit(f"/groups/{group.id}/nights/new", sent).text
    assert nights.last_night(group) is None


@pytest.mark.parametrize("line", ["Tom, Dick, Harry", "Tom & Sue", "Tom and Sue"])
def test_several_guests_on_one_line_are_not_taken_for_one_player(keeper, group, line):
    night = new_night(group, [])
    address = f"/nights/{night.id}/players"
    assert "several people" in keeper.submit(address, {"guests": f"Jo\n{line}"}).text
    assert not state_of(night).here
    answer(
        keeper,
        keeper.submit(address, {"guests": "Smith, Jo\nSandy Anderson"}),
        "Yes, save it as it is",
    )
    assert len(state_of(night).here) == 2


def hidden_in(page):
    return dict(re.findall(r'name="(seen|seats)" value="([^"]*)"', page.text))


def test_a_game_is_taken_back_only_after_asking(keeper, group):
    night = new_night(group)
    start_next(night)
    address = f"/nights/{night.id}/games/1/take-back"
    assert f'<a href="{address}">' in keeper.get(f"/nights/{night.id}").text
    asked = keeper.get(address)
    assert len(state_of(night).games) == 1
    keeper.submit(address, hidden_in(asked))
    assert state_of(night).games == []
    assert keeper.get(address).location == f"/nights/{night.id}"


def test_only_those_who_can_be_swapped_are_offered(keeper, group):
    night = new_night(group, NAMES[:9], fours_only=True)
    start_next(night)
    finish(night, 1, 1, 300, 400)
    page = keeper.get(f"/nights/{night.id}/games/1/swap").text
    assert set(re.findall(r", (table \d|resting)</option>", page)) == {"table 2", "resting"}


def test_a_deleted_table_leads_to_its_game_and_offers_no_swap(keeper, group):
    night = new_night(group, NAMES[:4])
    start_next(night)
    game = game_at(night, 1, 1)
    set_deleted(game, True, "Test phone")
    page = keeper.get(f"/nights/{night.id}").text
    assert f'href="/games/{game.id}"' in page
    assert "Tap its number to bring it back" in page
    assert "Swap two" not in page


def test_a_guest_who_is_taken_for_an_absent_player_is_pointed_out(keeper, group):
    new_night(group, ["Ann", "Bo"])
    night = new_night(group, ())
    keeper.submit(f"/nights/{night.id}/players", {"guests": "ann\nZed"})
    assert "The group already has Ann, now ticked." in keeper.get(f"/nights/{night.id}").text


@pytest.mark.parametrize(("prepare", "told"), [(start_next, True), (play_next, False)])
def test_an_arrival_in_mid_game_is_said_to_count_from_the_next(keeper, group, prepare, told):
    night = new_night(group)
    prepare(night)
    keeper.submit(f"/nights/{night.id}/players", {"guests": "Zed"})
    assert ("this counts from game 2" in keeper.get(f"/nights/{night.id}").text) == told


def test_a_new_club_is_asked_how_it_ranks_and_only_once(keeper, group):
    address = f"/groups/{group.id}/nights/new"
    form = open_form(keeper, address)
    assert "Who comes first? Choose one." in words_of(form.send())
    form.send({"ranking": "share"})
    open_form(keeper, address).send()
    assert [nights.plan_of(n).rank_by for n, _ in nights.nights_of(group)[0]] == ["share"] * 2


def test_the_night_ends_with_its_winners_and_high_score_to_read_out_and_share(keeper, group):
    night = new_night(group)
    first, second = start_next(night).tables
    finish(night, 1, 1, 5200, 5100)
    address = f"/nights/{night.id}/standings"
    assert "no result yet from table 2. Totals for game 1 Leading" in words_of(keeper.get(address))
    finish(night, 1, 2, 100, 300)

    page, people = keeper.get(address), state_of(night).people
    best, next_best = ([people[p].name for p in s] for s in (first.sides[0], second.sides[1]))
    assert "Winners {} 1 win and 5,200 points {} 1 win".format(*best) in words_of(page)
    assert f"Third {next_best[0]} 1 win and 300 points" in words_of(page)
    assert "High score: 5,200 {} and {} Game 1, table 1".format(*best) in words_of(page)
    assert "Most wins comes first. Points settle a tie." in words_of(page)
    poster = json.loads(re.search("data-poster='([^']*)'", page.text)[1])
    assert poster["text"] == (
        "Club night, Mar 14, 2025: {0} and {1} came first with 1 win and 5,200 points. "
        "High score: 5,200 by {0} & {1}."
    ).format(*best)
    assert poster["rows"][2] == [f"3. {next_best[0]}", "1", "300"]


def test_half_a_win_is_written_as_on_paper():
    assert [win_count(Fraction(halves, 2)) for halves in (0, 1, 2, 5)] == ["0", "½", "1", "2½"]


def test_halves_are_rounded_as_on_paper():
    assert share_beaten(Fraction(5, 16)) == "31.3%"
    margins = [mean_margin(Fraction(quarters, 4)) for quarters in (10, -10, -1)]
    assert margins == ["+3", "\N{MINUS SIGN}3", "0"]


def test_no_text_in_a_form_s_id_reaches_the_database(keeper, group):
    assert keeper.submit(f"/groups/{group.id}/nights/new", PLAN | {"once": "\0"}).status_code == 303
    assert nights.last_night(group).id.isalnum()
