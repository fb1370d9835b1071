"""Presses of Apply and Undo that come faster than an editor takes them, run in Node on a made-up field."""

import json
import subprocess
from pathlib import Path

import pytest

CONTENT = Path(__file__).parents[2] / "extension/content"
SCRIPTS = ("ui/dom.js", "composer/fix.js", "composer/safer.js")
PRESS_ALL_AT_ONCE = """
const part = {text: "ring 555 now"};
let selection;
part.field = {
  read: () => part.text,
  caret: () => 0,
  select: async (...range) => Boolean((selection = range)),
  replaceSelection(text) {
    part.text = part.text.slice(0, selection[0]) + text + part.text.slice(selection[1]);
  },
};
const fix = {part, before: part.text, after: "ring me now", edits: [{start: 5, end: 8, replacement: "me"}]};
const safer = new SaferWording(null, () => {
  if (!safer.isEditing) console.log(JSON.stringify([part.text, safer.outcome?.isTaken]));
});
for (const press of process.argv.slice(2)) safer[press](fix);
"""


@pytest.mark.parametrize(
    ("presses", "text"),
    [
        (["apply", "undo"], "ring 555 now"),
        (["apply", "undo", "apply"], "ring me now"),
        (["apply", "apply"], "ring me now"),
    ],
)
def test_each_press_takes_its_turn_and_none_counts_twice(presses, text):
    source = "".join((CONTENT / script).read_text(encoding="utf-8") for script in SCRIPTS) + PRESS_ALL_AT_ONCE
    output = subprocess.check_output(["node", "-", *presses], input=source, encoding="utf-8")
    assert json.loads(output) == [text, True]
