import re
from collections import Counter
from datetime import date

import pytest
from playwright.sync_api import expect

from scorekeeper.store import links
from scorekeeper.store.club import roster, seasons
from scorekeeper.store.club.nights import last_night
from scorekeeper.store.club.scores import scoring_links
from scorekeeper.store.club.state import state_of
from scorekeeper.store.database import db, new_id
from tests.fixtures.browsers import DESKTOP, check_page
from tests.fixtures.nights import NAMES, new_night, play_next, seat_next, start_next
from tests.fixtures.playing import as_keeper


def tap(page, name):
    named = {"name": re.compile(f"^{name}")}
    page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first.click()


def seat_and_start(page, number):
    """Returns the names on each side of each table, as the page shows them."""
    tap(page, f"Seat game {number}")
    if number == 1:
        tap(page, "Start game 1")
    expect(page.get_by_text("Every table is playing")).to_be_visible()
    return [
        [side.locator("bdi").all_inner_texts() for side in table.locator(".side").all()]
        for table in page.locator("#tables > li").all()
    ]


def hand_in(page, number, table, totals, questioned=False):
    page.locator(".actions").get_by_role("link", name="totals").click()
    for side, total in enumerate(totals):
        page.locator(f"#total-{table}-{side}").fill(str(total))
    page.get_by_role("button", name="Save", exact=True).click()
    if questioned:
        tap(page, "Yes, save it as it is")
    expect(page.get_by_text(f"Saved table {table} of game {number}")).to_be_visible()


def expect_standings(page, results):
    """Works out each player's wins and points from every table's sides and totals."""
    wins, points = Counter(), Counter()
    for sides, totals in results.values():
        for side, total in zip(sides, totals, strict=True):
            for name in side:
                wins[name] += total == max(totals)
                points[name] += total
    order = sorted(points, key=lambda name: (-wins[name], -points[name], name))
    expect(page.locator("#standings tbody bdi")).to_have_text(order)
    expect(page.locator("#standings th + td")).to_have_text(
        [re.compile(f"^{wins[name]}( of .)?$") for name in order]
    )
    expect(page.locator("#standings td:last-child")).to_have_text(
        [f"{points[name]:,}".replace("-", "−") for name in order]
    )


def test_a_night_of_eleven_with_a_late_arrival_an_early_leaver_and_a_corrected_score(
    open_phone, server, group
):
    page = as_keeper(open_phone, server, group, f"/groups/{group.id}/nights")
    tap(page, "Start a club night")
    page.get_by_label("Every round").check()
    page.get_by_label("Most wins").check()
    tap(page, "Next: who is here")
    page.get_by_label("Add guests").fill("\n".join(NAMES[:10]))
    expect(page.locator("#head-count")).to_have_text("10 here")
    tap(page, "Save")

    results = {}

    def play(number, tables):
        for table, sides in enumerate(tables, 1):
            if (number, table) not in results:
                totals = [(70 * number + 300 * table) * side - 135 for side in range(len(sides))]
                hand_in(page, number, table, totals)
                results[number, table] = sides, totals

    first = seat_and_start(page, 1)
    assert [len(sides) for sides in first] == [2, 3]
    db.session.rollback()
    night = last_night(group)
    room = open_phone(viewport=DESKTOP)
    room.clock.install()
    room.goto(f"{server.url}/j/{links.night_link(night).token}")
    play(1, first)

    tap(page, "Who is here")
    page.get_by_label("Add guests").fill("Kay")
    tap(page, "Save")
    second = seat_and_start(page, 2)
    assert sorted(name for t in second for side in t for name in side) == list(NAMES[:11])
    play(2, second)

    tap(page, "Who is here")
    page.get_by_label("Ann").uncheck()
    tap(page, "Save")
    third = seat_and_start(page, 3)
    assert sorted(name for t in third for side in t for name in side) == list(NAMES[1:11])

    # One table scans the code on its sheet; the other keeps paper.
    db.session.rollback()
    table = open_phone(f"{server.url}/j/{scoring_links(night, 3)[0][1].token}")
    expect(table.locator("#needs b")).to_have_text("120")
    table.context.set_offline(True)
    for total in (1695, 410):
        table.locator("#score").click()
        table.get_by_label("How to enter the score").select_option("total")
        table.locator("#total").fill(str(total))
        table.get_by_role("button", name="Save", exact=True).click()
    handed_in = table.get_by_text("The organiser has this score")
    expect(table.get_by_text("Not sent yet.")).to_be_visible()
    expect(handed_in).to_be_hidden()
    table.context.set_offline(False)
    results[3, 1] = third[0], [1695, 410]
    expect(page.get_by_text("Still playing: table 2.")).to_be_visible()
    expect(handed_in).to_be_in_viewport()
    play(3, third)

    pairs = [tuple(side) for sides, _ in results.values() for side in sides if len(side) == 2]
    assert len(pairs) == len(set(pairs))
    expect_standings(page, results)

    tap(page, "Game 1")
    results[1, 1] = first[0], [9000, 235]
    hand_in(page, 1, 1, results[1, 1][1], questioned=True)
    expect(page.locator("#table-1-1")).to_contain_text("9,000")
    tap(page, "‹ Night")
    room.clock.run_for(4000)
    for screen in (page, room):
        expect_standings(screen, results)


