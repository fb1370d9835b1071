"""Errors whose message is written for the user."""

FAILURE_STATUS = 2  # The exit status after one.
FAULT = "Overshare hit a fault. Try `overshare doctor`."  # For any other error, whose message could quote a post.


class OvershareError(Exception):
    """The command line prints the message as one line; the API answers `{"error": code, "message": ...}`."""

    def __init__(self, message: str, *, code: str = "bad_request", status: int = 400) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
