"""Sending a round's deal to a friend, and playing one that a friend sent."""

import hmac

from flask import Blueprint, current_app, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorekeeper.game.reviewing.review import STAND_IN
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import db
from scorekeeper.store.models.groups import Group
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.store.playing.seating import with_computers
from scorekeeper.store.playing.tables import NewTable, find_table, open_table
from scorekeeper.store.reviewing.practice import practice_table
from scorekeeper.store.reviewing.rounds import FinishedRound
from scorekeeper.web import visitor
from scorekeeper.web.access import public
from scorekeeper.web.addresses import site_address
from scorekeeper.web.forms import Form, add_error, status_of
from scorekeeper.web.playing import guests
from scorekeeper.web.playing.lobby import table_if_begun
from scorekeeper.web.playing.table import to_table
from scorekeeper.web.privacy import is_private
from scorekeeper.web.repeats import adds, free_id, id_of_form
from scorekeeper.web.throttle import throttle

blueprint = Blueprint("deals", __name__, url_prefix="/play/deal")


class DealForm(Form):
    cards = StringField("The link", description="Paste the link, or your friend’s whole message.")


def link_to_deal(played: FinishedRound) -> str:
    """Returns the link that sends a round's deal to a friend, or "" for a watcher.

    The pocket edition doesn't know its own address, so it returns a path for the script to finish.
    """
    from scorekeeper.exchange.reviewing.deal_links import SentDeal, code_of

    if played.seat is None:
        return ""
    levels = tuple(level or STAND_IN for level in played.levels)
    code = code_of(SentDeal(played.setup, played.seat, levels, tuple(played.scores)))
    site = "" if current_app.config["SETTINGS"].in_phone else site_address()
    admission = _admission(played.table, code) if is_private() else None
    return site + url_for("deals.receive", cards=code, admit=admission)


def _admission(table: PlayingTable, code: str) -> str:
    """Returns a token that lets a stranger play the deal in `code` on a private server.

    The token stops working when the table is cleared away, or its invitation is replaced.
    """
    key, signed = str(current_app.secret_key).encode(), f"deal {table.invite} {code}".encode()
    return f"{table.id}-{hmac.new(key, signed, 'sha256').hexdigest()[:24]}"


def _group_for(code: str, admission: str) -> Group:
    """Returns the group in which to store a game played from a friend's deal.

    Normally this is the visitor's group. On a private server a stranger can't create a group, so
    the sender's group is used if the `admission` token is valid. The stranger gets a seat in the
    game, and no other access to that group.
    """
    if visitor.may_add_group():
        return visitor.own_group()
    table = find_table(admission.partition("-")[0]) if admission.isprintable() else None
    if not (table and hmac.compare_digest(admission.encode(), _admission(table, code).encode())):
        raise Refusal(
            "This Scorekeeper is private. Ask your friend for a new link, or paste this one into "
            "your own Scorekeeper, under “Play a friend’s deal”."
        )
    return db.session.get_one(Group, table.group_id)


def open_practice(group: Group, new: NewTable, *scope: object) -> ResponseReturnValue:
    """Opens a practice game in a group, and redirects to its table.

    A double tap opens only one game. The same form opens another once the player has moved.
    """
    throttle("tables")
    table = open_table(group, new, free_id(id_of_form(group.id, *scope), table_if_begun))
    # The lobby looks for a guest's seats only once they hold an invitation.
    if not (visitor.current_group() or guests.invites()):
        guests.keep_invite(table)
    return to_table(table)


@blueprint.get("")
@public
def receive() -> ResponseReturnValue:
    """Describes a friend's deal without revealing a card, or asks for the deal's link."""
    from scorekeeper.exchange.reviewing.deal_links import read_deal

    form, sent = DealForm(request.args), None
    if form.cards.data is not None:
        try:
            sent = read_deal(form.cards.data)
        except Refusal as refusal:
            add_error(form.cards, refusal.cause)
    return render_template("reviewing/deal.html", form=form, sent=sent), status_of(form)


@blueprint.post("")
@public
@adds
def play() -> ResponseReturnValue:
    from scorekeeper.exchange.reviewing.deal_links import read_deal

    link = request.form.get("cards", "")
    setup, seat, levels, scores = read_deal(link)
    others = [*levels[seat + 1 :], *levels[:seat]]
    seats = with_computers(session.get("player_name", ""), guests.browser(), others)
    # The friend takes the sender's seat.
    new = practice_table(setup, [*seats[-seat:], *seats[:-seat]], scores, sent=True)
    return open_practice(_group_for(link, request.form.get("admit", "")), new, link)
