import re
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.game.archive.story import story_of
from scorekeeper.game.presets import preset
from scorekeeper.game.short_game import short_game
from scorekeeper.game.standings import score_game
from scorekeeper.game.table import Sheet, Side
from scorekeeper.game.tally import Tally
from scorekeeper.limits import MAX_LINES, MAX_POINTS, MAX_ROUNDS
from scorekeeper.printing.grid import blank_sheet, grid_of
from scorekeeper.printing.page import Page
from scorekeeper.printing.sheet import lay_out
from tests.printing.reading import missing_from, text_of, type_sizes, words_on
from tests.printing.rule_sets import EVERY_SET, changed, row, with_rows

STANDARD = preset("standard")
COUNTED = Tally(
    {"clean": 1, "dirty": 2, "red3": 1, "out": 1},
    {"joker": 2, "A": 8, "K": 10, "5": 10},
    {"J": 1, "5": 1},
)
IN_POINTS = Tally(lines=800, melded=315, left=120, adjust=-50)
PAIRS = (Side(("Ann", "Bo")), Side(("Cy", "Di"), "The Aces"))


def game(rounds, sides=PAIRS, rules=STANDARD, ended=False, **about):
    standings = score_game(rules, [len(side.players) for side in sides], rounds, ended=ended)
    return Sheet(sides, standings, **about)


@pytest.mark.sweep
@pytest.mark.parametrize("name", EVERY_SET)
@pytest.mark.parametrize(("sides", "paper"), [(2, "a4"), (6, "letter")])
def test_a_blank_sheet_is_one_page(printed, name, sides, paper):
    rules = EVERY_SET[name]
    (page,) = printed("sheet", paper, sheet=blank_sheet(rules, [Side()] * sides))
    assert missing_from([page], [line.label for line in rules.lines]) == []
    assert round(page.mediabox.width) == {"letter": 612, "a4": 595}[paper]


def test_a_blank_sheet_has_values_in_its_labels_and_each_minimum():
    said = words_on("sheet", sheet=blank_sheet(preset("progressive"), [Side()] * 3))
    for words in ("Books of sevens 1,000 each", "Went out 500 / 600", "Round 4 meld 180"):
        assert words in said
    assert "Jokers = 50" in said
    assert "Round 2: 4 clean and 4 dirty books" in said


def test_a_minimum_by_score_is_given_for_each_side():
    sheet = game([[Tally(total=15000), Tally(total=14995)]], rules=preset("hand-knee-foot"))
    needs = grid_of(sheet, [1, 2, 3], [0, 1], for_pen=True).rows[0]
    assert [cell.points for cell in needs.cells] == ["50", "50", "90", "50", "", ""]


def test_a_finished_game_reads_back_from_one_page(printed):
    rounds = [[COUNTED, IN_POINTS]] * 3 + [[Tally(total=-135), Tally(cards=-40)]]
    about = {"played_on": date(2026, 3, 7), "place": "Lake house", "note": "Rained all day."}
    (page,) = printed("sheet", sheet=game(rounds, **about))
    said = text_of(page)
    assert f"{3 * 1695 - 135:,} Winner {3 * 945 - 40:,}" in said
    assert "1,695 945 −135 −40 Total so far" in said
    for words in ("March 7, 2026", "Lake house", "Rained all day.", "Ann & Bo", "Cy and Di"):
        assert words in said


def test_an_unfinished_game_leaves_the_rest_for_a_pen():
    said = words_on("sheet", sheet=game([[COUNTED, None]]))
    assert "Round 4 meld 150" in said
    assert "This round 1,695 Total so far 1,695 " in said
    assert "Wild books 1,500 each" in said
    assert "Winner" not in said


def test_a_tie_gets_its_extra_round():
    assert "Round 5 meld 150" in words_on("sheet", sheet=game([[COUNTED, COUNTED]] * 4))


def test_final_scores_alone_are_not_shown_as_a_round():
    sheet = game([[Tally(total=9000), Tally(total=9000)]], ended=True, final_only=True)
    said = words_on("sheet", sheet=sheet)
    assert said.count("9,000 Tied first") == 2
    assert "Round" not in said


counts = st.integers(0, 12)
points = st.none() | st.integers(0, 3000)
lines = st.dictionaries(st.sampled_from(["clean", "wild", "sevens", "red3"]), counts) | points
cards = st.dictionaries(st.sampled_from(["joker", "K", "red3"]), counts) | points


@given(st.builds(Tally, lines, cards, cards, adjust=points) | st.builds(Tally, lines, cards=points))
def test_every_column_adds_up(tally):
    sheet = game([[tally, None]], rules=preset("hand-knee-foot"))
    column = [
        int(each.cells[0].points.replace(",", "").replace("−", "-"))
        for each in grid_of(sheet, [1], [0], for_pen=False).rows
        if each.kind == "item"
    ]
    assert sum(column) == sheet.standings.totals[0]


