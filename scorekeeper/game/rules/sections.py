"""The sections of a rules file: the minimum, going out, scoring and the end."""

from collections.abc import Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, Field, PlainSerializer, StrictInt, model_validator

from scorekeeper.game.files.rule_values import (
    WHOLE,
    ByRound,
    Part,
    Points,
    RowKeys,
    Thresholds,
    Worth,
    WorthOrWords,
    YesOrNo,
    one_of,
)
from scorekeeper.game.rules.declarations import Choice, Custom, Faq, Number, Tick, YesNo
from scorekeeper.game.rules.lines import in_round
from scorekeeper.limits import MAX_LINES, MAX_POINTS, MAX_ROUNDS, MAX_SEATS, MIN_SIDES
from scorekeeper.refusal import Refusal

if TYPE_CHECKING:
    from scorekeeper.game.rules.rule_set import Rules

TABLE_SIZES = tuple(str(players) for players in range(MIN_SIDES, MAX_SEATS + 1))

T = TypeVar("T")


def _table_size(text: str) -> str:
    if text not in TABLE_SIZES:
        raise Refusal(f"Use a number of players, from {MIN_SIDES} to {MAX_SEATS}.")
    return text


ByTableSize = dict[Annotated[str, AfterValidator(_table_size)], T]
Tie = Literal["extra-round", "one-extra-round", "stands"]


def _needs_dirty_books(rules: "Rules") -> bool:
    books = {line.key for line in rules.lines_of("book")}
    wanted = any(needs.get("dirty") for needs in rules.going_out.every_need)
    return wanted and books >= {"clean", "dirty"}


def _may_price_red_threes(rules: "Rules") -> bool:
    """Returns whether the editor should ask what a melded red three is worth."""
    return not rules.lays_red_threes or rules.scoring.melded_red3 is not None


class Step(Part):
    """One score band of the first-meld minimum, which is `points` from a score of `start` up."""

    start: Points | None = Field(default=None, alias="from")
    points: WorthOrWords


class Minimum(Part):
    """The `[minimum]` section: the points that a side's first meld of a round must be worth."""

    by_round: (
        Annotated[ByRound[WorthOrWords], PlainSerializer(lambda values: list(values))] | None
    ) = None
    by_score: Annotated[tuple[Step, ...], Field(min_length=1, max_length=MAX_LINES)] | None = None

    books_count: YesOrNo | None = YesNo(
        label="A book’s bonus counts toward the first meld",
        topic="first meld",
        question="Does a {book}’s bonus count toward it?",
        wording={
            True: "A {book}’s bonus counts toward the minimum.",
            False: "A {book}’s bonus doesn’t count toward the minimum.",
        },
    ).as_field()

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.by_round is None) == (self.by_score is None):
            raise Refusal("Give either by_round or by_score.")
        steps = self.by_score or ()
        if any(step.start is None for step in steps[1:]):
            raise Refusal('Every step after the first needs a "from" score.', "by_score")
        starts = [step.start for step in steps if step.start is not None]
        if any(lower >= higher for lower, higher in pairwise(starts)):
            raise Refusal('Each "from" score must be higher than the one before.', "by_score")
        return self

    def needed(self, number: int, total_before: int) -> int | str:
        """Returns the first meld's minimum in round `number`, for a side with this total."""
        if self.by_score is None:
            return in_round(self.by_round or (0,), number)
        reached = [s for s in self.by_score if s.start is None or s.start <= total_before]
        return (reached[-1] if reached else self.by_score[0]).points


