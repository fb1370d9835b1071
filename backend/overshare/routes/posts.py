"""What the extension sees of the user's own posts on X, while they browse or during a scan."""

from typing import Annotated, Literal

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from pydantic_core import from_json

from overshare.api import read_body
from overshare.errors import OvershareError
from overshare.post import Account, Deletion, Post, ProfileField, profile_posts
from overshare.scanning import Scanner
from overshare.services import services
from overshare.sources import x
from overshare.sources.dates import Time
from overshare.storage import scans
from overshare.storage.accounts import load_account, open_account
from overshare.storage.errors import ErasedError
from overshare.storage.verdicts import load_verdicts

blueprint = Blueprint("posts", __name__, url_prefix="/api/v1")

MAX_POSTS = 200
MAX_ID = 2**31
Count = Annotated[int, Field(ge=0, le=MAX_ID)]


class XAccount(BaseModel):
    platform: Literal["x"] = "x"
    id: x.XId
    handle: x.Handle = ""

    @property
    def account(self) -> Account:
        return Account("x", self.id, self.handle)


class XPost(BaseModel):
    id: x.XId
    text: str
    created_at: Time | None = None
    edit_ids: x.EditIds = []
    truncated: bool = False
    has_media: bool = False
    place: str | None = None

    def as_post(self, account: Account) -> Post:
        details = self.model_dump(include={"edit_ids", "truncated", "has_media"})
        return x.x_post(account, self.id, self.text, self.created_at, place=self.place, **details)


class Capture(BaseModel):
    account: XAccount
    posts: Annotated[list[XPost], Field(max_length=MAX_POSTS)] = []
    profile: dict[ProfileField, str | None] | None = None
    scan_id: Count | None = None


class Deletions(BaseModel):
    account: XAccount
    ids: Annotated[list[x.XId], Field(max_length=MAX_POSTS)]


class NewScan(BaseModel):
    account: XAccount
    kind: Literal["timeline", "daily"]
    expected: Count | None = None


class ScanChange(BaseModel):
    outcome: Literal["running", "complete", "partial", "stopped", "failed"] | None = None
    message: Annotated[str, Field(max_length=500)] | None = None
    expected: Count | None = None


@blueprint.post("/posts")
def capture() -> ResponseReturnValue:
    body, store = read_body(Capture), services().store
    account = body.account.account
    posts = [post.as_post(account) for post in body.posts]
    profile = profile_posts(account, body.profile or {}, f"https://x.com/i/user/{account.remote_id}")
    by_user = body.scan_id is not None and _continue_scan(body.scan_id, account) == "timeline"
    scanner = Scanner(store, services().detector, body.scan_id, by_user=by_user)
    try:
        saved = scanner.add([*posts, *profile])
    except ErasedError:
        if body.scan_id:
            raise
        return {"stored": False, "added": 0, "posts": []}
    post_ids = [row.id for row in saved.values()]
    scanner.score(post_ids)

    with store.read() as db:
        rows = load_verdicts(db, post_ids)
        scan = {"scan": scans.load_scan(db, body.scan_id)} if body.scan_id else {}
    policy = services().policy
    answers = [
        {
            "id": post.remote_id,
            "known": not saved[post.key].is_new,
            "text": row.text,
            "verdict": policy.apply(row.text, from_json(row.verdict)),
            "decision": row.decision,
        }
        for post in posts
        if post.key in saved and (row := rows.get(saved[post.key].id))
    ]
    return {"stored": True, "added": sum(not answer["known"] for answer in answers), "posts": answers, **scan}


@blueprint.post("/posts/deletions")
def record_deletions() -> ResponseReturnValue:
    body = read_body(Deletions)
    scanner = Scanner(services().store, services().detector, None, by_user=False)
    try:
        scanner.add([Deletion(body.account.account, x.post_key(post_id)) for post_id in body.ids])
    except ErasedError:
        return {"stored": False}
    return {"stored": True}


@blueprint.post("/scans")
def start_scan() -> ResponseReturnValue:
    body = read_body(NewScan)
    with services().store.write() as db:
        account_id = open_account(db, body.account.account, by_user=body.kind == "timeline")
        scan_id = scans.start_scan(db, body.kind, body.account.handle, account_id=account_id, expected=body.expected)
        return scans.load_scan(db, scan_id), 201


@blueprint.get("/scans")
def list_scans() -> ResponseReturnValue:
    return {"scans": scans.recent_scans(services().store)}


@blueprint.get(f"/scans/<int(max={MAX_ID}):scan_id>")
def show_scan(scan_id: int) -> ResponseReturnValue:
    with services().store.read() as db:
        return scans.load_scan(db, scan_id)


@blueprint.patch(f"/scans/<int(max={MAX_ID}):scan_id>")
def change_scan(scan_id: int) -> ResponseReturnValue:
    changes = read_body(ScanChange).model_dump(exclude_none=True)
    with services().store.write() as db:
        if scans.load_scan(db, scan_id)["kind"] not in scans.BROWSER_KINDS:
            raise OvershareError("That scan is not one that a browser runs.", code="wrong_scan", status=409)
        scans.update_scan(db, scan_id, **changes)
        return scans.load_scan(db, scan_id)


def _continue_scan(scan_id: int, account: Account) -> str:
    """The kind of the scan, provided that it is this account's."""
    with services().store.read() as db:
        scan = scans.load_scan(db, scan_id)
        if scan["kind"] in scans.BROWSER_KINDS and load_account(db, scan["account_id"]).remote_id == account.remote_id:
            return str(scan["kind"])
    raise OvershareError("That scan belongs to another account.", code="wrong_account", status=409)
