"""The report page's views, decisions and downloads."""

from typing import Annotated, Literal

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field

from overshare.api import read_body
from overshare.report.coverage import count_coverage
from overshare.report.export import MEDIA_TYPES, export
from overshare.report.novelty import newness_test
from overshare.report.overview import build_overview
from overshare.report.queue import Selection, build_queue
from overshare.report.timeline import build_timeline
from overshare.services import services
from overshare.storage.decisions import Decision, decide

blueprint = Blueprint("report", __name__, url_prefix="/api/v1/report")


RowId = Annotated[int, Field(ge=0, lt=2**63)]


class Scope(BaseModel):
    account: RowId | None = None


class Decided(BaseModel):
    ids: list[RowId]
    decision: Decision | None


class Download(BaseModel):
    format: Literal["jsonl", "csv", "html"]


def _account() -> int | None:
    return Scope.model_validate(request.args.to_dict()).account


@blueprint.after_app_request
def reload_after_settings(response: Response) -> Response:
    """New settings mean judging every stored post again, which is best done before anyone asks."""
    if request.blueprint == "settings" and request.method != "GET" and services().has_built("report"):
        services().report.warm()
    return response


@blueprint.get("/version")
def version() -> ResponseReturnValue:
    """Changes whenever a view could, so that an open page need only poll this."""
    policy = services().policy
    return {"version": f"{services().store.changes()} {policy.key}", "demo": services().config.demo}


@blueprint.get("/overview")
def overview() -> ResponseReturnValue:
    return build_overview(services().report.current(), _account(), newness_test(services().store))


@blueprint.get("/timeline")
def timeline() -> ResponseReturnValue:
    return build_timeline(services().report.current().revealing(_account()))


@blueprint.get("/coverage")
def coverage() -> ResponseReturnValue:
    with services().store.read() as db:
        return count_coverage(db, _account())


# A POST, so that what the user searches for is never part of a URL.
@blueprint.post("/posts")
def queue() -> ResponseReturnValue:
    return build_queue(services().store, services().report.current(), read_body(Selection))


@blueprint.post("/decisions")
def record_decision() -> ResponseReturnValue:
    body = read_body(Decided)
    return {"previous": decide(services().store, body.ids, body.decision)}


@blueprint.get("/export")
def download() -> ResponseReturnValue:
    format = Download.model_validate(request.args.to_dict()).format
    headers = {"Content-Disposition": f"attachment; filename=overshare.{format}"}
    return Response(export(services(), format), mimetype=MEDIA_TYPES[format], headers=headers)
