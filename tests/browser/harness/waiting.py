"""Waiting for a condition, never for a length of time."""

from collections.abc import Callable

from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver.support.wait import WebDriverWait


def wait_for[T](condition: Callable[[], T | None], seconds: float = 30, explain: Callable[[], object] = str) -> T:
    """Returns the first true value of `condition`, or raises TimeoutException with what `explain` returns."""
    wait = WebDriverWait(None, seconds, 0.05, [StaleElementReferenceException])  # type: ignore[type-var]
    try:
        value = wait.until(lambda _: condition())
    except TimeoutException:
        raise TimeoutException(repr(explain())) from None
    assert value is not None
    return value
