"""Serves the composers of X, Bluesky and Mastodon, built on the editors that those sites use."""

import shutil
import subprocess
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, current_app, request

SOURCES = Path(__file__).parent / "composers"
SITES = {"x.com": "x", "twitter.com": "x", "bsky.app": "bluesky", "mastodon.example": "mastodon"}
PATHS = ("/home", "/compose/post", "/messages", "/i/status/1")
# As strict as the strictest of the real sites, since our own styles have to get past it.
POLICY = "default-src 'self'; img-src 'self' blob:"
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Stand-in</title>
<link rel="stylesheet" href="/assets/site.css">
<body class="{site}"><div id="{root}"></div><script src="/assets/site.js"></script></body>
</html>"""

blueprint = Blueprint("composer_pages", __name__)


@cache
def bundle(entry: str) -> bytes:
    options = ["--bundle", "--minify", "--jsx=automatic", "--define:global=window"]
    command = [shutil.which("npx") or "npx", "--no", "--", "esbuild", entry, *options]
    return subprocess.check_output(command, cwd=SOURCES)


def page() -> Response:
    site = SITES[request.host]
    html = PAGE.format(site=site, root="mastodon" if site == "mastodon" else "root")
    return Response(html, headers={"Content-Security-Policy": POLICY})


def script() -> Response:
    return Response(bundle(f"{SITES[request.host]}.jsx"), mimetype="text/javascript")


def stylesheet() -> Response:
    return Response(bundle("site.css"), mimetype="text/css")


@blueprint.get("/saved", host="x.com")
def saved_page() -> str:
    return str(current_app.config["SAVED_PAGE"])


for host in SITES:
    for path in PATHS:
        blueprint.add_url_rule(path, host=host, view_func=page)
    blueprint.add_url_rule("/assets/site.js", host=host, view_func=script)
    blueprint.add_url_rule("/assets/site.css", host=host, view_func=stylesheet)
