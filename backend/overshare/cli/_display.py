"""A verdict in the terminal."""

import re

from rich.console import Console
from rich.text import Text

from grha.aspects import ASPECTS
from grha.verdict import SERIOUS_RISK, WARNING_RISK
from overshare.policy import UserVerdict
from overshare.reasons import REASONS

STYLES = {WARNING_RISK: "black on bright_yellow", SERIOUS_RISK: "bright_white on red"}
HEADLINES = {WARNING_RISK: "This gives something away", SERIOUS_RISK: "This could put you at risk"}
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _printable(text: str) -> str:
    """A post must not be able to drive the terminal. One character stands for one, so offsets hold."""
    return UNPRINTABLE.sub(" ", text)


def show_verdict(text: str, verdict: UserVerdict, safer: str | None) -> None:
    console = Console(soft_wrap=True, markup=False, highlight=False, emoji=False)
    marked = Text(_printable(text))
    phrases: dict[str, list[str]] = {}
    for span in sorted(verdict["highlights"], key=lambda span: span["risk"]):
        if span["risk"] >= WARNING_RISK:
            marked.stylize(STYLES[span["risk"]], span["start"], span["end"])
            phrases.setdefault(span["aspect"], []).append(f'"{marked.plain[span["start"] : span["end"]]}"')
    console.print(marked, end="\n\n")

    if verdict["status"] == "not_checked":
        console.print(f"Not checked. {REASONS[verdict['reason']]}", style="bold")
    elif not verdict["warn"]:
        console.print(f"Nothing to warn about (risk {verdict['risk']} of 3).", style="green")
    if verdict["warn"]:
        console.print(f"{HEADLINES[verdict['risk']]} (risk {verdict['risk']} of 3).", style="bold")
    for name, words in reversed(phrases.items()):
        aspect = ASPECTS[name]
        console.print(Text.assemble("  ", (aspect.label, "bold"), ": ", ", ".join(dict.fromkeys(words))))
        console.print(f"    {aspect.misuse}", style="dim")
    if safer is not None and verdict["warn"]:
        advice = "No safer wording was found." if safer == text else f"Safer: {_printable(safer)}"
        console.print(f"\n{advice}")
