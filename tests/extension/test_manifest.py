import json
from pathlib import Path

from overshare import __version__

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "extension"
MANIFEST = json.loads((EXTENSION / "manifest.json").read_text(encoding="utf-8"))


def test_every_permission_is_explained():
    manual = (ROOT / "docs/extension.md").read_text(encoding="utf-8")
    permissions = [name for key, names in MANIFEST.items() if key.endswith("permissions") for name in names]
    assert [name for name in permissions if f"`{name}`" not in manual] == []


def test_pages_can_neither_load_nor_message_the_extension():
    assert not {"web_accessible_resources", "externally_connectable"} & set(MANIFEST)


def test_the_version_is_the_programs():
    assert MANIFEST["version"] == __version__


def test_every_content_script_is_loaded():
    listed = {EXTENSION / file for script in MANIFEST["content_scripts"] for file in script["js"]}
    assert listed == {EXTENSION / "protocol.js", *EXTENSION.glob("content/**/*.js")}