class GoingOut(Part):
    books: ByRound[Thresholds] | None = None
    books_by_players: ByTableSize[ByRound[Thresholds]] | None = None

    clean_counts_as_dirty: YesOrNo | None = YesNo(
        label="Spare clean books count as dirty",
        topic="books to go out",
        question="May spare {clean} stand in for {dirty}?",
        wording={
            True: "Spare {clean} may stand in for {dirty}.",
            False: "Spare {clean} can’t stand in for {dirty}.",
        },
        asked_if=lambda rules: rules.line("clean") and rules.line("dirty"),
        told_if=_needs_dirty_books,
    ).as_field()

    needs_discard: YesOrNo | None = YesNo(
        label="Going out takes a discard",
        topic="going out",
        question="Must you go out with a discard?",
        wording={
            True: "End the round by discarding the last card of your {last_pile}.",
            False: "End the round by melding or discarding the last card of your {last_pile}.",
            None: "End the round by playing the last card of your {last_pile}.",
        },
        placed_by_name=True,
        faq=Faq(
            "Must I discard to go out?",
            yes="Keep a card for it.",
            no="You may meld every card.",
        ),
        listed_before="ask_partner",
    ).as_field()

    black_threes: YesOrNo | None = Tick(
        label="Black threes may be melded when going out",
        topic="threes",
        usual=False,
        question="Black threes may be melded, but only as you go out",
        wording={
            True: (
                "Black threes may be melded only as you go out: three or more, "
                "with no wild cards. They make no {book}."
            )
        },
        placed_by_name=True,
    ).as_field()

    @property
    def every_need(self) -> list[Mapping[str, int]]:
        """Every requirement for going out, over all rounds and all numbers of players."""
        lists = [self.books or (), *(self.books_by_players or {}).values()]
        return [needs for by_round in lists for needs in by_round]


class BooksExtra(Part):
    """A bonus of `points`, added once, for a side that has all the books listed in `needs`."""

    needs: Thresholds
    # The kinds of book that count toward `books` in `needs`. None if every kind does.
    kinds: RowKeys | None = None
    points: Points


class Scoring(Part):
    """The `[scoring]` section: optional changes to how cards and books are added up."""

    cards_in_books: YesOrNo | None = Tick(
        label="Cards in books are counted",
        topic="counting",
        usual=True,
        question="The cards in {book}s are not counted",
        wording={
            True: "Add every card your side melded, those in {book}s too.",
            False: "Add every card your side melded, except those in {book}s.",
        },
        placed_by_name=True,
        reminder="Cards in {book}s are not counted.",
        faq=Faq(
            "Do the cards in a {book} count as well as its bonus?",
            no="Count only the other melds.",
        ),
    ).as_field()

    leftovers_if_out: YesOrNo | None = Tick(
        label="The side that goes out loses its leftovers",
        topic="counting",
        usual=True,
        question="The side that goes out loses nothing for its leftovers",
        wording={False: "The side that goes out loses nothing for its leftovers."},
    ).as_field()

    melded_black3: Worth | None = Number(
        label="A melded black three is worth",
        topic="counting",
        hint="Leave it empty if a melded three is worth what it costs in the hand.",
        most=MAX_POINTS,
        wording={
            0: "A melded black three is worth nothing.",
            int: "A melded black three is worth {figure}.",
        },
    ).as_field()

    melded_red3: Worth | None = Number(
        label="A melded red three is worth",
        topic="counting",
        most=MAX_POINTS,
        wording={
            0: "A melded red three is worth nothing.",
            int: "A melded red three is worth {figure}.",
        },
        asked_if=_may_price_red_threes,
    ).as_field()

    books_extra: BooksExtra | None = Custom(
        label="An extra for books together", topic="counting"
    ).as_field()

    @property
    def skips_cards_in_books(self) -> bool:
        return self.cards_in_books is False

    @property
    def forgives_leftovers(self) -> bool:
        return self.leftovers_if_out is False


class End(Part):
    """The `[end]` section: the game ends after a number of rounds, or at a target score."""

    rounds: Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS), WHOLE] | None = Custom(
        label="The game ends", topic="ending"
    ).as_field()
    target: Annotated[StrictInt, Field(ge=1, le=MAX_POINTS), WHOLE] | None = None

    tie: Annotated[Tie, one_of(*get_args(Tie))] = Choice(
        label="A tie",
        topic="ending",
        usual="stands",
        question="What if the lead is tied at the end?",
        answers={
            "extra-round": "Play on until a side leads",
            "one-extra-round": "Play one more round, and no more",
            "stands": "The tie stands",
        },
        listed_as={
            "extra-round": "another round is played",
            "one-extra-round": "one more round is played, and then it stands",
            "stands": "stands",
        },
        wording={
            "extra-round": "If the lead is tied, every side plays another round.",
            "one-extra-round": (
                "If the lead is tied, every side plays one more round. Then a tie stands."
            ),
            "stands": "A tie stands.",
        },
    ).as_field("stands")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.rounds is None) == (self.target is None):
            raise Refusal("Give either rounds or target.")
        return self

    @property
    def tie_breaks(self) -> int:
        """The most extra rounds that may be played if the lead is tied at the end."""
        return {"stands": 0, "one-extra-round": 1}.get(self.tie, MAX_ROUNDS)
