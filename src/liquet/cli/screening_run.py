"""A run of `liquet screen`, from its job to where its results go."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from liquet.cli import outputs
from liquet.cli.destination import check_free, destination, holds
from liquet.cli.messages import complain, note, say, warn
from liquet.cli.progress import with_progress
from liquet.cli.troubles import Troubles
from liquet.errors import LiquetError
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.documents.find import Place
    from liquet.logic.rules import Schedule
    from liquet.screening.job import Job
    from liquet.screening.journal import Journal
    from liquet.screening.options import Options, RegisterFile
    from liquet.screening.workers.cluster import Cluster

_SMALL_REGISTER_BYTES = 20_000  # screened row by row before Polars would have started
_LARGE_REGISTER_BYTES = 10_000_000


@dataclass
class ScreeningRun:
    schedule: "Schedule"
    options: "Options"
    form: str
    out: Path | str | None
    own: "list[Place]"  # files of the run that are no dossiers
    troubles: Troubles = field(default_factory=Troubles)
    cluster: "Cluster | None" = None

    def outcomes(self, register: "RegisterFile", jobs: int | None) -> None:
        # Polars reads these as it starts. The register comes in parts already, so its own streaming only adds work.
        os.environ.setdefault("POLARS_ENGINE_AFFINITY", "in-memory")
        os.environ.setdefault("_RJEM_MALLOC_CONF", "dirty_decay_ms:-1")  # each part takes the memory of the last
        if jobs:
            os.environ["POLARS_MAX_THREADS"] = str(jobs)
        from liquet.screening.registers.job import RegisterJob
        from liquet.screening.registers.write import write_outcomes

        self.options.reader.chosen_name()  # no reader is used, but a wrong one is still a wrong call
        job = RegisterJob(self.schedule, register.path, self.options, register.options)
        parts = job.run(self.cluster)
        if self.out or not sys.stdout.isatty():
            parts = with_progress(parts, job.count, "Screening", lambda part: len(part.coded))
        with destination(self.out, outputs.RESULTS, [*self.own, self.options.facts]) as stream:
            write_outcomes(self.troubles.in_outcomes(parts), self.schedule, self.form, stream)
        warn(*job.notes)

    def records(self, places: "list[Place]", register: "RegisterFile | None", jobs: int | None) -> None:
        from liquet.screening.output.write import write

        job = self._job(places, register)
        warn(*job.notes)
        if self.options.reader.dry_run:
            return _show_requests(job)
        single = len(places) == 1 and len(job) == 1 and not (places[0].is_dir() or register)
        check_free(self.out, outputs.RESULTS, [*self.own, self.options.facts, *job.files.values()])
        with self._journal(wanted=len(job) > 1) as journal:
            is_shown = self.out or self.form == "table" or not sys.stdout.isatty()
            screened = job.run(
                jobs,
                keep_text=self.form == "html",
                cluster=self.cluster,
                journal=journal,
                watch=lambda each: with_progress(each, len(job), "Screening") if is_shown else each,
            )
            with destination(self.out, outputs.RESULTS) as stream:
                single |= self.form == "table" and len(job) == 1
                write(self.troubles.in_records(screened), [self.schedule], self.form, stream, single=single)

    def explanations(self, places: "list[Place]", name: str) -> bool:
        """Whether some dossier could not be read."""
        from liquet.documents.load import load_dossier
        from liquet.screening.explanation import explain, facts_named
        from liquet.screening.job import Job
        from liquet.screening.output.explained import lines_of

        facts = facts_named(self.schedule, name)
        job = Job(self.schedule, places, self.options, None, self.own, complain)
        found, failed = [], bool(job.missing)
        warn(*job.notes)
        for dossier, path in (each for each in job.files.items() if each[0] not in job.missing):
            try:
                found += explain(job.screener, replace(load_dossier(path), name=dossier), facts)
            except LiquetError as error:
                complain(str(error))
                failed = True
        if self.form == "table":
            lines = [line for each in found for line in lines_of(each, self.schedule)]
        else:
            lines = [json_text(found, indent=2)] if self.form == "json" else list(map(json_text, found))
        with destination(self.out, outputs.RESULTS, [*self.own, self.options.facts, *job.files.values()]) as stream:
            stream.write("".join(f"{line}\n" for line in lines).encode())
        return failed

    def _job(self, places: "list[Place]", register: "RegisterFile | None") -> "Job":
        from liquet.screening.job import Job

        size = register.path.stat().st_size if register and not places and register.path.is_file() else 0
        if size > _LARGE_REGISTER_BYTES:
            warn("This format needs a whole record for each row, which is slow. CSV, TSV or Parquet takes seconds.")
        if register and size > _SMALL_REGISTER_BYTES:
            from liquet.screening.registers.records.job import RecordsJob

            return RecordsJob(self.schedule, self.options, register)
        leave_out = [*self.own, *self._earlier_results()]
        return Job(self.schedule, places, self.options, register, leave_out, self.troubles.foretell)

    @property
    def _is_to_a_file(self) -> bool:
        """And not to standard output, a pipe or a device."""
        return (self.out.is_file() or not self.out.exists()) if isinstance(self.out, Path) else bool(self.out)

    def _earlier_results(self) -> "list[Place]":
        """Results kept beside the dossiers are not screened again. A dossier of that name is not overwritten."""
        is_earlier = isinstance(self.out, Path) and holds(self.out, outputs.RESULTS)
        return [Path(self.out)] if self.out and is_earlier else []

    @contextmanager
    def _journal(self, *, wanted: bool) -> Iterator["Journal | None"]:
        from liquet.logic.wording import counted
        from liquet.screening.journal import journal_for

        if not (wanted and self.out and self._is_to_a_file):
            yield None
            return
        with journal_for(self.out) as journal:
            try:
                yield journal
            except BaseException:
                if journal.added or journal.found:
                    note("The run did not finish. To go on, run the same command again.")
                raise
            if journal.found:
                kept = f"Kept {journal.used:,} of the {counted(journal.found, 'record')} of the interrupted run."
                note(
                    kept + " For the rest, a file, the schedule or an option changed." * (journal.used < journal.found)
                )


def _show_requests(job: "Job") -> None:
    requests = list(job.requests())
    say(json_text(requests, indent=1))
    note(f"Nothing was sent. Calls that a run would make: {len(requests):,}.")
