"""Writes JSON several times faster than the standard library, which is slow at a verdict's many floats."""

import json

import pydantic_core


def to_json(value: object) -> bytes:
    try:
        return pydantic_core.to_json(value, ensure_ascii=True)
    except ValueError:  # Half an emoji, which only the standard library writes.
        return json.dumps(value, separators=(",", ":")).encode()
