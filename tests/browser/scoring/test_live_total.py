"""The script's arithmetic and markup, held to the server's."""

import json
import random

import pytest
from werkzeug.datastructures import MultiDict

from benchmarks.estimate import estimate
from scorekeeper.folders import STATIC
from scorekeeper.game.first_meld import meld_list
from scorekeeper.game.miscounts.questions import against_notes, may_have_skipped_books
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.price_list import price_list, rows_of
from scorekeeper.game.rules import RANKS, Rules
from scorekeeper.game.standings import score_game
from scorekeeper.game.tally import Tally
from scorekeeper.game.tracker import tracker_list
from scorekeeper.game.warnings import lacks_cards
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.store.scoring.sheets import Entry
from scorekeeper.web.scoring.count_form import count_form_for, typed_values
from tests.game.house_rules import STANDARD, house

TYPED = [
    *["", "0", "00", "7", "12+9", " 12 + 9 ", "12+", "1,695", "1.695", "-50", "−50", "-50+20"],
    *[
        "340+−15",
        "\uff15",
        "1000",
        "9" * 30,
        "1_0",
        "1,69",
        "12 9",
        "135-",
        "-",
        "+",
        "abc",
        "1e3",
        "y",
    ],
]


def random_rules(chance):
    keys = chance.sample(["clean", "dirty", "red3", "out", "constructor", "run", "ün"], 5)

    def by_round(*choices):
        return chance.choices(choices, k=chance.randint(1, 3))

    def line(key):
        data = {"key": key, "label": key.title(), "points": by_round(-100, 0, 100, 500)}
        data["kind"] = chance.choice(["book", "red3", "out", "count", "flag"])
        if chance.random() < 0.4:
            data["extra"] = {"at": chance.randint(1, 3), "points": chance.choice([-300, 400])}
        if chance.random() < 0.4:
            data["against_unless"] = needs(0)
        if chance.random() < 0.3:
            data["points_if_out"] = by_round(-50, 0, 200)
        return data

    def needs(least):
        named = chance.sample([*keys, "books", "melded"], chance.randint(1, 2))
        return {each: chance.randint(least, 2) for each in named}

    scoring = {
        rule: chance.choice([None, False]) for rule in ("cards_in_books", "leftovers_if_out")
    }
    scoring["books_extra"] = chance.choice([None, {"needs": needs(1), "points": 750}])
    lines = [line(key) for key in keys]
    books = [each["key"] for each in lines if each["kind"] == "book"]
    if books and chance.random() < 0.6:
        kinds = chance.sample(books, max(len(books) - 1, 1))
        scoring["books_extra"] = {"needs": needs(0) | {"books": 2}, "kinds": kinds, "points": 650}
    scoring |= {key: chance.choice([None, 0, 5, 25]) for key in ("melded_black3", "melded_red3")}
    steps = [{"points": 15}, {"from": 0, "points": 50}, {"from": 1500, "points": "a book"}]
    minimums = [{"by_round": by_round(50, 90, "a book")}, {"by_score": steps}]
    end = chance.choice([{"rounds": chance.randint(1, 3)}, {"target": 1000}])
    return Rules.model_validate(
        {
            "format": 1,
            "name": "Random",
            "cards": {rank: chance.choice([0, 5, 10, 50]) for rank in RANKS},
            "lines": lines,
            "minimum": chance.choice([*minimums, {"by_score": steps[1:]}]),
            "going_out": {"black_threes": chance.choice([None, True])},
            "scoring": scoring,
            "end": end | {"tie": chance.choice(["stands", "extra-round", "one-extra-round"])},
        }
    )


def random_tally(chance, rules):
    def section(keys, least):
        counts = {key: chance.randint(0, 3) for key in chance.sample(keys, chance.randint(0, 4))}
        return chance.choice([None, counts, counts, chance.randint(least, 900)])

    lines, adjust = section([line.key for line in rules.lines], -900), chance.choice([None, -50])
    by_parts = Tally(lines, section(RANKS, 0), section(RANKS, 0), adjust=adjust)
    net = Tally(lines, cards=chance.choice([-40, 0, 300]))
    return chance.choice([by_parts] * 5 + [net, Tally(total=1000), Tally(total=1000), None])


@pytest.fixture
def modules(open_phone):
    """The files as written, loaded as plain ES modules."""
    page = open_phone()
    page.route("**/", lambda route: route.fulfill(body="", content_type="text/html"))
    page.route("**/*.js", lambda r: r.fulfill(path=STATIC / r.request.url.split("/", 3)[-1]))
    page.goto("http://scores.test/")
    return page


