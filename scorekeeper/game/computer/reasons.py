"""The sentences that explain a move, from the cards in its position.

A reason is shown as a hint, and also beside a computer's move once the round is over. So it says
"we" and "the hand", never "you" or "I".
"""

from scorekeeper.game.computer.plan import Mix, Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.deck import RANK_OF, name_of, one_of, plural
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rulebook.terms import capital, some, spelled
from scorekeeper.game.rules import SMALLEST_MELD
from scorekeeper.game.words import figure, listed

# From this penalty, what a three costs is a better reason to throw it than its being useless.
_COSTLY = 50


def _several(count: int, rank: str) -> str:
    """Names cards of one rank, such as "a king" or "five kings"."""
    return one_of(rank) if count == 1 else f"{spelled(count)} {plural(rank)}"


def _mixed(rank: str, mix: Mix) -> str:
    return listed(_several(n, of) for n, of in zip(mix, (rank, WILD), strict=True) if n)


def _book(plan: Plan, rank: str, mix: Mix) -> str:
    kind = "wild" if rank == WILD else "dirty" if mix[1] else "clean"
    return f"a {kind} {plan.terms.book_word}"


def cannot_take(plan: Plan) -> str:
    """Says why the player must draw from the stock instead of taking the pile."""
    terms, top = plan.terms, plan.view["top"]
    if not plan.view["stock"]:
        return "The stock is empty, so drawing ends the round."
    if not terms.pickup:
        return "Nobody may take the pile at this table."
    if top is None:
        return "The pile is empty."
    if top not in terms.takeable:
        return f"Nobody can take the pile with {one_of(RANK_OF[top])} on top."
    if not (plan.has_melded or terms.take_before_melding):
        return "We must make our first meld before we may take the pile."
    rank = terms.melds_as[top]
    if plan.needs_pair(rank) and plan.count(rank) < 2:
        held = "only one" if plan.count(rank) else "none"
        return f"Taking the pile needs two {plural(rank)}, and the hand has {held}."
    if not plan.has_melded:
        minimum = figure(plan.minimum)
        return f"Taking the pile needs a first meld of {minimum}, and that isn’t there yet."
    return f"Melding the {name_of(rank)} on top would leave too few cards in the hand."


def drawing(plan: Plan) -> str:
    """Returns the reason for drawing when the pile could have been taken instead."""
    drawn = some(min(plan.terms.draw, plan.view["stock"]), "fresh card")
    return f"The stock gives {drawn}, with the chance of a wild."


def taking(start: Plan, plan: Plan) -> str:
    """Returns the reason for taking the pile. `plan` is `start` after the take."""
    terms, rank = plan.terms, plan.lays[0]["rank"]
    if not start.has_melded:
        deed = f"helps make our first meld, of {figure(plan.worth)} points"
    elif plan.new_books:
        deed = f"finishes {_book(plan, *plan.new_books[0])}, worth {figure(plan.new_books_worth)}"
    elif rank in start.open:
        deed = f"brings our meld of {plural(rank)} to {spelled(sum(plan.open[rank]))} cards"
    elif rank in plan.open:
        deed = "starts a meld with the pair in the hand"
    else:
        deed = f"goes on our {terms.book_word} of {plural(rank)}"
    under = min(plan.view["pile"], terms.pickup) - 1
    more = f", and {some(under, 'more card')} {'come' if under > 1 else 'comes'} with it"
    return f"The {name_of(rank)} on top {deed}{more if under else ''}."


def opening(plan: Plan) -> str:
    if not plan.minimum:
        return "We have nothing down yet, and any meld will do for the first."
    return f"These come to {figure(plan.worth)}, and our first meld needs {figure(plan.minimum)}."


def laying(start: Plan, plan: Plan) -> str:
    """Returns the reason for a plan's lays: the books they finish, or else the melds they build."""
    if plan.new_books:
        return _finishing(start, plan)
    word = plan.terms.book_word
    ranks = [rank for rank, mix in plan.open.items() if mix != start.open.get(rank)]
    if not ranks:
        points = figure(sum(plan.terms.melded_values[card] for card in plan.cards_laid))
        return f"A finished {word} may still grow, and this adds {points} points."
    rank = min(ranks, key=plan.room)
    short = f"{some(plan.room(rank), 'card')} short of a {word}"
    if rank in start.open:
        had, size = _mixed(rank, start.open[rank]), spelled(sum(plan.open[rank]))
        told = f"We have {had} down; this makes {size}, {short}."
    else:
        told = f"{capital(_mixed(rank, plan.open[rank]))} start a meld, {short}."
    if rank == WILD:
        worth = figure(plan.terms.book_points(WILD, has_wilds=True))
        told = f"{told[:-1]} worth {worth}."
    if len(ranks) > 1:
        more = sum(len(lay["cards"]) for lay in plan.lays if lay["rank"] != rank)
        told += f" We lay {some(more, 'other card')} too."
    return told


