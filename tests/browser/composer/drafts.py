"""Drafts whose verdicts do not depend on the fine points of the weights."""

PHONE = "+44 20 7946 0958"
OTHER_PHONE = "+1 202 555 0143"
SERIOUS = f"my number is {PHONE}, ring me tonight"
HARMLESS = "The moon is bright tonight"
LISBON = "off to Lisbon on Friday, house empty till the 20th"
CARD = "4539 1488 0343 6467"
