"""`Rules`, a whole rule set, with the checks that its sections agree with each other."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from scorekeeper.game.files.rule_values import WHOLE, Part, Words, Worth, when_written
from scorekeeper.game.files.spelling import known_keys
from scorekeeper.game.rules.declarations import Declaration, Topic, declarations_in
from scorekeeper.game.rules.lines import ALL_BOOKS, BUILT_IN_BOOKS, MELDED, Kind, Line, in_round
from scorekeeper.game.rules.play import Play
from scorekeeper.game.rules.sections import End, GoingOut, Minimum, Scoring
from scorekeeper.limits import MAX_LINES
from scorekeeper.refusal import Refusal, not_one_of

RANKS = ("joker", "2", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "black3", "red3")
BOOK_SIZE = 7
SMALLEST_MELD = 3
# What a book of threes may be made of.
THREES_OF = {"black": ("black3",), "red": ("red3",), "any": ("black3", "red3")}


def _ranks(cards: object) -> object:
    return known_keys(cards, RANKS) if isinstance(cards, dict) else cards


def _format(number: int) -> int:
    if number != 1:
        raise Refusal("Use format = 1.")
    return number


class Rules(Part):
    format: Annotated[int, WHOLE, AfterValidator(_format)]
    name: Words
    cards: Annotated[dict[str, Worth], when_written(_ranks)]
    lines: Annotated[tuple[Line, ...], Field(max_length=MAX_LINES)] = ()
    minimum: Minimum
    going_out: GoingOut = Field(default_factory=GoingOut)
    scoring: Scoring = Field(default_factory=Scoring)
    end: End
    play: Play = Field(default_factory=Play)

    @model_validator(mode="after")
    def _every_rank_has_a_value(self) -> Self:
        for rank in self.cards:
            if rank not in RANKS:
                raise Refusal(not_one_of(rank, RANKS), "cards")
        if missing := [rank for rank in RANKS if rank not in self.cards]:
            raise Refusal(f"Give a value for {', '.join(missing)}.", "cards")
        return self

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        keys = [line.key for line in self.lines]
        named = [("going_out.books", books) for books in self.going_out.books or ()]
        for players, by_round in (self.going_out.books_by_players or {}).items():
            named += [(f"going_out.books_by_players.{players}", books) for books in by_round]
        if extra := self.scoring.books_extra:
            if not any(extra.needs.values()):
                raise Refusal("Say which books earn the extra.", "scoring.books_extra.needs")
            named.append(("scoring.books_extra.needs", extra.needs))
        for index, line in enumerate(self.lines):
            if line.key in keys[:index]:
                raise Refusal(f'Two rows have the key "{line.key}".', f"lines.{index}.key")
            named.append((f"lines.{index}.against_unless", line.against_unless or {}))
        known = [*keys, ALL_BOOKS, MELDED]
        for place, thresholds in named:
            for key in thresholds:
                if key not in known:
                    raise Refusal(not_one_of(key, known), place)
        return self

    @model_validator(mode="after")
    def _the_extra_counts_books(self) -> Self:
        extra, place = self.scoring.books_extra, "scoring.books_extra.kinds"
        if not (extra and extra.kinds):
            return self
        for key in extra.kinds:
            if (line := self.line(key)) is None:
                raise Refusal(not_one_of(key, [each.key for each in self.lines]), place)
            if line.kind != "book":
                cause = f"“{line.label}” is not a kind of book, so it can't count toward the extra."
                raise Refusal(cause, place)
        if not extra.needs.get(ALL_BOOKS):
            raise Refusal("Say how many of these it takes, such as needs = { books = 7 }.", place)
        return self

    @model_validator(mode="after")
    def _threes_make_one_kind_of_book(self) -> Self:
        for index, line in enumerate(self.lines):
            if not line.threes:
                continue
            place = f"lines.{index}.threes"
            if line.kind != "book" or line.key in BUILT_IN_BOOKS:
                raise Refusal("Only a book with a row of its own can be made of threes.", place)
            if line is not self.book_of_threes:
                raise Refusal("Only one row can be the book of threes.", place)
            if not self.threes_in_books:
                raise Refusal("Red threes are laid down one by one, so they make no book.", place)
        return self

    @model_validator(mode="after")
    def _threes_meld_in_one_way(self) -> Self:
        if self.going_out.black_threes and (book := self.book_of_threes):
            raise Refusal(
                f"Threes are melded at any time for “{book.label}”, so they can't also be melded "
                "only when going out. Choose one of the two.",
                "going_out.black_threes",
            )
        return self

    @property
    def lays_red_threes(self) -> bool:
        """Whether red threes are laid on the table one by one, and scored in a row of their own."""
        return bool(self.lines_of("red3"))

    @property
    def book_of_threes(self) -> Line | None:
        return next((line for line in self.lines if line.threes), None)

    @property
    def threes_in_books(self) -> tuple[str, ...]:
        """The ranks allowed in a book of threes. Excludes red threes if they are scored singly."""
        book = self.book_of_threes
        ranks = THREES_OF[book.threes] if book and book.threes else ()
        return tuple(rank for rank in ranks if not (rank == "red3" and self.lays_red_threes))

    @property
    def threes_in_melds(self) -> tuple[str, ...]:
        """The ranks of the threes that can be melded, whether for a book or on going out."""
        return ("black3",) if self.going_out.black_threes else self.threes_in_books

    @property
    def melded_values(self) -> Mapping[str, int]:
        """The points for a melded card, by rank. They differ from `cards` only for threes."""
        stated = {"black3": self.scoring.melded_black3, "red3": self.scoring.melded_red3}
        return self.cards | {rank: value for rank, value in stated.items() if value is not None}

    def for_players(self, players: int) -> "Rules":
        """Returns a copy in which each `_by_players` rule is applied for this many players.

        If `players` is 0, meaning unknown, the rules that depend on it become None.
        """
        settled: dict[str, Part] = {}
        if by_players := self.going_out.books_by_players:
            books = by_players.get(str(players), self.going_out.books) if players else None
            changes = {"books": books, "books_by_players": None}
            settled["going_out"] = self.going_out.model_copy(update=changes)
        if (play := self.play.for_players(players)) is not self.play:
            settled["play"] = play
        return self.model_copy(update=settled) if settled else self

    def line(self, key: str) -> Line | None:
        return next((line for line in self.lines if line.key == key), None)

    def lines_of(self, kind: Kind) -> list[Line]:
        return [line for line in self.lines if line.kind == kind]

    def books_to_go_out(self, number: int) -> Mapping[str, int]:
        books = in_round(self.going_out.books or ({},), number)
        return {key: count for key, count in books.items() if count}

    def values_by_round(self) -> list[tuple[str, Sequence[object]]]:
        """Returns the name of each rule that can change by round, with its value in each round."""
        to_go_out = (self.going_out.books, *(self.going_out.books_by_players or {}).values())
        every: list[tuple[str, Sequence[object] | None]] = [
            ("The first meld", self.minimum.by_round),
            *(("What it takes to go out", needs) for needs in to_go_out),
            ("The draw", self.play.draw),
            *((f"“{row.label}”", n) for row in self.lines for n in (row.points, row.points_if_out)),
        ]
        return [(name, values) for name, values in every if values]

    def as_data(self) -> dict[str, Any]:
        """Returns the rules as a new dict in the shape of a rules file, to store or to edit."""
        data = self.model_dump(mode="json", by_alias=True, exclude_none=True)
        if not data["scoring"]:
            del data["scoring"]
        return data

    @cached_property
    def scoring_key(self) -> str:
        """A hash that is equal for rule sets that score alike, whatever their labels."""
        always = {"key", "kind", "points", "extra", "against_unless"}
        lines = {line.key: line.model_dump(mode="json", include=always) for line in self.lines}
        facts: list[object] = [self.cards, lines, self.end.rounds, self.end.target]
        extra = self.scoring.books_extra
        # Games store this hash, so a newer rule may add to it only when its value is unusual.
        departures: dict[str, object] = {
            "if out": {line.key: line.points_if_out for line in self.lines if line.points_if_out},
            "skips cards in books": self.scoring.skips_cards_in_books,
            "forgives leftovers": self.scoring.forgives_leftovers,
            "extra": extra and extra.model_dump(exclude_none=True),
        }
        # Stored hashes have these three rules under the names above. Others use their field's name.
        named = {"cards_in_books", "leftovers_if_out", "books_extra"}
        for key, value in self.scoring.model_dump(exclude=named).items():
            departures[key] = DECLARED[key].is_unusual_in(self) and [value]
        facts += [{name: fact} for name, fact in departures.items() if fact]
        return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def _declared_rules() -> dict[str, Declaration]:
    sections: dict[str, type[Part]] = {
        "scoring": Scoring,
        "minimum": Minimum,
        "going_out": GoingOut,
        "end": End,
        "play": Play,
    }
    rules = [
        replace(rule, section=name)
        for name, section in sections.items()
        for rule in declarations_in(section)
    ]
    place = {rule.key: index for index, rule in enumerate(rules)}
    rules.sort(key=lambda rule: place[rule.listed_before or rule.key])
    return {rule.key: rule for rule in rules}


# Every declared rule by its field's name, in the order in which differences are listed.
DECLARED = _declared_rules()


def rules_about(*topics: Topic) -> list[Declaration]:
    return [rule for topic in topics for rule in DECLARED.values() if rule.topic == topic]