@pytest.mark.parametrize("page", [Page(), Page("a4", large=True)])
def test_the_longest_game_has_every_score_once(page):
    rounds = [[Tally(total=-MAX_POINTS)] * 6] * MAX_ROUNDS
    grids = lay_out(game(rounds, (Side(),) * 6), page).grids
    columns = [(head.number, side) for each in grids for head in each.rounds for side in each.sides]
    assert columns == [(number, side) for number in range(1, MAX_ROUNDS + 1) for side in range(6)]
    assert grids[-1].rows[-1].cells[-1].points == f"−{MAX_ROUNDS * MAX_POINTS:,}"


def test_names_print_as_typed(printed):
    names = ("<b>Éva", "Ольга", "{{ 7*7 }}", "Josephine Mary Worthington")
    pages = printed("sheet", sheet=game([], tuple(Side((name,)) for name in names)))
    assert missing_from(pages, names) == []


def test_a_long_set_runs_on_with_its_heads_repeated(printed):
    rows = [
        row(f"k{n}", f"Special number {n} of this house", "count") for n in range(MAX_LINES - 5)
    ]
    first, second = printed("sheet", sheet=blank_sheet(with_rows(*rows), [Side()] * 2))
    assert "Clean books" in text_of(first)
    assert "Round 1" in text_of(second)
    assert missing_from([first, second], [each["label"] for each in rows]) == []


@pytest.mark.parametrize(
    ("name", "sides", "paper", "length"),
    [
        ("standard", 2, "letter", 1),
        ("standard", 2, "a4", 1),
        ("standard", 3, "letter", 2),
        ("progressive", 2, "a4", 2),
        ("standard", 6, "letter", 4),
    ],
)
def test_large_print_is_large_and_has_whole_rounds_on_every_page(
    printed, name, sides, paper, length
):
    pages = printed("sheet", paper, large=True, sheet=blank_sheet(preset(name), [Side()] * sides))
    assert len(pages) == length
    assert min(size for page in pages for size in type_sizes(page)) >= 16
    for said in map(text_of, pages):
        assert said.count("Clean books") == said.count("Total so far") > 0
    assert "Jokers = 50" in text_of(pages[-1])
    assert sides > 2 or "Us Them Us Them" in text_of(pages[0])


@pytest.mark.parametrize(("sides", "length"), [(4, 1), (6, 2)])
def test_a_games_story_is_whole_on_its_last_page(printed, sides, length):
    others = [Tally({"clean": 1}, 100, 20)] * (sides - 1)
    sheet = game([[COUNTED, *others]] * 4, (Side(("Ann",)),) * sides)
    pages = printed("sheet", sheet=sheet, story=story_of(sheet))
    assert len(pages) == length
    assert "Round 4" in text_of(pages[0])
    assert missing_from(pages[-1:], ["Totals after", "Where the points", "Biggest round"]) == []


def test_a_long_name_in_the_charts_key_stays_out_of_the_table_beside_it(printed):
    sheet = game([[COUNTED, IN_POINTS]] * 4, (Side(("W" * 60,)), Side(("Bo",))))
    said = text_of(*printed("sheet", sheet=sheet, story=story_of(sheet)))
    key = said[said.index("Totals after") : said.index("Where the points")]
    assert key.count("W") == 60
    assert "W" * 30 not in key


def test_brackets_are_explained_where_there_are_any():
    said = "A figure in brackets says how many."
    assert said in words_on("sheet", sheet=game([[COUNTED, None]]))
    assert said not in words_on("sheet", sheet=game([[IN_POINTS, None]]))


def test_a_club_tables_later_pages_name_it_and_do_not_count_the_stack(printed):
    blank = blank_sheet(preset("progressive"), PAIRS)
    tables = [(replace(blank, title=f"Table {n}"), "QR") for n in (1, 2)]
    pages = printed("table_sheets", large=True, number=1, tables=tables)
    assert [re.findall(r"(?:Table|Page) \d", text_of(page)) for page in pages] == [
        [f"Table {n}"] for n in (1, 1, 2, 2)
    ]
    assert min(type_sizes(pages[0])) >= 16


def test_a_table_without_a_foot_has_none_on_its_sheet():
    sheet = replace(blank_sheet(changed({"play.foot": 0}), PAIRS), title="Canasta")
    assert "foot" not in words_on("sheet", sheet=sheet)


def test_a_club_s_one_round_game_is_not_called_round_one(printed):
    [page] = printed("sheet", sheet=blank_sheet(short_game(STANDARD, 1, 4), [Side()] * 2))
    assert "One round meld 150" in text_of(page)
