"""Says what to tap to make a move, in the words of the table's own buttons."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.game.cards import WILDS
from scorekeeper.game.playing.choosing import chosen_cards, ranks_of
from scorekeeper.game.playing.deck import RANK_OF, one_of, plural, wilds_among
from scorekeeper.game.playing.drafts import Draft, Place, drafted, places_for, with_cards
from scorekeeper.game.playing.laying import Lay
from scorekeeper.game.playing.position import Move
from scorekeeper.game.rulebook.samples import cards_in_words
from scorekeeper.game.rules import SMALLEST_MELD
from scorekeeper.game.words import listed
from scorekeeper.refusal import Refusal


def laying_task(draft: Draft, move: Move) -> str:
    """Tells the learner what to tap next to turn the draft into `move`, or else to start again."""
    start_again = "Tap “Take back”." if draft.lays else "Tap Cancel."
    if not (lays := _still_to_lay(draft, move)):
        return start_again
    first, place = lays[0], _place_of(draft, lays[0])
    if draft.unplaced:
        chosen = draft.unplaced[0]
        if place in places_for(draft) and any(
            _sets_out(draft, chosen, to, place) for to in (lays, [first])
        ):
            return f"Tap {_called(draft, place) or '“New meld”'}."
        return start_again

    cards = [card for lay in lays for card in lay["cards"]]
    if draft.top_rank:
        # The pair comes with the top card by itself, so it needs no tap.
        others = cards[len(first["cards"]) :]
        tries = [(others, lays), (cards, lays), ([], [first])]
        cards = next((each for each, to in tries if _sets_out(draft, each, to)), first["cards"])
        return _taps(draft, cards, "“Take the pile”")
    if _sets_out(draft, cards, lays) and (lays[1:] or not wilds_among(cards)):
        return _taps(draft, cards, "Meld")
    return _taps(draft, first["cards"], _called(draft, place) or "Meld")


def _still_to_lay(draft: Draft, move: Move) -> list[Lay]:
    """Returns the lays that would turn the draft into `move`, or [] if no lays would."""
    if move["do"] != draft.move["do"]:
        return []
    set_out: dict[str, Counter[str]] = defaultdict(Counter)
    for lay in draft.lays:
        set_out[lay["rank"]] += ranks_of(lay["cards"])
    hand = [*draft.hand]
    lays: list[Lay] = []
    for lay in move["melds"]:
        wanted = ranks_of(lay["cards"])
        cards = chosen_cards(hand, wanted - set_out[lay["rank"]])
        set_out[lay["rank"]] -= wanted
        for card in cards:
            hand.remove(card)
        if cards or (draft.top_rank and not lays):
            lays.append({**lay, "cards": cards})
    with suppress(Refusal):
        whole = drafted(draft.position, move["melds"])
        if _heaps(drafted(draft.position, [*draft.lays, *lays])) == _heaps(whole):
            return lays
    return []


def _heaps(draft: Draft) -> list[tuple[str, list[str]]]:
    """Returns a draft's melds and books in a form that ignores suits and order."""
    return sorted((rank, sorted(RANK_OF[c] for c in cards)) for rank, cards in draft.side.heaps)


def _sets_out(
    draft: Draft, cards: Sequence[str], lays: Sequence[Lay], place: Place | None = None
) -> bool:
    """Returns whether choosing `cards` and tapping `place` adds exactly `lays` to the draft.

    If `place` is None, the Meld button is tapped instead.
    """
    with suppress(Refusal):
        after = with_cards(draft, cards, place)
        wanted = drafted(draft.position, [*draft.lays, *lays])
        return not after.unplaced and _heaps(after) == _heaps(wanted)
    return False


def _place_of(draft: Draft, lay: Lay) -> Place:
    """Returns where a lay goes. Too few cards for a new meld go on the book of their rank."""
    size = len(lay["cards"]) + bool(draft.top_rank)
    too_few = lay["rank"] not in draft.side.melds and size < SMALLEST_MELD
    return Place(lay["rank"], bool(lay.get("book")) or too_few)


def _called(draft: Draft, place: Place) -> str | None:
    """Names a meld or book on the table, or returns None for a meld that is yet to be started."""
    if place.book:
        return f"your {draft.position.terms.book_word} of {plural(place.rank)}"
    return f"your meld of {plural(place.rank)}" if place.rank in draft.side.melds else None


def _taps(draft: Draft, cards: Sequence[str], target: str) -> str:
    """Tells the learner to choose these cards and then tap `target`.

    One tap chooses all the naturals of a rank, or one wild.
    """
    held, wanted = ranks_of(draft.hand), ranks_of(cards)
    if not cards:
        return f"Tap {target}."
    if any(count != (1 if rank in WILDS else held[rank]) for rank, count in wanted.items()):
        return f"Tap until you have chosen {cards_in_words(cards)}, then {target}."
    stacks = (f"your {plural(rank)}" if n > 1 else one_of(rank) for rank, n in wanted.items())
    return f"Tap {listed(stacks)}, then {target}."
