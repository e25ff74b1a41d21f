"""Plays single rounds with the computer in every seat, as data for the demo and benchmarks."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from scorekeeper.game.computer.arena import built_in
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import deal_out, shuffled
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.view import view_of
from scorekeeper.game.rules import Rules
from scorekeeper.game.tally import Tally, counts_of

_CHANCE_OF_AN_EXACT_CUT = 0.1


def play_round(
    rules: Rules, players: Sequence[int], number: int, chance: Random, player: str = "standard"
) -> list[Tally]:
    """Plays round `number` from scores of 0, and returns each side's tally of books and cards.

    `players` gives the number of players on each side, and the numbers must be equal. `player`
    names the built-in computer player for every seat.
    """
    seats, sides, shuffle = sum(players), len(players), str(chance.random())
    terms = Terms(rules, seats, sides, number)
    deal = deal_out(shuffled(shuffle, terms.decks), seats, terms.piles.values())
    position = turn.dealt(terms, deal, (number - 1) % seats, [0] * sides)
    choose = built_in(player).make_player(f"{shuffle}/player")
    while not position.ended:
        seat = position.turn
        position = turn.after(position, seat, choose(view_of(position, seat), terms))
    return [_with_cuts(rules, tally, chance) for tally in position.tallies()]


def _with_cuts(rules: Rules, tally: Tally, chance: Random) -> Tally:
    """Randomly adds the bonuses earned at the deal, which the engine never awards, to a tally.

    One example is the bonus for cutting exactly the number of cards to be dealt.
    """
    at_deal = [line.key for line in rules.lines if line.earned_at_deal]
    cuts = {key: 1 for key in at_deal if chance.random() < _CHANCE_OF_AN_EXACT_CUT}
    return replace(tally, lines={**counts_of(tally.lines), **cuts})
