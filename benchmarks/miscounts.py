"""Measures how often the warnings are wrong on legal rounds, and how many mistakes they catch.

Run it with `python -m benchmarks.miscounts`. docs/miscounts.md gives the method.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from random import Random

from benchmarks.estimate import lead_in, mid_round_leads, spread
from benchmarks.stage import Row
from scorekeeper.game.computer.self_play import play_round
from scorekeeper.game.miscounts import miscounts
from scorekeeper.game.miscounts.questions import may_have_skipped_books
from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules, in_round
from scorekeeper.game.scoring import left_points, melded_points, round_points
from scorekeeper.game.tally import Tally, counts_of
from scorekeeper.game.warnings import broken_rules
from scorekeeper.limits import MAX_COUNT

SEATINGS = ((1, 1), (1, 1, 1), (2, 2), (1, 1, 1, 1, 1), (2, 2, 2), (3, 3))
WORTH_CATCHING = 300
_TRIES = 10


@dataclass(frozen=True)
class Ending:
    """A round as it ended, with every side counted."""

    rules: Rules
    players: tuple[int, ...]
    number: int
    tallies: tuple[Tally, ...]

    def points(self, tally: Tally) -> int:
        return round_points(self.rules, tally, self.number)

    def warns(self, side: int) -> bool:
        given = self.rules, self.tallies, side, self.number
        minimum = self.rules.minimum.needed(self.number, 0)
        return any(broken_rules(*given, minimum)) or any(miscounts(*given, self.players))

    def asks(self, side: int) -> bool:
        return may_have_skipped_books(self.rules, self.tallies[side])

    def with_tally(self, side: int, tally: Tally) -> "Ending":
        return replace(self, tallies=(*self.tallies[:side], tally, *self.tallies[side + 1 :]))


def ways_to_write(ending: Ending) -> Iterator[Ending]:
    """Yields the same round by counts, with each part in points, with net cards, and as totals."""

    def ways(tally: Tally) -> Iterator[Tally]:
        melded, left = melded_points(ending.rules, tally), left_points(ending.rules, tally)
        lines = ending.points(tally) - melded + left
        for parts in product((tally.lines, lines), (tally.melded, melded), (tally.left, left)):
            yield Tally(*parts)
        yield Tally(tally.lines, cards=melded - left)
        yield Tally(lines, cards=melded - left)
        yield Tally(total=ending.points(tally))

    for tallies in zip(*map(ways, ending.tallies), strict=True):
        yield replace(ending, tallies=tallies)
    yield replace(ending, players=(0,) * len(ending.players))


def _retyped(
    ending: Ending, tally: Tally, chance: Random, retype: Callable[[int, int], int]
) -> Tally:
    """Replaces one count, chosen at random, with `retype(count, points for each)`."""
    rules = ending.rules
    rows = {x.key: in_round(x.points, ending.number) for x in rules.lines if not x.yes_or_no}
    fields = [
        (part, key, values[key])
        for part, values in (
            ("lines", rows),
            ("melded", rules.melded_values),
            ("left", rules.cards),
        )
        for key in counts_of(getattr(tally, part))
        if key in values
    ]
    part, key, each = chance.choice(fields)
    counts = getattr(tally, part)
    typed = retype(counts[key], each)
    # The form refuses a count past the limit, so that mistake never reaches the warnings.
    if typed > MAX_COUNT:
        return tally
    parts = tally.as_data()
    parts[part] = {**counts, key: typed}
    return Tally(**parts)


def _extra_digit(ending: Ending, tally: Tally, chance: Random) -> Tally:
    return _retyped(ending, tally, chance, lambda count, _: count * 10 + chance.randrange(10))


def _points_for_a_count(ending: Ending, tally: Tally, chance: Random) -> Tally:
    return _retyped(ending, tally, chance, lambda count, each: count * each)


def _books_skipped(ending: Ending, tally: Tally, _: Random) -> Tally:
    books = [line.key for line in ending.rules.lines if line.kind == "book"]
    return replace(tally, lines={k: n for k, n in counts_of(tally.lines).items() if k not in books})


Mistake = Callable[[Ending, Tally, Random], Tally]
MISTAKES: dict[str, Mistake] = {
    "an extra digit": _extra_digit,
    "points typed for a count": _points_for_a_count,
    "the table cards skipped": lambda _, tally, __: replace(tally, melded=None),
    "the books skipped": _books_skipped,
    "table and leftover cards swapped": lambda _, t, __: replace(t, melded=t.left, left=t.melded),
}
# A stricter form of "the books skipped", in which red threes and going out are skipped too.
HARDER: dict[str, Mistake] = {
    **MISTAKES,
    "the books skipped": lambda _, tally, __: replace(tally, lines=None),
}


@dataclass
class Figures:
    legal_rounds: int = 0
    legal_rounds_warned: int = 0
    legal_sides: int = 0
    legal_sides_asked: int = 0
    estimate_errors: dict[str, list[int]] = field(default_factory=dict)
    # By kind of mistake, rule set and seating.
    made: Counter[tuple[str, str, tuple[int, ...]]] = field(default_factory=Counter)
    caught: Counter[tuple[str, str, tuple[int, ...]]] = field(default_factory=Counter)
    noticed: Counter[tuple[str, str, tuple[int, ...]]] = field(default_factory=Counter)

    def mistakes(self, *among: object) -> int:
        return sum(n for case, n in self.made.items() if all(each in case for each in among))

    def share_caught(self, *among: object, or_asked: bool = False) -> float:
        """Returns the share caught of a kind of mistake, rule set or seating. Kinds weigh alike."""
        found = self.noticed if or_asked else self.caught
        shares = [
            sum(n for case, n in found.items() if {kind, *among} <= {*case}) / made
            for kind in MISTAKES
            if (made := self.mistakes(kind, *among))
        ]
        return sum(shares) / len(shares)


def _with_mistake(ending: Ending, mistake: Mistake, chance: Random) -> tuple[Ending, int] | None:
    """Makes this mistake for a random side. Returns None if no try changes the score enough."""
    for _ in range(_TRIES):
        side = chance.randrange(len(ending.players))
        right = ending.tallies[side]
        wrong = mistake(ending, right, chance)
        if abs(ending.points(wrong) - ending.points(right)) >= WORTH_CATCHING:
            return ending.with_tally(side, wrong), side
    return None


def measure(
    rounds_each: int = 100, seed: int = 1, mistakes: dict[str, Mistake] = MISTAKES
) -> Figures:
    """Plays this many rounds of each built-in rule set at each seating."""
    chance, figures = Random(seed), Figures()
    for name, players, index in product(PRESETS, SEATINGS, range(rounds_each)):
        rules, number = preset(name), index % 4 + 1
        tallies = play_round(rules, players, number, chance, "yardstick")
        ending = Ending(rules, players, number, tuple(tallies))
        figures.legal_rounds += 1
        figures.legal_rounds_warned += any(
            way.warns(side) for way in ways_to_write(ending) for side in range(len(players))
        )
        figures.legal_sides += len(players)
        figures.legal_sides_asked += sum(map(ending.asks, range(len(players))))
        figures.estimate_errors.setdefault(name, []).append(lead_in(rules, tallies, number).error)
        for kind, mistake in mistakes.items():
            if mistaken := _with_mistake(ending, mistake, chance):
                figures.made[kind, name, players] += 1
                wrong, side = mistaken
                figures.caught[kind, name, players] += (warned := wrong.warns(side))
                figures.noticed[kind, name, players] += warned or wrong.asks(side)
    return figures


def rows() -> Iterator[Row]:
    figures = measure()
    warned, caught = figures.legal_rounds_warned, figures.share_caught()
    yield Row(
        "Legal rounds warned about", f"{warned} of {figures.legal_rounds:,}", "", "none", not warned
    )
    yield Row("Mistakes of 300 points or more caught", f"{caught:.1%}", "", "85%", caught >= 0.85)
    noticed = figures.share_caught(or_asked=True)
    yield Row("The same, warned or asked about", f"{noticed:.1%}", "", "95%", noticed >= 0.95)
    asked = figures.legal_sides_asked / figures.legal_sides
    yield Row("Legal sides asked about", f"{asked:.1%}", "", "3%", asked <= 0.03)
    error = spread(figures.estimate_errors["standard"])
    yield Row("Error of the estimated lead, at a round's end", error, "", "", True)
    error = spread([lead.error for lead in mid_round_leads()])
    yield Row("The same, in mid-round", error, "", "", True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100, help="for each rule set and seating")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--harder", action="store_true", help="skip the bonuses with the books")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    figures = measure(options.rounds, options.seed, HARDER if options.harder else MISTAKES)
    print(f"Legal rounds warned: {figures.legal_rounds_warned} of {figures.legal_rounds:,}")
    print(f"Mistakes of {WORTH_CATCHING} points or more caught: {figures.share_caught():.1%}")
    print(f"Warned or asked about: {figures.share_caught(or_asked=True):.1%}")
    print(f"Legal sides asked: {figures.legal_sides_asked} of {figures.legal_sides:,}")
    for name, errors in figures.estimate_errors.items():
        print(f"Error of the estimated lead, {name}: {spread(errors)}")
    for group in (MISTAKES, PRESETS, SEATINGS):
        print()
        for each in group:
            label = each if isinstance(each, str) else "sides of " + "+".join(map(str, each))
            warned, noticed = (figures.share_caught(each, or_asked=ask) for ask in (False, True))
            print(f"  {label:34}{warned:7.1%}{noticed:7.1%} of {figures.mistakes(each):,}")


if __name__ == "__main__":
    main()
