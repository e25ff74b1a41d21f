"""Describes a round's moves in words, using only what every player could see."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.choosing import stacks
from scorekeeper.game.playing.deck import RANK_OF, one_of, plural, wilds_among
from scorekeeper.game.playing.laying import Lay
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.words import counted, listed
from scorekeeper.web.playing.steps import Step, steps_of

_SAYINGS = {"ask": "asked to go out", "yes": "said yes", "no": "said no"}


class Turn(NamedTuple):
    """The steps that one seat made in a row."""

    seat: int
    steps: list[Step]

    @property
    def gained(self) -> int:
        """How many cards the turn's latest move took from the stock or the pile into the hand."""
        moves = [step for step in self.steps if step.kind != "three"]
        latest = [step for step in moves if step.after == moves[-1].after]
        if any(step.kind == "pick up" for step in latest):
            return 0
        return sum(step.unseen for step in latest)

    @property
    def told(self) -> str:
        """The turn in words that can follow a name, such as "drew, then discarded a king"."""
        # Closing a book needs no words, since the lay that closed it is described.
        steps = (step for step in self.steps if step.kind != "book")
        deeds: list[str] = []
        for is_laying, run in groupby(steps, key=lambda step: step.kind in ("lay", "three")):
            if is_laying:
                deeds.append(f"laid {listed(_cards_laid(run))}")
            else:
                deeds += map(_deed, run)
        *earlier, last = deeds
        return f"{', '.join(earlier)}, then {last}" if earlier else last


def turns_of(position: Position) -> list[Turn]:
    runs = groupby(steps_of(position), key=lambda step: step.seat)
    return [Turn(seat, [*steps]) for seat, steps in runs]


def _cards_laid(steps: Iterable[Step]) -> Iterator[str]:
    """Describes each lay among the steps. Red threes that were laid in a row count as one lay."""
    for kind, run in groupby(steps, key=lambda step: step.kind):
        if kind == "three":
            yield _some(len([*run]), "red3")
        else:
            yield from (_lay_in_words({"rank": step.name, "cards": step.cards}) for step in run)


def _deed(step: Step) -> str:
    """Describes a step that lays no cards, such as "discarded a king"."""
    match step.kind:
        case "draw":
            return "drew" if step.unseen else "found the stock empty"
        case "take":
            return f"took {counted(step.unseen + 1, 'cards')} from the pile"
        case "discard":
            return f"discarded {cards_in_words(step.cards)}"
        case "pick up":
            return f"picked up the {step.name}"
    return _SAYINGS[step.kind]


def _some(count: int, rank: str) -> str:
    return one_of(rank) if count == 1 else f"{count} {plural(rank)}"


def cards_in_words(cards: Sequence[str]) -> str:
    """Names cards by rank, such as "2 kings and a four"."""
    return listed(_some(len(held), rank) for rank, held in stacks(cards).items())


def _lay_in_words(lay: Lay) -> str:
    """Describes the cards laid on one meld or book, such as "2 kings with a wild"."""
    rank, cards, wilds = lay["rank"], lay["cards"], wilds_among(lay["cards"])
    naturals = len(cards) - wilds
    if lay.get("book"):
        laid = listed(_some(n, of) for n, of in ((naturals, rank), (wilds, WILD)) if n)
        return f"{laid} on the finished {plural(rank)}"
    if naturals and wilds:
        return f"{_some(naturals, rank)} with {_some(wilds, WILD)}"
    if wilds and rank != WILD:
        return f"{_some(wilds, WILD)} on the {plural(rank)}"
    return _some(len(cards), rank)


def lays_in_words(move: Move) -> str:
    """Describes the cards that a "meld" or "take" move plays from the hand, such as "3 kings"."""
    return listed(_lay_in_words(lay) for lay in move["melds"] if lay["cards"])


def advice(move: Move) -> str:
    """Returns the sentence in which a hint recommends a move, such as "Discard a king."."""
    if move["do"] == "discard":
        return f"Discard {one_of(RANK_OF[move['card']])}."
    if move["do"] == "meld":
        return f"Meld {lays_in_words(move)}."
    if move["do"] == "answer":
        return "Say yes." if move["yes"] else "Say no."
    return {"draw": "Draw.", "take": "Take the pile.", "ask": "Ask to go out."}[move["do"]]
