"""Imports from the page: announce the files, send those that are wanted, start, and watch."""

from contextlib import closing
from typing import Annotated

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from overshare.api import read_body
from overshare.jobs import Task
from overshare.scanning import ingest
from overshare.services import services
from overshare.sources.dates import DateOrder
from overshare.sources.files import read_upload
from overshare.sources.table import TableOptions
from overshare.storage.scans import Scan
from overshare.upload import Upload

blueprint = Blueprint("imports", __name__, url_prefix="/api/v1")

FileName = Annotated[str, Field(pattern=r"^[^\x00]*[^\x00/]$", max_length=1000)]


class Announcement(BaseModel):
    name: FileName
    files: Annotated[dict[FileName, Annotated[int, Field(ge=0)]], Field(max_length=20_000)]  # Sizes by path.
    single: bool = False  # One file, not the members of a zip or folder.


class Start(BaseModel):
    dates: DateOrder | None = None


@blueprint.post("/uploads")
def announce() -> ResponseReturnValue:
    body = read_body(Announcement)
    sizes = {body.name: sum(body.files.values())} if body.single else body.files
    folder = services().config.home if services().store.persistent else None
    upload = Upload(body.name, sizes, folder, single=body.single)
    services().jobs.replace_upload(upload)
    return {"id": upload.id, "wanted": upload.wanted}, 201


@blueprint.patch("/uploads/<upload_id>")
def append(upload_id: str) -> ResponseReturnValue:
    services().jobs.upload(upload_id).append(request.get_data())
    return {}


@blueprint.post("/uploads/<upload_id>/import")
def start(upload_id: str) -> ResponseReturnValue:
    options = TableOptions(dates=read_body(Start).dates)
    store, detector, jobs = services().store, services().detector, services().jobs
    upload = jobs.upload(upload_id, take=True)
    items = read_upload(upload.finish(), upload.name, options, single=upload.single)

    def work(task: Task) -> Scan:
        with closing(upload):
            return ingest(store, detector, items, "import", upload.name, task.progress)

    return jobs.submit(work).describe(), 202


@blueprint.get("/tasks/<task_id>")
def watch(task_id: str) -> ResponseReturnValue:
    return services().jobs.task(task_id).describe()


@blueprint.delete("/tasks/<task_id>")
def stop(task_id: str) -> ResponseReturnValue:
    services().jobs.task(task_id).cancelled.set()
    return {}
