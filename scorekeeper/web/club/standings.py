"""A night's or a season's standings: in words, as a picture to share, and as a spreadsheet."""

from collections.abc import Sequence
from fractions import Fraction
from io import BytesIO

from flask import Blueprint, Response, abort, request, send_file

from scorekeeper.club.ranking import RankBy, Standing
from scorekeeper.exchange.spreadsheet.writing import MEDIA_TYPES, Cell, spreadsheet_file
from scorekeeper.game.words import figure, listed
from scorekeeper.store.club.rankings import HighScore, Ranking
from scorekeeper.web.posters import POSTER_ROWS, Poster

blueprint = Blueprint("standings", __name__)

HEADINGS = (
    "Place",
    "Player",
    "Nights",
    "Games",
    "Sides beaten (%)",
    "Average margin",
    "Points",
    "Wins",
)

RANKING_RULES: dict[RankBy, str] = {
    "wins": "Most wins comes first. Points settle a tie.",
    "points": "Most points comes first, whatever the wins.",
    "share": "The best share of opponents beaten comes first. Average margin settles a tie.",
}


def _rounded(number: Fraction, places: int) -> float:
    """Rounds to `places` decimals, with halves away from zero so that +x and -x round alike."""
    scale: int = 10**places
    size = int(abs(number) * scale + Fraction(1, 2))
    return (size if number > 0 else -size) / scale


@blueprint.app_template_filter()
def share_beaten(share: Fraction) -> str:
    return f"{_rounded(100 * share, 1):g}%"


@blueprint.app_template_filter()
def mean_margin(margin: Fraction) -> str:
    points = int(_rounded(margin, 0))
    return f"+{figure(points)}" if points > 0 else figure(points)


@blueprint.app_template_filter()
def win_count(wins: Fraction) -> str:
    """Writes wins as "2", "2½" or "½"."""
    return str(wins) if wins.denominator == 1 else f"{int(wins) or ''}½"


@blueprint.app_template_filter()
def wins_and_points(standing: Standing) -> str:
    wins = f"{win_count(standing.wins)} win{'s' * (not 0 < standing.wins <= 1)}"
    return f"{wins} and {figure(standing.points)} points"


@blueprint.app_template_filter()
def ranking_rule(ranking: Ranking) -> str:
    return RANKING_RULES[ranking.rank_by]


def _high_score_in_words(scores: Sequence[HighScore]) -> str:
    return f"{figure(scores[0].total)} by {listed(' & '.join(each.names) for each in scores)}"


@blueprint.app_template_global()
def standings_poster(
    ranking: Ranking, title: str, high_scores: Sequence[HighScore] = (), over: bool = False
) -> Poster:
    """Returns the standings as a picture to share. If play is `over`, the leaders have won."""
    standings = ranking.placed[:POSTER_ROWS]
    leaders = [name for name, standing in ranking.placed if standing.place == 1]
    verb = ("win" if over else "lead") + "s" * (len(leaders) == 1)
    who = listed(leaders) if len(leaders) < 4 else f"{len(leaders)} players"
    text = f"{title}: {listed(leaders)} {'came first' if over else verb}"
    if len({(each.wins, each.points) for _, each in ranking.placed[: len(leaders)]}) == 1:
        text += f" with {wins_and_points(standings[0][1])}"
    notes = [("High score", _high_score_in_words(high_scores))] if high_scores else []
    return Poster(
        above=title,
        headline=f"{who} {verb}",
        below=ranking_rule(ranking),
        text=" ".join([f"{text}.", *(f"{label}: {words}." for label, words in notes)]),
        head=("", "Wins", "Points"),
        rows=[
            (f"{standing.place}. {name}", win_count(standing.wins), figure(standing.points))
            for name, standing in standings
        ],
        marked=[row for row, (_, standing) in enumerate(standings) if standing.place == 1],
        notes=notes,
    )


def ranking_file(ranking: Ranking, filename: str) -> Response:
    """Sends the standings as a spreadsheet. `?format=csv|xlsx` chooses the kind."""
    kind = next((each for each in MEDIA_TYPES if each == request.args.get("format", "csv")), None)
    if kind is None:
        abort(404, "Standings can be saved as csv or xlsx.")
    rows: list[tuple[Cell, ...]] = [HEADINGS]
    for name, standing in ranking.standings:
        averages = _rounded(100 * standing.share, 2), _rounded(standing.margin, 2)
        totals = standing.points, float(standing.wins)
        rows.append((standing.place, name, standing.nights, standing.games, *averages, *totals))
    content = BytesIO(spreadsheet_file(rows, kind, "Standings"))
    name = f"{filename}.{kind}"
    return send_file(content, MEDIA_TYPES[kind], as_attachment=True, download_name=name)
