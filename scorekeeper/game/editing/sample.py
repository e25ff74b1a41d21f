"""Makes the editor's sample round, which scores in every row so that any change shows in it."""

from collections import Counter

from scorekeeper.game.rulebook.learners import Example, worked_example
from scorekeeper.game.rules import ALL_BOOKS, SMALLEST_MELD, Rules
from scorekeeper.game.rules.sections import GoingOut
from scorekeeper.game.scoring import score_items
from scorekeeper.game.tally import Tally, counts_of

_CAUGHT_WITH = {"red3": 1, "black3": 1, "8": 1, "9": 1, "J": 1}


def sample_round(rules: Rules) -> Example:
    rules = rules.for_players(4)
    extra = rules.scoring.books_extra
    one_of_each = {line.key: 1 for line in rules.lines}
    wanted = (
        Counter(one_of_each) | Counter(rules.books_to_go_out(1)) | Counter(extra and extra.needs)
    )
    if extra and extra.kinds:
        short = extra.needs[ALL_BOOKS] - sum(wanted[key] for key in extra.kinds)
        wanted[extra.kinds[0]] += max(short, 0)
    needs = GoingOut(books=(dict(wanted),))
    won = worked_example(rules.model_copy(update={"going_out": needs})).tally
    melded = dict.fromkeys(rules.threes_in_melds, SMALLEST_MELD) | dict(counts_of(won.melded))
    tally = Tally(lines=counts_of(won.lines), melded=melded, left=_CAUGHT_WITH)
    story = (
        "In round 1 your side goes out, with something in every row. "
        "Your partner is caught with a red three, a black three, an 8, a 9 and a jack."
    )
    return Example(story, tally, score_items(rules, tally, 1))
