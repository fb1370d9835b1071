"""How routes read requests, and how results and failures are answered."""

import json
import logging
import traceback

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from overshare.errors import FAULT, OvershareError
from overshare.to_json import to_json

log = logging.getLogger(__name__)


class JsonProvider(DefaultJSONProvider):
    def response(self, *args: object, **kwargs: object) -> Response:
        return Response(to_json(self._prepare_response_obj(args, kwargs)), content_type=self.mimetype)


def read_json() -> object:
    # The standard parser, unlike pydantic's, accepts the half emoji that a browser sends in mid-edit.
    try:
        return json.loads(request.get_data())
    except ValueError, RecursionError:
        raise OvershareError("The request body is not valid JSON.") from None


def read_body[Body: BaseModel](model: type[Body]) -> Body:
    body = read_json()
    if not isinstance(body, dict):
        raise OvershareError("The request body must be a JSON object.")
    return model.model_validate(body)


def install_error_handlers(app: Flask) -> None:
    app.register_error_handler(OvershareError, _explain)
    app.register_error_handler(ValidationError, _explain_invalid)
    app.register_error_handler(RequestEntityTooLarge, _explain_too_large)
    app.register_error_handler(HTTPException, _explain_http)
    app.register_error_handler(Exception, _explain_crash)


def _explain(error: OvershareError) -> ResponseReturnValue:
    return {"error": error.code, "message": str(error)}, error.status


def _explain_invalid(error: ValidationError) -> ResponseReturnValue:
    first = error.errors(include_input=False, include_url=False)[0]
    place = ".".join(map(str, first["loc"])) or "The request"
    return _explain(OvershareError(f"{place}: {first['msg']}."))


def _explain_too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    message = f"Send at most {request.max_content_length:,} bytes in this request."
    return _explain(OvershareError(message, code="too_large", status=413))


def _explain_http(error: HTTPException) -> ResponseReturnValue:
    code = error.name.lower().replace(" ", "_")
    return _explain(OvershareError(error.description or error.name, code=code, status=error.code or 500))


def _explain_crash(error: Exception) -> ResponseReturnValue:
    # An exception's message can quote a draft, so only its type and frames are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s in %s\n%s", type(error).__name__, request.endpoint, frames)
    return _explain(OvershareError(FAULT, code="internal", status=500))