def random_round(chance, rules, sides):
    """Some rounds are level, or ties would hardly ever be tried."""
    if chance.random() < 0.4:
        return [Tally(total=chance.choice([600, 600, 600, 0])) for _ in range(sides)]
    return [random_tally(chance, rules) for _ in range(sides)]


@pytest.mark.journey
def test_the_script_scores_random_games_as_the_server_does(modules):
    chance = random.Random(1)
    games, expected, tried = [], [], set()
    for _ in range(600):
        rules, sides = random_rules(chance), chance.choice([2, 2, 3, 4, 5, 6])
        rounds = [random_round(chance, rules, sides) for _ in range(chance.randint(0, 4))]
        ended = chance.random() < 0.2
        standings = score_game(rules, [1] * sides, rounds, ended=ended)
        decided = score_game(rules, [1] * sides, rounds).finished
        tallies = [[t and t.as_data() for t in row] for row in rounds]
        games.append([price_list(rules), sides, tallies, ended])
        expected.append(
            {
                "items": [
                    [s and [[i.label, i.count, i.points] for i in s.items] for s in row]
                    for row in standings.rounds
                ],
                "short": [[t and lacks_cards(rules, t) for t in row] for row in rounds],
                "totals": list(standings.totals),
                "leaders": list(standings.leaders),
                "rounds": [standings.rounds_begun, standings.next_round],
                "end": standings.finished,
                "minimums": list(standings.minimums(standings.next_round)),
            }
        )
        tried |= {sides, (decided, ended)}
        if decided and len(standings.winners) > 1:
            tried.add(rules.end.tie)
    script = """async (games) => {
      const { itemsOf, lacksCards, standingsOf } = await import("/scoring/pricing.js");
      return JSON.stringify(JSON.parse(games).map(([prices, sides, rounds, ended]) => {
        const game = standingsOf(prices, sides, rounds, ended);
        const each = (work) => rounds.map((row, n) => row.map((t) => t && work(t, n + 1)));
        return {
          items: each((t, n) => itemsOf(prices, t, n).map((i) => [i.label, i.count, i.points])),
          short: each((t) => lacksCards(prices, t)),
          totals: game.totals,
          leaders: game.leaders,
          rounds: [game.begun, game.next],
          end: game.finished,
          minimums: game.minimums(game.next),
        } })) }"""
    assert json.loads(modules.evaluate(script, json.dumps(games))) == expected
    endings = {(decided, ended) for decided in (True, False) for ended in (True, False)}
    assert tried == {2, 3, 4, 5, 6, *endings, "stands", "one-extra-round"}


def test_the_script_asks_warns_and_estimates_as_the_server_does(modules):
    chance, cases, expected = random.Random(1), [], []
    for index in range(500):
        rules = random_rules(chance) if index % 2 else preset(chance.choice([*PRESETS]))
        keys, number = [line.key for line in rules.lines], chance.randint(1, 4)
        noted, lines = ({k: chance.randint(0, 3) for k in chance.sample(keys, 3)} for _ in range(2))
        cards = chance.choice([{"K": 20, "A": chance.randint(7, 8)}, chance.randint(0, 700)])
        tally = chance.choice(
            [
                Tally(chance.choice([lines, noted, None, -100, 0, 300]), cards),
                Tally(chance.choice([None, 300]), cards=chance.randint(-50, 700)),
                Tally(total=500),
            ]
        )
        prices = price_list(rules) | {"tracker": tracker_list(rules)}
        cases.append([prices, tally.as_data(), noted, number])
        warnings = against_notes(rules, tally, noted, number)
        expected.append(
            [
                may_have_skipped_books(rules, tally),
                [[each.text, each.field] for each in warnings],
                estimate(rules, noted, number),
            ]
        )
    script = """async (cases) => {
      const { mayHaveSkippedBooks } = await import("/scoring/count/miscounts.js");
      const { againstNotes } = await import("/scoring/count/miscounts.js");
      const { estimateOf } = await import("/scoring/tracker/estimate.js");
      return JSON.stringify(JSON.parse(cases).map(([prices, tally, noted, round]) => [
        mayHaveSkippedBooks(prices, tally),
        againstNotes(prices, tally, noted, round).map((d) => [d.text, d.field]),
        estimateOf(prices, noted, round)])) }"""
    assert json.loads(modules.evaluate(script, json.dumps(cases))) == expected
    assert {asked for asked, *_ in expected} == {True, False}
    assert {bool(warnings) for _, warnings, *_ in expected} == {True, False}


