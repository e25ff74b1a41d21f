"""The `[play]` section of a rules file: the deal, the draw, melds, the pile and the foot."""

from typing import Annotated, Literal, Self, get_args

from pydantic import model_validator

from scorekeeper.game.files.rule_values import (
    AtLeastOne,
    ByRound,
    Count,
    Note,
    NumberOr,
    Part,
    YesOrNo,
    one_of,
)
from scorekeeper.game.rules.declarations import (
    ByPlayers,
    Choice,
    ChoiceOrNumber,
    Custom,
    Faq,
    Number,
    Tick,
    YesNo,
    declarations_in,
)
from scorekeeper.game.rules.sections import ByTableSize
from scorekeeper.refusal import Refusal

# The naturals that a meld needs beside its wilds, from the strictest rule to the loosest.
WildRatio = Literal["twice", "more", "equal", "pair", "any"]
DecksRule = Literal["players", "players+1"]
Decks = Annotated[NumberOr[AtLeastOne, DecksRule], one_of(*get_args(DecksRule), or_number=True)]
Pickup = Annotated[NumberOr[Count, Literal["all"]], one_of("all", or_number=True)]

_TAKING = (
    "Instead of drawing, you may take %s if you hold a natural pair that matches the top card, "
    "and meld those three at once."
)
_LAST_CARD = "If you melded your last card, play straight on; after a discard, %s."


