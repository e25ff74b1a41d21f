"""The “How to play” page, for built-in rules, saved rules, a game or a playing table."""

from flask import Blueprint, abort, render_template, url_for

from scorekeeper.game.presets import PRESETS, preset
from scorekeeper.game.rulebook import chapters, learners, pictures, questions
from scorekeeper.game.rules import Rules
from scorekeeper.game.words import book_word
from scorekeeper.printing.kinds import KINDS
from scorekeeper.refusal import not_one_of
from scorekeeper.store.models.games import Game
from scorekeeper.store.models.groups import Group, RuleSet
from scorekeeper.store.models.playing import PlayingTable
from scorekeeper.web.access import Role, needs, public
from scorekeeper.web.printing.pdfs import chosen_page

blueprint = Blueprint("how_to_play", __name__)


def lesson_of(rules: Rules) -> dict[str, object]:
    """Returns the context that learning/lesson.html is rendered with."""
    all_chapters = chapters.chapters(rules)
    shown = {each.topic: pictures.pictures(rules, each.topic) for each in all_chapters}
    return {
        "rules": rules,
        "chapters": all_chapters,
        "pictures": shown,
        "cards": pictures.cards_shown(each for chapter in shown.values() for each in chapter),
        "questions": questions.questions(rules),
        "example": learners.worked_example(rules),
        "advice": list(learners.advice(rules)),
        "book": book_word(rules),
    }


def lesson_page(rules: Rules, pdf: str = "", **context: object) -> str:
    context |= lesson_of(rules) | {"pdf": pdf, "page": chosen_page(), "kinds": KINDS}
    return render_template("learning/how_to_play.html", **context)


@blueprint.get("/how-to-play/<name>")
@public
def built_in(name: str) -> str:
    if name not in PRESETS:
        abort(404, not_one_of(name, PRESETS))
    guided = url_for("guided.start", rules=name)
    return lesson_page(preset(name), url_for("printouts.pdf"), preset=name, guided=guided)


@blueprint.get("/groups/<group_id>/how-to-play/<int:rule_set_id>")
@needs(Role.KEEPER)
def saved(group: Group, rule_set: RuleSet) -> str:
    pdf = url_for("printouts.rule_set_pdf", group_id=group.id, rule_set_id=rule_set.id)
    guided = url_for("guided.start", rules=f"set-{rule_set.id}")
    return lesson_page(rule_set.rules, pdf, guided=guided)


@blueprint.get("/games/<game_id>/how-to-play")
@needs(Role.WATCHER)
def of_game(game: Game) -> str:
    pdf = url_for("printouts.game_pdf", game_id=game.id)
    guided = url_for("guided.by_game", game_id=game.id)
    return lesson_page(game.rules, pdf, game=game, guided=guided)


@blueprint.get("/play/tables/<table_id>/how-to-play")
@needs(Role.WATCHER)
def at_table(table: PlayingTable) -> str:
    return lesson_page(table.rules, table=table)
