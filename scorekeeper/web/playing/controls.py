"""Works out a player's buttons, and the prompts about a draft (an unfinished move)."""

from scorekeeper.game.computer.plan import Plan
from scorekeeper.game.computer.plays import going_out
from scorekeeper.game.learning.guide import lesson_for
from scorekeeper.game.melding import WILD
from scorekeeper.game.playing import turn
from scorekeeper.game.playing.deck import MELD_RANK_OF, RANK_OF, name_of, plural
from scorekeeper.game.playing.drafts import Draft, Place, places_for
from scorekeeper.game.playing.game import Game
from scorekeeper.game.playing.laying import toward_minimum
from scorekeeper.game.words import figure

_ASK = {"do": "ask"}


class Controls:
    """The buttons and prompts that one seat is offered.

    `phase` is the position's phase if the seat must move, and otherwise "wait".
    """

    def __init__(self, game: Game, phase: str, draft: Draft | None, *, guided: bool) -> None:
        position = game.position
        terms = position.terms
        self.draft = draft
        self.lesson = lesson_for(position, draft) if guided else None
        self.can_take = phase == "draw" and not turn.pile_refusal(position)
        self.can_take_back = phase == "play" and position.can_take_back and not draft

        self.can_ask = phase in ("draw", "play") and turn.is_legal(position, _ASK)
        # A player in their foot may always ask. The button is gold only if they could go out.
        self.should_ask = (
            self.can_ask
            and phase == "play"
            and bool(going_out(Plan(game.view(position.player), terms)))
        )
        if self.lesson and self.lesson.move:
            self.should_ask = self.lesson.move["do"] == "ask"
        # The partner's answer in this turn, if any.
        self.answer = position.answer if phase in ("draw", "play") else None
        last_pile = phase == "play" and not position.waiting[position.player]
        self.may_go_out = last_pile and not turn.out_refusal(position)

        # The Meld button adds the chosen cards to `points`, and compares the sum with `needs`.
        self.needs = 0 if position.side.has_melded else position.side.minimum
        self.points = toward_minimum(terms, draft.side) if draft and self.needs else 0
        # Taking the pile uses a pair of this rank, whether or not the player has chosen it.
        self.pair = None
        if self.can_take and not draft:
            top = position.pile[-1]
            self.pair, self.points = RANK_OF[top], terms.melded_values[top]

        self.places = places_for(draft) if draft else []
        self.set_out = {lay["rank"] for lay in draft.lays} if draft else set()
        self.new_meld = next((x.rank for x in self.places if draft and draft.is_new(x)), None)

    def marks(self, rank: str, *, book: bool = False) -> str:
        """Returns the CSS class that highlights a meld or book, with a leading space.

        The class is "awaited" if the selected cards could be added to it, or "set-out" if the draft
        has added cards of its rank. Otherwise the result is "".
        """
        if Place(rank, book) in self.places:
            return " awaited"
        return " set-out" if rank in self.set_out else ""

    def prompt(self, draft: Draft) -> tuple[str, str]:
        """Returns two sentences about a draft: what it still lacks, and what to do next."""
        if draft.unplaced:
            return self._where_to(draft)
        if not draft.short_by:
            return "Now lay your last card.", "The two count only together."
        to_take = " to take the pile" if draft.takes_pile else ""
        made = f"These make {figure(self.points)}, and you need {figure(self.needs)}{to_take}."
        return made, "Meld some more."

    def _where_to(self, draft: Draft) -> tuple[str, str]:
        cards = draft.unplaced[0]
        rank = draft.top_rank or MELD_RANK_OF[cards[0]]
        if rank == WILD and len(cards) == 1:
            which, where = name_of(RANK_OF[cards[0]]), "one of your melds"
        else:
            which, where = plural(rank), f"their {draft.position.terms.book_word}"
            where += "" if self.new_meld else " or their meld"
        where += ", or New meld" if self.new_meld else ""
        return f"Where should the {which} go?", f"Tap {where}."
