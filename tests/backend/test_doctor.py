import socket
import time

import pytest

from overshare import __version__
from overshare.config import Config
from overshare.credentials import Credentials
from overshare.doctor import examine
from overshare.services import Services
from tests.browser.harness.backend import run_backend
from tests.command import overshare


@pytest.fixture
def services(home, detector):
    with Services(Config(home=home, port=0), detector) as services:
        yield services


def fixes(services):
    return {name: finding for name, passed, finding in examine(services) if not passed}


def test_a_working_set_up_passes(monkeypatch):
    with run_backend() as backend:
        monkeypatch.setenv("OVERSHARE_HOME", str(backend.home))
        assert overshare("doctor").returncode == 1
        Credentials(backend.home).add("browser", "Firefox", __version__)
        result = overshare("doctor")
    assert result.returncode == 0, result.stdout
    assert f"running at {backend.url}" in result.stdout


def test_a_fresh_install_is_told_to_start_and_pair(services):
    found = fixes(services)
    assert set(found) == {"Port", "Pairing", "Extension"}
    assert all("`overshare open`" in finding for finding in found.values())


def test_a_taken_port(services):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        services.config.port = taken.getsockname()[1]
        assert "--port" in fixes(services)["Port"]


def test_missing_weights(tmp_path):
    assert "cannot be read" in fixes(Services(Config(port=0, model_dir=tmp_path)))["Weights"]


def test_an_old_extension_and_a_silent_browser(services, monkeypatch):
    later = services.credentials.add("browser", "Firefox", "0.0.1").created_at + 10**6
    monkeypatch.setattr(time, "time", lambda: later)
    found = fixes(services)
    assert "Firefox has version 0.0.1" in found["Extension"]
    assert "Firefox has gone silent" in found["Pairing"]


@pytest.mark.parametrize(
    ("name", "check"), [("posts.db", "Database"), ("settings.json", "Settings"), ("credentials.json", "Pairing")]
)
def test_a_damaged_file_is_named(services, home, name, check):
    home.mkdir()
    (home / name).write_bytes(b"damaged " * 100)
    assert f"{home / name} is damaged" in fixes(services)[check]
