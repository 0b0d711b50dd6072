"""`liquet eval`: measuring Liquet on your own schedule."""

import click

from liquet.cli.evaluation.running import inject, run
from liquet.cli.evaluation.scoring import compare, report, score
from liquet.cli.evaluation.sets import check, generate


@click.group("eval", commands=[generate, check, run, score, compare, inject, report])
def evaluation() -> None:
    """Measure the readers on your own schedule, with no model in any grader.

    A CASE_SET is a folder with schedule.yaml, dossiers/ and gold.jsonl, or a zip of one.
    A RUN is a saved run's file, or its name.
    """