def _finishing(start: Plan, plan: Plan) -> str:
    books, worth = plan.new_books, figure(plan.new_books_worth)
    rank, mix = books[0]
    if books[1:]:
        ranks = listed(dict.fromkeys(plural(rank) for rank, _ in books))
        told = f"These finish {some(len(books), plan.terms.book_word)}, of {ranks}, worth {worth}."
    elif had := start.open.get(rank):
        added = _mixed(rank, (mix[0] - had[0], mix[1] - had[1]))
        told = f"We have {_mixed(rank, had)} down; adding {added} makes {_book(plan, rank, mix)}"
        told += f", worth {worth}."
    else:
        told = f"{capital(_mixed(rank, mix))} make {_book(plan, rank, mix)}, worth {worth}."
    if plan.has_books() and not start.has_books():
        return f"{told} Then we have all that going out takes."
    return told


def emptying(plan: Plan) -> str:
    pile, size = plan.next_pile, spelled(plan.terms.piles[plan.next_pile])
    laid = some(len(plan.cards_laid), "card")
    if plan.size:
        return f"Laying {laid} leaves only a discard, and then comes the {pile}, with {size} more."
    return f"Laying {laid} empties the hand, so this turn goes on with the {size} in the {pile}."


def going_out(plan: Plan) -> str:
    books = some(len(plan.books), plan.terms.book_word)
    bonus = plan.terms.out_bonus
    earns = f", and going out earns {figure(bonus)}" if bonus > 0 else ""
    return f"With {books} we have all that we need. Every card can be played{earns}."


def unloading(plan: Plan) -> str:
    cost = figure(sum(plan.terms.values[card] for card in plan.cards_laid))
    return f"The round may end before another turn, and then these cards would cost us {cost}."


def sparing(plan: Plan, rank: str) -> str:
    """Returns the reason why a card of this rank can be spared as the discard."""
    terms, count = plan.terms, plan.count(rank)
    if rank == NEVER:
        return _three(plan)
    if rank in plan.open:
        fits = f"The {name_of(rank)} fits our meld, but"
        if plan.in_last_pile and plan.size == 2:
            return f"{fits} until we go out, one card must be thrown and one kept."
        if len(plan.held) == 1 and count == 1 and plan.wilds:
            return f"{fits} laying it would leave only a wild to throw."
        if plan.held.keys() <= plan.open.keys():
            return f"{fits} so does every other natural in the hand, and one has to go."
        return f"{fits} that meld is still {some(plan.room(rank), 'card')} short."
    if count >= SMALLEST_MELD:
        return f"The hand has {_several(count, rank)}, and keeps {spelled(count - 1)}."
    has_book = any(of == rank for of, _ in plan.books)
    if has_book and terms.books_grow:
        return f"We already have a {terms.book_word} of {plural(rank)}."
    meld = f"our {terms.book_word} of them is closed" if has_book else "we have no meld of them"
    if count == 1:
        return f"The hand has no other {plural(rank)}, and {meld}."
    return f"The two {plural(rank)} are only a pair, and {meld}."


def _three(plan: Plan) -> str:
    terms = plan.terms
    card = max(plan.held[NEVER], key=terms.values.__getitem__)
    cost = f"{capital(one_of(RANK_OF[card]))} is no use to us now"
    if terms.values[card] >= _COSTLY:
        cost = f"{capital(one_of(RANK_OF[card]))} could cost us {figure(terms.values[card])}"
    if not terms.pickup or card in terms.takeable:
        return f"{cost}."
    size = min(plan.view["pile"] + 1, terms.pickup)
    pile = f"{some(size, 'card')} from the pile" if size > 1 else "the pile"
    return f"{cost}, and on top it stops the next player taking {pile}."


def short_of_opening(plan: Plan) -> str:
    """Says that the melds in the hand fall short of the minimum, or returns "" if they don't."""
    ready = [rank for rank in plan.ranks if plan.count(rank) >= SMALLEST_MELD]
    points = sum(plan.terms.melded_values[card] for rank in ready for card in plan.held[rank])
    if not 0 < points < plan.minimum:
        return ""
    ranks, minimum = listed(map(plural, ready)), figure(plan.minimum)
    return f"The {ranks} come to only {figure(points)}, and our first meld needs {minimum}."
