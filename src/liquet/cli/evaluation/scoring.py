"""The commands that only read saved runs. None has a reader or a client, so none can cost anything."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from liquet.cli import outputs
from liquet.cli.columns import aligned
from liquet.cli.evaluation.tables import band_option, figure, side_by_side
from liquet.cli.messages import note, save, say, worded
from liquet.cli.options import CaseSetFolder, format_option
from liquet.errors import LiquetError

if TYPE_CHECKING:
    from liquet.evaluation.runs.compare import Band
    from liquet.evaluation.runs.saved import Run


@click.command()
@click.argument("given", metavar="RUN...", nargs=-1, required=True)
@click.option(
    "--key", "folder", metavar="CASE_SET", type=CaseSetFolder(), help="Score by this set's key, since corrected."
)
@format_option
@band_option
def score(given: Sequence[str], folder: Path | None, form: str | None, bands: Sequence[str]) -> None:
    """Score saved runs again. This reads no dossier with a model, and calls nothing."""
    from liquet.evaluation.runs.compare import Band
    from liquet.evaluation.runs.running import rekeyed
    from liquet.evaluation.runs.saved import load_run

    runs = [load_run(each) for each in given]
    show_scores([rekeyed(each, folder) for each in runs] if folder else runs, form, list(map(Band.parse, bands)))


@click.command()
@click.argument("a")
@click.argument("b")
@format_option
@band_option
def compare(a: str, b: str, form: str | None, bands: Sequence[str]) -> None:
    """Compare two runs on one case set, with a paired exact test and the rows that changed.

    A band is on a figure of B, on change.FIGURE, or on p.
    """
    from liquet.evaluation.runs.compare import Band, compare, figures_with_changes, out_of_band
    from liquet.evaluation.runs.saved import load_run

    compared = compare(load_run(a), load_run(b))
    outside = list(out_of_band(figures_with_changes(compared), list(map(Band.parse, bands))))
    say(worded(compared, _comparison, form))
    _leave(outside)


@click.command()
@click.argument("given", metavar="RUN...", nargs=-1, required=True)
@click.option(
    "--out", metavar="FILE", required=True, type=Path, help="The page to write. It holds missed dossiers' text."
)
def report(given: Sequence[str], out: Path) -> None:
    """Write an HTML report with plots, in which every miss opens its dossier."""
    from liquet.evaluation.runs.report import report
    from liquet.evaluation.runs.saved import load_run, runs_folder, saved_runs

    runs, folders = [load_run(each) for each in given], {Path(e).parent for e in given if Path(e).exists()}
    if len({each["case_set"]["dossiers"] for each in runs}) > 1:
        raise LiquetError("These runs are on different dossiers. Make a report for each case set.")
    page = report(runs, (run for each in folders or [runs_folder()] for run in saved_runs(each)))
    save(page, out, outputs.REPORT, map(Path, given))


def show_scores(runs: Sequence["Run"], form: str | None, bands: Sequence["Band"]) -> None:
    """The bands are for the runs that are saved, and not for floors that are only shown beside them."""
    from liquet.evaluation.runs.compare import out_of_band
    from liquet.evaluation.runs.score import figures, score

    scores = [score(each, runs) for each in runs]
    say(worded(scores, side_by_side, form))
    _leave(
        [f"{each['arm']}: {fault}" for each in scores if each["name"] for fault in out_of_band(figures(each), bands)]
    )


def _leave(outside: list[str]) -> None:
    for each in outside:
        note(f"out of band: {each}")
    sys.exit(1 if outside else 0)


def _brief(setting: object) -> str:
    words = " + ".join(setting.values()) if isinstance(setting, dict) else str(setting or "")
    return re.sub(r"(?<=[0-9a-f]{12})[0-9a-f]{52}", "", words) or "none"  # a hash is known by its start


def _comparison(compared: Mapping[str, Any]) -> Iterator[str]:
    yield from (f"{letter}: {name}" for letter, name in zip("AB", compared["runs"], strict=True))
    yield from (
        f"They differ in {key}: {_brief(a)}, and {_brief(b)}." for key, (a, b) in compared["differs_in"].items()
    )
    measured = {name: pair for name, pair in compared["figures"].items() if pair != [None, None]}
    yield from ["", *aligned([["", "A", "B"], *([name, *map(figure, pair)] for name, pair in measured.items())])]
    changed = [[str(value) for value in each.values()] for each in compared["changed"]]
    yield from ["", *aligned([["dossier", "exemption", "the key", "A", "B"], *changed])] if changed else ()
    yield ""
    for key, words in (("by_row", "verdicts"), ("by_dossier", "dossiers")):
        test = compared[key]
        yield f"B is better on {test['better']} {words} and worse on {test['worse']}: exact p = {test['p']:.3g}."
    yield "Go by the dossiers, since one misread fact moves several verdicts."
    yield from filter(None, [compared["caveat"]])
