"""Turns every failure into a plain message: a page for people, or JSON for the API."""

from flask import Flask, current_app, jsonify, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm.exc import ObjectDeletedError, StaleDataError
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from scorekeeper.limits import KB, MB
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Unwritable, Vanished
from scorekeeper.temporary_files import NoRoom
from scorekeeper.waiting import Busy
from scorekeeper.web import visitor
from scorekeeper.web.privacy import Private

# The exceptions that are raised when a row is deleted while a request is using it.
_VANISHED = (Vanished, ObjectDeletedError, StaleDataError)

_AGAIN_SECONDS = 3
_MESSAGES = {
    400: ("That didn't work", "The request couldn't be read. Go back and try again."),
    401: ("A key is needed", "Send a current key, as Authorization: Bearer KEY."),
    403: ("Your link can't do that", "Ask whoever keeps the score, or for a link that can."),
    404: (
        "Nothing here",
        "There is no such page, or this browser has no link that opens it. "
        "Scan the game's code again, or ask whoever keeps the score.",
    ),
    405: ("That didn't work", "This address can't be opened that way."),
    421: ("Wrong address", "Scorekeeper doesn't answer at this host name."),
    429: ("Too many at once", "Try again later."),
    500: ("Something went wrong", "It was Scorekeeper's fault, not yours. Try again."),
}


def _answer(status: int, heading: str, text: str, field: str = "") -> ResponseReturnValue:
    if request.path.startswith("/api/"):
        challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
        return jsonify(error=text, **({"field": field} if field else {})), status, challenge
    return render_template("error.html", heading=heading, text=text), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    heading, text = _MESSAGES.get(status, _MESSAGES[400])
    if isinstance(error, CSRFError):
        text = (
            "This form came from another site, or the browser is refusing cookies. "
            "Nothing was changed. Go back, reload the page and try again."
        )
    elif status == 413:
        most = request.max_content_length or 0
        size = f"{most // MB} MB" if most >= MB else f"{most // KB} KB"
        view = current_app.view_functions.get(request.endpoint or "")
        if (upload := getattr(view, "upload_bytes", MB)) < MB:
            size = f"{upload // KB} KB"
        heading, text = "Too large", f"That is more than the {size} allowed. Nothing was changed."
    elif status == 404 and request.blueprint == "api" and visitor.api_key() is not None:
        text = "There is no such game, or this key doesn't open it."
    elif "description" in vars(error) and error.description and status != 400:
        text = error.description
    response = make_response(_answer(status, heading, text))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _refused(refusal: Refusal) -> ResponseReturnValue:
    if isinstance(refusal, Private):
        return _answer(403, "A link is needed", refusal.cause)
    status = 503 if isinstance(refusal, Unwritable | NoRoom) else 422
    text = str(refusal) if request.path.startswith("/api/") else refusal.cause
    return _answer(status, "That didn't work", text, refusal.field)


def _busy(busy: Busy) -> ResponseReturnValue:
    response = make_response(_answer(503, "One moment", busy.cause))
    response.headers["Retry-After"] = str(_AGAIN_SECONDS)
    if request.method == "GET":
        response.headers["Refresh"] = str(_AGAIN_SECONDS)
    return response


def _vanished(_: Exception) -> ResponseReturnValue:
    text = "Something that this needed has just been deleted or moved. Go back and try again."
    # The API's 409 means a conflict of counts. After a 503, a phone sends its count again.
    return _answer(503 if request.path.startswith("/api/") else 409, "That has just changed", text)


def _unreachable(error: OperationalError) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", error.orig)
    text = "Scorekeeper can't reach its database. Nothing was changed. Try again in a moment."
    return _answer(503, "That didn't work", text)


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(Busy, _busy)
    for kind in _VANISHED:
        app.register_error_handler(kind, _vanished)
    app.register_error_handler(OperationalError, _unreachable)
