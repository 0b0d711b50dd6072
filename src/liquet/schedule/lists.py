"""A schedule's `lists`, written in it or kept in a table beside it."""

from collections.abc import Callable

from liquet.errors import LiquetError
from liquet.logic.syntax import Listing, fold
from liquet.schedule.nodes import Keys, Node


def read_list(node: Node, read_beside: Callable[[str], bytes]) -> Listing:
    keys = node.keys("title", "members", "file", "id_column", "name_column")
    if "file" in keys and "members" in keys:
        keys["file"].fail('a list has "members" or a "file", not both.')
    members = _from_file(keys, read_beside) if "file" in keys else _written(keys["members"])
    return Listing(node.name, keys.text("title") or node.name, members, frozenset(map(fold, members)))


def _written(node: Node) -> dict[str, str]:
    if isinstance(node.value, dict):
        return {key: "" if name.is_null else name.text() for key, name in node.value.items()}
    return dict.fromkeys(node.texts(), "")


def _from_file(keys: Keys, read_beside: Callable[[str], bytes]) -> dict[str, str]:
    from liquet.documents.table_file import parse_table

    file = keys["file"].text()
    named = {keys.text("id_column"), keys.text("name_column")}
    try:
        table = parse_table(file, read_beside(file), known=named.__contains__)
    except LiquetError as error:
        keys["file"].fail(f"{error}.")
    if "id_column" not in keys:
        # Guessing would lose a member silently when the table has no header.
        keys.missing('"id_column" is missing.', f"The columns of {file} are: {', '.join(table.header)}.")
    ids, names = (
        table.header.index(keys[key].word(table.header, f"a column of {file}")) if key in keys else None
        for key in ("id_column", "name_column")
    )
    members = {row.cells[ids or 0]: "" if names is None else row.cells[names] for row in table.rows}
    if "" in members:
        row = next(row for row in table.rows if not row.cells[ids or 0])
        keys["file"].fail(f"row {row.number} of {file} has no identifier.", "Fill it in, or remove the row.")
    if not members:
        keys["file"].fail(f"{file} has a header and no members.")
    return members
