"""Guides the setting up of a tunnel, which gives the home computer a lasting HTTPS address.

An address is used only after a request has arrived through it. A mistyped one would otherwise go
into every link, and send the links' secrets to a stranger's site.
"""

import secrets
import sys
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField
from wtforms.validators import Length

from scorekeeper.settings import Settings, name_tunnel, tunnel_address
from scorekeeper.web.access import public
from scorekeeper.web.forms import Form, showing_refusals, status_of
from scorekeeper.web.home.computer import check_session
from scorekeeper.web.repeats import sets

blueprint = Blueprint("tunnel", __name__)

# On a Mac, Tailscale's command is inside its application.
_MAC_COMMAND = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"
_COMMANDS = {"win32": "tailscale", "darwin": _MAC_COMMAND}


@dataclass
class Trial:
    """A tunnel's address that is being tested, and the token that must arrive through it."""

    address: str
    token: str = field(default_factory=lambda: secrets.token_urlsafe(18))


class TunnelForm(Form):
    address = StringField(
        "The address",
        [Length(max=300)],
        description="Tailscale's ends in .ts.net",
    )


def _use(address: str) -> None:
    settings: Settings = current_app.config["SETTINGS"]
    name_tunnel(settings.data, address)
    current_app.config["SETTINGS"] = replace(settings, tunnel=address)


@blueprint.route("/computer/tunnel", methods=["GET", "POST"])
@public
@sets
def page() -> ResponseReturnValue:
    check_session()
    trial: Trial | None = current_app.extensions.get("tunnel trial")
    form = TunnelForm(address=trial.address if trial else "")
    if form.validate_on_submit():
        if "stop" in request.form:
            current_app.extensions.pop("tunnel trial", None)
            _use("")
            flash("Links use the Wi-Fi address again.")
            return redirect(url_for(".page"), 303)
        with showing_refusals(form):
            address = tunnel_address(form.address.data or "")
            if not trial or trial.address != address:
                current_app.extensions["tunnel trial"] = Trial(address)
            return redirect(url_for(".page", _anchor="test"), 303)
    command = _COMMANDS.get(sys.platform, "sudo tailscale")
    shown = render_template("home/tunnel.html", form=form, trial=trial, command=command)
    return shown, status_of(form)


@blueprint.get("/tunnel/<token>")
@public
def arrive(token: str) -> str:
    trial: Trial | None = current_app.extensions.get("tunnel trial")
    if not trial or not secrets.compare_digest(token.encode(), trial.token.encode()):
        abort(404, "This test is out of date. Start it again on Scorekeeper's computer.")
    if (
        not request.is_secure
        or urlsplit(request.host_url).hostname != urlsplit(trial.address).hostname
    ):
        cause = "It must connect to 127.0.0.1, keep the Host header and set X-Forwarded-Proto."
        abort(421, f"The tunnel reaches Scorekeeper, but can't be used as it is. {cause}")
    _use(trial.address)
    return render_template("home/tunnel_works.html")
