"""Reshuffles, in mid-game, the cards that no person has seen.

A backup of a game against the computer holds its shuffle. Before a friend takes over one of the
computer's seats, the hidden cards are dealt afresh, so that such a backup can't reveal their hand.
"""

from collections.abc import Collection
from itertools import count
from random import Random

from scorekeeper.game.playing.deck import RED_THREES, Deal, deal_out
from scorekeeper.game.playing.game import Game, Setup
from scorekeeper.game.playing.position import Move, Position
from scorekeeper.game.playing.turn import cards_laid


def reshuffled(game: Game, computers: Collection[int], shuffle: str) -> Setup:
    """Returns the game's setup with the hidden cards dealt again, using `shuffle` as the seed.

    The hidden cards are the stock, the piles not yet picked up, the hands of the seats in
    `computers`, and all later rounds. Replaying the game's moves from the new setup changes no card
    that a person has seen.
    """
    deals = [each.deal for each in game.rounds]
    deals.append(_redealt(game.position, computers, Random(shuffle)))
    return game.setup._replace(shuffle=shuffle, prepared=tuple(deals))


def _redealt(position: Position, computers: Collection[int], chance: Random) -> Deal:
    terms, cards = position.terms, position.deal.cards
    hands, undealt = _hidden_places(position, cards)
    # A red three in a hand would have been laid at once, so the moves would no longer replay.
    laid_at_once = RED_THREES if terms.red_three_row else frozenset()
    held = [at for seat in computers for at in hands[seat] if cards[at] not in laid_at_once]

    pool = [cards[at] for at in (*held, *undealt)]
    for_hands = chance.sample([card for card in pool if card not in laid_at_once], len(held))
    for card in for_hands:
        pool.remove(card)
    chance.shuffle(pool)
    for at, card in zip((*held, *undealt), (*for_hands, *pool), strict=True):
        cards[at] = card
    return deal_out(cards, terms.seats, terms.piles.values())


def _hidden_places(position: Position, cards: list[str]) -> tuple[list[list[int]], list[int]]:
    """Works out which of a round's cards are still hidden, as indexes into `cards`.

    Returns two lists. The first has, for each seat, the cards in its hand that it has never shown.
    The second has the cards in the stock and in the piles not yet picked up.
    """
    places = count()
    waiting = [[[next(places) for _ in pile] for pile in own] for own in position.deal.piles]
    stock = [*range(len(cards) - len(position.deal.stock), len(cards))]
    hands = [piles.pop(0) for piles in waiting]

    for number, move in enumerate((None, *position.moves)):
        if move and move["do"] == "draw":
            hands[move["seat"]] += stock[: position.terms.draw]
            del stock[: position.terms.draw]
        elif move:
            hand = hands[move["seat"]]
            for card in _shown(position, move, [cards[at] for at in hand]):
                # A card that came from the discard pile was never hidden, so it isn't tracked.
                if found := [at for at in hand if cards[at] == card]:
                    hand.remove(found[0])
        for event in position.events:
            if event.after == number and event.what == "red three":
                hands[event.seat].append(stock.pop(0))
            elif event.after == number:
                hands[event.seat] += waiting[event.seat].pop(0)
    return hands, [*(at for piles in waiting for pile in piles for at in pile), *stock]


def _shown(position: Position, move: Move, hand: list[str]) -> list[str]:
    """Returns the cards that a move proves were in the player's hand."""
    if move["do"] == "discard":
        return [move["card"]]
    laid = cards_laid(move)
    # Where an open meld needs no pair, a take shows only the cards that it lays.
    if move["do"] != "take" or position.terms.take_onto_meld:
        return laid
    # Taking the pile needs a pair, even when the meld has no room for both cards.
    first, melds_as = move["melds"][0], position.terms.melds_as
    if sum(melds_as[card] == first["rank"] for card in first["cards"]) < 2:
        laid += [card for card in hand if melds_as[card] == first["rank"]]
    return laid
