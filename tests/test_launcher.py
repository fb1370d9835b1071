import sys
import venv

import pytest

import run


@pytest.mark.parametrize("system", ["linux", "win32"])
@pytest.mark.parametrize(
    ("banner", "capability", "build"),
    [
        ("", "", None),
        ("NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.", "", None),
        ("Driver Version: 470.57  CUDA Version: 11.4", "7.5", None),
        ("Driver Version: 570.86  CUDA Version: 12.8", "8.9", None),
        ("Driver Version: 580.65  CUDA Version: 13.0", "6.1", None),
        ("Driver Version: 580.65  CUDA Version: 13.0", "12.0", "cu132"),
    ],
)
def test_torch_matches_the_card_and_driver(monkeypatch, system, banner, capability, build):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr(run, "output_of", lambda *command: f"compute_cap\n{capability}" if command[1:] else banner)
    expected = [f"torch==2.16.0+{build}", "--index-url", f"https://download.pytorch.org/whl/{build}"]
    assert run.gpu_torch() == (expected if build else None)


@pytest.mark.parametrize(("machine", "expected"), [("arm64", ["torch==2.16.0"]), ("x86_64", None)])
def test_only_apple_silicon_macs_get_torch(monkeypatch, machine, expected):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert run.gpu_torch() == expected


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """An empty place for `.venv`."""
    folder = tmp_path / ".venv"
    for name in ("PROGRAMS", "PYTHON", "TOOLS"):
        monkeypatch.setattr(run, name, folder / getattr(run, name).relative_to(run.VENV))
    monkeypatch.setattr(run, "VENV", folder)
    return folder


def test_an_environment_on_another_python_is_replaced(environment, monkeypatch):
    venv.create(environment)
    (environment / "installed-overshare-0").touch()
    with monkeypatch.context() as patch:
        patch.setattr(run, "PYTHON_VERSION", "3.1")
        assert not run.is_right_python(run.PYTHON)
    monkeypatch.setattr(run, "PYTHON_VERSION", f"3.{sys.version_info.minor}")
    run.make_venv()
    assert run.has_venv()
    assert not (environment / "installed-overshare-0").exists()


def test_a_python_that_cannot_be_had_gets_one_line(environment, monkeypatch):
    tried = []
    monkeypatch.setattr(run, "PYTHON_VERSION", "3.99")
    monkeypatch.setattr(run, "succeeds", lambda *command: tried.append(command))
    with pytest.raises(
        SystemExit, match=r"Python 3.99 could not be fetched. Install it"
    ):
        run.make_venv()
    assert any(command[0] == "uv" and "3.99" in command for command in tried)
