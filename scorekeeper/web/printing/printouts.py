"""The Print page, a game's full score sheet, and their PDFs."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rules import Rules
from scorekeeper.game.table import Side
from scorekeeper.limits import MAX_SIDES, MIN_SIDES
from scorekeeper.printing.document import sizes_stylesheet
from scorekeeper.printing.grid import blank_sheet, round_by_round
from scorekeeper.printing.kinds import KINDS, players_at
from scorekeeper.printing.sheet import facts, side_boxes
from scorekeeper.refusal import Refusal, not_one_of
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, RuleSet
from scorekeeper.store.rules.rule_sets import rule_sets, rules_offered_as, usual_choice
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.web import visitor
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.archive.highlights import story_with_records
from scorekeeper.web.printing.pdfs import chosen_page, printout

blueprint = Blueprint("printouts", __name__)

_SIDES = {str(count): count for count in range(MIN_SIDES, MAX_SIDES + 1)}


def _page(template: str, **context: object) -> str:
    return render_template(f"printing/{template}", page=chosen_page(), kinds=KINDS, **context)


def _from_rules(rules: Rules, sides: Sequence[Side] = (), title: str = "") -> Response:
    """Prints a blank sheet, the rules or table cards, as `?what=` asks.

    If no `sides` are given, `?sides=` says how many unnamed sides the sheet has.
    """
    if (what := request.args.get("what", "sheet")) not in KINDS:
        raise Refusal(not_one_of(what, KINDS))
    if not sides:
        if not (count := _SIDES.get(request.args.get("sides", str(MIN_SIDES)))):
            raise Refusal(f"A sheet has {MIN_SIDES} to {MAX_SIDES} sides.")
        sides = [Side()] * count
    return printout(
        KINDS[what].template,
        f"{rules.name} {KINDS[what].title.lower()}",
        sheet=replace(blank_sheet(rules, sides), title=title),
        rules=rules,
        players=players_at(sides),
    )


@blueprint.get("/print")
@public
def index() -> str:
    group = visitor.current_group()
    built_in = {name: preset(name) for name in PRESETS}
    saved = rule_sets(group) if group else []
    # Each lesson is the address of a How to play page, its rules, and whether the group saved them.
    lessons = []
    for each in saved:
        address = url_for("how_to_play.saved", group_id=each.group_id, rule_set_id=each.id)
        lessons.append((address, each.rules, True))
    for name, rules in built_in.items():
        lessons.append((url_for("how_to_play.built_in", name=name), rules, False))
    usual = rules_offered_as(group, usual_choice(group).get("rules", ""))
    lessons.sort(key=lambda lesson: lesson[1] != usual)
    return _page("index.html", built_in=built_in, saved=saved, lessons=lessons, usual=usual)


@blueprint.get("/print/sizes.css")
@public
def sizes() -> Response:
    return Response(sizes_stylesheet(chosen_page()), mimetype="text/css")


@blueprint.get("/print.pdf")
@public
def pdf() -> ResponseReturnValue:
    """Returns a PDF for the rules in `?rules=`: a built-in name, or a saved `GROUP/ID`.

    Saved rules redirect to `rule_set_pdf`, which only the group's keepers may open.
    """
    chosen = request.args.get("rules", "standard")
    group_id, _, number = chosen.partition("/")
    if group_id and number.isdecimal() and len(number) < 10:
        address = url_for(".rule_set_pdf", group_id=group_id, rule_set_id=int(number))
        return redirect(f"{address}?{urlencode(request.args)}")
    return _from_rules(preset(chosen))


@blueprint.get("/groups/<group_id>/how-to-play/<int:rule_set_id>/print.pdf")
@needs(Role.KEEPER)
def rule_set_pdf(group: Group, rule_set: RuleSet) -> Response:
    return _from_rules(rule_set.rules)


@blueprint.get("/games/<game_id>/sheet")
@needs(Role.WATCHER)
def game_sheet(game: Game) -> str:
    sheet = sheet_of(game)
    return _page(
        "sheet.html",
        game=game,
        sheet=sheet,
        facts=facts(sheet),
        boxes=side_boxes(sheet, sheet.names),
        grids=round_by_round(sheet),
    )


@blueprint.get("/games/<game_id>/sheet.pdf")
@needs(Role.WATCHER)
def game_pdf(game: Game) -> Response:
    """Prints the game's score sheet or, with `?what=`, a blank sheet, its rules or table cards."""
    if "what" in request.args:
        return _from_rules(game.rules, game.sides, game.title)
    story, filename = story_with_records(game), f"Hand and Foot {game.played_on or ''}"
    return printout("print/sheet.html", filename, sheet=story.sheet, story=story)
