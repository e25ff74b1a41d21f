"""Turns a game's story into a chart of its totals, or into plain text for a message."""

import unicodedata

from scorekeeper.game.archive.story import Highlight, Story
from scorekeeper.game.words import figure, listed
from scorekeeper.printing.chart import SCREEN, Chart, Frame, line_chart
from scorekeeper.printing.sheet import facts


def running_chart(story: Story, frame: Frame = SCREEN) -> Chart | None:
    if not story.running:
        return None
    rounds = [str(number) for number in range(1, len(story.running) + 1)]
    series = list(zip(story.sheet.names, zip(*story.running, strict=True), strict=True))
    return line_chart("Totals after each round", "Round", rounds, series, frame=frame, start=0)


def _isolated(text: str) -> str:
    """Wraps right-to-left text in Unicode isolates, so that it can't reorder nearby figures.

    Other text is left alone, because the marks make a text message longer.
    """
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return f"\u2068{text}\u2069" if backwards else text


def _sentence(highlight: Highlight) -> str:
    return f"{listed(map(_isolated, highlight.names))} {highlight.text}."


def as_text(story: Story) -> str:
    """Returns a game's story as plain text. It has no columns, as chat apps would misalign them."""
    sheet, standings = story.sheet, story.sheet.standings
    heading = ["Hand and Foot", sheet.title, *facts(sheet)]
    totals = []
    for side in sorted(range(len(sheet.sides)), key=lambda side: standings.places[side]):
        totals.append(f"{_isolated(sheet.names[side])}: {figure(standings.totals[side])}")
        if len(story.running) > 1:
            scores = (standings.score(n, side) for n in range(1, len(story.running) + 1))
            rounds = (figure(score.total) if score else "not counted" for score in scores)
            totals.append(f"  Rounds: {' / '.join(rounds)}")
    paragraphs = [
        [" · ".join(_isolated(part) for part in heading if part)],
        [_sentence(story.result)] if story.result else [] if standings.finished else ["So far:"],
        totals,
        [f"{each.title}: {_sentence(each)}" for each in story.highlights],
        sheet.note.splitlines(),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines) + "\n"
