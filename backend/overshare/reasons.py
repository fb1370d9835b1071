"""Why a text was not checked, in words for the user."""

from grha.verdict import MAX_TEXT_LENGTH, Reason

REASONS: dict[Reason, str] = {
    "language": "This does not look like English, so only phone numbers, emails and the like were looked for.",
    "too_long": f"This is longer than {MAX_TEXT_LENGTH:,} characters.",
    "bad_input": "This could not be read as text.",
}
