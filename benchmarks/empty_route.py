"""Serves an empty Flask route with the app's server settings, as the baseline for polls."""

import sys

from flask import Flask

from scorekeeper.cli.serve import listen, serve

app = Flask(__name__)
app.add_url_rule("/<path:_>", view_func=lambda _: "")

if __name__ == "__main__":
    serve(app, listen("127.0.0.1", int(sys.argv[-1])))
