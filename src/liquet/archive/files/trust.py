"""How far a document has been checked, and whether it is due for another check. No clock is read."""

import re
from datetime import UTC, date, datetime, time

from liquet.archive.files.frontmatter import Meta, mappings_of, text_of
from liquet.archive.files.profile import ORIGIN, SOURCE, Trust


def instant(written: str) -> datetime | None:
    """A date stands for its first moment in UTC. A time with no offset could be any of many."""
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", written.upper()))
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC) if len(written) == 10 else None


def trust_of(meta: Meta, *, since_last_change: bool) -> Trust:
    """From OKF 0.3 on, a check counts only if the document has not changed since.

    So it is for any document that Liquet wrote, whatever version its archive declares.
    """
    generated = next(iter(mappings_of(meta.get("generated"))), {"at": meta.get("timestamp")})
    changed = text_of(generated.get("at"))
    is_ours = SOURCE in meta or meta.get(ORIGIN) == "checked" or text_of(generated.get("by")).startswith("liquet/")
    events = [(text_of(each.get("by")), text_of(each.get("at"))) for each in mappings_of(meta.get("verified"))]
    checkers = [by for by, at in events if by and (not (since_last_change or is_ours) or _is_since(at, changed))]
    if any(each.startswith("human:") for each in checkers):
        return "human-reviewed"
    return "machine-confirmed" if checkers else "unverified"


def is_stale(stale_after: str, as_of: date) -> bool:
    due = instant(stale_after)
    return not due or datetime.combine(as_of, time(), UTC) >= due


def _is_since(checked: str, changed: str) -> bool:
    at, since = instant(checked), instant(changed)
    return bool(at and (not changed or (since and at >= since)))
