"""Invented archives and exports, and ways to see what was stored."""

import json
import zipfile

from sqlalchemy import select

from overshare.post import Account, Damaged, Post
from overshare.sources.files import read_path
from overshare.sources.table import TableOptions
from overshare.storage.tables import accounts, decisions, posts, verdicts

ANN = Account("x", "11", "ann")
BOB = Account("x", "22", "bob")
X_DATE = "Sat Nov 09 12:14:18 +0000 2024"
ISO_DATE = "2024-11-09T12:14:18.000Z"
SECONDS = 1_731_154_458
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def tweet(post_id, text, /, **fields):
    return {"tweet": {"id_str": str(post_id), "full_text": text, "created_at": X_DATE, **fields}}


def script(name, rows):
    return f"window.YTD.{name}.part0 = {json.dumps(rows, indent=2)}"


def x_archive(tweets, account=ANN):
    owner = [{"account": {"accountId": account.remote_id, "username": account.handle, "email": "a@example.org"}}]
    return {"data/account.js": script("account", owner), "data/tweets.js": script("tweets", tweets)}


def toot(post_id, content, to=(PUBLIC,), **fields):
    note = {"url": f"https://toots.example/@ann/{post_id}", "published": ISO_DATE, "content": content, "to": to}
    return {"id": f"activity-{post_id}", "type": "Create", "object": note | fields}


def outbox(activities):
    return json.dumps({"@context": "https://www.w3.org/ns/activitystreams", "orderedItems": activities})


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def write_file(folder, name, content):
    return write_folder(folder, {name: content}) / name


def write_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def read(path, **options):
    """The posts and the damaged rows of a file."""
    items = list(read_path(path, TableOptions(**options)))
    return [item for item in items if isinstance(item, Post)], [item for item in items if isinstance(item, Damaged)]


def stored(store):
    query = select(posts, accounts.c.handle, decisions.c.decision, *verdicts.c["risk", "model_version", "verdict"])
    joined = posts.join(accounts).outerjoin(verdicts).outerjoin(decisions)
    with store.read() as db:
        return db.execute(query.select_from(joined).order_by(posts.c.id)).all()


def texts(store):
    return [post.text for post in stored(store) if post.kind == "post"]


def files_holding(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]
