"""Encodes a finished round's deal as text for a link, and decodes it. See docs/formats.md.

Any Scorekeeper installation can play the deal. The text contains one round, and identifies no
person, table or group.
"""

import json
import re
from string import ascii_letters, digits
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, ValidationError

from scorekeeper.exchange.backup.playing import Total
from scorekeeper.exchange.backup.records import Record
from scorekeeper.exchange.offline.hand_over import pack, unpack
from scorekeeper.game.computer.levels import LEVELS
from scorekeeper.game.files.fields import RoundNumber, Small, first_fault
from scorekeeper.game.files.game_file import read_json
from scorekeeper.game.files.rules_data import rules_from_data
from scorekeeper.game.playing.deck import DECK, deal_out
from scorekeeper.game.playing.game import LoneRound, Setup, replay
from scorekeeper.game.playing.given_deals import check_deal
from scorekeeper.game.playing.terms import Terms
from scorekeeper.game.playing.unplayed import check_table
from scorekeeper.limits import MAX_DEAL_LINK, MAX_RULES_BYTES
from scorekeeper.refusal import Refusal

# Links that were sent depend on this order.
_CARDS = sorted(set(DECK))
_LETTER_OF = dict(zip(_CARDS, ascii_letters + digits, strict=False))
_CARD_OF = {letter: card for card, letter in _LETTER_OF.items()}
# Every code starts with gzip's header in base64, by which it is found in a pasted message.
_CODE = re.compile(r"H4sI[\w-]*", re.ASCII)
# Room for the address before the code, and for a message around it.
_LONGEST_CODE = MAX_DEAL_LINK - 500
_MOST_BYTES = 2 * MAX_RULES_BYTES


class SentDeal(NamedTuple):
    setup: Setup
    # The sender's seat, which the friend takes.
    seat: int
    # The level that plays each seat.
    levels: tuple[str, ...]
    # What each side scored when the sender played.
    scores: tuple[int, ...]


class _Written(Record):
    deal: Literal[1]
    rules: dict[str, Any]
    levels: list[Literal[*LEVELS]]  # type: ignore[valid-type]
    seat: Small
    first: Small
    round: RoundNumber
    totals: list[Total]
    scores: list[Total]
    cards: Annotated[str, Field(pattern=r"^[a-zA-Z0]+$")]


def code_of(sent: SentDeal) -> str:
    """Encodes a deal as the code for a link. Refuses a deal that is invalid or too long."""
    setup = sent.setup
    assert setup.lone
    [deal] = setup.prepared
    check_deal(deal, setup.rules, setup.seats, setup.sides, setup.lone.number)
    written = {
        "deal": 1,
        "rules": setup.rules.as_data(),
        "levels": sent.levels,
        "seat": sent.seat,
        "first": setup.first,
        "round": setup.lone.number,
        "totals": setup.lone.totals,
        "scores": sent.scores,
        "cards": "".join(_LETTER_OF[card] for card in deal.cards),
    }
    code = pack(json.dumps(written, ensure_ascii=False, separators=(",", ":")).encode())
    if len(code) > _LONGEST_CODE:
        raise Refusal("These rules are too long to fit in a link.")
    return code


def read_deal(text: str) -> SentDeal:
    """Reads the deal from a code, a link or a whole pasted message.

    A refusal never names a card, since the friend has yet to play the deal.
    """
    content = _unpacked(text)
    try:
        data = read_json(content)
        if not isinstance(data, dict) or type(data.get("deal")) is not int:
            raise Refusal("It holds something else.")
        if data["deal"] > 1:
            raise Refusal("It needs a newer Scorekeeper than this one.")
        return _deal_in(_Written.model_validate(data))
    except (ValidationError, Refusal) as error:
        fault = first_fault(error) if isinstance(error, ValidationError) else error
        raise Refusal(f"The deal in this link can’t be played. {fault}") from None


def _unpacked(text: str) -> bytes:
    too_large = Refusal(
        f"This is too large for a deal, whose link has at most {MAX_DEAL_LINK:,} characters."
    )
    if len(text) > MAX_DEAL_LINK:
        raise too_large
    if not (found := _CODE.search(text)):
        raise Refusal("There is no deal in this. Paste the whole link that your friend sent.")
    try:
        content = unpack(found[0], _MOST_BYTES)
    except Refusal:
        raise Refusal("This link was cut short or changed on its way. Ask for it again.") from None
    if len(content) > _MOST_BYTES:
        raise too_large
    return content


def _deal_in(written: _Written) -> SentDeal:
    rules, seats, sides = rules_from_data(written.rules), len(written.levels), len(written.totals)
    check_table(rules, seats, sides)
    if max(written.seat, written.first) >= seats or len(written.scores) != sides:
        raise Refusal("Its seats and sides don’t agree.")
    sizes = Terms(rules, seats, sides, written.round).piles.values()
    deal = deal_out((_CARD_OF[letter] for letter in written.cards), seats, sizes)
    check_deal(deal, rules, seats, sides, written.round)
    lone = LoneRound(written.round, tuple(written.totals))
    setup = Setup(rules, seats, sides, "", written.first, (deal,), lone)
    if replay(setup).over:
        raise Refusal("Its stock runs out before anyone has played.")
    return SentDeal(setup, written.seat, tuple(written.levels), tuple(written.scores))
