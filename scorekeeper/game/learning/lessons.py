"""The guided round's lessons. Each is built from the position, so it is right even off script."""

from typing import NamedTuple

from scorekeeper.game.learning.script import LEARNER, PARTNER
from scorekeeper.game.learning.tasks import laying_task
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import RANK_OF, one_of, plural, wilds_among
from scorekeeper.game.playing.drafts import Draft
from scorekeeper.game.playing.laying import toward_minimum
from scorekeeper.game.playing.position import Event, Move, Position
from scorekeeper.game.playing.terms import NEVER
from scorekeeper.game.rulebook.terms import books_called, capital, some
from scorekeeper.game.rules import BOOK_SIZE
from scorekeeper.game.words import figure, needs_in_words


class Lesson(NamedTuple):
    """What the guide shows: a heading, a rule, what to tap, and the move that those taps make."""

    topic: str
    rule: str
    task: str = ""
    move: Move | None = None
    # Something that has just happened by itself, such as a red three being laid.
    news: str = ""


def lesson_at(position: Position, move: Move | None) -> Lesson:
    """Returns the lesson that teaches `move`. Pass None for `move` during another seat's turn."""
    if move is None:
        return _watching(position)
    lesson = _LESSON_FOR_MOVE[move["do"]](position, move)
    if Event(len(position.moves), LEARNER, "red three") in position.events and position.drawn:
        points = figure(position.terms.points[position.terms.red_three_row or ""])
        news = f"You got a red three: it is laid down for {points}, and replaced."
        lesson = lesson._replace(news=news)
    return lesson._replace(move=move)


def _books_still_needed(position: Position) -> str:
    """Returns a sentence about the books that the learner's side still needs to go out."""
    terms, side = position.terms, position.sides[0]
    if side.has_books(terms):
        return f"That makes enough {terms.book_word}s to go out."
    return f"Still needed to go out: {needs_in_words(terms.rules, side.lacking(terms))}."


def _watching(position: Position) -> Lesson:
    if position.phase == "answer" and position.player == LEARNER:
        return Lesson("Asking", "Your partner weighs the cards that would be left over.")
    if position.turn == PARTNER:
        return Lesson("Your partner", "You share your melds, and your score.")
    return Lesson("The other side", "They take their turns as you do, with melds of their own.")


def _draw(position: Position, _: Move) -> Lesson:
    terms = position.terms
    if not position.stock:
        return Lesson("The stock", "It is empty, so a draw ends the round.", "Tap Draw.")
    if not position.moves:
        rule = (
            "You score by laying down cards of one rank. Blue numbers say how many you hold. "
            f"A turn starts with {some(terms.draw, 'card')} from the stock."
        )
        return Lesson("Drawing", rule, "Tap Draw.")
    pile = [*terms.piles][-1 - len(position.waiting[LEARNER])]
    picked_up = [x.after for x in position.events if (x.seat, x.what) == (LEARNER, pile)]
    if picked_up and not any(
        (move["seat"], move["do"]) == (LEARNER, "draw") for move in position.moves[picked_up[0] :]
    ):
        rule = f"You used up your cards, so you now play from your {pile}."
        return Lesson(f"The {pile}", rule, "Tap Draw.")
    if position.side.has_books(terms) or not terms.needs:
        return Lesson("Your turn", "Now to use up your cards.", "Tap Draw.")
    return Lesson("Your turn", _books_still_needed(position), "Tap Draw.")


def _take(position: Position, move: Move) -> Lesson:
    count = min(position.terms.pickup, len(position.pile))
    match = "pair" if turn.needs_pair(position) else "meld"
    rule = (
        f"Your {match} of {plural(RANK_OF[position.pile[-1]])} matches the top discard. "
        f"Instead of drawing, meld it and get {some(count, 'card')} in all."
    )
    return Lesson("The pile", rule, laying_task(Draft(position), move))