def test_a_room_of_200_is_searched_by_name_or_table(open_phone, server, group):
    night = new_night(group, [*(f"Player {n}" for n in range(199)), "Zoë"])
    start_next(night)
    page = as_keeper(open_phone, server, group, f"/nights/{night.id}")
    shown = page.locator("#tables > li:visible")
    for typed, found in (("zoe", "Zoë"), ("7", "Table 7")):
        page.get_by_label("Find a name").fill(typed)
        expect(shown).to_have_count(1)
        expect(shown).to_contain_text(found)

    late_scripts = []
    page.route("**/*.js*", lambda route: late_scripts.append(route))
    with page.expect_request("**/*.js*"):
        page.get_by_role("link", name="Who is here").click()
    page.get_by_label("Find a name").fill("ZOE")
    late_scripts.pop().continue_()
    page.unroute("**/*.js*")
    expect(page.locator("#roster input:visible")).to_have_count(1)
    page.locator("#roster input:visible").uncheck()
    tap(page, "Save")
    expect(page.get_by_text("Who is here: 199")).to_be_visible()


@pytest.mark.journey
def test_a_night_is_seated_swapped_and_started_with_scripts_off(open_phone, server, group):
    new_night(group, NAMES[:5])
    night = new_night(group, (), fours_only=True)
    address = f"/nights/{night.id}/players"
    page = as_keeper(open_phone, server, group, address, java_script_enabled=False)
    for button in ("Tick everyone", "Save", "Seat game 1"):
        tap(page, button)
    resting = page.locator("#resting bdi").inner_text()
    playing = page.locator("#table-1-1 bdi").first.inner_text()
    tap(page, "Swap two")
    page.get_by_label("This player").select_option(label=f"{resting}, resting")
    page.get_by_label("And this one").select_option(label=f"{playing}, table 1")
    tap(page, "Swap them")
    tap(page, "Start game 1")
    expect(page.get_by_text("Still playing: table 1.")).to_be_visible()
    expect(page.locator("#resting bdi")).to_have_text(playing)


def test_the_clubs_screens_can_be_read_by_everyone(open_phone, server, group):
    long_names = [f"{name} Vandenberghe" for name in (*NAMES[:8], "Wilhelmina")]
    night = new_night(group, [*long_names, "W" * 60, "שרה"])
    ann, bo, cy, *_ = sorted(state_of(night).here)
    roster.keep_together(night, ann, bo)
    roster.keep_table(night, cy, True)
    play_next(night)
    start_next(night)
    seat_next(night)
    plan = seasons.SeasonPlan("Spring", date(2025, 1, 1), date(2025, 6, 30))
    season = seasons.save_season(group, new_id(), plan)
    of_night = ["", "/players", "/wishes", "/change", "/display", "/games/2/totals"]
    of_night += ["/standings", "/games/1", "/cards", "/cards?players=12"]
    addresses = [f"/nights/{night.id}{tail}" for tail in of_night]
    addresses.append(f"/nights/{night.id}/games/3/take-back")
    addresses.append(f"/groups/{group.id}/tally-cards")
    page = as_keeper(open_phone, server, group, "/")
    for address in (*addresses, f"/groups/{group.id}/seasons/{season.id}"):
        assert page.goto(server.url + address).ok
        check_page(page)


def test_ticks_stay_with_their_players_through_a_reload_and_back(open_phone, server, group):
    night = new_night(group, NAMES[:5])
    page = as_keeper(open_phone, server, group, f"/nights/{night.id}/players")
    ticked, guests = page.locator("#roster :checked + bdi"), page.get_by_label("Add guests")
    page.get_by_label("Cy").uncheck()
    guests.fill("Abe")
    roster.mark_attendance(night, (), guests=["Al"])
    page.reload()
    expect(ticked).to_have_text(["Al", "Ann", "Bo", "Di", "Ed"])
    expect(guests).to_have_value("Abe")

    tap(page, "Save")
    expect(page.get_by_text("Ready to seat")).to_be_visible()
    page.go_back()
    expect(ticked).to_have_text(["Abe", "Al", "Ann", "Bo", "Di", "Ed"])
    expect(guests).to_have_value("")
    expect(page.locator("#head-count")).to_have_text("6 here")
