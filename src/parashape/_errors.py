"""The one exception that callers need to catch."""


class ParashapeError(ValueError):
    """Bad input or a missing resource. The message names the cause and the way out."""


class DamagedModelError(ParashapeError):
    """No fault of one request's, so it stops a whole batch."""
