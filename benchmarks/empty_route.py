"""The baseline for polls: an empty Flask route, on the app's own server."""

import sys

from flask import Flask

from scorekeeper.cli.serve import listen, serve

app = Flask(__name__)
app.add_url_rule("/<path:_>", view_func=lambda _: "")

if __name__ == "__main__":
    serve(app, listen("127.0.0.1", int(sys.argv[-1])))
