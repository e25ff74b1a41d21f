"""The form for typing in totals for one game of a club night, with a row for each table."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from flask import request
from wtforms import BooleanField, Field, HiddenField

from scorekeeper.game.unlikely import unlikely_totals
from scorekeeper.game.words import figure
from scorekeeper.refusal import Refusal
from scorekeeper.store.club.scores import SeatsChanged, hand_in, seats_of
from scorekeeper.store.models.games import Game
from scorekeeper.store.scoring.handed_in import disagreements
from scorekeeper.web.forms import Form, SumField, add_error


@dataclass(frozen=True)
class TotalsRow:
    """One table's boxes and hidden fields in the form for a game's totals."""

    table: int
    game: Game
    boxes: list[SumField]
    # What the page showed when it was opened: the game's version, its players, and its totals.
    seen: Field
    seats: Field
    shown: Field
    # Ticked to keep the paper's totals when a phone's count disagrees with them.
    keep: BooleanField

    @property
    def typed(self) -> list[int]:
        return [box.data for box in self.boxes if box.data is not None]

    @property
    def changed(self) -> bool:
        """Whether the row was edited. An unedited row isn't saved, since it may be out of date."""
        return _as_text(self.typed) != (self.shown.data or "") or bool(self.keep.data)

    @property
    def counted(self) -> dict[int, int]:
        """Maps each side to its total from phones, if that differs from its paper total."""
        return disagreements(self.game)

    def check_complete(self) -> None:
        for box in self.boxes:
            if self.changed and box.data is None and not box.errors:
                add_error(box, "Type the total, or 0.")

    def unlikely(self) -> Iterator[Refusal]:
        """Yields a reason for each total that may be mistyped."""
        rules = self.game.rules
        totals = {box.name: total for box, total in zip(self.boxes, self.typed, strict=True)}
        causes = {each.field: each.cause for each in unlikely_totals(rules, totals)}
        values = [*rules.cards.values(), *rules.melded_values.values()]
        values += [value for line in rules.lines for value in line.points]
        in_fives = all(value % 5 == 0 for value in values)
        for box, total in totals.items():
            if in_fives and total % 5:
                causes.setdefault(box, f"{figure(total)} doesn't end in 0 or 5. Check the digits.")
            if box in causes:
                yield Refusal(f"Table {self.table}: {causes[box]}", box)

    def save(self, phone: str) -> None:
        """Stores this table's totals, or shows the refusal beside the row.

        A refusal also refreshes the row's hidden fields from the current game, so that the
        organiser can overrule the refusal by saving again.
        """
        try:
            hand_in(self.game, self.typed, self.seen.data or 0, phone, self.seats.data or "")
        except Refusal as refusal:
            # A refusal about the players says nothing of the score, which is checked next time.
            self.seen.data = 0 if isinstance(refusal, SeatsChanged) else self.game.version
            self.seats.data = seats_of(self.game)
            add_error(self.boxes[0], refusal.cause)


def _as_text(totals: list[int]) -> str:
    return " ".join(map(str, totals))


class TotalsForm(Form):
    rows: list[TotalsRow]

    def changed_rows(self) -> list[TotalsRow]:
        """Returns the rows to save. Refuses a row that is half filled in, or no longer exists."""
        for name, typed in request.form.items():
            box = re.fullmatch(r"total-(\d+)-\d+", name)
            if box and typed.strip() and name not in self:
                raise Refusal(
                    f"Table {box[1]} has changed since this page was opened, so “{typed}” has no "
                    "box now. Check each total against the names, and save again."
                )
        for row in self.rows:
            row.check_complete()
        return [row for row in self.rows if row.changed]


def totals_form(games: Mapping[int, Game]) -> TotalsForm:
    """Returns a form with a box for each side's total in these games, keyed by table number."""

    class Grid(TotalsForm):
        pass

    for table, game in games.items():
        totals = list(game.totals) if game.finished and game.next_round > 1 else []
        for side, name in enumerate(game.names):
            box = SumField(f"Table {table}, {name}", default=totals[side] if totals else None)
            setattr(Grid, f"total-{table}-{side}", box)
        setattr(Grid, f"seen-{table}", SumField("Form", least=0, default=game.version))
        setattr(Grid, f"seats-{table}", HiddenField(default=seats_of(game)))
        setattr(Grid, f"shown-{table}", HiddenField(default=_as_text(totals)))
        setattr(Grid, f"keep-{table}", BooleanField("The paper is right"))
    form = Grid()
    form.rows = [
        TotalsRow(
            table,
            game,
            [form[f"total-{table}-{side}"] for side in range(len(game.names))],
            *(form[f"{name}-{table}"] for name in ("seen", "seats", "shown", "keep")),
        )
        for table, game in games.items()
    ]
    return form
