"""The Flask application."""

import pkgutil
from collections.abc import Iterable
from importlib import import_module

from flask import Flask

from overshare import routes
from overshare.api import JsonProvider, install_error_handlers
from overshare.config import MAX_BODY_BYTES, Config
from overshare.guard import install_guard
from overshare.services import Services

ALL_ROUTES = tuple(module.name for module in pkgutil.iter_modules(routes.__path__))


def create_app(config: Config, services: Services | None = None, route_modules: Iterable[str] = ALL_ROUTES) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.extensions["overshare"] = services = services or Services(config)
    app.json = JsonProvider(app)
    install_guard(app, services)
    install_error_handlers(app)
    for name in route_modules:
        app.register_blueprint(import_module(f"{routes.__name__}.{name}").blueprint)
    return app
