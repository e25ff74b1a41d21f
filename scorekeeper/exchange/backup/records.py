"""The pydantic models of a backup's records.

Each field is named after its database column. Records refer to each other by their index in the
backup's lists, so database ids are never copied to another database.

Backups from every release must stay restorable: give a new field a default, and never rename one.
"""

from datetime import date, datetime
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from scorekeeper.game.description import CHANGES, Facts
from scorekeeper.game.files.fields import (
    Label,
    LeftAfter,
    Moment,
    Name,
    Note,
    Number,
    RoundNumber,
    SideIndex,
    Small,
    StoredCounts,
    StoredTally,
    Uid,
    Words,
    usual_moment,
)
from scorekeeper.limits import (
    MAX_OTHER_NAMES,
    MAX_SEATS,
    MAX_SHEET_ANSWERS_LENGTH,
    MAX_SIDES,
    MIN_SIDES,
)
from scorekeeper.refusal import Refusal

FORMAT = "scorekeeper-backup"
VERSION = 1
# The lists that every backup has. It may also have "tables".
LISTS = ("players", "rule_sets", "seasons", "imports", "nights", "games", "rules")
# These fields have defaults in `Facts`, but a backup's game must give them.
ALWAYS_GIVEN = {
    "played_on",
    "title",
    "place",
    "note",
    "first_dealer",
    "ended",
    "final_only",
    "deleted",
}


def _index_into(list_name: str) -> AfterValidator:
    """Returns a validator that refuses an index past the end of one of the backup's lists."""

    def check(place: int, info: ValidationInfo) -> int:
        if not 0 <= place < (info.context or {})[list_name]:
            raise Refusal(f'There is no number {place} among the backup\'s "{list_name}".')
        return place

    return AfterValidator(check)


def _moment_text(text: str) -> str:
    return usual_moment(datetime.fromisoformat(text)).replace(tzinfo=None).isoformat()


def _once_each(what: str, keys: list[Any]) -> None:
    if len(set(keys)) < len(keys):
        raise Refusal(f"This has {what} twice.")


PlayerAt = Annotated[int, _index_into("players")]
ChangeKind = Literal[*CHANGES]  # type: ignore[valid-type]
MomentText = Annotated[str, AfterValidator(_moment_text)]
RulesAt = Annotated[int, _index_into("rules")]
Kind = TypeVar("Kind")
Value = TypeVar("Value")


class Record(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", defer_build=True)


class Group(Record):
    name: Name
    created_at: Moment
    last_played_at: Moment | None
    hide_ratings: bool
    made_up: bool
    sheet_answers: (
        Annotated[str, Field(max_length=MAX_SHEET_ANSWERS_LENGTH, pattern=r"^[^\x00]*$")] | None
    ) = None


class Player(Record):
    name: Name
    retired: bool
    merged_into: PlayerAt | None
    other_names: Annotated[list[Name], Field(max_length=MAX_OTHER_NAMES)] | None = None


class RuleSet(Record):
    rules: RulesAt


class Season(Record):
    uid: Uid = ""
    changed_at: Moment | None = None
    name: Name
    first_day: date
    last_day: date
    least_nights: Small
    by_points: bool
    by_wins: bool = False


class Import(Record):
    file_name: Label
    at: Moment
    new_players: list[PlayerAt]


class Attendee(Record):
    player: PlayerAt
    here: bool
    keeps_table: bool
    card: Annotated[Small, Field(ge=1)] | None = None
    partner: PlayerAt | None


class NightPlace(Record):
    game_number: Annotated[Small, Field(ge=1)]
    player: PlayerAt
    table_number: Small | None
    side: SideIndex


class Night(Record):
    uid: Uid = ""
    changed_at: Moment | None = None
    created_at: Moment
    held_on: date
    name: Words
    rounds_a_game: RoundNumber | None
    fours_only: bool
    tally_cards: Annotated[int, Field(ge=4, le=200)] | None = None
    by_points: bool
    by_wins: bool = False
    rules: RulesAt
    attendees: list[Attendee]
    night_places: list[NightPlace]

    @model_validator(mode="after")
    def _nobody_twice(self) -> Self:
        _once_each("a player", [each.player for each in self.attendees])
        _once_each("a seat", [(each.game_number, each.player) for each in self.night_places])
        return self


class Side(Record):
    name: Words
    players: Annotated[list[PlayerAt | None], Field(max_length=MAX_SEATS)]


class Seating(Record):
    sides: Annotated[list[Side], Field(min_length=MIN_SIDES, max_length=MAX_SIDES)]
    first_dealer: Small

    @model_validator(mode="after")
    def _nobody_twice(self) -> Self:
        _once_each("a player", [p for side in self.sides for p in side.players if p is not None])
        return self


class Details(Record):
    played_on: date | None
    place: Words
    note: Note


class Revision(Record):
    round: RoundNumber
    side: SideIndex
    operation: Label
    number: Number | None
    tally: StoredTally | None = None
    deal: StoredCounts | None = None
    same_as: Label | None = None
    earlier: list[Label] | None = None
    phone: Label
    at: Moment


class Ending(Record):
    ended: bool
    final_only: bool
    totals: Annotated[list[int], Field(max_length=MAX_SIDES)]
    batch: Label


class Change(Record, Generic[Kind, Value]):
    """An amendment to a game, with the value that it replaced and the value that it set."""

    phone: Label
    at: Moment
    kind: Kind
    before: Value
    after: Value


Amendment = Annotated[
    Change[Literal["rules"], RulesAt]
    | Change[Literal["seating"], Seating]
    | Change[Literal["details"], Details]
    | Change[Literal["ended", "deleted"], bool]
    | Change[Literal["left_after"], LeftAfter]
    | Change[Literal["totals"], Ending],
    Field(discriminator="kind"),
]


class NightTable(Record):
    game_number: Annotated[Small, Field(ge=1)]
    table_number: Small


class ImportedGame(Record):
    source: Annotated[int, _index_into("imports")]
    fingerprint: Label


class Game(Seating, Details, Facts):
    """A game in a backup, with every save and amendment, and its series and club night."""

    created_at: Moment
    rules: RulesAt
    version: Number
    changed_earlier: dict[ChangeKind, MomentText] | None = None
    series: Annotated[int, Field(ge=0)]
    series_number: Number
    night: Annotated[int, _index_into("nights")] | None = None
    table: NightTable | None = None
    imported: ImportedGame | None = None
    revisions: list[Revision]
    amendments: list[Amendment]

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if missing := sorted(ALWAYS_GIVEN - self.model_fields_set):
            raise Refusal(f'"{missing[0]}" is missing.')
        saves = self.revisions
        _once_each("a save", [each.operation for each in saves])
        _once_each(
            "a save", [(each.round, each.side, each.number) for each in saves if each.number]
        )
        if any(each.side >= len(self.sides) for each in saves):
            raise Refusal("This has a score for a side that it does not have.")
        for change in self.amendments:
            if change.kind == "seating" and not (
                len(change.before.sides) == len(change.after.sides) == len(self.sides)
            ):
                raise Refusal("A change of seats here has another number of sides than the game.")
        leavings = [c for c in self.amendments if c.kind == "left_after"]
        for left in (self.left_after, *(v for c in leavings for v in (c.before, c.after))):
            if left is not None and (len(left) != len(self.sides) or None not in left):
                raise Refusal("The sides that left are not some of this game's sides.")
        if self.table and self.night is None:
            raise Refusal("This has a table, but no night.")
        return self
