"""Handles a request to the editor: reads the answers, obeys the button, and shows a screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import abort, flash, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError
from werkzeug.datastructures import MultiDict

from scorekeeper.game.editing import rows
from scorekeeper.game.editing.differences import differences, row_terms, row_worth
from scorekeeper.game.editing.sample import sample_round
from scorekeeper.game.editing.unworkable import unworkable
from scorekeeper.game.files.rule_values import refusal_for
from scorekeeper.game.presets import preset
from scorekeeper.game.rulebook import values
from scorekeeper.game.rulebook.wording import wording_of
from scorekeeper.game.rules import TABLE_SIZES, Rules
from scorekeeper.game.words import book_word
from scorekeeper.refusal import Refusal
from scorekeeper.store.rules.stored_rules import rules_to_text
from scorekeeper.web.forms import show_refusal
from scorekeeper.web.questions import Question, ask
from scorekeeper.web.rules.editor import common, counting, further, needs, table_sizes
from scorekeeper.web.rules.editor.answers import Asking
from scorekeeper.web.rules.editor.declared import declared_rules
from scorekeeper.web.rules.editor.row import one_row

_QUESTIONS: dict[str, tuple[Callable[[Asking], None], ...]] = {
    "main": (
        common.name,
        common.threes,
        common.tens,
        common.minimums,
        common.exact_cut,
        common.book_values,
        needs.going_out,
        counting.books_extra,
        common.words,
        further.ending,
        further.draw,
        further.notes,
        declared_rules,
    ),
    "cards": (further.card_values,),
    "players": (table_sizes.by_players,),
    # A page with no boxes, which only asks for confirmation.
    "none": (),
}


def summary(rules: Rules) -> dict[str, Any]:
    """Returns the template values for a rule set's sample round and differences from standard."""
    return {"sample": sample_round(rules), "differs": differences(rules, preset("standard"))}


@dataclass
class Screen:
    """One screen of the editor, with its form and the rules that result from its answers.

    `name` is "row" (edit one book or bonus), "out" (going out, by round) or a key of `_QUESTIONS`.
    For "row", `key` is the row's key, or "" for a new row. For "out", `key` is a number of players,
    or "" for any number.
    """

    name: str
    ask: Asking
    key: str = ""
    # The key of the row that was added or changed, on the "row" screen.
    answered_key: str | None = None

    def __post_init__(self) -> None:
        if self.name == "row":
            self.answered_key = one_row(self.ask, self.key)
        elif self.name == "out":
            needs.going_out_by_round(self.ask, self.key)
        for question in _QUESTIONS.get(self.name, ()):
            question(self.ask)
        try:
            self.rules = Rules.model_validate(self.ask.data)
        except ValidationError as error:
            # Each answer is valid, but together they contradict each other.
            self.ask.form.form_errors.append(refusal_for(error).cause)
            self.rules = self.ask.rules

    @property
    def side_effects(self) -> list[str]:
        """A sentence about each rule that changed because an answer removed a book or bonus."""
        before = self.ask.rules
        gone = (line for line in before.lines if not self.rules.line(line.key))
        return [sentence for line in gone for sentence in rows.effects_of_removing(before, line)]


