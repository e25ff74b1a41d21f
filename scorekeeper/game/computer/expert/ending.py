"""Decides whether Expert goes out now, by which choice is likelier to win the game."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

from scorekeeper.game.computer.expert.outlook import Outlook, books_expected
from scorekeeper.game.computer.plan import Plan
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing.deck import DECK, RANK_OF, RED_THREES
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rulebook.terms import some
from scorekeeper.game.rules import BOOK_SIZE
from scorekeeper.game.scoring import round_points
from scorekeeper.game.tally import Tally
from scorekeeper.game.words import figure

# The standard deviation of one round's margin, and of one turn's, in clean books.
_ROUND_SPREAD = 3.2
_TURN_SPREAD = 0.7
_USUAL_BOOK = 500
# The standard deviation of one unseen card's value.
_CARD_SPREAD = 12
# Expert looks no further ahead, since somebody else is likely to go out by then.
_MOST_TURNS_AHEAD = 6


class Decision(NamedTuple):
    go: bool
    reason: str
    # The reason to give for the other choice, when a hint offers it as second best.
    case_against: str


def decide_going_out(outlook: Outlook, plan: Plan) -> Decision:
    """Decides whether to go out, and why. `plan` has the hand and melds after going out."""
    terms, sides = outlook.terms, range(outlook.terms.sides)
    totals = [_total_if_ended(outlook, plan, side) for side in sides]
    rival = max((side for side in sides if side != outlook.side), key=totals.__getitem__)
    lead = totals[outlook.side] - totals[rival]

    turns = min(outlook.turns, _MOST_TURNS_AHEAD)
    ours, theirs = (
        _gain_from_playing_on(outlook, plan, side, turns) for side in (outlook.side, rival)
    )
    gain = ours - theirs - terms.out_bonus

    # The chance of winning rises with the lead divided by the uncertainty of what is to come.
    book = terms.points.get("clean") or _USUAL_BOOK
    rounds_left = _rounds_left(outlook, max(totals))
    unseen = sum(sum(outlook.unplayed(side)) for side in (outlook.side, rival))
    variance = rounds_left * (_ROUND_SPREAD * book) ** 2 + (unseen + 1) * _CARD_SPREAD**2
    variance_later = variance + (turns + 0.1) * (_TURN_SPREAD * book) ** 2
    is_better = lead / sqrt(variance) >= (lead + gain) / sqrt(variance_later)
    ending = f"By the cards in sight, going out now would leave us {_standing(lead)} in the game"
    stock = some(outlook.view["stock"], "card")
    for_playing_on = f"The stock has {stock} left, so playing on could bring us more points."
    if is_better:
        if not rounds_left and lead > 0:
            why = "and should win it"
        elif gain > 0 and lead > 0:
            why = "and playing on would put that lead at risk"
        else:
            why = "and playing on would help the others at least as much"
        return Decision(True, f"{ending}, {why}.", for_playing_on)
    if not rounds_left and lead <= 0:
        why = "and would probably lose it"
    elif outlook.view["phase"] == "play" and not outlook.plan.held:
        reason = "Only wilds are left, so playing on would mean throwing one away."
        return Decision(True, reason, for_playing_on)
    elif gain > 0:
        why = "but we have more to gain by playing on"
    else:
        why = "so we need more turns to catch up"
    cards = some(sum(outlook.unplayed(rival)), "card")
    others = "other side" if terms.sides == 2 else "strongest other side"
    for_going_out = f"Going out would catch the {others} with {cards} unplayed."
    return Decision(False, f"{ending}, {why}.", for_going_out)


def _standing(lead: float) -> str:
    # Hidden cards make the lead uncertain, so it is rounded to hundreds.
    if not (points := int(round(abs(lead), -2))):
        return "about level"
    return f"about {figure(points)} {'ahead' if lead > 0 else 'behind'}"


def _rounds_left(outlook: Outlook, best_total: float) -> float:
    end, number = outlook.terms.rules.end, outlook.terms.number
    if end.target is None:
        return max((end.rounds or 0) - number, 0)
    if best_total >= end.target:
        return 0
    return max((end.target - best_total) * number / max(best_total, 1), 1)


def _total_if_ended(outlook: Outlook, plan: Plan, index: int) -> float:
    """Estimates a side's total if the round ended now, with hidden cards at their mean value."""
    terms, side = outlook.terms, outlook.view["sides"][index]
    cards = [card for meld in side["melds"].values() for card in meld]
    if not terms.rules.scoring.skips_cards_in_books:
        cards += [card for book in side["books"] for card in book["cards"]]
    deck = [card for card in DECK if card not in RED_THREES or not terms.red_three_row]
    left = sum(outlook.unplayed(index)) * sum(terms.values[card] for card in deck) / len(deck)
    rows = outlook.sides[index].rows_held()
    if index == outlook.side:
        cards += plan.cards_laid
        left += sum(terms.values[c] for held in (*plan.held.values(), plan.wilds) for c in held)
        rows = plan.rows_held() | ({terms.out_row: 1} if terms.out_row else {})
    tally = Tally(rows, Counter(RANK_OF[card] for card in cards), round(left))
    return int(side["total"]) + round_points(terms.rules, tally, terms.number)


def _gain_from_playing_on(outlook: Outlook, plan: Plan, index: int, turns: float) -> float:
    """Estimates the points that side `index` would gain if the round lasted `turns` more turns."""
    terms, weights, ours = outlook.terms, outlook.weights, index == outlook.side
    # Playing on, the player would not have spent its wilds as `plan` does.
    start = outlook.plan
    side = start if ours else outlook.sides[index]
    naturals, wilds = outlook.to_come(index, turns)
    gain = 0.0
    for rank in terms.ranks:
        held = start.count(rank) if ours else 0
        to_come = wilds if rank == WILD else naturals
        expected = to_come * outlook.unseen.get(rank, 0) / outlook.unseen_cards
        count = books_expected(BOOK_SIZE - side.room(rank) + held, expected)
        count *= weights.open_wild_meld if rank == WILD else weights.open_meld
        gain += count * terms.book_points(rank, has_wilds=not side.is_clean(rank))
    unplayed = sum(outlook.unplayed(index))
    if ours:
        gain -= plan.new_books_worth
        unplayed += plan.size - plan.count(NEVER)
    return gain + unplayed * weights.unplayed_card * min((turns + 1) / 3, 1)
