"""Refusals that a caller may want to tell apart."""

from liquet.errors import LiquetError


class NotFound(LiquetError):
    pass


class NotSignedIn(LiquetError):
    pass


class Forbidden(LiquetError):
    pass


class Throttled(LiquetError):
    pass
