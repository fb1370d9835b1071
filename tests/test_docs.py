"""The manual keeps up with the product."""

import re
from pathlib import Path

import pytest
import typer

from overshare.cli import build_app

ROOT = Path(__file__).parents[1]
COMMANDS = typer.main.get_command(build_app()).commands


def manual_sections():
    _, *parts = re.split(r"^## ", (ROOT / "docs/cli.md").read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {part.partition("\n")[0]: part for part in parts}


def test_the_manual_has_every_command_and_no_other():
    assert {title for title in manual_sections() if title.islower()} == set(COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_section_has_every_option_and_no_other(name):
    options = {option for parameter in COMMANDS[name].params for option in parameter.opts if option.startswith("--")}
    assert set(re.findall(r"--[a-z-]*[a-z]", manual_sections()[name])) == options


def test_every_link_between_pages_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
