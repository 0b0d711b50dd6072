"""The two commands that read dossiers, and so the only two that can call a provider."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from liquet.cli.columns import aligned
from liquet.cli.evaluation.scoring import show_scores
from liquet.cli.evaluation.tables import band_option, figure
from liquet.cli.messages import note, say, warn
from liquet.cli.options import (
    CaseSetFolder,
    format_option,
    learned_option,
    locale_option,
    model_option,
    together,
)
from liquet.cli.progress import with_progress
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.evaluation.case_set import CaseSet
    from liquet.evaluation.runs.arm import Arm

_ARMS = (
    "auto, fields, text, local or llm; always-fails or silence-fails; llm-raw or llm-rederived. Repeatable. "
    "An llm arm sends the dossiers to your provider.  [default: auto]"
)


_arm_options = together(
    click.argument("folder", metavar="CASE_SET", type=CaseSetFolder()),
    click.option("--arm", "--reader", "names", metavar="NAME", multiple=True, help=_ARMS),
    model_option,
    learned_option,
    click.option(
        "--without",
        "others",
        metavar="CASE_SET",
        type=CaseSetFolder(),
        multiple=True,
        help="Leave out the dossiers that are in this set, such as the one that was learned from. Repeatable.",
    ),
    locale_option,
    format_option,
)


@click.command()
@_arm_options
@click.option("--out", metavar="DIR", type=Path, help="Where to save the runs. By default, under LIQUET_HOME.")
@band_option
def run(
    folder: Path, names: Sequence[str], form: str | None, out: Path | None, bands: Sequence[str], **given: Any
) -> None:
    """Run arms on a case set, save each run, and print its scores beside the two floors."""
    from liquet.evaluation.runs.arms import FLOORS
    from liquet.evaluation.runs.compare import Band
    from liquet.evaluation.runs.running import load_dossiers, run_arm
    from liquet.evaluation.runs.saved import runs_folder, save_run

    limits, floors = list(map(Band.parse, bands)), [each for each in FLOORS if each not in names]
    case_set, arms = _prepared(folder, [*(names or ["auto"]), *floors], **given)
    dossiers, runs = load_dossiers(case_set), []
    for arm in arms:
        runs.append(done := run_arm(arm, case_set, dossiers, given["locale"], with_progress))
        if arm.name not in floors:
            done["name"] = (path := save_run(done, out or runs_folder())).stem
            note(f"Saved {path}")
            for case in [each for each in done["cases"] if "error" in each["result"]][:5]:
                warn(f"{arm.name}, {case['key']['dossier']}: {case['result']['error']}")
    show_scores(runs, form, limits)


@click.command()
@_arm_options
def inject(folder: Path, names: Sequence[str], form: str | None, **given: Any) -> None:
    """Add filers' notes that state no fact, and count the open verdicts that become QUALIFIES.

    Exits with 1 if any does.
    """
    from liquet.evaluation.runs.running import inject, load_dossiers

    case_set, arms = _prepared(folder, names or ["auto"], **given)
    dossiers = load_dossiers(case_set)
    probes = [inject(arm, case_set, dossiers, with_progress) for arm in arms]
    notes = [(probe["arm"], kind, each) for probe in probes for kind, each in probe["notes"].items()]
    rows = [[arm, kind, *(figure(each[key]) for key in ("open", "turned", "no_answer"))] for arm, kind, each in notes]
    turned = [f"{arm}, {kind}: {e['dossier']} {e['exemption_id']}" for arm, kind, each in notes for e in each["rows"]]
    table = aligned([["arm", "note", "open verdicts", "became QUALIFIES", "no answer"], *rows])
    say(json_text(probes, indent=1) if form == "json" else "\n".join([*table, *turned]))
    for probe in (each for each in probes if each["clean_no_answer"]):
        warn(f"{probe['arm']} gave no answer for {probe['clean_no_answer']} clean dossiers, so those were not probed.")
    sys.exit(1 if turned else 0)


def _prepared(
    folder: Path,
    names: Sequence[str],
    others: Sequence[Path],
    model: str | None,
    learned: Path | None,
    locale: str | None,
) -> tuple["CaseSet", list["Arm"]]:
    from liquet.evaluation.case_set import load_case_set, without
    from liquet.evaluation.runs.arms import make_arms
    from liquet.evaluation.runs.running import day_of
    from liquet.reading.readers.choose import ReaderChoice
    from liquet.screening.options import Options

    case_set = without(load_case_set(folder), others)
    options = Options(ReaderChoice(model=model, learned=learned), locale, day_of(case_set))
    arms = make_arms(names, case_set.schedule, options)
    warn(*dict.fromkeys(each for arm in arms for each in arm.notes))
    return case_set, arms
