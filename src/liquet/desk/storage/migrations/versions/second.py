"""Each decision says what it rests on: a version of the schedule, and sources. Both are found in the case's history.

Revision 1 deleted the decisions that rested on a file when it was set aside. They are put back, to wait for it.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"

_reviews = sa.table("reviews", sa.column("case_id"), sa.column("review", sa.JSON))
_events = sa.table("events", sa.column("id"), sa.column("case_id"), sa.column("kind"), sa.column("detail", sa.JSON))
_VERSIONS = sa.text(
    "SELECT every.sha256, every.version FROM cases JOIN schedules AS own ON own.id = cases.schedule_id "
    "JOIN schedules AS every ON every.name = own.name AND every.version <= own.version "
    "WHERE cases.id = :case ORDER BY every.version"
)


def upgrade() -> None:
    connection = op.get_bind()
    for number, review in connection.execute(sa.select(_reviews)).all():
        if any(review.values()):
            events = sa.select(_events.c.kind, _events.c.detail).where(_events.c.case_id == number)
            versions = {row.sha256: row.version for row in connection.execute(_VERSIONS, {"case": number})}
            _complete(review, connection.execute(events.order_by(_events.c.id)).all(), versions)
            connection.execute(sa.update(_reviews).where(_reviews.c.case_id == number).values(review=review))


def _complete(review: Any, events: Any, versions: dict[str, int]) -> None:
    version, decided_in, lapsed = 1, dict[str, int](), dict[str, Any]()
    for kind, detail in events:
        if kind in ("opened", "moved"):
            version = versions.get(detail["schedule"], version)
        elif kind.startswith("fact_"):
            decided_in[detail["fact"]] = version
            lapsed.pop(detail["fact"], None)
            if kind == "fact_superseded" and detail["fact"] in review["superseded"]:
                review["superseded"][detail["fact"]]["sources"] = sorted(set(_sources(detail["now"])))
        lapsed |= detail.get("lapsed", {})
    for fact, correction in lapsed.items():
        aside = tuple(f"{file}/" for file in review["set_aside"])
        if all(f"{source}/".startswith(aside) for source in _sources(correction["reading"])):
            review["corrections"][fact] = correction
    for fact, correction in review["corrections"].items():
        del correction["meaning"]
        correction["schedule_version"] = decided_in[fact]


def _sources(reading: Any) -> list[str]:
    return [quote["source"] for quote in reading.get("evidence", [])]
