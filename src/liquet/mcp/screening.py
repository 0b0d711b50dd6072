"""The `screen` tool. Whatever an agent passes in is text, and never the name of a file."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from liquet.archive.agents.tools import Result
from liquet.documents.document import Dossier
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.logic.rules import Schedule
from liquet.reading.findings import Attestation, Finding, Reading, Status
from liquet.reading.parsing.typed import read_typed
from liquet.reading.readers.choose import ReaderChoice
from liquet.schedule.load import SHIPPED, load_schedule, parse_schedule, shipped_names
from liquet.schedule.problems import suggestion
from liquet.screening.options import Options
from liquet.values.convention import Convention, UnreadableValue

_BY = Attestation("the agent", "Passed in, with no quote.")


def screen_tool(given: Sequence[Schedule], options: Options) -> Callable[..., Result]:
    known = {name: load_schedule(SHIPPED / name / "schedule.yaml") for name in shipped_names()}
    known |= {each.id: each for each in given}

    def screen(
        schedule: Annotated[str, Field(max_length=500_000, description=f"{', '.join(known)}, or a schedule's YAML.")],
        text: Annotated[str, Field(max_length=200_000, description="The dossier's own words.")] = "",
        facts: Annotated[dict[str, Any] | None, Field(description='By name, such as {"weight": "4 to 6 kg"}.')] = None,
        as_of: Annotated[date | None, Field(description="The day whose rules apply. By default, today.")] = None,
    ) -> Result:
        """Screen text or facts against a schedule of exemptions: QUALIFIES, FAILS or INSUFFICIENT_INFORMATION for each,
        with the deciding condition, the quotes and what to ask next. Give no text and no facts to learn what it asks.
        Leave out a fact that you do not know. An unclear fact's `suggested` value and `if_suggestions_held` are not
        verdicts: check the quote before you rely on one. A person makes the decision."""
        rules = known.get(schedule) or _written(schedule, list(known))
        screener = Options(ReaderChoice("text"), options.locale, as_of, archive=options.archive, public=True).screener(
            rules
        )
        dossier = load_bytes("text.txt", text.encode(errors="replace")) if text.strip() else Dossier("facts", ())
        readings = screener.read([dossier])[0] if dossier.documents else []
        stated = {name: _finding(rules, name, value, options.convention) for name, value in (facts or {}).items()}
        return dict(screener.conclude(dossier, [*readings, Reading({k: e for k, e in stated.items() if e})]))

    return screen


def _written(text: str, names: list[str]) -> Schedule:
    if "exemptions" not in text or ":" not in text:
        raise LiquetError(f"That is not a schedule's id or its YAML, and no file is opened. Use {', '.join(names)}.")
    return parse_schedule(text)


def _finding(schedule: Schedule, name: str, value: Any, convention: Convention) -> Finding | None:
    if not (fact := schedule.facts.get(name)):
        raise LiquetError(f'The schedule has no fact "{name[:100]}". {suggestion(name[:100], schedule.facts)}'.strip())
    if fact.judged:
        raise LiquetError(f"{name} is a matter of judgement, which only a named person can settle.")
    try:
        possible = read_typed(fact, value, convention) if value not in (None, "") else ()
    except UnreadableValue as error:
        raise LiquetError(str(error)) from error
    return Finding(Status.STATED, possible, attested=_BY) if possible else None
