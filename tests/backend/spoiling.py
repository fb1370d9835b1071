"""Awkward values, and valid input with one of them in it."""

from hypothesis import strategies as st

AWKWARD = [
    "\x00",
    "\ud83d",
    "\udc00",
    "👩‍👩‍👧",
    "\u202eשלום",
    "e\u0301",
    "İ",
    "\r\n",
    " ",
    "'",
    '"',
    "%",
    "../",
    "\ufeff",
]
REVEALING = ["off to Lisbon on Friday", "I live at 12 Elm Street", "+44 20 7946 0958", "I have diabetes."]
texts = st.lists(st.sampled_from(AWKWARD + REVEALING) | st.text(st.characters(), max_size=8), max_size=8).map("".join)
scalars = (
    st.none() | st.booleans() | st.integers() | st.sampled_from([2**31, 2**63, -(2**70), 10**400]) | st.floats() | texts
)
anything = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(texts, inner), max_leaves=5)


def spoiled(value):
    """The value with one part, at any depth, replaced or removed."""
    if isinstance(value, dict) and value:
        changes = [spoiled(part).map(lambda new, key=key: {**value, key: new}) for key, part in value.items()]
        removals = st.sampled_from(list(value)).map(lambda gone: {key: value[key] for key in value if key != gone})
        return st.one_of(
            *changes, removals, anything, texts.map(lambda key: {**value, key: next(iter(value.values()))})
        )
    if isinstance(value, list) and value:
        return spoiled(value[0]).map(lambda new: [new]) | anything
    return st.one_of(texts, scalars, anything)
