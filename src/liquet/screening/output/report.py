"""Results as one HTML file that needs no script and no network."""

from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from liquet.inert import printable
from liquet.logic.rules import Schedule
from liquet.screening.batch import Screened
from liquet.screening.output.highlight import Mark, runs
from liquet.screening.output.plain import titles_of
from liquet.screening.output.words import DISCLAIMER, say_attestation, say_place, say_reading
from liquet.screening.record import split


def write_report(screened: Iterable[Screened], out: TextIO, schedules: Sequence[Schedule]) -> None:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"say_reading": say_reading, "say_place": say_place, "say_attestation": say_attestation}
    dossiers = [_view(f"d{number}", each, schedules) for number, each in enumerate(screened, 1)]
    named = {each.id: each for each in reversed(schedules)}.values()
    page = environment.get_template("report.html")
    out.writelines(
        map(
            printable,
            page.generate(schedules=named, titles=titles_of(schedules), dossiers=dossiers, disclaimer=DISCLAIMER),
        )
    )


def _view(anchor: str, screened: Screened, schedules: Sequence[Schedule]) -> dict[str, Any]:
    record, error = split(screened.result)
    schedule = next(each for each in schedules if not record or each.sha256 == record["schedule"]["sha256"])
    marks: dict[str, list[Mark]] = {document.name: [] for document in screened.documents}
    links: dict[tuple[str, int], str] = {}
    for name, reading in record["reading"].items() if record else ():
        for at, quote in enumerate(reading.get("evidence", [])):
            if quote["source"] in marks:
                links[name, at] = f"{anchor}-q{len(links)}"
                settled = reading["status"] in ("stated", "conflicting")
                marks[quote["source"]].append(
                    Mark(quote["start"], quote["end"], links[name, at], schedule.facts[name].label, settled)
                )
    texts = [(document.name, runs(document, marks[document.name])) for document in screened.documents]
    return {
        "anchor": anchor,
        "name": screened.result["dossier"],
        "record": record,
        "schedule": schedule,
        "titles": titles_of([schedule]),
        "error": error,
        "links": links,
        "texts": texts,
    }
