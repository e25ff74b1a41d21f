"""Describes a finished round's turns, and what the Expert computer player would have done.

The round is over, so the text may name cards that were hidden during play.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.deck import RANK_OF, name_of, one_of, plural, wilds_among
from scorekeeper.game.playing.position import Move
from scorekeeper.game.reviewing.differences import Difference
from scorekeeper.game.reviewing.turns import Play, Turn, taken_off
from scorekeeper.game.words import counted
from scorekeeper.web.playing.narration import cards_in_words, lays_in_words


class Mark(NamedTuple):
    """The commentary on one turn that Expert would have played differently."""

    did: str
    # Each thing that Expert would have done, with its reason or "".
    instead: list[tuple[str, str]]
    followed: list[str]


def _and_laid(move: Move) -> str:
    return f" to lay {lays}" if (lays := lays_in_words(move)) else ""


def _would_have(move: Move) -> str:
    """Returns a move in words that can follow "Expert would have"."""
    match move["do"]:
        case "draw":
            return "drawn from the stock"
        case "take":
            return f"taken the pile{_and_laid(move)}"
        case "meld":
            return f"laid {lays_in_words(move)}"
        case "discard":
            return f"discarded {one_of(RANK_OF[move['card']])}"
        case "ask":
            return "asked to go out"
    return "said yes" if move["yes"] else "said no"


def deed(play: Play) -> str:
    """Describes a move in the past tense, such as "drew a king and a four"."""
    if play.kind == "draw":
        return f"drew {cards_in_words(play.gained)}" if play.gained else "found the stock empty"
    if play.kind == "take":
        return f"took {counted(len(play.gained), 'cards')} from the pile{_and_laid(play.move)}"
    return _would_have(play.move)


def told(turn: Turn) -> str:
    """Describes all of a turn, in words that can follow the player's name."""
    deeds: list[str] = []
    for play in turn.plays:
        if play.kind == "answer":
            deeds[-1] += f" and was told {'yes' if play.move['yes'] else 'no'}"
        elif play.kind == "meld" and deeds[-1].startswith("laid "):
            deeds.append(f"{deeds.pop().replace(' and ', ', ')} and {lays_in_words(play.move)}")
        else:
            deeds.append(deed(play))
        if play.picked_up:
            deeds.append(f"picked up the {play.picked_up}")
    if turn.end.ended == "out":
        deeds.append("went out")
    *earlier, last = deeds
    # Deeds that hold commas themselves are separated by semicolons.
    comma = "; " if any(", " in each for each in deeds) else ", "
    return f"{comma.join(earlier)}{comma}then {last}" if earlier else last


def _instead(found: Difference) -> list[tuple[str, str]]:
    """Describes each move that Expert would have made instead, with Expert's reason for it."""
    deeds = [[_would_have(move)] for move, _ in found.instead] or [[]]
    # The lays that both made are left out, and the rest shouldn't read as Expert's whole turn.
    if found.shares_lays and found.instead and found.instead[0].move["do"] == "meld":
        deeds[0] = [f"made some of your lays, and also {deeds[0][0]}"]
    if found.held_back:
        deeds[-1].insert(0, f"held back {lays_in_words({'melds': found.held_back})}")
    if found.picks_up:
        deeds[-1].append(f"reached the {found.picks_up}")
    if found.goes_out:
        deeds[-1].append("gone out")
    reasons = (choice.reason for choice in found.instead)
    return [*zip_longest((", and ".join(each) for each in deeds), reasons, fillvalue="")]


class Commentary:
    """Describes where Expert differs from the player in `seat`, and what happened afterwards."""

    def __init__(self, turns: Sequence[Turn], names: Sequence[str], seat: int) -> None:
        self._turns, self._names, self._seat = turns, names, seat
        self._end = turns[-1].end

    def mark(self, found: Difference) -> Mark:
        turn = self._turns[found.turn]
        if turn.seat == self._seat:
            did = f"You {told(turn)}."
        else:
            answer = next(play for play in turn.plays if play.kind == "answer")
            did = f"{self._names[turn.seat]} asked to go out, and you {deed(answer)}."
        return Mark(did, _instead(found), [*self._followed(found)])

    def _followed(self, found: Difference) -> Iterator[str]:
        kinds = {choice.move["do"] for choice in found.instead}
        if found.goes_out or kinds & {"ask", "answer"} or found.turn == len(self._turns) - 1:
            yield self._ending(found.turn)
        elif found.picks_up:
            yield self._pick_up(found.turn, found.picks_up)
        elif found.ranks:
            yield from (self._book_made(found.turn, rank) for rank in found.ranks[:2])
        elif "take" in kinds:
            yield self._next_take(found.turn)
        elif take := "draw" in kinds and self._turns[found.turn].find("take"):
            yield f"The pile gave you {cards_in_words(take.gained)}."
        if "discard" in kinds and (discard := self._discard(found)):
            yield discard

    def _discard(self, found: Difference) -> str:
        """Says what the next player did with a discard that Expert wouldn't have made."""
        discard = self._turns[found.turn].find("discard")
        experts = {RANK_OF[move["card"]] for move, _ in found.instead if "card" in move}
        if not discard or RANK_OF[discard.move["card"]] in experts or discard.after.ended:
            return ""
        card = name_of(RANK_OF[discard.move["card"]])
        name = self._names[discard.after.player]
        if taken := taken_off(self._turns, found.turn):
            return f"{name} took {counted(len(taken), 'cards')} off this {card}."
        return "" if found.ranks else f"{name} didn’t take this {card}."

    def _next_take(self, index: int) -> str:
        """Says who later took the cards that were in the pile when the turn at `index` began."""
        left = len(self._turns[index].start.pile)
        for number, turn in enumerate(self._turns[index + 1 :], index + 2):
            if (take := turn.find("take")) and len(take.after.pile) < left:
                cards = counted(len(take.gained), "cards")
                return f"{self._names[turn.seat]} took {cards} from the pile in turn {number}."
        return "Nobody took those cards."

    def _pick_up(self, index: int, pile: str) -> str:
        waiting = len(self._turns[index].end.waiting[self._seat])
        for number, turn in enumerate(self._turns[index + 1 :], index + 2):
            if len(turn.end.waiting[self._seat]) < waiting:
                return f"You reached your {pile} in turn {number}."
        return f"You never reached your {pile}."

    def _book_made(self, index: int, rank: str) -> str:
        """Says whether and when the player's side closed a book of `rank`, from turn `index` on."""
        side, word = self._seat % self._end.terms.sides, self._end.terms.book_word
        earlier = self._turns[index].start.sides[side].books
        for number, turn in enumerate(self._turns[index:], index + 1):
            for book in turn.end.sides[side].books[len(earlier) :]:
                if book.rank == rank:
                    kind = "" if rank == WILD else "dirty " if wilds_among(book.cards) else "clean "
                    when = "this turn" if number == index + 1 else f"turn {number}"
                    return f"Your side made a {kind}{word} of {plural(rank)} in {when}."
        more = "further " if any(book.rank == rank for book in earlier) else ""
        return f"Your side made no {more}{word} of {plural(rank)}."

    def _ending(self, index: int) -> str:
        when = "this turn" if index == len(self._turns) - 1 else f"turn {len(self._turns)}"
        if self._end.ended == "out":
            return f"{self._names[self._end.player]} went out in {when}."
        return f"The stock ran out in {when}."
