"""The checks that need the whole file or the rules: dates, repeats, spellings and odd scores."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from math import gcd

from scorekeeper.exchange.spreadsheet.answers import DATE_ORDERS
from scorekeeper.exchange.spreadsheet.dates import possible_days, with_year
from scorekeeper.exchange.spreadsheet.found import FoundGame
from scorekeeper.exchange.spreadsheet.games import PlacedGame
from scorekeeper.exchange.spreadsheet.grid import Tab, quoted
from scorekeeper.exchange.spreadsheet.questions import Choice, Findings, choices_for
from scorekeeper.exchange.spreadsheet.side_cells import best_spellings, side_key
from scorekeeper.game.names import tidy_note
from scorekeeper.game.rules import Rules
from scorekeeper.game.unlikely import great_round, unlikely_rounds, unlikely_totals
from scorekeeper.game.words import figure
from scorekeeper.refusal import Refusal

# Matches text in another alphabet that was decoded as Western European: a symbol among letters, two
# accented letters together, or an accented capital after a small letter.
_GARBLED = re.compile(r"[¡-¿×÷ƒ‚„†‡ˆ‰‹›•˜™€ðþýÐÞÝ]|[À-ÿŠšŽžŒœŸ]{2}|[a-z][À-ÞŠŽŒŸ]")  # noqa: RUF001


def settle_dates(written: Mapping[str, tuple[Tab, int]], findings: Findings) -> dict[str, date]:
    """Returns the day that each written date stands for, and asks about doubtful ones.

    `written` has each date's text, with the tab and row in which it first appears.
    """
    answers, days = findings.answers, {}
    whole = {text: with_year(text, answers.year) for text in written}
    possible = possible_days(whole.values(), answers.dates)
    # Tomorrow is allowed, because the person's time zone may be ahead of UTC.
    tomorrow = datetime.now(UTC).date() + timedelta(1)
    for text, (tab, row) in written.items():
        if (readings := possible.get(whole[text])) is None:
            continue
        if not readings:
            cause = f"{quoted(text)} is not a date. Write it like 2025-07-14."
            findings.refuse(Refusal(cause, tab.place(row)), tab, [row])
            continue
        days[text] = day = next(iter(readings.values()))
        if len(set(readings.values())) > 1:
            choices = [
                Choice(f"{each.day} {each:%B %Y} ({DATE_ORDERS[order].lower()})", "dates", order)
                for order, each in readings.items()
            ]
            cause = f"The date {quoted(text)} is ambiguous. Which day is it?"
            findings.ask("dates", cause, choices, tab, [row])
        elif day > tomorrow:
            cause = f"{day.day} {day:%B %Y} is in the future. Is that the right date?"
            findings.confirm("future", cause, tab, [row])
    return days


def finish_games(
    placed: list[PlacedGame], days: Mapping[str, date], findings: Findings
) -> list[PlacedGame]:
    """Gives the games their dates and one spelling of each name, and asks about duplicates."""
    spelled = best_spellings(side for each in placed for side in each.game.sides)
    kept, seen, repeats = [], set(), findings.answers.repeats
    for each in placed:
        game, tab, day = each.game, each.layout.table.tab, days.get(each.date)
        note = game.note
        if each.date and not day:
            note = tidy_note(f"{each.date}\n{note}", tab.place(each.rows[0]))
            words = f"{quoted(each.date)} is not a whole date, so it is kept in the game’s note."
            findings.warn("date", words, tab.place(each.rows[0]))
        sides = tuple(spelled[side] for side in game.sides)
        each.game = replace(game, sides=sides, played_on=day, note=note)
        facts = (day, *sorted(zip(map(side_key, sides), game.totals, strict=True)))
        if facts in seen and repeats != "keep":
            if not repeats:
                cause = "An earlier game has the same date, players and totals as this one."
                findings.ask("repeats", cause, choices_for("repeats"), tab, each.rows)
            continue
        seen.add(facts)
        kept.append(each)
    return kept


def has_garbled_names(games: Iterable[FoundGame]) -> bool:
    """Returns whether any name seems to have been decoded with the wrong code page."""
    sides = {side for game in games for side in game.sides}
    return any(_GARBLED.search(name) for side in sides for name in (side.name, *side.players))


def ask_about_unlikely_games(placed: list[PlacedGame], rules: Rules, findings: Findings) -> None:
    """Asks the person to confirm games with too many rounds or unlikely points for `rules`."""
    cards = (*rules.cards.values(), *rules.melded_values.values())
    step = gcd(*cards, *(points for line in rules.lines for points in line.points))
    most, usual, answers = great_round(rules), rules.end.rounds, findings.answers
    for each in placed:
        game, tab = each.game, each.layout.table.tab
        is_numbered = each.layout.is_stated and each.layout.having("round", "round-points")
        if usual and len(game.rounds) > usual and not (answers.rounds_a_game or is_numbered):
            so_far = sorted(replace(game, rounds=game.rounds[:usual]).totals)
            if so_far[-1] != so_far[-2]:
                played, name = len(game.rounds), quoted(rules.name)
                cause = f"This game has {played} rounds, but {name} has {usual}. Is it one game?"
                findings.confirm("rounds", cause, tab, each.rows)
        if not each.layout.is_stated and (cause := _odd_points(game, rules, step or 1, most)):
            findings.confirm("figures", cause, tab, each.rows)


def _odd_points(game: FoundGame, rules: Rules, step: int, most: int) -> str:
    """Returns why a game's points are impossible or unlikely under `rules`, or "" if plausible."""
    figures = [points for row in game.rounds for points in row if points]
    if odd := [points for points in figures if points % step]:
        return (
            f"{quoted(rules.name)} can’t give {figure(odd[0])} points: its scores go in steps "
            f"of {step}. Are these the right figures?"
        )
    if max(map(abs, figures), default=0) <= most:
        return ""
    boxes = {str(box): points for box, points in enumerate([*figures, 0])}
    unlikely = unlikely_totals if game.final_only else unlikely_rounds
    return next((reason.cause for reason in unlikely(rules, boxes)), "")
