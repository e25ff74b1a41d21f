"""Works out what one seat's page shows, so that the template needs to know no rule."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.game.playing.choosing import stacks
from scorekeeper.game.playing.deck import WILD_CARDS, one_of, plural, wilds_among
from scorekeeper.game.playing.drafts import Draft
from scorekeeper.game.playing.game import Game
from scorekeeper.game.playing.position import Side
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.scoring import round_points
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import needs_in_words
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import seats_of
from scorekeeper.store.playing.tables import PACES
from scorekeeper.web.playing.flights import flights_of
from scorekeeper.web.playing.names import names_for, side_names_for
from scorekeeper.web.playing.narration import Turn, cards_in_words, turns_of
from scorekeeper.web.playing.steps import book_place, meld_place

# The other seats' places on a wide screen, clockwise. Item 0 is for one other seat, and so on.
_PLACES = (
    "top",
    "left right",
    "left top right",
    "left top-left top-right right",
    "left top-left top top-right right",
    "low-left left top-left top-right right low-right",
    "low-left left top-left top top-right right low-right",
    "low-left left top-left top top-right right low-right bottom",
)

# A poll seldom brings more than one turn, but asking a partner to go out splits a turn in three.
_TURNS_ANIMATED = 3
_MELD_ORDER = ("wild", "A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3")


def _heap(rank: str, cards: Sequence[str], place: str) -> dict[str, Any]:
    """Returns what the template needs to draw a meld or a book."""
    return {
        "rank": rank,
        "called": plural(rank),
        "count": len(cards),
        "wilds": wilds_among(cards),
        "cards": sorted(cards, key=WILD_CARDS.__contains__),
        "place": place,
    }


def laid_out(index: int, side: Side) -> dict[str, Any]:
    """Returns the books, melds and red threes that the side numbered `index` has laid."""
    melds = sorted(side.melds, key=_MELD_ORDER.index)
    return {
        "books": [_heap(*book, book_place(index, at)) for at, book in enumerate(side.books)],
        "melds": [_heap(r, side.melds[r], meld_place(index, r)) for r in melds],
        "red_threes": side.red_threes,
    }


def _standing(terms: Terms, side: Side, tally: Tally) -> dict[str, Any]:
    """Returns a side's points so far, and what it still needs in order to meld and to go out."""
    # Cards that are still held are hidden, so they don't count.
    on_table, lacking = replace(tally, left=None), side.lacking(terms)
    return {
        "total": side.total,
        "points": round_points(terms.rules, on_table, terms.number),
        "needs": 0 if side.has_melded else side.minimum,
        "lacks": needs_in_words(terms.rules, lacking) if lacking else "",
        "has_books": bool(side.books) and side.has_books(terms),
    }


def _recent(turns: Sequence[Turn], seat: int | None, seats: int) -> Sequence[Turn]:
    """Returns the turns for the short turn log: those since `seat` last discarded.

    Earlier turns are added if needed, so that the log has at least `seats - 1` turns.
    """
    start = 0 if seat is not None else len(turns)
    for number, turn in enumerate(turns, 1):
        if turn.seat == seat and any(step.kind == "discard" for step in turn.steps):
            start = number
    return turns[max(0, min(start, len(turns) - seats + 1)) :]


def _news(turn: Turn, fresh: Sequence[str]) -> str:
    """Says what a turn's latest move gave its player: "got 2 kings, and laid a red three".

    `fresh` holds the cards that the move put in the hand.
    """
    latest = [step for step in turn.steps if step.after == turn.steps[-1].after]
    deeds = [f"picked up your {step.name}" for step in latest if step.kind == "pick up"]
    if fresh:
        deeds.append(f"got {cards_in_words(fresh)}")
    if threes := sum(step.kind == "three" for step in latest):
        deeds.append("laid a red three" if threes == 1 else f"laid {threes} red threes")
    return ", and ".join(deeds)


def _cut(table: PlayingTable, game: Game, seat: int | None) -> str:
    """Names the card that won the cut, or returns "" once `seat` has begun its first turn.

    A watcher, whose `seat` is None, is shown the card until the last player has begun.
    """
    reader = (table.first - 1) % len(table.seats) if seat is None else seat
    has_begun = game.rounds or any(move["seat"] == reader for move in game.position.moves)
    return one_of(table.cut_rank) if table.cut_rank and not has_begun else ""


class Screen:
    """What one seat's page shows during a round, or a watcher's if `seat` is None."""

    def __init__(
        self, table: PlayingTable, game: Game, seat: int | None, draft: Draft | None = None
    ) -> None:
        position = game.position
        # Cards that are set out are drawn on the table, but count for nothing until played.
        shown = draft.shown if draft else position
        terms, view = position.terms, game._replace(position=shown).view(seat)
        self.terms, self.view, seats = terms, view, seats_of(table)
        self.names, self.side_names = names_for(table, seat), side_names_for(table, seat)
        self.my_side = None if seat is None else seat % table.sides
        self.stood_in = seat is not None and bool(seats[seat].level)
        self.phase = view["phase"] if view["turn"] == seat and not self.stood_in else "wait"
        self.piles, self.pace = [*terms.piles], PACES[table.pace]
        self.asker, self.cut = self.names[position.player], _cut(table, game, seat)
        self.awaits_friend = view["turn"] != seat and not seats[view["turn"]].level

        turns = turns_of(position)
        self.story = [(self.names[each.seat], each.told) for each in turns]
        mine = turns[-1] if turns and turns[-1].seat == seat and self.phase == "play" else None
        self.recent = _recent(turns[:-1] if mine else turns, seat, len(seats))
        self.steps = [
            (step, flights_of(step, table.sides, seat))
            for turn in turns[-_TURNS_ANIMATED:]
            for step in turn.steps
        ]
        # The cards that were just drawn or taken are the last ones in the hand.
        fresh = view["hand"][-mine.gained :] if mine and mine.gained else []
        self.news = _news(mine, fresh) if mine else ""
        self.hand, self.fresh = stacks(view["hand"]), stacks(fresh)
        self.just_laid = {step.place for turn in turns[-1:] for step in turn.steps}

        count, after = len(seats), 0 if seat is None else seat + 1
        others = [(after + step) % count for step in range(count - (seat is not None))]
        self.places = dict(zip(others, _PLACES[len(others) - 1].split(), strict=True))
        self.sides = [
            laid_out(index, shown.sides[index]) | _standing(terms, position.sides[index], tally)
            for index, tally in enumerate(position.tallies())
        ]


def round_end(table: PlayingTable, game: Game, number: int, seat: int | None) -> dict[str, Any]:
    """Returns what the page at the end of a round shows, including the cards left in hands."""
    position, names = game.rounds[number - 1], names_for(table, seat)
    turns = turns_of(position)
    last = turns[-1].steps if position.ended == "out" else []
    scores, side_names = game.standings.rounds[number - 1], side_names_for(table, seat)
    return {
        "number": number,
        "last_cards": [c for step in last if step.kind in ("lay", "discard") for c in step.cards],
        "out": names[position.player] if position.ended == "out" else None,
        "story": [(names[each.seat], each.told) for each in turns],
        "book_word": position.terms.book_word,
        "sides": [
            {
                "name": side_names[index],
                "score": scores[index],
                **laid_out(index, side),
                "left": stacks(position.left(index)),
            }
            for index, side in enumerate(position.sides)
        ],
    }
