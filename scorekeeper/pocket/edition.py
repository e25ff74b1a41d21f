"""Builds the pocket edition's files. Their URLs are relative, so any web folder can host them."""

import hashlib
import json
from typing import Any

from flask import current_app, g, render_template

from scorekeeper.limits import MAX_SEATS
from scorekeeper.pocket.archives import Files, app_file, runtime_files
from scorekeeper.store.models.groups import Group
from scorekeeper.store.players import active_players
from scorekeeper.store.rules.rule_sets import offered_rules, rule_sets
from scorekeeper.web.assets import folder_stamp, static_files
from scorekeeper.web.offline.home_screen import manifest_data
from scorekeeper.web.scoring.seat_form import with_seats
from scorekeeper.web.scoring.start import NewGameForm, last_rules, new_game_page

# Every edition's worker.js starts with this text, by which an edition's folder is recognised.
WORKER_HEAD = "const EDITION="


def _seed(group: Group | None, players: bool) -> dict[str, Any]:
    """Returns the rule sets and names that a phone's new group starts with."""
    return {
        "rules": [each.rules.as_data() for each in rule_sets(group)] if group else [],
        "players": [each.name for each in active_players(group)] if group and players else [],
    }


def _start_pages(group: Group | None, seed: dict[str, Any]) -> dict[str, str]:
    """Renders the home, new-game and offline pages, which work before Python has loaded.

    They are rendered as a first-time visitor would see them.
    """
    offered, usual = offered_rules(group), last_rules(group)
    # The phone gives the seeded sets ids of its own, which "set-1" must not be mistaken for.
    offered = {key.replace("set-", "seed-"): rules for key, rules in offered.items()}
    chosen = next((key for key, rules in offered.items() if rules == usual), "usual")
    if chosen == "usual":
        offered = {chosen: usual} | offered
    known = (
        [each for each in active_players(group) if each.name in seed["players"]] if group else []
    )
    form = with_seats(NewGameForm, MAX_SEATS, known)(rules=chosen)
    form.rules.choices = {key: rules.name for key, rules in offered.items()}
    shared: dict[str, Any] = {"for_nobody": True, "rules": usual, "choice": {}}
    return {
        "app/index.html": render_template("scoring/start/home.html", joined=[], **shared),
        "app/new.html": new_game_page(form, offered, **shared),
        "app/offline.html": render_template("offline/app.html", offered=offered),
    }


def _pages(python: dict[str, Any], group: Group | None) -> dict[str, str]:
    """Returns the static HTML by path: the outer shell page, the waiting page and start pages."""
    with current_app.app_context(), current_app.test_request_context("/"):
        g.csrf_token = ""
        pages = _start_pages(group, python["seed"]) | {
            "index.html": render_template("pocket/shell.html", python=python),
            "app/waiting.html": render_template("pocket/waiting.html"),
        }
    return {
        path: page.replace('"/static/', f'"{"../" * path.count("/")}static/')
        for path, page in pages.items()
    }


def _listing(path: str, content: bytes, *, packed: bool = False) -> dict[str, Any]:
    digest = hashlib.sha256(content).hexdigest()
    return {"path": path, "hash": digest, "bytes": len(content), "packed": packed}


def edition_files(group: Group | None, *, players: bool = False) -> Files:
    """Returns an edition's files by path. worker.js is last, since it starts a phone's update.

    This changes the current app's template settings, so that app must not serve pages afterwards.
    """
    # With no random form ids, the same sources make the same edition, and phones don't update.
    current_app.jinja_env.globals.update(in_phone=True, once=str)
    runtime, app = runtime_files(), app_file(current_app)
    python = {
        "runtime": next(iter(runtime)).rpartition("/")[0] + "/",
        "app": next(iter(app)),
        "seed": _seed(group, players),
    }
    static = f"static/{folder_stamp()}/"
    files = {static + name: content for name, content in static_files().items()}
    files["manifest.json"] = json.dumps(manifest_data("./", f"{static}icon.png")).encode()
    pages = _pages(python, group)

    edition = hashlib.sha256(repr(pages).encode()).hexdigest()[:12]
    mark = f'<meta name="edition" content="{edition}">\n</head>'
    files |= {path: page.replace("</head>", mark, 1).encode() for path, page in pages.items()}
    listed = [_listing(path, content) for path, content in files.items()]
    listed += [_listing(path, content, packed=True) for path, content in (runtime | app).items()]
    head = f'{WORKER_HEAD}"{edition}",FILES={json.dumps(listed, separators=(",", ":"))};\n'
    # Some hosts would unpack a file named .gz on the way, and its hash would then be wrong.
    packed = {f"{path}.bin": content for path, content in (runtime | app).items()}
    worker = head.encode() + static_files()["pocket/service_worker.js"]
    return packed | files | {"worker.js": worker}
