"""The part of a Mastodon page that says who is signed in."""

import json

from flask import Blueprint

STATE = {"meta": {"me": "9", "access_token": "not-to-be-read"}, "accounts": {"9": {"username": "Sample"}}}

blueprint = Blueprint("signed_in_page", __name__)


@blueprint.get("/getting-started", host="mastodon.example")
def page() -> str:
    state = f'<script id="initial-state" type="application/json">{json.dumps(STATE)}</script>'
    return f'<!doctype html><title>Stand-in</title>{state}<div id="mastodon"></div>'
