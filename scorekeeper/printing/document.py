"""Fills in a print template, giving the HTML and stylesheets from which a PDF is made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from scorekeeper.folders import STATIC, TEMPLATES
from scorekeeper.game.words import figure
from scorekeeper.printing.chart import PAPER
from scorekeeper.printing.page import Page
from scorekeeper.printing.rules import TYPE_SIZES, plan_cards, plan_rules
from scorekeeper.printing.sheet import ROW_HEIGHTS, lay_out
from scorekeeper.printing.story_formats import running_chart


@dataclass(frozen=True)
class Document:
    html: str
    stylesheets: tuple[str, ...] = ()


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = figure
    return environment


def _without_flask(template: str, /, **context: Any) -> str:
    return _environment().get_template(template).render(context)


@cache
def _stylesheet(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def sizes_stylesheet(page: Page) -> str:
    """Returns CSS that sets the paper's size, with a class for each row height and type size."""
    rows = (f".rows-{tenths} tbody tr {{ height: {tenths / 10}mm }}" for tenths in ROW_HEIGHTS)
    types = (f".type-{tenths} {{ font-size: {tenths / 10}pt }}" for tenths in TYPE_SIZES)
    return "\n".join([f"@page {{ size: {page.paper} }}", *rows, *types])


def print_context(page: Page) -> dict[str, Any]:
    """Returns the variables that every template extending print/base.html needs."""
    planners = {f.__name__: partial(f, page=page) for f in (lay_out, plan_rules, plan_cards)}
    return {"page": page, "running_chart": partial(running_chart, frame=PAPER), **planners}


def compose(
    template: str, page: Page, context: dict[str, Any], render: Callable[..., str] = _without_flask
) -> Document:
    """Renders a template and collects its stylesheets, so that making the PDF opens no file."""
    stylesheets = [sizes_stylesheet(page)]

    def stylesheet(name: str) -> str:
        stylesheets.append(_stylesheet(name))
        return ""

    given = {**context, **print_context(page), "stylesheet": stylesheet, "in_browser": False}
    return Document(render(template, **given), tuple(stylesheets))
