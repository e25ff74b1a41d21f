"""Builds a move step by step, as a person sets cards out to meld or to take the discard pile.

Each step is a lay: some cards put on one meld. A draft is the lays that don't yet make a legal
move, such as first melds that are short of the minimum. The draft becomes a move as soon as the
engine accepts it. Until then nothing is stored.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.game.melding import WILD
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.choosing import ranks_of
from scorekeeper.game.playing.deck import MELD_RANK_OF, RANK_OF, WILD_CARDS, Cards, one_of
from scorekeeper.game.playing.laying import Lay, laid, toward_minimum, without
from scorekeeper.game.playing.position import Move, Position, Side
from scorekeeper.game.rules import BOOK_SIZE, SMALLEST_MELD
from scorekeeper.refusal import Refusal


class Place(NamedTuple):
    """A target for cards: a rank's open or new meld or, if `book` is set, its finished book."""

    rank: str
    book: bool = False


class Draft(NamedTuple):
    """A move that a person is still building.

    Before the player has drawn, the move takes the discard pile. After the draw, it melds.
    """

    position: Position
    lays: tuple[Lay, ...] = ()
    # Chosen cards that have no place yet, in groups that each go to one place.
    unplaced: tuple[Cards, ...] = ()

    @property
    def takes_pile(self) -> bool:
        return not self.position.drawn

    @property
    def move(self) -> Move:
        return {"do": "take" if self.takes_pile else "meld", "melds": [*self.lays]}

    @property
    def hand(self) -> Cards:
        """The cards that have not been set out."""
        return without(self.position.hand, turn.cards_laid(self.move))

    @property
    def side(self) -> Side:
        """The player's side as it would be after the lays. An illegal lay raises a `Refusal`.

        The minimum is not checked, because later lays may still reach it.
        """
        position, lays = self.position, [*self.lays]
        if self.takes_pile and lays:
            lays[0] = {**lays[0], "cards": [*lays[0]["cards"], position.pile[-1]]}
        side = laid(position.terms, position.side._replace(minimum=0), lays)
        return side._replace(minimum=position.side.minimum)

    @property
    def short_by(self) -> int:
        """How many more points the draft needs to reach the side's first-meld minimum, or 0."""
        if self.position.side.has_melded:
            return 0
        return max(self.position.side.minimum - toward_minimum(self.position.terms, self.side), 0)

    @property
    def shown(self) -> Position:
        """The position to show on screen, with the lays moved from the hand to the table.

        The discard pile is left whole, so that the cards under its top stay hidden.
        """
        position = self.position
        hands, sides = [*position.hands], [*position.sides]
        hands[position.player], sides[position.player % len(sides)] = self.hand, self.side
        return position._replace(hands=tuple(hands), sides=tuple(sides))

    @property
    def top_rank(self) -> str | None:
        """The rank of the pile's top card, while that card still has to be laid."""
        return MELD_RANK_OF[self.position.pile[-1]] if self.takes_pile and not self.lays else None

    def is_new(self, place: Place) -> bool:
        """Returns whether cards laid on this place would start a meld."""
        return not place.book and place.rank not in self.side.melds


def drafted(position: Position, lays: Sequence[Lay], unplaced: Sequence[Cards] = ()) -> Draft:
    """Builds a draft from these lays. Refuses an illegal lay, or a card that the hand lacks."""
    if lays and not position.drawn:
        lays = [turn.first_lay_of_take(position, lays[0]), *lays[1:]]
    draft = Draft(position, tuple(lays), tuple(unplaced))
    without(draft.shown.hand, [card for group in unplaced for card in group])
    return draft


def with_cards(draft: Draft, cards: Sequence[str], place: Place | None = None) -> Draft:
    """Adds cards to a draft: on `place` if it is given, and otherwise wherever their ranks fit.

    Cards that could go to more than one place are left in `unplaced`, for the person to decide.
    """
    if draft.takes_pile and (why := turn.pile_refusal(draft.position)):
        raise Refusal(why)
    if not cards and not draft.top_rank:
        raise Refusal("Tap the cards that you want to meld first.")
    if not draft.unplaced or ranks_of(cards) != ranks_of(draft.unplaced[0]):
        groups = (tuple(cards),) if place else _grouped(draft, cards)
        draft = draft._replace(unplaced=groups)
    if place:
        draft = _placed(draft, place)
    while draft.unplaced:
        (first, after), *others = _options(draft)
        # Ask before putting a lone wild on an existing meld that this draft hasn't added to.
        untouched = all(lay["rank"] != first.rank for lay in draft.lays)
        if others or (_is_lone_wild(draft) and untouched and not draft.is_new(first)):
            break
        draft = after
    return draft


def places_for(draft: Draft) -> list[Place]:
    """Returns the places where the first group of cards in `draft.unplaced` can be laid."""
    return [place for place, _ in _options(draft)] if draft.unplaced else []


def finished_move(draft: Draft) -> Move | None:
    """Returns the draft's move if it is legal, or None if laying more cards could make it legal.

    Otherwise raises the engine's `Refusal`.
    """
    if draft.unplaced:
        return None
    try:
        turn.after(draft.position, draft.position.player, draft.move)
    except Refusal:
        if (draft.short_by and draft.hand) or _last_card_finishes(draft):
            return None
        raise
    return draft.move


def _last_card_finishes(draft: Draft) -> bool:
    """Returns whether laying the hand's one remaining card would make the draft a legal move.

    That happens when a player goes out with two cards that each finish a book.
    """
    if len(draft.hand) != 1 or draft.position.leave is False:
        return False
    with_leave = draft.position._replace(asked=True, answer=True)
    last = draft._replace(unplaced=(draft.hand,))
    for place in _candidates(last):
        with suppress(Refusal):
            turn.after(with_leave, with_leave.player, _placed(last, place).move)
            return True
    return False


