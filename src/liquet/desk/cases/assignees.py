"""Who has which case. Names that differ only in case or spacing are one person's."""

from sqlalchemy import Connection, text

from liquet.desk import accounts
from liquet.desk.accounts import folded

# From each name in the index to the next, where DISTINCT would read every case.
_SPELLINGS = text(
    "WITH RECURSIVE names (name) AS (SELECT min(assignee) FROM cases UNION ALL "
    "SELECT (SELECT min(assignee) FROM cases WHERE assignee > name_before.name) FROM names AS name_before "
    "WHERE name IS NOT NULL) SELECT name FROM names WHERE name IS NOT NULL"
)


def listed(connection: Connection) -> list[str]:
    names = {folded(each): each for each in sorted(connection.scalars(_SPELLINGS), reverse=True)}
    return [names[key] for key in sorted(names)]


def offered(connection: Connection, who: str) -> list[str]:
    """Those to whom a case would usually be given."""
    enabled = [each["name"] for each in accounts.listed(connection) if not each["disabled"]]
    return enabled or list({folded(each): each for each in (who, *listed(connection))}.values())


def spellings_of(connection: Connection, name: str) -> list[str]:
    return [each for each in connection.scalars(_SPELLINGS) if folded(each) == folded(name)]


def usual_spelling(connection: Connection, name: str) -> str:
    known = [*(each["name"] for each in accounts.listed(connection)), *listed(connection)]
    return next((each for each in known if folded(each) == folded(name)), name)
