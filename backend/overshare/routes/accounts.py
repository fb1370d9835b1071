"""Accounts: adding one by handle, their status, rescanning and erasing."""

from dataclasses import asdict
from typing import Annotated, Literal

from flask import Blueprint, g
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from pydantic_core import from_json

from overshare.api import read_body
from overshare.errors import OvershareError
from overshare.post import Account
from overshare.rescan import fetch, last_rescan
from overshare.routes.posts import MAX_ID
from overshare.services import services
from overshare.storage import accounts, erase, verdicts
from overshare.storage.scans import latest_scans

blueprint = Blueprint("accounts", __name__, url_prefix="/api/v1")

UNSEEN_CONSIDERED = 1000
Name = Annotated[str, Field(max_length=400)]


class NewAccount(BaseModel):
    handle: Name


class SignIn(BaseModel):
    platform: Literal["bluesky", "mastodon"]
    id: Name
    handle: Name | None = None


@blueprint.post("/accounts")
def add_account() -> ResponseReturnValue:
    store, detector, jobs = services().store, services().detector, services().jobs
    claim = jobs.ownership.claim(read_body(NewAccount).handle)
    if not (account_id := claim.account_id):
        return {"account": asdict(claim.account), "code": claim.code}
    task = jobs.submit(lambda task: fetch(store, detector, account_id, task.progress, task.wait))
    return {"account": asdict(claim.account), "task": task.describe()}, 202


@blueprint.post("/accounts/signed-in")
def record_sign_in() -> ResponseReturnValue:
    body = read_body(SignIn)
    client = services().credentials.clients().get(g.client_id)
    if not (client and client.kind == "browser"):
        raise OvershareError("Only the extension can say who is signed in.", code="forbidden", status=403)
    remote_id = body.id.lower() if body.platform == "mastodon" else body.id
    accounts.record_sign_in(services().store, Account(body.platform, remote_id, body.handle or body.id))
    return {}


@blueprint.get("/accounts/signed-in")
def list_sign_ins() -> ResponseReturnValue:
    return {"accounts": [asdict(account) for account in accounts.signed_in_accounts(services().store)]}


@blueprint.delete(f"/accounts/<int(max={MAX_ID}):account_id>")
def erase_account(account_id: int) -> ResponseReturnValue:
    services().jobs.drop_waiting()
    erase.erase_account(services().store, account_id)
    return {}


@blueprint.delete("/accounts")
def erase_everything() -> ResponseReturnValue:
    services().jobs.drop_waiting()
    erase.erase_everything(services().store)
    services().settings.forget_phrases()
    return {}


@blueprint.post("/rescan")
def rescan_now() -> ResponseReturnValue:
    return services().jobs.rescan().describe(), 202


@blueprint.get("/status")
def status() -> ResponseReturnValue:
    store, jobs = services().store, services().jobs
    busy = bool(jobs.running())
    with store.read() as db:
        stored, last_scans = accounts.list_accounts(db), latest_scans(db)
        unseen = verdicts.unseen_verdicts(db, UNSEEN_CONSIDERED)
    policy = services().policy
    risky = [post.id for post in unseen if policy.apply(post.text, from_json(post.verdict))["warn"]]
    return {
        "new_risky": len(risky),
        "newest_risky": max(risky, default=None),
        "scan_once": not store.persistent,
        "busy": busy,
        "last_rescan_at": last_rescan(store),
        "next_rescan_at": jobs.next_rescan() if services().config.run_jobs else None,
        "accounts": [account | {"last_scan": last_scans.get(account["id"])} for account in stored],
    }


@blueprint.post("/status/seen")
def mark_seen() -> ResponseReturnValue:
    with services().store.write() as db:
        verdicts.mark_seen(db)
    return {}