def _grouped(draft: Draft, cards: Sequence[str]) -> tuple[Cards, ...]:
    """Splits the chosen cards into groups that will each be laid in one place.

    Naturals are grouped by rank. If only one rank was chosen, the wilds join that rank. Otherwise
    they fill out groups that are too small to start a meld, and each spare wild is its own group.
    """
    wilds = [card for card in cards if card in WILD_CARDS]
    groups: dict[str, list[str]] = {draft.top_rank: []} if draft.top_rank else {}
    for card in cards:
        if card not in WILD_CARDS:
            groups.setdefault(MELD_RANK_OF[card], []).append(card)
    could_meld_alone = len(wilds) >= SMALLEST_MELD and WILD in draft.position.terms.ranks
    if not groups and could_meld_alone:
        return (tuple(wilds),)
    if len(groups) == 1:
        together = ((*next(iter(groups.values())), *wilds),)
        try:
            _check_room(draft._replace(unplaced=together))
        except Refusal:
            if not could_meld_alone:
                raise
        else:
            return together
    for rank, group in groups.items():
        needs_wilds = rank != draft.top_rank and rank not in draft.side.melds
        while wilds and needs_wilds and len(group) < SMALLEST_MELD:
            group.append(wilds.pop())
    return (*map(tuple, groups.values()), *((wild,) for wild in wilds))


def _is_lone_wild(draft: Draft) -> bool:
    cards = draft.unplaced[0]
    return not draft.top_rank and len(cards) == 1 and cards[0] in WILD_CARDS


def _candidates(draft: Draft) -> list[Place]:
    """Returns the places to try for the first group in `draft.unplaced`: melds, then books."""
    side = draft.side
    books = [book.rank for book in side.books if draft.position.terms.books_grow]
    if _is_lone_wild(draft):
        melds = [WILD, *(rank for rank in side.melds if rank != WILD)]
    else:
        melds = [draft.top_rank or MELD_RANK_OF[draft.unplaced[0][0]]]
        books = [rank for rank in books if rank in melds]
    return [*map(Place, melds), *(Place(rank, book=True) for rank in dict.fromkeys(books))]


def _options(draft: Draft, *, look_ahead: bool = True) -> Iterator[tuple[Place, Draft]]:
    """Yields each legal place for the first group in `draft.unplaced`, with the resulting draft.

    With `look_ahead`, a place is left out if using it would leave no room for the later groups.
    Raises a `Refusal` if no place is legal.
    """
    candidates, refusals = _candidates(draft), []
    for place in candidates:
        try:
            after = _placed(draft, place)
            if look_ahead:
                _check_room(after)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            yield place, after
    if len(refusals) < len(candidates):
        return
    if _is_lone_wild(draft) and draft.side.melds:
        wild = one_of(RANK_OF[draft.unplaced[0][0]])
        raise Refusal(f"No meld has room for {wild}{' as well' * bool(draft.lays)}.")
    raise refusals[0]


def _check_room(draft: Draft) -> None:
    """Lays each unplaced group on its first legal place, and raises a `Refusal` if one has none."""
    while draft.unplaced:
        _, draft = next(_options(draft, look_ahead=False))


def _placed(draft: Draft, place: Place) -> Draft:
    """Lays the draft's first unplaced group on this place. Refuses the lay if it is illegal."""
    (cards, *later), side = draft.unplaced, draft.side
    is_new = draft.is_new(place)
    if is_new and place.rank == WILD and _is_lone_wild(draft):
        # One wild can't start a meld, so all the wilds that were chosen start it together.
        cards, later = (*cards, *(card for group in later for card in group)), []
    if is_new and not draft.top_rank and len(cards) < SMALLEST_MELD:
        # The engine would add so few cards to a book of their rank, which is another place.
        has_book = any(book.rank == place.rank for book in side.books)
        if has_book and draft.position.terms.books_grow:
            raise Refusal("A new meld needs at least three cards.")
    if draft.top_rank:
        cards = _with_pair(draft, cards, place)
    refusals = []
    for lays in _ways_to_lay(draft, cards, place):
        try:
            return drafted(draft.position, [*draft.lays, *lays], later)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _with_pair(draft: Draft, cards: Cards, place: Place) -> Cards:
    """Adds to `cards` up to two matching cards from the hand, if taking the pile requires them."""
    pair = [card for card in without(draft.hand, cards) if MELD_RANK_OF[card] == draft.top_rank]
    for count in range(2):
        with suppress(Refusal):
            turn.first_lay_of_take(draft.position, _lay([*pair[:count], *cards], place))
            return (*pair[:count], *cards)
    return (*pair[:2], *cards)


def _ways_to_lay(draft: Draft, cards: Cards, place: Place) -> Iterator[list[Lay]]:
    """Yields the ways to lay cards on the meld or book that the player tapped, best first.

    The first lays them all. If they are more than a book needs, the second starts a new meld with
    the rest, and the third leaves the rest in the hand.
    """
    cards = tuple(sorted(cards, key=WILD_CARDS.__contains__))
    yield [_lay(cards, place)]
    room = BOOK_SIZE - len(draft.side.melds.get(place.rank, ())) - bool(draft.top_rank)
    if not place.book and (rest := cards[room:]):
        yield [_lay(cards[:room], place), _lay(rest, place)]
        if place.rank == WILD or WILD_CARDS.isdisjoint(rest):
            yield [_lay(cards[:room], place)]


def _lay(cards: Sequence[str], place: Place) -> Lay:
    return {"rank": place.rank, "cards": [*cards]} | ({"book": True} if place.book else {})
