import plistlib
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from overshare import autostart
from overshare.cli import build_app
from overshare.config import Config, standard_home

pytestmark = pytest.mark.usefixtures("login_items")
needs_symlinks = pytest.mark.skipif(sys.platform == "win32", reason="systemd's link is a symbolic one")


@pytest.mark.parametrize(
    "system", [pytest.param(autostart.Systemd, marks=needs_symlinks), autostart.Launchd, autostart.WindowsRunKey]
)
def test_on_and_off_can_be_repeated_and_leave_nothing(system, login_items):
    for _ in range(2):
        system().enable([sys.executable, "serve"])
        assert system().is_enabled()
    for _ in range(2):
        system().disable()
        assert not system().is_enabled()
    assert not [path for path in login_items.folder.rglob("*") if not path.is_dir()]
    assert not login_items.registry


@needs_symlinks
def test_the_unit_quotes_awkward_paths_and_systemd_accepts_it():
    systemd = autostart.Systemd()
    systemd.enable([sys.executable, "--home", '/my "100%" $data'])
    assert f'ExecStart=:"{sys.executable}" "--home" "/my \\"100%%\\" $data"\n' in systemd.link.read_text()
    if shutil.which("systemd-analyze"):
        result = subprocess.run(["systemd-analyze", "verify", systemd.unit], capture_output=True, text=True)
        assert "overshare.service" not in result.stderr


def test_the_agent_runs_the_command_at_login():
    launchd = autostart.Launchd()
    launchd.enable(["/a & b/python", "serve"])
    agent = plistlib.loads(launchd.agent.read_bytes())
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == (["/a & b/python", "serve"], True)


def test_windows_starts_without_a_console(login_items):
    autostart.WindowsRunKey().enable(["C:/My Apps/python.exe", "serve"])
    assert login_items.registry["Overshare"].replace("\\", "/") == '"C:/My Apps/pythonw.exe" serve'


def test_the_command_keeps_what_differs_from_the_defaults(home):
    assert autostart.serve_command(Config(home=standard_home()))[3:] == ["serve", "--no-browser"]
    assert autostart.serve_command(Config(port=9000, device="cpu"))[5:] == [
        "--port",
        "9000",
        "--device",
        "cpu",
        "--home",
        str(home),
    ]


def test_the_command_line_and_the_page_switch_the_same_thing(client, monkeypatch):
    monkeypatch.setattr(autostart, "obstacle", lambda _: None)
    assert CliRunner().invoke(build_app(), ["autostart", "on"]).exit_code == 0
    assert client.get("/api/v1/autostart").json["enabled"]
    assert not client.put("/api/v1/autostart", json={"enabled": False}).json["enabled"]
    assert client.put("/api/v1/autostart", json={"enabled": True}).json["enabled"]
    assert CliRunner().invoke(build_app(), ["autostart", "off"]).exit_code == 0
    assert not client.get("/api/v1/autostart").json["enabled"]


def test_a_run_that_keeps_nothing_cannot_be_made_permanent(client, services):
    services.config.scan_once = True
    assert client.put("/api/v1/autostart", json={"enabled": True}).status_code == 409
    assert not autostart.for_this_system().is_enabled()
