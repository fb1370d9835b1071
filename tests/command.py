import subprocess

from tests.browser.harness.backend import COMMAND


def overshare(*arguments, stdin=b""):
    """Runs the real command."""
    result = subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, timeout=300)
    return subprocess.CompletedProcess(result.args, result.returncode, result.stdout.decode(), result.stderr.decode())
