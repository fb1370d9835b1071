"""Sets up `.venv` with everything needed, then runs Overshare or its tests.

python3 run.py              start the backend and open its set-up page
python3 run.py test [...]   run every check and test, or pytest with these arguments
python3 run.py COMMAND ...  run any `overshare` command
"""

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
IS_WINDOWS = sys.platform == "win32"
PROGRAMS = VENV / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if IS_WINDOWS else "python")
TOOLS = VENV / "tools"
OWN_PYTHON = Path(sys.executable).resolve()  # Past the link in an activated `.venv`, which may be replaced.
PYTHON_VERSION = (ROOT / ".python-version").read_text().strip()
MINIMUM_NODE = 26
TORCH = "torch==2.16.0"
CUDA_BUILD = "cu132"
DEBIAN_BROWSERS = {"chromium": "chromium", "chromedriver": "chromium-driver", "firefox-esr": "firefox-esr"}


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Output goes to standard error, so that set-up never mixes with what `overshare export` writes."""
    program = shutil.which(str(command[0]))
    if program is None:
        return False
    return subprocess.call([program, *command[1:]], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def require(*command: str | Path) -> None:
    if not succeeds(*command):
        sys.exit(f"run.py: `{' '.join(map(str, command))}` failed; its output is above.")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout if shutil.which(str(command[0])) else ""


def pip_install(*arguments: str) -> list[str | Path]:
    return [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *arguments]


def stamp(step: str, definition: str) -> Path:
    """A file that marks the step as done, until its definition changes or the project moves."""
    digest = hashlib.sha256(bytes(ROOT) + (ROOT / definition).read_bytes()).hexdigest()
    return VENV / f"installed-{step}-{digest[:12]}"


def from_conda_forge(program: str, version: str = "*") -> str | None:
    """The program's path inside `.venv`, if there is a conda to install it with."""
    prefix, channel = TOOLS / program, ("--override-channels", "--channel", "conda-forge")
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        succeeds(conda, "create", "--yes", "--quiet", "--prefix", prefix, *channel, f"{program}={version}")
    return shutil.which(program, path=prefix / "bin") or shutil.which(program, path=prefix)


def is_right_python(*command: str | Path) -> bool:
    return output_of(*command, "--version").startswith(f"Python {PYTHON_VERSION}.")


def has_venv() -> bool:
    return is_right_python(PYTHON) and shutil.which("pip", path=PROGRAMS) is not None


def make_venv() -> None:
    """On the Python in `.python-version`, whichever one runs this script."""
    if VENV.exists():
        say(f"replacing .venv with one on Python {PYTHON_VERSION}")
        shutil.rmtree(VENV)
    installed = [OWN_PYTHON], [f"python{PYTHON_VERSION}"], ["py", f"-{PYTHON_VERSION}"]
    for python in installed:
        if is_right_python(*python):
            require(*python, "-m", "venv", VENV)
            return
    say(f"fetching Python {PYTHON_VERSION}, which Overshare's libraries need")
    if fetched := from_conda_forge("python", PYTHON_VERSION):
        succeeds(fetched, "-m", "venv", VENV)
    else:
        make_venv_with_uv()
    if not has_venv():
        sys.exit(f"run.py: Python {PYTHON_VERSION} could not be fetched. Install it, then run this again.")


def make_venv_with_uv() -> None:
    arguments = ("venv", "--seed", "--allow-existing", "--python", PYTHON_VERSION, VENV)
    if succeeds("uv", *arguments):
        return
    with tempfile.TemporaryDirectory() as scratch:
        python = Path(scratch, PYTHON.relative_to(VENV))
        if succeeds(OWN_PYTHON, "-m", "venv", scratch) and succeeds(python, "-m", "pip", "install", "-q", "uv"):
            succeeds(python, "-m", "uv", *arguments)


def gpu_torch() -> list[str] | None:
    """What to tell pip for a build of torch that uses this computer's GPU, if it has one."""
    if sys.platform == "darwin":
        return [TORCH] if platform.machine() == "arm64" else None
    driver = re.search(r"CUDA.* Version: *(\d+)", output_of("nvidia-smi"))
    if driver is None:
        return None
    capabilities = re.findall(r"\d+\.\d+", output_of("nvidia-smi", "--query-gpu=compute_cap", "--format=csv"))
    if int(driver[1]) < 13 or any(float(each) < 7.5 for each in capabilities):
        return None  # Torch is built only for CUDA 13, which needs a Turing card or newer.
    # PyPI's build for Windows has no CUDA at all.
    return [f"{TORCH}+{CUDA_BUILD}", "--index-url", f"https://download.pytorch.org/whl/{CUDA_BUILD}"]


def install_overshare() -> None:
    if not has_venv():
        make_venv()
    done = stamp("overshare", "pyproject.toml")
    if done.exists():
        return
    say("installing Overshare into .venv")
    require(*pip_install("--editable", "."))
    if torch := gpu_torch():
        say("installing torch for your GPU, which is a large download")
        if not (succeeds(*pip_install(*torch)) and succeeds(*pip_install("--editable", ".[gpu]"))):
            say(f"torch could not be installed, so the CPU does the work. To try again, delete {done}")
    done.touch()


def install_browsers() -> None:
    """Uses the package managers that need no password. Selenium downloads whatever is still missing."""
    missing = [package for program, package in DEBIAN_BROWSERS.items() if not shutil.which(program)]
    if missing and sys.platform == "linux" and os.geteuid() == 0 and succeeds("apt-get", "update", "-qq"):
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds("apt-get", "install", "-qq", "--no-install-recommends", *missing)
    if not shutil.which("geckodriver") and (driver := from_conda_forge("geckodriver")):
        shutil.copy(driver, PROGRAMS)


def install_node_packages() -> None:
    node = re.match(r"v(\d+)", output_of("node", "--version"))
    if node is None or int(node[1]) < MINIMUM_NODE or not shutil.which("npm"):
        say("installing Node.js into .venv")
        require(*pip_install("nodeenv"))
        require(PYTHON, "-m", "nodeenv", "--node=lts", "--force", TOOLS / "node")
    done = stamp("node", "package-lock.json")
    if not (done.exists() and (ROOT / "node_modules").is_dir()):
        require("npm", "ci", "--no-audit", "--no-fund")
        done.touch()


def test(pytest_arguments: list[str]) -> int:
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), str(TOOLS / "node" / PROGRAMS.name), *os.get_exec_path()])
    done = stamp("test", "pyproject.toml")
    if not done.exists():
        say("installing what the tests need")
        require(*pip_install(TORCH, "--editable", ".[test,train]"))
        done.touch()
    install_browsers()
    install_node_packages()
    if pytest_arguments:
        return subprocess.call([PYTHON, "-m", "pytest", *pytest_arguments])
    checks = ["ruff check", "ruff format --check", "mypy", "npm run check", "pytest"]
    failed = [check for check in checks if not succeeds(*check.split())]
    say(f"failed: {', '.join(failed)}" if failed else "everything passed")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    install_overshare()
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    if not arguments or arguments[0] in ("--port", "--no-browser"):
        arguments = ["open", *arguments]
    command = [str(PYTHON), "-m", "overshare", *arguments]
    if not IS_WINDOWS:
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl+C reaches the child too, and is left for it to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
