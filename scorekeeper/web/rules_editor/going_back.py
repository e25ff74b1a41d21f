"""Keeps a phone's Back button working among pages that answer a posted form.

A browser shows such a page again only from its cache, and not if the page varies with a cookie
that has changed since, as ours does with every "Saved." It shows an error page instead.
"""

from flask import Blueprint, Flask, Response, request, request_finished
from flask.blueprints import BlueprintSetupState


def allow_going_back(blueprint: Blueprint) -> None:
    def drop_vary(_: Flask, response: Response) -> None:
        # No cache gives the answer to a POST to any other request, so nothing is mixed up.
        if request.method == "POST" and request.blueprint == blueprint.name:
            response.headers.remove("Vary")

    @blueprint.record_once
    def listen(state: BlueprintSetupState) -> None:
        # Flask adds the header after the last `after_request`.
        request_finished.connect(drop_vary, state.app, weak=False)
