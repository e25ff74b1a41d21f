"""Advises the learner in the guided round, from the script or else the Standard computer player."""

from collections import Counter
from collections.abc import Iterator

from scorekeeper.game.computer import standard
from scorekeeper.game.learning.lessons import Lesson, lesson_at
from scorekeeper.game.learning.script import LEARNER, SEATS, SIDES, Step, script_for
from scorekeeper.game.learning.tasks import laying_task
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import RANK_OF, Deal
from scorekeeper.game.playing.drafts import Draft
from scorekeeper.game.playing.laying import Lay
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.unplayed import check_table
from scorekeeper.game.playing.view import view_of
from scorekeeper.game.rules import Rules


def prepared_deal(rules: Rules) -> Deal:
    """Returns the guided round's deal: two pairs, with the learner in seat 0 playing first."""
    check_table(rules, SEATS, SIDES)
    return script_for(Terms(rules, SEATS, SIDES, 1)).deal


def prepared_move(position: Position) -> Move | None:
    """Returns the script's move for the seat whose turn it is, or None if none is legal now."""
    if position.terms.number > 1 or position.ended:
        return None
    if position.phase == "answer":
        return {"do": "answer", "yes": True}
    return next((move for move in _scripted(position) if turn.is_legal(position, move)), None)


def lesson_for(position: Position, draft: Draft | None = None) -> Lesson | None:
    """Returns what to tell the learner now, or None once the first round is over.

    `draft` holds the cards that the learner has set out, if any.
    """
    if position.terms.number > 1 or position.ended:
        return None
    if position.turn != LEARNER:
        return lesson_at(position, None)
    move = prepared_move(position) if position.phase != "answer" else None
    move = move or standard.choose(view_of(position, LEARNER), position.terms).move
    move = _first_step(position, move)
    lesson = lesson_at(position, move)
    return lesson._replace(task=laying_task(draft, move)) if draft else lesson


def _first_step(position: Position, move: Move) -> Move:
    """Cuts a move down to the shortest legal prefix of its lays, to keep the lesson short."""
    for count in range(1, len(move.get("melds", ()))):
        step = {**move, "melds": move["melds"][:count]}
        if turn.is_legal(position, step):
            return step
    return move


def _scripted(position: Position) -> Iterator[Move]:
    """Yields the script's moves for this turn that the player's hand can make."""
    number = sum(move["do"] == "discard" for move in position.moves)
    hand, turns = position.hand, script_for(position.terms).turns
    for step in turns[number] if number < len(turns) else ():
        if step.do == "discard":
            meant = [step.discard, *(slot.rank for slot in step.kept)]
            if sorted(meant) == sorted(RANK_OF[card] for card in hand):
                card = next(card for card in hand if RANK_OF[card] == step.discard)
                yield {"do": "discard", "card": card}
        elif step.melded:
            if lays := _still_to_lay(step, position):
                yield {"do": step.do, "melds": lays}
        elif step.do == "draw" or (position.drawn and position.side.has_books(position.terms)):
            yield {"do": step.do}


def _still_to_lay(step: Step, position: Position) -> list[Lay]:
    """Returns the lays that would complete a step, or none if the hand lacks a card.

    A step describes the finished melds, so the learner may lay them in any order, or card by card.
    """
    hand = [*position.hand]
    lays: list[Lay] = []
    for rank, meant in step.melded:
        heaps = [heap for each, heap in position.side.heaps if each == rank]
        if step.do == "take":
            heaps.append(position.pile[-1:])
        cards = []
        for wanted in (meant - Counter(RANK_OF[c] for heap in heaps for c in heap)).elements():
            if not (card := next((card for card in hand if RANK_OF[card] == wanted), None)):
                return []
            hand.remove(card)
            cards.append(card)
        if cards:
            lays.append({"rank": rank, "cards": cards})
    return lays
