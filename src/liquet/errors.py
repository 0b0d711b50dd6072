"""The errors that a user can cause and mend, and how they are worded. Anything else is a bug."""

from collections.abc import Iterator
from contextlib import contextmanager


class LiquetError(Exception):
    """Its message names the cause, and is shown as it is, with no traceback."""


class Conflict(LiquetError):
    """The thing has changed since the caller saw it, or is in no state for this."""


class NotFound(LiquetError):
    pass


class NotSignedIn(LiquetError):
    pass


class Forbidden(LiquetError):
    pass


class Throttled(LiquetError):
    pass


@contextmanager
def reading(name: object) -> Iterator[None]:
    """Code below gives only the cause ("it is empty"). This names what it is about."""
    try:
        yield
    except (OSError, LiquetError) as error:
        raise LiquetError(f"Cannot read {name}: {cause_of(error)}.") from error


@contextmanager
def writing(name: object) -> Iterator[None]:
    """Other errors pass, since the block also works out what is to be written."""
    try:
        yield
    except OSError as error:
        raise LiquetError(f"Cannot write {name}: {cause_of(error)}.") from error


def cause_of(error: Exception) -> str:
    said = error.strerror.lower() if isinstance(error, OSError) and error.strerror else str(error)
    return said.rstrip(".")


def damaged(error: Exception) -> str:
    """For a parser, which fails on a damaged file in every way there is."""
    return f"it is damaged ({type(error).__name__}: {str(error)[:120]})"
