"""How a house rule is declared: its label, its question and its wording, beside its field.

The editor, the list of differences, the rule book and the tests' made-up rules all read these
declarations. Any text but a label may use these placeholders, which the rule set's own words fill:
`{book}`, `{clean}` and `{dirty}` (those kinds of book, in the plural), and `{last_pile}`. Wording
may also use the rule's value: `{spelled}` ("seven"), `{figure}` ("1,500") or `{by_players}`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from scorekeeper.limits import MAX_COUNT

if TYPE_CHECKING:
    from scorekeeper.game.rules.rule_set import Rules

# A rule's topic decides where the editor asks about it, and where the rule book prints it.
Topic = Literal[
    "decks",
    "deal",
    "melds",
    "turn",
    "pile",
    "first meld",
    "threes",
    "foot",
    "books to go out",
    "going out",
    "counting",
    "ending",
]


class Faq(NamedTuple):
    """A question that players ask about a yes-or-no rule, and the text after "Yes." or "No."."""

    question: str
    yes: str = ""
    no: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Declaration:
    """The base class of house-rule declarations. Declare a rule with one of its subclasses."""

    # What the list of differences calls the rule.
    label: str
    topic: Topic
    # What the editor asks, if not the label, and a hint to put below the question.
    question: str = ""
    hint: str = ""
    # The rule book's sentence for each value. A type, such as `int`, stands for its other values.
    wording: Mapping[object, str] = field(default_factory=dict)
    # True if a chapter asks for the wording by name, and doesn't print it with its topic.
    placed_by_name: bool = False
    # For a rule about counting: a shorter sentence for score sheets and table cards.
    reminder: str = ""
    faq: Faq | None = None
    # The value that applies if the rule is left out. None if nothing is then assumed.
    usual: object = None
    # Whether the editor asks about the rule, and whether the rule book prints it.
    asked_if: Callable[["Rules"], object] = lambda rules: True
    told_if: Callable[["Rules"], object] = lambda rules: True
    # Differences are listed in the order of the fields, unless this names a field to go before.
    listed_before: str = ""
    # The rule's place in a rules file, such as "play" and "hand". `DECLARED` fills these in.
    section: str = ""
    key: str = ""

    def as_field(self, default: object = None) -> Any:
        """Returns an optional pydantic field that carries this declaration."""
        info: Any = Field(default)
        info.metadata.append(self)
        return info

    def stated_in(self, rules: "Rules") -> Any:
        """Returns the value that `rules` gives this rule, or None if the rule is left out."""
        return getattr(getattr(rules, self.section), self.key)

    def value_in(self, rules: "Rules") -> Any:
        """Returns the value that `rules` gives this rule, or the usual value if there is none."""
        stated = self.stated_in(rules)
        return self.usual if stated is None else stated

    def is_unusual_in(self, rules: "Rules") -> bool:
        return bool(self.value_in(rules) != self.usual)


class YesNo(Declaration):
    """Declares a rule that is yes, no or left out. The editor shows it as a menu."""


class Tick(Declaration):
    """Declares a rarely changed yes-or-no rule, which the editor shows as a checkbox.

    Ticking the box gives the rule the opposite of its default value, `usual`.
    """


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Declaration):
    least: int = 0
    most: int = MAX_COUNT


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Declaration):
    """Declares a rule whose value is one of a few fixed words."""

    # The editor's answer for each word.
    answers: Mapping[str, str]
    # What the list of differences says for a word, if not its answer in small letters.
    listed_as: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoiceOrNumber(Choice):
    """Declares a rule that is a fixed word or a number.

    In the editor, the answer under the key "number" opens a box that is labelled `how_many`.
    """

    how_many: str
    least: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class ByPlayers(Declaration):
    """Declares a rule such as `hand_by_players`, which replaces `hand` for some player counts."""

    # What is counted, such as "card".
    noun: str
    placed_by_name: bool = True

    @property
    def replaces(self) -> str:
        return self.key.removesuffix("_by_players")


class Custom(Declaration):
    """Declares a rule that has its own code in the editor, the rule book and `differences.py`."""


@cache
def declarations_in(section: type[BaseModel]) -> list[Declaration]:
    """Returns the declarations on a model's fields, each with its field's name as its `key`."""
    return [
        replace(each, key=key)
        for key, info in section.model_fields.items()
        for each in info.metadata
        if isinstance(each, Declaration)
    ]
