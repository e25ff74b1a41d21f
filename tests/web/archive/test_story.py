import gzip
from dataclasses import replace
from datetime import date

import pytest

from scorekeeper.game.table import Side
from scorekeeper.printing.document import compose
from scorekeeper.printing.page import Page
from scorekeeper.printing.typesetter import make_pdf
from scorekeeper.store import links
from scorekeeper.store.demo import made_up_games
from scorekeeper.store.scoring.games import start_game
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.web.access import Role
from scorekeeper.web.archive.highlights import story_with_records
from tests.fixtures.apps import new_game, totals
from tests.printing.reading import pages_in, text_of, words_on

COMEBACK = totals((-135, 1695), (2000, 1000), (1500, 1000), (1200, 500))
DAY = date(2024, 5, 1)


@pytest.fixture
def usual_game(group):
    """Two pairs, every card counted, a place and a note, and records broken."""
    new_game(group, totals(*[(10, 5)] * 4), played_on=date(2000, 1, 1))
    made = next(game for game in made_up_games(9, 1, DAY) if len(game.sides) == 2)
    return start_game(group, replace(made, place="The lake house", note="Snowed in."), "Phone")


def test_the_story_is_shared_as_plain_text(keeper, group):
    game = new_game(group, COMEBACK, played_on=DAY, place="The lake", note="Pie <after>.")
    response = keeper.get(f"/games/{game.id}/story.txt")
    assert response.content_type == "text/plain; charset=utf-8"
    assert response.text.split("\n\n") == [
        "Hand and Foot · May 1, 2024 · The lake",
        "Ann & Bo won by 370.",
        "Ann & Bo: 4,565\n  Rounds: −135 / 2,000 / 1,500 / 1,200\n"
        "Cy & Di: 4,195\n  Rounds: 1,695 / 1,000 / 1,000 / 500",
        "Biggest round: Ann & Bo scored 2,000 in round 2.\n"
        "Comeback: Ann & Bo won from 1,830 behind after round 1.",
        "Pie <after>.\n",
    ]


def test_names_stay_text_and_cannot_reorder_the_figures(keeper, group):
    game = new_game(group, COMEBACK, sides=(Side(("</textarea><i>",)), Side(("דוד",))))
    for address in ("story", "story/part"):
        page = keeper.get(f"/games/{game.id}/{address}").text
        assert "<i>" not in page
        assert "<bdi>דוד</bdi>" in page
    assert "\u2068" + "דוד" + "\u2069: 4,195" in keeper.get(f"/games/{game.id}/story.txt").text


def test_a_watcher_hears_of_a_record_but_not_the_other_games_score(keeper, stranger, group):
    new_game(group, totals((777, 1), (1, 1), (1, 1), (1, 1)), played_on=DAY)
    game = new_game(group, COMEBACK)
    stranger.follow(links.game_link(game, Role.WATCHER))
    for address in ("story", "story/part", "story.txt"):
        assert "2,000 points, beating 777" in keeper.get(f"/games/{game.id}/{address}").text
        watched = stranger.get(f"/games/{game.id}/{address}").text
        assert "New record, biggest round" in watched
        assert "beating" not in watched


def test_the_charts_table_has_a_row_per_side_when_there_are_many_sides(keeper, group):
    game = new_game(group, totals((1, 2, 3, 4), (10, 20, 30, 40)), [Side((n,)) for n in "ABCD"])
    part = keeper.get(f"/games/{game.id}/story/part").text
    assert "<bdi>C</bdi></th><td>3</td><td>33</td>" in part
    part = keeper.get(f"/games/{new_game(group, COMEBACK).id}/story/part").text
    assert (
        '>2</th><td data-side="Ann &amp; Bo">1,865</td><td data-side="Cy &amp; Di">2,695<' in part
    )


def test_the_scoreboards_part_is_a_small_fragment(keeper, usual_game):
    part = keeper.get(f"/games/{usual_game.id}/story/part")
    assert part.text.lstrip().startswith('<link rel="stylesheet"')
    for expected in ("<svg", "Where the points came from", "Biggest round", "New record"):
        assert expected in part.text
    assert len(gzip.compress(part.data)) <= 2048


@pytest.mark.parametrize(
    ("rounds", "more", "words"),
    [
        ((), {}, "No round has been scored"),
        ((), {"ended": True}, "No round has been scored"),
        (totals((100, None)), {}, "The story so far"),
        (totals((9000, 8000)), {"ended": True, "final_only": True}, "Only the final totals"),
    ],
)
def test_a_game_with_little_to_tell_says_why(keeper, group, rounds, more, words):
    game = new_game(group, rounds, **more)
    assert words in keeper.get(f"/games/{game.id}/story").text
    sheet = sheet_of(game)
    told = words_on("sheet", sheet=sheet, story=story_with_records(game))
    assert told == words_on("sheet", sheet=sheet)


def test_a_keeper_sets_and_clears_the_date_place_and_note(keeper, game):
    address = f"/games/{game.id}/details"
    keeper.submit(address, {"played_on": "2024-05-01", "place": " Café ", "note": "a\r\nb"})
    assert (game.played_on, game.place, game.note) == (DAY, "Café", "a\nb")
    assert 'value="2024-05-01"' in keeper.get(address).text
    keeper.submit(address, {"played_on": "", "place": "", "note": ""})
    assert (game.played_on, game.place, game.note) == (None, "", "")


@pytest.mark.parametrize("day", ["2024-02-30", "5/1/2024", "0024-05-01", "9999-01-01"])
def test_an_impossible_date_is_refused_and_the_note_stays_in_the_form(keeper, game, day):
    response = keeper.submit(f"/games/{game.id}/details", {"played_on": day, "note": "Pie"})
    assert response.status_code == 422
    assert 'id="played_on-error"' in response.text
    assert "Pie</textarea>" in response.text
    assert game.note == ""


def test_a_player_may_not_change_the_details(stranger, game):
    assert stranger.get(f"/games/{game.id}/story").status_code == 404
    stranger.follow(links.game_link(game, Role.PLAYER))
    assert stranger.submit(f"/games/{game.id}/details", {"note": "Mine"}).status_code == 403


def test_a_usual_game_and_its_story_print_on_one_page(pango, usual_game):
    context = {"sheet": sheet_of(usual_game), "story": story_with_records(usual_game)}
    for paper in ("letter", "a4"):
        document = compose("print/sheet.html", Page(paper), context)
        (page,) = pages_in(make_pdf(document))
        text = text_of(page)
        for expected in ("Totals after each", "Where the points came", "New record", "Snowed in."):
            assert expected in text
