"""Turns a button that was pressed at the playing table into a move, a question or a hint."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from scorekeeper.game.computer.levels import choose, next_best
from scorekeeper.game.learning.guide import lesson_for
from scorekeeper.game.learning.lessons import Lesson
from scorekeeper.game.playing import choosing
from scorekeeper.game.playing.choosing import ranks_of
from scorekeeper.game.playing.deck import RANK_OF
from scorekeeper.game.playing.drafts import (
    Draft,
    Place,
    drafted,
    finished_move,
    places_for,
    with_cards,
)
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.playing.shapes import read_move
from scorekeeper.game.playing.turn import pile_refusal
from scorekeeper.game.rules import RANKS
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Unwritable
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.moves import TAKE_BACK, MovedOn, make_move, was_played
from scorekeeper.store.playing.replays import game_at
from scorekeeper.web.playing.narration import advice

_PLAIN: dict[str, Move] = {
    "draw": {"do": "draw"},
    "ask": {"do": "ask"},
    "yes": {"do": "answer", "yes": True},
    "no": {"do": "answer", "yes": False},
    "take back": TAKE_BACK,
}
_UNREADABLE = "That move couldn’t be read."


class Offer(NamedTuple):
    """A button that plays a whole move, with the sentences that explain it."""

    label: str
    move: Move
    text: str = ""


class Reply(NamedTuple):
    """What the page shows when a button plays no move: a refusal, question, hint or draft."""

    kind: str = ""
    text: str = ""
    # How many cards of each stack stay chosen.
    chosen: Mapping[str, int] = MappingProxyType({})
    offers: Sequence[Offer] = ()
    draft: Draft | None = None


def _number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def _json(text: str) -> object:
    try:
        return json.loads(text[:5000])
    except (ValueError, RecursionError):
        raise Refusal(_UNREADABLE) from None


def answer(table: PlayingTable, seat: int, sent: Mapping[str, str]) -> Reply | None:
    """Handles a button that `seat` pressed, whose form fields are `sent`.

    Returns None if a move was played. Otherwise it returns the Reply that the page should show.
    """
    chosen = {rank: _number(sent.get(f"pick-{rank}", "")) for rank in RANKS}
    operation = f"{seat} {sent.get('operation', '')[:40]!a}"
    version = _number(sent.get("version", ""))
    position, draft = game_at(table).position, None
    try:
        if version != table.version:
            if was_played(table, operation):
                return None
            raise MovedOn
        draft = _draft_sent(position, seat, sent)
        meant = _move_meant(table, seat, sent, chosen, draft)
        if isinstance(meant, Reply):
            return meant
        make_move(table, seat, meant, operation, version)
    except Unwritable:
        raise
    except MovedOn as refusal:
        return Reply("refusal", refusal.cause, _still_chosen(table, chosen))
    except Refusal as refusal:
        if draft and draft.unplaced:
            return Reply("refusal", refusal.cause, ranks_of(draft.unplaced[0]), draft=draft)
        return Reply("refusal", refusal.cause, _still_chosen(table, chosen), draft=draft)
    return None


def _still_chosen(table: PlayingTable, chosen: Mapping[str, int]) -> Mapping[str, int]:
    """Returns the cards that stay selected after a button press that made no move.

    The guided round clears the selection, because its instructions assume that no card is selected.
    """
    return {} if table.guided and not game_at(table).rounds else chosen


def _draft_sent(position: Position, seat: int, sent: Mapping[str, str]) -> Draft | None:
    """Reads the cards that the player had set out, from the form's hidden fields."""
    if "set-out" not in sent or seat != position.turn or position.phase not in ("draw", "play"):
        return None
    if not position.drawn and (why := pile_refusal(position)):
        raise Refusal(why)
    lays = _json(sent["set-out"])
    lays = read_move({"do": "meld", "melds": lays})["melds"] if lays else []
    groups = [tuple(group.split()) for group in sent.get("unplaced", "").split(";")[:-1]]
    draft = drafted(position, lays, groups)
    # Only the pile's top card can wait for a place with no card from the hand.
    if not all(groups[1:] if draft.top_rank else groups):
        raise Refusal(_UNREADABLE)
    # This refuses cards that have nowhere to go, which the page could not ask about.
    places_for(draft)
    return draft


def _move_meant(
    table: PlayingTable,
    seat: int,
    sent: Mapping[str, str],
    chosen: Mapping[str, int],
    draft: Draft | None,
) -> object:
    """Returns the move that the pressed button stands for, or a Reply if there is no move yet."""
    position, place = game_at(table).position, _place_tapped(sent)
    button = "meld" if place else sent.get("do", "")
    if "move" in sent:
        return _json(sent["move"])
    if button in _PLAIN:
        return _PLAIN[button]
    if button not in ("take", "meld", "discard", "hint"):
        return Reply(chosen={} if draft else _still_chosen(table, chosen))
    if not table.started or position.turn != seat:
        raise Refusal("It isn’t your turn.")
    if button == "hint":
        return _hint(table, seat)
    # While the pile is being taken, Meld and the melds add to that move.
    phase = "draw" if button == "take" or (draft and draft.takes_pile) else "play"
    if position.phase != phase or (button == "discard" and phase == "draw"):
        # The button doesn't suit the phase. The engine refuses this dummy move, and says why.
        return {"do": button, "card": "joker", "melds": [{"rank": "A", "cards": []}]}

    draft = draft or Draft(position)
    cards = choosing.chosen_cards(draft.hand, chosen)
    if button == "discard":
        return _discard(table, cards)
    draft = with_cards(draft, cards, place)
    waiting = ranks_of(draft.unplaced[0]) if draft.unplaced else {}
    return finished_move(draft) or Reply(chosen=waiting, draft=draft)


def _place_tapped(sent: Mapping[str, str]) -> Place | None:
    if sent.get("book"):
        return Place(sent["book"], book=True)
    return Place(sent["onto"]) if sent.get("onto") else None


def _lesson(table: PlayingTable) -> Lesson | None:
    """Returns the lesson for the present position, or None outside the guided round."""
    return lesson_for(game_at(table).position) if table.guided else None


def _discard(table: PlayingTable, cards: Sequence[str]) -> Move | Reply:
    move, lesson = choosing.discard_move(cards), _lesson(table)
    if lesson and lesson.move and RANK_OF.get(lesson.move.get("card", "")) == RANK_OF[cards[0]]:
        return move
    if question := choosing.question_before_discard(game_at(table).position, move["card"]):
        offers = [Offer("Discard it", move)]
        return Reply("question", f"{question} Throw it away?", ranks_of(cards), offers)
    return move


def _hint(table: PlayingTable, seat: int) -> Reply:
    view, second = game_at(table).view(seat), None
    if (lesson := _lesson(table)) and lesson.move:
        move, reason = lesson.move, lesson.rule
    else:
        move, reason = choose("expert", view, table.rules)
        second = next_best(view, table.rules)
    offers = [Offer("Play best" if second else "Do that", move)]
    if second:
        told = f"Next best: {advice(second.move)} {second.reason}"
        offers.append(Offer("Play next best", second.move, told))
    cards = ranks_of(choosing.cards_in(move))
    return Reply("hint", f"{advice(move)} {reason}", cards, offers)
