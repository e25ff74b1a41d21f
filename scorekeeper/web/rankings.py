"""Standings in words and as a spreadsheet, for a night or a season."""

from fractions import Fraction
from io import BytesIO

from flask import Blueprint, Response, abort, request, send_file

from scorekeeper.exchange.table_files import MEDIA_TYPES, Cell, table_file
from scorekeeper.game.words import figure
from scorekeeper.store.seasons import Ranking

blueprint = Blueprint("rankings", __name__)

HEADINGS = ("Place", "Player", "Nights", "Games", "Sides beaten (%)", "Average margin", "Points")


@blueprint.app_template_filter()
def share_beaten(share: Fraction) -> str:
    return f"{float(round(100 * share, 1)):g}%"


@blueprint.app_template_filter()
def mean_margin(margin: Fraction) -> str:
    """Halves go away from zero, so that a winner's margin mirrors the loser's."""
    points = int(abs(margin) + Fraction(1, 2))
    return f"+{figure(points)}" if margin > 0 and points else figure(-points)


def ranking_file(ranking: Ranking, filename: str) -> Response:
    """`?format=csv|xlsx` chooses the kind."""
    kind = next((each for each in MEDIA_TYPES if each == request.args.get("format", "csv")), None)
    if kind is None:
        abort(404, "Standings can be saved as csv or xlsx.")
    rows: list[tuple[Cell, ...]] = [HEADINGS]
    for name, line in ranking.lines:
        share, margin = float(round(100 * line.share, 2)), float(round(line.margin, 2))
        rows.append((line.place, name, line.nights, line.games, share, margin, line.points))
    content = BytesIO(table_file(rows, kind, "Standings"))
    name = f"{filename}.{kind}"
    return send_file(content, MEDIA_TYPES[kind], as_attachment=True, download_name=name)
