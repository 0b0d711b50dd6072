"""`liquet learn`: how a desk's filers say each fact."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from liquet.cli import outputs
from liquet.cli.destination import destination
from liquet.cli.messages import say, warn
from liquet.cli.options import (
    Between,
    CaseSetFolder,
    locale_option,
)

if TYPE_CHECKING:
    from liquet.learning.learn import Gain


@click.command()
@click.argument("folders", metavar="CASE_SET...", nargs=-1, required=True, type=CaseSetFolder())
@click.option("--out", metavar="FILE", required=True, type=Path, help="Where to keep what is learned.")
@click.option(
    "--reader",
    type=click.Choice(["auto", "text", "local"]),
    default="auto",
    show_default=True,
    help="The reader to improve.",
)
@click.option("--model", metavar="NAME", help="The local reader's model: a name on Hugging Face, or a folder.")
@locale_option
@click.option(
    "--precision",
    metavar="SHARE",
    type=Between(0.5, 1),
    default=0.95,
    show_default=True,
    help="The least share of learned statements that must be right. More leaves more facts unclear.",
)
def learn(
    folders: tuple[Path, ...], out: Path, reader: str, model: str | None, locale: str | None, precision: float
) -> None:
    """Learn from confirmed facts and quotes, for `screen --learned`.

    A CASE_SET is a folder with schedule.yaml, dossiers/ and gold.jsonl, or the zip of one that the desk exports.
    Every figure is cross-validated.
    """
    from rich.console import Console
    from rich.text import Text

    from liquet.extras import require
    from liquet.reading.readers.choose import ReaderChoice
    from liquet.screening.options import Options

    require("learn", "Learning")
    from liquet.learning.learn import Use, learn
    from liquet.safe_text import printable

    inputs = [folder / name for folder in folders for name in ("schedule.yaml", "gold.jsonl")]
    with (
        destination(out, outputs.LEARNED, inputs) as stream,
        Console(stderr=True, quiet=not sys.stderr.isatty()).status("") as status,
    ):
        choice, convention = ReaderChoice(reader, model), Options(locale=locale).convention
        learned = learn(folders, choice, convention, precision, lambda doing: status.update(Text(printable(doing))))
        stream.write(learned.data)
    warn(*learned.notes)
    width = max(len(gain.fact) for gain in learned.gains)
    say(f"Cross-validated accuracy of the {learned.reader} reader\n")
    say(f"{'fact':{width}}  dossiers  alone  learned   gain  wrong alone  wrong learned")
    say("\n".join(f"{gain.fact:{width}}  {_figures(gain):59}  {gain.use}" for gain in learned.gains))
    overall = [gain.overall for gain in learned.gains if gain.overall]
    accuracy = sum(each.accuracy for each in overall) / len(overall)
    wrong, stated = (sum(getattr(each, part) / (each.cases or 1) for each in overall) for part in ("wrong", "stated"))
    say(f"\nOn the facts measured, expect accuracy {accuracy:.3f} and precision {1 - wrong / (stated or 1):.3f}.")
    if any(gain.use in (Use.FILLS_GAPS, Use.REPLACES) for gain in learned.gains):
        say(f"Wrote {out}. Use it with: liquet screen --learned {out}")
    else:
        say(f"No lesson helped the {learned.reader} reader, so {out} changes nothing for it. Confirm more cases.")


def _figures(gain: "Gain") -> str:
    if not (gain.alone and gain.learned):
        return ""
    alone, learned = gain.alone, gain.learned
    accuracies = f"{alone.accuracy:5.2f}  {learned.accuracy:7.2f}  {learned.accuracy - alone.accuracy:+5.2f}"
    return f"{alone.cases:8}  {accuracies}  {alone.wrong:11}  {learned.wrong:13}"
