"""Pickled messages between a process and its child, over the child's standard input and output."""

import pickle
import subprocess
import sys
from typing import Any

Child = subprocess.Popen[bytes]


def python_module(name: str) -> list[str]:
    return [sys.executable, "-P", "-m", name]


def start(*command: str) -> Child:
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def ask_child(child: Child, message: object) -> Any:
    assert child.stdin and child.stdout
    pickle.dump(message, child.stdin)
    child.stdin.flush()
    return pickle.load(child.stdout)


def tell_parent(message: object) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def hear_parent() -> Any:
    """Raises EOFError once the parent has gone."""
    return pickle.load(sys.stdin.buffer)
