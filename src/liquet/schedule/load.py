"""Loading a schedule."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike
from pathlib import Path

from liquet import limits
from liquet.documents.encoding import decode
from liquet.documents.files import bytes_of
from liquet.errors import LiquetError
from liquet.logic.facts import Fact
from liquet.logic.rules import Schedule
from liquet.logic.syntax import EFFECTIVE_DATE, facts_in, totals_in
from liquet.schedule.conditions import definition_keys, read_derived, read_test
from liquet.schedule.exemptions import Lines, read_exemptions, read_scope
from liquet.schedule.facts import check_name, read_fact, read_periods
from liquet.schedule.filings import FILINGS, read_filings
from liquet.schedule.lists import read_list
from liquet.schedule.nodes import Keys, Node, parse_nodes
from liquet.schedule.problems import Problems, ScheduleError, attempt, suggestion
from liquet.schedule.scope import Scope
from liquet.schedule.workings import read_methods

SHIPPED = Path(__file__).parent / "shipped"
_KEYS = (
    "$schema",
    "format",
    "id",
    "title",
    "authority",
    "subject",
    "text_date",
    "omits",
    "unchecked",
    "effective_date",
)
_SECTIONS = ("periods", "facts", FILINGS, "lists", "derived", "definitions", "scope", "exemptions")


@dataclass(frozen=True, slots=True)
class Written:
    """A schedule, and where its parts stand in its file."""

    schedule: Schedule
    file: str
    lines: Lines
    unused: tuple[str, ...]  # lists, derived facts and definitions


def load_schedule(source: str | PathLike[str]) -> Schedule:
    """Read a YAML or JSON file, or a schedule that ships with Liquet, by its name.

    Raises `ScheduleError`, which lists every mistake with its line.
    """
    return load_written(source).schedule


def parse_schedule(text: str, name: str = "schedule") -> Schedule:
    """From text that is in no folder, and so can load no file."""

    def no_folder(file: str) -> bytes:
        raise LiquetError(f"no file is opened here, so write the members of {file} into the schedule")

    return read_written(text, name, no_folder).schedule


def load_with_files(source: str | PathLike[str]) -> tuple[Schedule, dict[str, bytes]]:
    """With what a copy of it needs: its own bytes as schedule.yaml, and the lists that it loads."""
    files: dict[str, bytes] = {}
    return load_written(source, files).schedule, files


def load_written(source: str | PathLike[str], files: dict[str, bytes] | None = None) -> Written:
    """The bytes that are read are put in `files`."""
    files = {} if files is None else files
    path = locate(source)

    def read_beside(file: str) -> bytes:
        try:
            return files.setdefault(file, bytes_of(path.parent / file, limits.TABLE_BYTES))
        except LiquetError as error:
            raise LiquetError(f"cannot read {file}: {error}") from error

    try:
        text = decode(files.setdefault("schedule.yaml", bytes_of(path, limits.SCHEDULE_BYTES)))
    except LiquetError as error:
        hint = suggestion(str(source), shipped_names()) if not path.suffix else ""
        raise ScheduleError(f"Cannot read the schedule {source}: {error}. {hint}".strip()) from error
    return read_written(text, str(source), read_beside)


def locate(source: str | PathLike[str]) -> Path:
    """A file of the user's comes before a shipped schedule of the same name."""
    path = Path(source)
    return SHIPPED / str(source) / "schedule.yaml" if str(source) in shipped_names() and not path.is_file() else path


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob("*/schedule.yaml"))


def read_written(text: str, file: str, read_beside: Callable[[str], bytes]) -> Written:
    problems = Problems(file)
    written = attempt(lambda: _read(parse_nodes(text, problems), sha256(text.encode()).hexdigest(), read_beside))
    problems.raise_any()
    assert written
    return written


