"""Records which player has each tally card: a numbered card that lists a seat for every game."""

from collections.abc import Mapping

from scorekeeper.refusal import Refusal
from scorekeeper.store.club.roster import attendee_for
from scorekeeper.store.club.seating import changing, reseat_if_changed
from scorekeeper.store.club.state import attendees_of
from scorekeeper.store.models.nights import Night
from scorekeeper.store.players import players_named


def hand_out_cards(night: Night, count: int, fours_only: bool, names: Mapping[int, str]) -> bool:
    """Gives each tally card to the player named for its number, and adds any new players.

    A player who gets a card is marked as here, and one left without a card as not here.
    Returns whether a waiting game was seated again.
    """
    with changing(night) as before:
        players = players_named(night.group, names.values())
        cards: dict[int, int] = {}
        for card, name in names.items():
            if name:
                player = players[name].current
                if cards.setdefault(player.id, card) != card:
                    cause = f"{player.name} already has number {cards[player.id]}."
                    raise Refusal(f"{cause} For two people, add an initial.", f"card{card}")
        for attendee in attendees_of(night):
            attendee.card, attendee.here = None, False
        for player_id, card in cards.items():
            attendee = attendee_for(night, player_id)
            went_home = player_id in before.cards and player_id not in before.here
            attendee.card, attendee.here = card, not went_home
        night.tally_cards, night.fours_only = count, fours_only
        return reseat_if_changed(before)


def stop_using_cards(night: Night) -> bool:
    """Stops seating a night by tally cards. Returns whether its waiting game was seated again."""
    with changing(night) as before:
        night.tally_cards = None
        for attendee in attendees_of(night):
            attendee.card = None
        return reseat_if_changed(before)
