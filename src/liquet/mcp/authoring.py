"""The tools for an agent that drafts a schedule. Whatever it passes in is text, and never the name of a file."""

from collections.abc import Callable, Sequence
from datetime import date
from itertools import groupby
from typing import Annotated, Any

from pydantic import Field

from liquet.archive.agents.tools import PAGE, Offset, Result
from liquet.archive.api import Archive, public_view, snapshot_of
from liquet.archive.provisions import Law
from liquet.archive.searching.search import why_not_citable
from liquet.authoring.against_law import compare, opening_words
from liquet.authoring.cases import parse_cases
from liquet.authoring.labels import LabelOptions
from liquet.authoring.lint import untested_facts, warnings
from liquet.authoring.run_cases import run_cases
from liquet.authoring.tryout import try_out
from liquet.documents.load import load_bytes
from liquet.errors import LiquetError
from liquet.mcp.drafting import drafting_prompt
from liquet.reading.readers.choose import ReaderChoice
from liquet.schedule.load import Written, read_written
from liquet.schedule.problems import Problem, ScheduleError
from liquet.screening import record
from liquet.screening.batch import say_failure

Yaml = Annotated[str, Field(max_length=500_000, description="The whole schedule as YAML, and not a file's name.")]
_Texts = Annotated[dict[str, str], Field(min_length=1, max_length=200, description="Each dossier's words, by a name.")]
_MOST_CHARACTERS = 1_000_000  # in the texts of one call
_MOST_LABELS = 15


class Authoring:
    def __init__(self, archive: Archive, locale: str | None = None) -> None:
        self._archive, self._locale = public_view(archive), locale

    @property
    def tools(self) -> list[Callable[..., Result]]:
        return [self.check_schedule, self.test_schedule, self.try_schedule]

    def check_schedule(self, schedule: Yaml, offset: Offset = 0) -> Result:
        """Check a draft schedule. `problems` has each `error`, or else each `warning`, such as a figure that is not in
        the provision which its `source` cites, and then each provision of the cited sections that is `unaccounted` for.
        Mend them until `ok` is true. The prompt `draft_schedule` teaches the format."""
        try:
            written = _written(schedule)
        except ScheduleError as error:
            return _mistakes(error, schedule, offset)
        compared = compare(written, schedule, Law(snapshot_of(self._archive)))
        found = sorted(warnings(written) + compared.warnings, key=lambda each: each.line)
        problems = _located("warning", found, schedule) + [
            {"kind": "unaccounted", "citation": each.citation, "opens": opening_words(each)}
            for each in compared.unaccounted
        ]
        figures = {"figures": compared.figures, "figures_found": compared.found}
        about = {"ok": not problems, **figures, "untested_facts": untested_facts(written.schedule)}
        return about | _page("problems", problems, offset)

    def test_schedule(
        self,
        schedule: Yaml,
        cases: Annotated[str, Field(max_length=500_000, description="The test cases as YAML.")],
        offset: Offset = 0,
    ) -> Result:
        """Run test cases on a draft schedule. `problems` has each `error` in either, or else each case that `failed`,
        and each condition that is `unexercised`. Cases look like this:
        `cases: [{name: Too long, facts: {length: 7 m}, expect: {M-1: FAILS on c1}}]`."""
        try:
            rules = _written(schedule).schedule
        except ScheduleError as error:
            return _mistakes(error, schedule, offset)
        try:
            read = parse_cases(cases, "cases", rules)
        except ScheduleError as error:
            return _mistakes(error, cases, offset)
        trial = run_cases(rules, read)
        problems: list[Result] = [{"kind": "failed", "case": e.name, "faults": faults} for e, faults in trial.failures]
        problems += [
            {"kind": "unexercised", "condition": name, "no_case_turns_on_its_being": list(map(str, lacking))}
            for name, lacking in trial.unexercised.items()
        ]
        about = {"ok": not problems, "passed": len(read) - len(trial.failures), "failed": len(trial.failures)}
        return about | _page("problems", problems, offset)

    def try_schedule(
        self,
        schedule: Yaml,
        texts: _Texts,
        as_of: Annotated[date | None, Field(description="The day whose rules apply. By default, today.")] = None,
        offset: Offset = 0,
    ) -> Result:
        """Try a draft schedule on real dossiers, with no answer key. For each fact: how often it is stated, its values,
        the `odd` ones, the labels that it was `read_from` (put a wrong one in its `never`) and why it was `unclear`.
        Add each of `aliases` to the fact that it `resembles`, if it truly is that fact. No model reads here, so much
        prose stays unclear."""
        try:
            rules = _written(schedule).schedule
        except ScheduleError as error:
            return _mistakes(error, schedule, offset)
        if sum(map(len, texts.values())) > _MOST_CHARACTERS:
            raise LiquetError(f"The texts have more than {_MOST_CHARACTERS:,} characters in all. Send fewer.")
        screener = LabelOptions(ReaderChoice("text"), self._locale, as_of).screener(rules)

        def screened(name: str, text: str) -> record.Result:
            try:
                return screener.screen(load_bytes("text.txt", text.encode(errors="replace"))) | {"dossier": name}
            except Exception as error:
                return {"dossier": name, "error": say_failure(error)}

        report = try_out(rules, (screened(name[:100], text) for name, text in texts.items()))
        facts = [{key: value for key, value in each.items() if value} for each in report.pop("facts")]
        report |= {key: report[key][:_MOST_LABELS] for key in ("aliases", "untaken")}
        return report | _page("facts", facts, offset, PAGE - len(str(report)))

    def draft_schedule(
        self, document: Annotated[str, Field(max_length=1000, description="The id of the law in the archive.")] = ""
    ) -> str:
        """Draft a schedule of exemptions from a law in the archive, and then check, test and try it."""
        if not document.strip():
            return drafting_prompt()
        snapshot = snapshot_of(self._archive)
        if not (profile := snapshot.profile(document.strip())).is_citable:
            raise LiquetError(f"No rule can cite {profile.id}. {why_not_citable(profile)}")
        lines = []
        for headings, provisions in groupby(Law(snapshot).provisions(profile.id), lambda each: each.headings):
            lines += [f"# {each}" for each in headings[-1:]]
            lines += [f"[{each.citation}] {each.text}" for each in provisions]
        return drafting_prompt(profile.id, "\n".join(lines) if sum(map(len, lines)) <= 3 * PAGE else "")


def _written(schedule: str) -> Written:
    def no_folder(file: str) -> bytes:
        raise LiquetError(f"no file is opened here, so write the members of {file} into the schedule")

    if ":" not in schedule:
        raise LiquetError("That is not a schedule's YAML, and no file is opened. Pass the schedule's own text.")
    return read_written(schedule, "schedule", no_folder)


def _mistakes(error: ScheduleError, text: str, offset: int) -> Result:
    return {"ok": False} | _page("problems", _located("error", error.problems, text), offset)


def _located(kind: str, problems: Sequence[Problem], text: str) -> list[Result]:
    """With the line's own words, since an agent counts lines badly."""
    lines = text.split("\n")
    return [
        {
            "kind": kind,
            "in": each.file,
            "line": each.line,
            "written": "".join(lines[each.line - 1 : each.line]).strip()[:200],
            "message": f"{each.message} {each.hint}".strip()[:2000],
        }
        for each in problems
    ]


def _page(key: str, items: Sequence[Any], offset: int, room: int = PAGE) -> Result:
    end = offset
    while end < len(items) and ((room := room - len(str(items[end]))) >= 0 or end == offset):
        end += 1
    return {"total": len(items), key: list(items[offset:end]), "next_offset": end if end < len(items) else None}