def test_a_spare_book_stands_in_for_a_missing_one(modules):
    needs = [
        {"key": key, "count": 2, "label": key.title(), "one": f"{key} book", "many": f"{key} books"}
        for key in ("clean", "dirty")
    ]
    tracker = {"goals": [{"needs": needs, "ready": "May go out"}], "standIn": ["clean", "dirty"]}
    script = """async ([tracker, notes]) => {
      const { progressOf } = await import("/scoring/tracker/estimate.js");
      return notes.map((noted) => progressOf({ tracker }, noted, 1).words) }"""
    assert modules.evaluate(script, [tracker, [{"dirty": 3}, {"clean": 3}, {"clean": 4}]]) == [
        "Clean 0 of 2 · Dirty 2 of 2 · needs 2 more clean books",
        "Clean 2 of 2 · Dirty 1 of 2 · needs one more dirty book",
        "May go out",
    ]


BASIC = preset("basic")
TWO_NATURALS = {"max_wilds": None, "wild_ratio": "pair"}
# The rows are jokers, "A" for aces and twos, "K" for 8 to king, and "7" for 4 to 7.
FIRST_MELDS = [
    (STANDARD, {"joker": 1}, False),
    (STANDARD, {"joker": 2}, False),
    (STANDARD, {"joker": 1, "K": 1}, False),
    (STANDARD, {"joker": 1, "K": 1, "7": 1}, False),
    (STANDARD, {"joker": 1, "K": 2}, True),
    (STANDARD, {"joker": 1, "A": 2}, True),
    (STANDARD, {"K": 5}, True),
    (STANDARD, {"K": 5, "7": 1}, False),
    (STANDARD, {"K": 3, "A": 1}, True),
    (STANDARD, {"K": 2, "7": 2, "joker": 1}, False),
    (STANDARD, {"K": 2, "7": 2, "joker": 1, "A": 1}, True),
    (STANDARD, {"K": 3, "joker": 2}, False),
    (BASIC, {"K": 3, "joker": 2}, True),
    (STANDARD, {"joker": 3}, True),
    (BASIC, {"joker": 3}, False),
    (STANDARD, {"joker": 8}, False),
    (house(play={"books_grow": True}), {"joker": 8}, True),
    (house(play={"max_wilds": 0}), {"K": 4, "joker": 1}, False),
    (house(play=TWO_NATURALS), {"K": 2, "joker": 5}, True),
    (house(play=TWO_NATURALS), {"K": 1, "joker": 2}, False),
    (house(going_out={"black_threes": True}, scoring={"melded_black3": 20}), {"black3": 3}, False),
]


def test_every_card_of_a_first_meld_must_lie_in_a_legal_meld(modules):
    cases = [[meld_list(rules), counts] for rules, counts, _ in FIRST_MELDS]
    expected = [possible for *_, possible in FIRST_MELDS]
    script = """async (cases) => {
      const { canBeMelded } = await import("/scoring/board/first_meld.js");
      return JSON.parse(cases).map((each) => canBeMelded(...each)) }"""
    assert modules.evaluate(script, json.dumps(cases)) == expected


def test_the_script_reads_and_fills_the_form_as_the_server_does(app, modules):
    chance = random.Random(2)
    forms, expected = [], []
    for _ in range(300):
        rules = preset(chance.choice(PRESETS))
        rows = rows_of(rules)
        parts = ["lines", "melded", "left", "cards", "total"]
        boxes = [*(row.field for row in rows if not row.yes_or_no), *parts * 3, "adjust"]
        values = {name: chance.choice(TYPED) for name in chance.sample(boxes, 5)}
        ticks = [*(f"as_{part}" for part in parts), "lines.out"]
        values |= {name: "y" for name in ticks if chance.random() < 0.25}
        with app.test_request_context():
            way = " ".join(part for part in parts if f"as_{part}" in values)
            form = count_form_for(rules_to_text(rules))(formdata=MultiDict(values | {"way": way}))
            tally = form.tally() if form.validate() else None
        filled = typed_values(rows, Entry(tally=tally)).to_dict()
        filled |= {f"as_{part}": "y" for part in filled.pop("way", "").split()}
        forms.append([price_list(rules), values])
        errors = {name: texts[0] for name, texts in form.errors.items()}
        expected.append(errors or [tally and tally.as_data(), filled])
    script = """async (forms) => {
      const { readValues, valuesOf } = await import("/scoring/count/values.js");
      return JSON.stringify(JSON.parse(forms).map(([prices, values]) => {
        const { tally, errors } = readValues(prices, values);
        return Object.keys(errors).length ? errors : [tally, valuesOf(prices, { tally })] })) }"""
    assert json.loads(modules.evaluate(script, json.dumps(forms))) == expected
