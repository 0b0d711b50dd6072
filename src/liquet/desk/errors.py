"""Refusals that a caller may want to tell apart."""

from liquet.errors import LiquetError


class NotFound(LiquetError):
    pass


class Conflict(LiquetError):
    """The case is no longer as the caller saw it, or is in a state that forbids the change."""


class NotSignedIn(LiquetError):
    pass


class Forbidden(LiquetError):
    pass


class Throttled(LiquetError):
    pass
