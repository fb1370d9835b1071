"""Starting the backend at login, without administrator rights."""

import plistlib
import shlex
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol

from overshare.config import DEFAULT_PORT, Config, standard_home
from overshare.errors import FAILURE_STATUS


class Autostart(Protocol):
    def enable(self, command: list[str]) -> None: ...
    def disable(self) -> None: ...
    def is_enabled(self) -> bool: ...


class Systemd:
    """A user unit, and the link that `systemctl --user enable` would make."""

    def __init__(self) -> None:
        self.unit = Path.home() / ".config/systemd/user/overshare.service"
        self.link = self.unit.parent / "default.target.wants" / self.unit.name

    def enable(self, command: list[str]) -> None:
        lines = [
            "[Unit]",
            "Description=Overshare",
            "",
            "[Service]",
            f"ExecStart=:{' '.join(map(self._quote, command))}",  # The colon stops `$NAME` being substituted.
            "StandardOutput=null",  # It carries a one-time link, which is not for the journal.
            "StandardError=journal",
            "Restart=on-failure",
            f"RestartPreventExitStatus={FAILURE_STATUS}",
            "",
            "[Install]",
            "WantedBy=default.target",
        ]
        self.link.parent.mkdir(parents=True, exist_ok=True)
        self.unit.write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.link.unlink(missing_ok=True)
        self.link.symlink_to(self.unit)

    def disable(self) -> None:
        self.link.unlink(missing_ok=True)
        self.unit.unlink(missing_ok=True)

    def is_enabled(self) -> bool:
        return self.link.exists()

    @staticmethod
    def _quote(argument: str) -> str:
        return '"' + argument.translate({ord("\\"): "\\\\", ord('"'): '\\"', ord("%"): "%%", ord("\n"): "\\n"}) + '"'


class Launchd:
    LABEL = "local.overshare"

    def __init__(self) -> None:
        self.agent = Path.home() / f"Library/LaunchAgents/{self.LABEL}.plist"

    def enable(self, command: list[str]) -> None:
        agent = {
            "Label": self.LABEL,
            "ProgramArguments": command,
            "RunAtLoad": True,
            "KeepAlive": {"Crashed": True},
            "ProcessType": "Interactive",  # Otherwise it is throttled while someone waits for a verdict.
        }
        self.agent.parent.mkdir(parents=True, exist_ok=True)
        self.agent.write_bytes(plistlib.dumps(agent))

    def disable(self) -> None:
        self.agent.unlink(missing_ok=True)

    def is_enabled(self) -> bool:
        return self.agent.exists()


class WindowsRunKey:
    KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"
    NAME = "Overshare"

    def __init__(self) -> None:
        self.registry = import_module("winreg")

    def enable(self, command: list[str]) -> None:
        windowless = [str(Path(command[0]).with_name("pythonw.exe")), *command[1:]]
        with self._key() as key:
            self.registry.SetValueEx(key, self.NAME, 0, self.registry.REG_SZ, subprocess.list2cmdline(windowless))

    def disable(self) -> None:
        with self._key() as key, suppress(FileNotFoundError):
            self.registry.DeleteValue(key, self.NAME)

    def is_enabled(self) -> bool:
        with self._key() as key, suppress(FileNotFoundError):
            return bool(self.registry.QueryValueEx(key, self.NAME))
        return False

    def _key(self) -> Any:
        return self.registry.CreateKey(self.registry.HKEY_CURRENT_USER, self.KEY)


def for_this_system() -> Autostart:
    systems: dict[str, type[Autostart]] = {"win32": WindowsRunKey, "darwin": Launchd}
    return systems.get(sys.platform, Systemd)()


def obstacle(config: Config) -> str | None:
    """Why switching it on would have no effect here, if so."""
    if config.is_throwaway:
        return "This run keeps nothing, so it cannot start at login."
    if isinstance(for_this_system(), Systemd) and not Path("/run/systemd/system").is_dir():
        command = shlex.join(serve_command(config))
        return f"systemd is not running here. Add `{command}` to your desktop's start-up programs."
    return None


def serve_command(config: Config) -> list[str]:
    """Names only what differs from the defaults: Windows allows the whole command 260 characters."""
    command = [sys.executable, "-m", "overshare", "serve", "--no-browser"]
    if config.port != DEFAULT_PORT:
        command += ["--port", str(config.port)]
    if config.device != "auto":
        command += ["--device", config.device]
    if config.model_dir:
        command += ["--model", str(config.model_dir.absolute())]
    if config.home != standard_home():
        command += ["--home", str(config.home)]
    return command
