"""What users install: the wheel, a git URL, and the extension's zips."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from overshare import __version__
from tests.backend.test_server import BLATANT, serving
from tests.command import overshare

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc"}


def wheel(scratch):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", scratch, cwd=ROOT)
    return next(scratch.glob("*.whl"))


def git_url(scratch):
    """A repository of the working tree, so that whatever .gitignore hides is missed here too."""
    git = ["git", f"--git-dir={scratch / 'overshare.git'}", f"--work-tree={ROOT}", "-c", "core.compression=0"]
    run("git", "init", "--bare", scratch / "overshare.git")
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Snapshot")
    return f"git+{(scratch / 'overshare.git').as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_checks_and_serves_outside_the_checkout(source, tmp_path, monkeypatch):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--no-build-isolation"]
    run(*pip, "--target", site, source(tmp_path))
    assert files_in(site / "grha") == files_in(ROOT / "model/grha")
    assert files_in(site / "overshare") >= files_in(ROOT / "backend/overshare")
    assert files_in(site / "overshare/extension") == files_in(ROOT / "extension")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(site))
    assert "Contact or ID details" in overshare("check", BLATANT).stdout
    with serving() as client:
        assert client.get("/about").json()["extension_dir"] == str(site / "overshare/extension")
        assert client.post("/check", json={"texts": [BLATANT]}).json()["verdicts"][0]["warn"]
        assert client.get("/status").json()["accounts"] == []


def test_both_zips_hold_the_whole_extension_and_pass_lint(tmp_path):
    zips = overshare("extension", "--zip", str(tmp_path)).stdout.splitlines()
    assert [Path(path).name for path in zips] == [
        f"overshare-{__version__}-{name}.zip" for name in ("chromium", "firefox")
    ]
    for path in zips:
        with zipfile.ZipFile(path) as archive:
            assert set(archive.namelist()) == files_in(ROOT / "extension")
        lint = [shutil.which("npx"), "--no", "--", "web-ext", "lint", "--source-dir", path, "--output", "json"]
        assert json.loads(run(*lint, cwd=ROOT))["errors"] == []