class Play(Part):
    """The rules on how cards are played. A rule that is None is neither printed nor checked."""

    hand: Count | None = Number(label="Cards in the hand", topic="deal", question="Hand").as_field()
    knee: Count | None = Number(
        label="Cards in the knee", topic="deal", question="Knee", usual=0
    ).as_field()
    foot: Count | None = Number(label="Cards in the foot", topic="deal", question="Foot").as_field()

    hand_by_players: ByTableSize[AtLeastOne] | None = ByPlayers(
        label="The hand by number of players",
        topic="deal",
        question="Cards in the hand",
        noun="card",
        wording={dict: "The hand is {by_players}."},
    ).as_field()

    foot_by_players: ByTableSize[AtLeastOne] | None = ByPlayers(
        label="The foot by number of players",
        topic="deal",
        question="Cards in the foot",
        noun="card",
        wording={dict: "The foot is {by_players}."},
    ).as_field()

    decks: Decks | None = ChoiceOrNumber(
        label="Decks",
        topic="decks",
        question="How many decks?",
        answers={
            "players+1": "One for each player, and one more",
            "players": "One for each player",
            "number": "Always the same number",
        },
        how_many="Number of decks",
        least=1,
        wording={
            "players+1": "a deck for each player and one more",
            "players": "a deck for each player",
            1: "one deck",
            int: "{spelled} decks",
        },
        placed_by_name=True,
    ).as_field()

    decks_by_players: ByTableSize[AtLeastOne] | None = ByPlayers(
        label="Decks by number of players",
        topic="decks",
        question="Decks",
        noun="deck",
        wording={dict: "{by_players}"},
    ).as_field()

    draw: ByRound[AtLeastOne] | None = Custom(label="The draw", topic="turn").as_field()

    max_wilds: Count | None = Number(label="Most wilds in a meld", topic="melds").as_field()

    wild_ratio: Annotated[WildRatio, one_of(*get_args(WildRatio))] | None = Choice(
        label="Naturals beside wilds",
        topic="melds",
        question="How many naturals does a meld need?",
        hint=(
            "If you only raise the most wilds, this is eased to make room for them. "
            "For any number of wilds, leave the most wilds empty."
        ),
        answers={
            "twice": "Two naturals for each wild",
            "more": "More naturals than wilds",
            "equal": "As many naturals as wilds",
            "pair": "Two naturals are enough",
            "any": "One natural is enough",
        },
        wording={
            "twice": "at least two naturals for each wild",
            "more": "more naturals than wilds",
            "equal": "at least as many naturals as wilds",
            "pair": "at least two naturals",
            "any": "at least one natural",
        },
        placed_by_name=True,
    ).as_field()

    books_grow: YesOrNo | None = YesNo(
        label="Finished books may grow",
        topic="melds",
        question="May a finished {book} keep growing?",
        wording={
            True: "Seven cards make a {book}, which may keep growing.",
            False: "Seven cards make a {book}, which is then closed.",
            None: "Seven cards make a {book}.",
        },
        faq=Faq(
            "May I add to a finished {book}?",
            no="Start a new meld of that rank, with three cards.",
        ),
    ).as_field()

    pickup: Pickup | None = ChoiceOrNumber(
        label="Cards taken from the pile",
        topic="pile",
        question="How much of the discard pile do you pick up?",
        answers={"number": "The top few cards", "all": "The whole pile"},
        how_many="Cards picked up",
        hint="0 if nobody may pick up the pile.",
        wording={
            "all": _TAKING % "the whole discard pile",
            0: "Nobody may take the discard pile.",
            1: _TAKING % "the top discard",
            int: _TAKING % "the top {spelled} discards (or all there are)",
        },
    ).as_field()

    pickup_onto_meld: YesOrNo | None = Tick(
        label="The pile may be taken onto an open meld, with no pair",
        topic="pile",
        usual=False,
        question="You need no pair if the top card goes on one of your open melds",
        wording={True: "You need no pair if the top card goes on one of your side’s open melds."},
    ).as_field()

    pickup_before_meld: YesOrNo | None = YesNo(
        label="The pile may be taken before the first meld",
        topic="pile",
        question="May you take the pile for your first meld?",
        wording={
            True: "Taking the pile may be part of your first meld; only its top card counts.",
            False: "Your side must have melded before you take the pile.",
        },
        faq=Faq(
            "May I take the pile for our first meld?",
            yes="Only its top card counts.",
            no="Meld in an earlier turn.",
        ),
    ).as_field()

    red_three_blocks: YesOrNo | None = YesNo(
        label="A red three blocks the pile",
        topic="pile",
        question="Does a red three on top block the pile?",
        wording={
            True: "Nobody may take the discard pile with a wild card or any three on top.",
            False: "Nobody may take the discard pile with a wild card or a black three on top.",
        },
    ).as_field()

    foot_waits: YesOrNo | None = YesNo(
        label="After a discard, the foot waits for the next turn",
        topic="foot",
        question="When you discard your hand’s last card, does the foot wait for your next turn?",
        wording={
            True: _LAST_CARD % "leave it face down until your next turn",
            False: _LAST_CARD % "pick it up, and your turn ends",
            None: _LAST_CARD % "wait a turn",
        },
    ).as_field()

    ask_partner: YesOrNo | None = YesNo(
        label="Ask your partner before going out",
        topic="going out",
        question="Must you ask your partner before going out?",
        wording={
            True: "Ask your partner, and go out only on a yes.",
            False: "You need not ask your partner.",
        },
        faq=Faq(
            "Must I ask my partner before going out?",
            yes="After a no, play on and ask in a later turn.",
        ),
    ).as_field()

    notes: Note | None = Custom(label="Also at this table", topic="ending").as_field()

    @model_validator(mode="after")
    def _only_a_foot_has_a_size(self) -> Self:
        if self.foot == 0 and self.foot_by_players:
            raise Refusal(
                "A foot of 0 means that there is no foot, "
                "so its size can't go by the number of players.",
                "foot_by_players",
            )
        return self

    def decks_for(self, players: int) -> int | None:
        if decks := (self.decks_by_players or {}).get(str(players)):
            return decks
        if isinstance(self.decks, str):
            return players + (self.decks == "players+1")
        return self.decks

    def for_players(self, players: int) -> Self:
        """Returns a copy in which each `_by_players` rule is applied for this many players.

        If `players` is 0, meaning unknown, the rules that depend on it become None.
        """
        settled: dict[str, object] = {}
        for rule in declarations_in(Play):
            if isinstance(rule, ByPlayers) and (sizes := getattr(self, rule.key)):
                value = sizes.get(str(players), getattr(self, rule.replaces))
                settled |= {rule.key: None, rule.replaces: value if players else None}
        if settled.get("decks"):
            settled["decks"] = self.decks_for(players)
        return self.model_copy(update=settled) if settled else self