@dataclass(frozen=True)
class Editor:
    """The rules editor. It starts with the rules in `opened`, and passes the result to `save`.

    `save` returns the HTTP response. If it raises a Refusal or a Question, the form shows that.
    """

    opened: Rules
    heading: str
    leave_to: str
    save: Callable[[Rules], ResponseReturnValue]
    save_label: str = "Save"
    # The stamp of the opened rules. The form carries it, for `save` to check.
    seen: str = ""

    def respond(self) -> ResponseReturnValue:
        if request.method != "POST":
            return self._open("main", self.opened)
        pressed = request.form.get("do", "save" if "sure" in request.form else "check")
        action, _, key = pressed.partition(":")
        name, row = _sent_screen()
        if action == "cancel":
            return self._come_back(name, row, _draft())
        screen = Screen(name, Asking(_draft(), request.form), row)
        form = screen.ask.form
        if action == "live":
            return self._render("live", screen)
        if action == "more" and name != "none":
            return self._with_another_box(screen, key)
        if action == "leave":
            if screen.rules == self.opened and not form.errors:
                return redirect(self.leave_to, 303)
            return self._render(name if name != "none" else "main", screen, leaving=True)
        if action == "back" and name == "row" and not row and not screen.ask.touched:
            return self._open("main", screen.ask.rules, focus="sheet")
        if form.errors:
            return self._render(name, screen), 422
        try:
            return self._do(action, key, screen)
        except Question as question:
            form.question = question
            return self._render(name, screen), 409
        except Refusal as refusal:
            if name != "main":
                screen = Screen("main", Asking(screen.rules))
            show_refusal(screen.ask.form, refusal)
            return self._render("main", screen), 422

    def _with_another_box(self, screen: Screen, name: str) -> str:
        """Shows the screen again with one more box in the list `name`.

        If the new box is for a round past the last, the game gets that extra round too.
        """
        rounds, length = screen.rules.end.rounds, screen.ask.lengths.get(name, 0)
        by_round_already = rounds == 1 or any(box.startswith(f"{name}-2") for box in request.form)
        longer = name != "step" and by_round_already and length > (rounds or length)
        if longer:
            draft = screen.ask.rules.as_data()
            draft["end"] = {"rounds": length, "tie": screen.rules.end.tie}
            posted = MultiDict(request.form.to_dict() | {"rounds": str(length)})
            screen = Screen(screen.name, Asking(Rules.model_validate(draft), posted), screen.key)
        screen.ask.clear_errors()
        return self._render(screen.name, screen, focus=f"more-{name}", lengthened=longer and name)

    def _do(self, action: str, key: str, screen: Screen) -> ResponseReturnValue:
        rules, notes = screen.rules, screen.side_effects
        if action == "save":
            # A confirmation page ("none") is shown only after this question has been answered.
            if screen.name != "none":
                self._question_unworkable(rules)
            response = make_response(self.save(rules))
            for note in notes if response.status_code == 303 else ():
                flash(note)
            return response
        if action in ("cards", "players", "out"):
            return self._open(action, rules, key if key in TABLE_SIZES else "", notes=notes)
        if action == "add":
            rows.check_room(rules.as_data())
            return self._open("row", rules, notes=notes)
        if (line := rules.line(key)) is None:
            if key:
                return self._open("main", rules, focus="sheet", notes=notes)
            return self._come_back(
                screen.name, screen.answered_key or screen.key, rules, notes=notes
            )
        if action == "row":
            return self._open("row", rules, key, notes=notes)
        if action == "remove":
            lost = rows.effects_of_removing(rules, line)
            return self._render("remove", Screen("none", Asking(rules)), line=line, lost=lost)

        data, focus = rules.as_data(), f"row-{key}"
        if action == "drop":
            rows.remove_row(data, key)
            focus, notes = (
                "sheet",
                [f"“{line.label}” is removed.", *rows.effects_of_removing(rules, line)],
            )
        elif action in ("up", "down"):
            rows.move_row(data, key, -1 if action == "up" else 1)
        return self._open("main", Rules.model_validate(data), focus=focus, notes=notes)

    def _question_unworkable(self, rules: Rules) -> None:
        """Asks the user to confirm, if this edit has made the rules unplayable in a new way."""
        known = {each.cause for each in unworkable(self.opened)}
        if found := [each for each in unworkable(rules) if each.cause not in known]:
            ask("Can you play by these rules?", found, "Yes, keep them as they are")

    def _come_back(self, name: str, key: str, rules: Rules, **more: Any) -> str:
        """Leaves the screen `name` for the screen that opened it, scrolled to the same place."""
        if name == "out" and key:
            return self._open("players", rules, focus=f"to-out-{key}", **more)
        return self._open("main", rules, focus=_place_of(name, key), **more)

    def _open(self, name: str, rules: Rules, key: str = "", **more: Any) -> str:
        screen = Screen(name, Asking(rules), key)
        # A new row's boxes start empty, and should not show errors yet.
        screen.ask.clear_errors()
        return self._render(name, screen, **more)

    def _render(self, template: str, screen: Screen, **more: Any) -> str:
        more.setdefault("notes", screen.side_effects)
        return render_template(
            f"rules/editor/{template}.html",
            editor=self,
            address=_next_address(),
            screen=screen,
            form=screen.ask.form,
            lengths=screen.ask.lengths,
            asked=screen.ask.rules,
            draft=rules_to_text(screen.ask.rules),
            seen=request.form.get("seen", self.seen),
            rules=screen.rules,
            book=book_word(screen.ask.rules),
            special_books=common.SPECIAL_BOOKS,
            table_sizes=TABLE_SIZES,
            round_called=screen.ask.round_called,
            row_terms=row_terms,
            row_worth=row_worth,
            rule_values=values,
            wording_of=wording_of,
            **summary(screen.rules),
            **more,
        )


def _next_address() -> str:
    """Returns the address to post to, which alternates so that it is never the page's own.

    If a POST to a page's own address fails, the browser drops that page from its history.
    """
    turn = request.args.get("turn", "")
    arguments = request.args.to_dict() | {"turn": "b" if turn == "a" else "a"}
    return f"{request.path}?{urlencode(arguments)}"


def _draft() -> Rules:
    try:
        return Rules.model_validate_json(request.form.get("draft", ""))
    except ValueError:
        abort(400)


def _sent_screen() -> tuple[str, str]:
    name, _, key = request.form.get("screen", "none").partition(":")
    if name not in ("row", "out", *_QUESTIONS) or (name == "out" and key not in ("", *TABLE_SIZES)):
        abort(400)
    return name, key


def _place_of(name: str, key: str) -> str:
    """Returns the HTML id to scroll to on the main screen, on returning from the screen `name`."""
    if name == "row":
        return f"row-{key}" if key else "sheet"
    return "summary" if name == "main" else f"to-{name}"
