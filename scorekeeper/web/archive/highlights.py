"""Builds a stored game's `Story`, and adds a highlight for each record that the game broke."""

from dataclasses import replace

from flask import g

from scorekeeper.game.archive.story import Highlight, Story, story_of
from scorekeeper.game.words import counted, figure, mid_sentence
from scorekeeper.store.models.games import Game
from scorekeeper.store.scoring.sheets import sheet_of
from scorekeeper.store.statistics.leaderboard import records_broken
from scorekeeper.store.statistics.running_totals import Broken
from scorekeeper.web.access import Role


def _record(broken: Broken, names: list[str]) -> Highlight:
    unit = "books" if broken.kind == "most_books" else "points"
    text = f"set it with {counted(broken.value, unit)}"
    # The old record is another game's score, and a link to this game opens no other.
    if g.get("role") == Role.KEEPER:
        text += f", beating {figure(broken.previous)}"
    title = f"New record, {mid_sentence(broken.label)}"
    return Highlight(title, tuple(names[side] for side in broken.sides), text)


def story_with_records(game: Game) -> Story:
    story = story_of(sheet_of(game))
    records = (_record(broken, story.sheet.names) for broken in records_broken(game))
    return replace(story, highlights=(*story.highlights, *records))
