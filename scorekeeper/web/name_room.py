"""Chooses how the sides' names are laid out across a phone."""

from collections.abc import Sequence

# How many letters fit: beside a total, over one of two columns, and in three names side by side.
BESIDE_A_TOTAL = 24
OVER_A_COLUMN = 10
THREE_SIDE_BY_SIDE = 18


def name_room(names: Sequence[str]) -> str:
    """Returns the CSS classes that lay out the sides' names to fit a phone's width.

    `long` gives a name its own line. `facing` puts two sides at a grid's edges, with the labels
    between them. `crowded` means that the names don't fit in one row.
    """
    is_long = any(len(name) > BESIDE_A_TOTAL for name in names)
    is_wide = is_long or any(len(word) > OVER_A_COLUMN for word in " ".join(names).split())
    three_fit = not is_wide and len("".join(names)) <= THREE_SIDE_BY_SIDE
    classes = {
        "long": is_long,
        "facing": len(names) == 2 and is_wide,
        "crowded": len(names) > 3 or (len(names) == 3 and not three_fit),
    }
    return " ".join(name for name, applies in classes.items() if applies)
