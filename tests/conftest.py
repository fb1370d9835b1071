import os
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from overshare.app import create_app
from overshare.config import Config
from overshare.services import Services
from tests.fake_detector import FakeDetector

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")
if cases := os.environ.get("FUZZ_CASES"):
    settings.register_profile("fuzz", settings.get_profile("seeded"), derandomize=False, max_examples=int(cases))
    settings.load_profile("fuzz")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder. No test can reach the real one."""
    monkeypatch.setenv("OVERSHARE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def login_items(tmp_path, monkeypatch):
    """Stands in for the places where autostart writes: the user's home folder and the Windows registry."""
    items = SimpleNamespace(folder=tmp_path / "user", registry={})

    def existing(name):
        if name not in items.registry:
            raise FileNotFoundError(name)
        return name

    winreg = SimpleNamespace(
        HKEY_CURRENT_USER=None,
        REG_SZ=None,
        CreateKey=lambda *_: nullcontext(),
        SetValueEx=lambda key, name, reserved, kind, value: items.registry.update({name: value}),
        QueryValueEx=lambda key, name: items.registry[existing(name)],
        DeleteValue=lambda key, name: items.registry.pop(existing(name)),
    )
    monkeypatch.setattr("overshare.autostart.import_module", lambda _: winreg)
    monkeypatch.setattr(Path, "home", lambda: items.folder)
    return items


@pytest.fixture(scope="session")
def shared():
    """Real posts and archives, which are kept beside the repository and not in it."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture
def detector():
    return FakeDetector()


@pytest.fixture
def services(home, detector):
    with Services(Config(home=home, run_jobs=False), detector) as services:
        yield services


@pytest.fixture
def app(services, login_items):
    app = create_app(services.config, services)
    app.config["SERVER_NAME"] = f"127.0.0.1:{services.config.port}"
    return app


@pytest.fixture
def anonymous(app):
    return app.test_client()


@pytest.fixture
def client(app, services):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {services.credentials.issue_token('tests')}"
    return client
