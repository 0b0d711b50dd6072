"""A day that a program passes in."""

from datetime import date, datetime

from liquet.errors import LiquetError


def day_from(as_of: date | str | None) -> date | None:
    """Of a time, it is the day that the time shows."""
    if as_of is None:
        return None
    try:
        return datetime.fromisoformat(str(as_of).strip()).date()
    except ValueError:
        raise LiquetError(
            f'as_of must be a day in the calendar, such as "2027-03-04", and not {as_of!r:.60}.'
        ) from None
