import pytest

import run


@pytest.mark.parametrize("system", ["linux", "win32"])
@pytest.mark.parametrize(
    ("banner", "capability", "build"),
    [
        ("", "", None),
        ("NVIDIA-SMI has failed because it couldn't communicate with the NVIDIA driver.", "", None),
        ("Driver Version: 470.57  CUDA Version: 11.4", "7.5", None),
        ("Driver Version: 570.86  CUDA Version: 12.8", "8.9", "cu126"),
        ("Driver Version: 580.65  CUDA Version: 13.0", "6.1", "cu126"),
        ("Driver Version: 580.65  CUDA Version: 13.0", "12.0", "cu130"),
    ],
)
def test_torch_matches_the_card_and_driver(monkeypatch, system, banner, capability, build):
    monkeypatch.setattr("sys.platform", system)
    monkeypatch.setattr(run, "output_of", lambda *command: f"compute_cap\n{capability}" if command[1:] else banner)
    expected = [f"torch==2.13.0+{build}", "--index-url", f"https://download.pytorch.org/whl/{build}"]
    assert run.gpu_torch() == (expected if build else None)


@pytest.mark.parametrize(("machine", "expected"), [("arm64", ["torch==2.13.0"]), ("x86_64", None)])
def test_only_apple_silicon_macs_get_torch(monkeypatch, machine, expected):
    monkeypatch.setattr("sys.platform", "darwin")
    monkeypatch.setattr("platform.machine", lambda: machine)
    assert run.gpu_torch() == expected