def _meld(position: Position, move: Move) -> Lesson:
    terms, side, lays = position.terms, position.side, move["melds"]
    after = turn.after(position, LEARNER, move)
    cards = turn.cards_laid(move)
    rank = lays[0]["rank"]
    task = laying_task(Draft(position), move)
    if after.ended == "out":
        return Lesson("Going out", "Playing your last card ends the round.", task)
    if not side.has_melded:
        rule = "A meld is three or more of a rank."
        rule += " Jokers and twos stand in for any." * bool(wilds_among(cards))
        if not side.minimum:
            return Lesson("Melds", rule, task)
        worth = figure(toward_minimum(terms, after.side))
        rule += f" Your side’s first must be worth {figure(side.minimum)}: these make {worth}."
        return Lesson("The minimum", rule, task)
    if books := after.side.books[len(side.books) :]:
        of, has_wilds = books[0].kind
        points = figure(terms.book_points(of, has_wilds=has_wilds))
        kind = "Of wilds alone" if of == WILD else "With wilds" if has_wilds else "With no wilds"
        row = terms.rules.line(terms.book_rows[of, has_wilds] or "")
        called = f"it is one of your {books_called(terms.rules, row)}, and" if row else "it"
        rule = f"Seven cards make a {terms.book_word}. {kind}, {called} earns {points}."
        if any(terms.book_rows[book.kind] == terms.book_rows[of, has_wilds] for book in side.books):
            rule = f"Another {terms.book_word}, for {points}."
            if not side.has_books(terms):
                rule += f" {_books_still_needed(after)}"
        return Lesson(f"{capital(terms.book_word)}s", rule, task)
    if wilds_among(cards):
        most = some(terms.wilds.within(BOOK_SIZE), "wild")
        limit = "They may also meld alone." if rank == WILD else f"A meld may mix in up to {most}."
        return Lesson("Wilds", f"Jokers and twos stand in for any rank. {limit}", task)
    if not position.waiting[LEARNER] and position.terms.must_ask and position.answer:
        return Lesson("Going out", "Your partner says yes, so play all your cards.", task)
    if rank in side.melds:
        return Lesson("Adding", "You may add to your side’s melds, even one card at a time.", task)
    return Lesson("Melds", "Once your side has melded, any new meld will do.", task)


def _discard(position: Position, move: Move) -> Lesson:
    terms, card = position.terms, move["card"]
    task = f"Tap {one_of(RANK_OF[card])}, then Discard."
    hand, waiting = position.hands[LEARNER], position.waiting[LEARNER]
    if len(hand) == 1 and not waiting:
        earns = f", and earns {figure(terms.out_bonus)}" if terms.out_bonus else ""
        return Lesson("Going out", f"Your last card ends the round{earns}.", task)
    if RANK_OF[card] == "red3":
        cost = figure(terms.values[card])
        return Lesson("Red threes", f"Left in your hand, a red three costs {cost}.", task)
    if len(hand) == 1:
        pile = terms.next_pile(len(waiting))
        when = " at your next turn" if terms.foot_waits else ""
        return Lesson(f"The {pile}", f"This is your last card: your {pile} comes next{when}.", task)
    if not position.side.has_melded and (minimum := position.side.minimum):
        rule = f"Your first melds must be worth {figure(minimum)}, so wait for more cards."
        return Lesson("The minimum", rule, task)
    if not waiting and turn.out_refusal(position):
        rule = "Until you may go out, always keep a card after your discard."
        return Lesson("Discarding", rule, task)
    rule = "One discard ends your turn."
    if terms.melds_as[card] == NEVER:
        melds = "melds only as you go out" if terms.black_threes_go_out else "can’t be melded"
        rule += f" A black three {melds}" + (", and blocks the pile." if terms.pickup else ".")
    return Lesson("Discarding", rule, task)


def _ask(position: Position, _: Move) -> Lesson:
    has_books = position.side.has_books(position.terms)
    books = f"Your side has its {position.terms.book_word}s. " if has_books else ""
    return Lesson("Asking", f"{books}Going out takes your partner’s yes.", "Tap “May I go out?”")


def _answer(position: Position, _: Move) -> Lesson:
    cost = figure(sum(position.terms.values[card] for card in position.hands[LEARNER]))
    unplayed = ", and more lie unplayed" if position.waiting[LEARNER] else ""
    rule = f"Your partner asks to go out. The cards in your hand are worth {cost}{unplayed}."
    return Lesson("Asking", rule, "Answer as you like.")


_LESSON_FOR_MOVE = {
    "draw": _draw,
    "take": _take,
    "meld": _meld,
    "discard": _discard,
    "ask": _ask,
    "answer": _answer,
}