def _read(root: Node, digest: str, read_beside: Callable[[str], bytes]) -> Written:
    keys = _header(root)
    scope, digests = Scope(), [digest]
    lines: Lines = {}

    def read_and_hash(file: str) -> bytes:
        data = read_beside(file)
        digests.append(sha256(data.replace(b"\r\n", b"\n")).hexdigest())
        return data

    name = attempt(lambda: keys["id"].text()) or ""
    _declare_facts(keys, scope, lines)
    for node in _section(keys, "lists", lines).values():
        with root.problems.about(node.name):
            if listing := attempt(read_list, node, read_and_hash):
                scope.lists[node.name] = listing
            else:
                scope.broken.add(node.name)
    if FILINGS in keys:
        with root.problems.about(FILINGS):
            scope.filings = attempt(read_filings, keys[FILINGS], scope)
        scope.broken |= set() if scope.filings else {FILINGS}
    scope.derived_nodes, scope.definitions = _section(keys, "derived", lines), _section(keys, "definitions", lines)
    effective_date = attempt(_date_fact, keys["effective_date"], scope) if "effective_date" in keys else None
    worked_out = read_methods(attempt(keys.get("facts").entries) or {}, scope)
    covered = attempt(read_scope, keys.get("scope"), "scope", scope, lines) or ()
    exemptions = attempt(lambda: read_exemptions(keys["exemptions"], covered, scope, lines)) or ()
    unused = tuple(each for each in (*scope.lists, *scope.derived_nodes, *scope.definitions) if each not in scope.used)
    _check_named_parts(scope)
    derived = {each: scope.derived[each] for each in scope.derived_nodes if each in scope.derived}
    deadlines = (day for each in exemptions for day in (*each.term.values(), *each.due.values()))
    schedule = Schedule(
        name,
        keys.text("title") or name,
        keys.text("authority") or "",
        digest if len(digests) == 1 else sha256(" ".join(digests).encode()).hexdigest(),
        scope.facts,
        exemptions,
        scope.lists,
        derived,
        dated=any(EFFECTIVE_DATE in facts_in(each) for each in (*(e.requires for e in exemptions), *deadlines)),
        effective_date=effective_date,
        text_date=keys.text("text_date"),
        omits=keys.texts("omits"),
        unchecked=keys.texts("unchecked"),
        subject=keys.text("subject"),
        worked_out=worked_out,
        scope=covered,
        filings=scope.filings,
        totals=tuple({e.name: e for term in derived.values() for e in totals_in(term)}.values())
        if scope.filings
        else (),
    )
    return Written(schedule, root.problems.file, lines, unused)


def _header(root: Node) -> Keys:
    if not isinstance(root.value, dict) or not root.value.keys() & {"format", "facts", "exemptions"}:
        root.fail("this is not a schedule.", 'A schedule starts "format: 1". It comes first, before the dossiers.')
    if "format" not in root.value:
        root.report('"format" is missing.', 'Start the file with "format: 1".')
    elif (version := root.value["format"]).text() != "1":
        version.fail(f'this Liquet reads format 1, not "{version.text()}".', "Correct it, or upgrade Liquet.")
    return root.keys(*_KEYS, *_SECTIONS)


def _section(keys: Keys, name: str, lines: Lines) -> dict[str, Node]:
    nodes = attempt(keys.get(name).entries) or {}
    lines.update({key: node.line for key, node in nodes.items()})
    return nodes


def _declare_facts(keys: Keys, scope: Scope, lines: Lines) -> None:
    periods = attempt(read_periods, keys.get("periods")) or {}
    nodes = _section(keys, "facts", lines)
    for name, node in nodes.items():
        with node.problems.about(name):
            facts = attempt(read_fact, node, periods) or []
            for clash in {field.name for fact in facts for field in fact.fields} & nodes.keys():
                node.report(f'the field "{clash}" has the name of a fact.', "Rename one of them.")
        scope.facts |= {fact.name: fact for fact in facts}
        if not facts:
            scope.broken.add(name)


def _date_fact(node: Node, scope: Scope) -> Fact:
    fact = scope.fact(node, node.text())
    if fact.type != "date":
        node.fail(f"effective_date names {fact.name}, which is a {fact.type} fact.", "Name a date fact.")
    return fact


def _check_named_parts(scope: Scope) -> None:
    """Those that no exemption uses have mistakes too."""
    for name, node in scope.derived_nodes.items():
        attempt(check_name, node)
        if name in scope.facts:
            node.report(f'"{name}" is both a fact and a derived fact.', "Rename one of them.")
        attempt(read_derived, node, name, scope)
    for name, node in scope.definitions.items():
        with node.problems.about(name):
            keys = attempt(definition_keys, node)
            if keys and name not in scope.used and "parameters" not in keys:
                attempt(read_test, keys, scope)
