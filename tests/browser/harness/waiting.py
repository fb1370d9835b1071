"""Waiting for a condition, never for a length of time."""

from collections.abc import Callable
from typing import TypeVar

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], seconds: float = 30) -> T:
    """Returns the first true value of `condition`, or raises TimeoutException."""
    wait = WebDriverWait(None, seconds, 0.05, [StaleElementReferenceException])  # type: ignore[type-var]
    value = wait.until(lambda _: condition())
    assert value is not None
    return value
