"""The errors that a user can cause and mend. Anything else is a bug."""


class LiquetError(Exception):
    """Its message names the cause, and is shown as it is, with no traceback."""


class Conflict(LiquetError):
    """The thing has changed since the caller saw it, or is in no state for this."""
