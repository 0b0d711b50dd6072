"""`liquet schedule try`: what a schedule makes of real dossiers, with no answer key."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from liquet.cli.inputs import input_options, read_options
from liquet.cli.messages import say, warn, worded
from liquet.cli.options import format_option
from liquet.cli.progress import with_progress
from liquet.cli.troubles import Troubles

_Part = Mapping[str, Any]
_STATUSES = {"stated": "Stated", "conflicting": "Conflicting", "unclear": "Unclear", "unread": "Unread"}
_STATUSES |= {"not_stated": "Silent"}
_VERDICTS = {"QUALIFIES": "Qualifies", "FAILS": "Fails", "INSUFFICIENT_INFORMATION": "Open"}
_MOST_ODD, _MOST_VALUES, _MOST_REASONS, _MOST_LABELS = 4, 6, 2, 15
_QUOTE = 90  # characters


@click.command("try")
@click.argument("source", metavar="SCHEDULE")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@format_option
@input_options
def tryout(source: str, inputs: tuple[str, ...], form: str | None, jobs: int | None, **given: Any) -> None:
    """Show how each fact reads in real dossiers: how often, its odd values, and labels to add as aliases.

    It needs no answer key, and takes the inputs that `liquet screen` takes. Exits with 1 if one could not be read.
    """
    from liquet.authoring.labels import LabelOptions
    from liquet.authoring.tryout import try_out
    from liquet.documents.find import locate
    from liquet.documents.remote import Remote, is_url, on_this_computer
    from liquet.schedule.load import load_schedule
    from liquet.screening.job import Job

    schedule = load_schedule(click.get_current_context().with_resource(on_this_computer(source)))
    own = [Remote(each) if is_url(each) else Path(each) for each in (source, given["register"]) if each]
    options, register = read_options(**given)
    labelled = LabelOptions(**{each.name: getattr(options, each.name) for each in fields(options)})
    troubles = Troubles()
    job = Job(schedule, list(map(locate, inputs)), labelled, register, own, troubles.foretell)
    warn(*job.notes)
    screened = troubles.in_records(with_progress(job.run(jobs), len(job), "Reading"))
    report = try_out(schedule, (each.result for each in screened))
    troubles.sum_up()
    say(worded(report, _in_words, form))
    sys.exit(1 if troubles.failed else 0)


def _in_words(report: _Part) -> Iterator[str]:
    from liquet.logic.wording import counted

    if report["dossiers"]:
        yield f"{report['schedule']}: {counted(report['dossiers'], 'dossier')}, with the {report['reader']} reader."
    if failed := [each["dossier"] for each in report["failed"]]:
        yield f"{len(failed):,} could not be read: {_listed(failed[:_MOST_LABELS], len(failed))}."
    if not report["dossiers"]:
        yield "No dossier was read."
        return
    rows = [[e["fact"], *(e["statuses"][key] for key in _STATUSES)] for e in report["facts"]]
    yield from _table(["Fact", *_STATUSES.values()], rows)
    for fact in report["facts"]:
        if lines := list(_fact(fact)):
            yield from ["", fact["fact"], *(f"  {line}" for line in lines)]
    yield from _labels(report)
    yield from _verdicts(report)


def _fact(fact: _Part) -> Iterator[str]:
    if spread := {name: f"{e:,}" if not isinstance(e, str) else e for name, e in fact["quantiles"].items()}:
        unit, (least, low, middle, high, most) = f" {fact['unit'] or ''}".rstrip(), spread.values()
        quartiles = f", and half are from {low} to {high}" * (fact["statuses"]["stated"] > 4)
        ends = f"{least} to {most}{unit}. The median is {middle}{quartiles}."
        yield f"Values: {f'{least}{unit}.' if least == most else ends}"
    if values := [f"{_cut(each['value'], 40)} ({each['dossiers']:,})" for each in fact["values"][:_MOST_VALUES]]:
        yield f"Values: {_listed(values, fact['distinct_values'])}."
    usual = [each for each in fact["read_from"] if each["own"] or not each["label"]]
    ways = [
        f"{_quoted(each['label']) if each['label'] else 'unlabelled text'} ({each['dossiers']:,})" for each in usual
    ]
    otherwise = {"its parts": fact["worked_out"], "attestations": fact["attested"]}
    if ways := ways + [f"{way} ({count:,})" for way, count in otherwise.items() if count]:
        yield f"Read from: {', '.join(ways)}."
    for each in (each for each in fact["read_from"] if each not in usual):
        yield f"Read from another label: {_quoted(each['label'])} ({each['dossiers']:,}), as in {_shown(each)}"
    if (unlisted := fact["label_count"] - len(fact["read_from"])) > 0:
        yield f"Read from rarer labels: {unlisted:,} more."
    for each in fact["odd"][:_MOST_ODD]:
        quotes = " and ".join(map(_quoted, each["quotes"]))
        yield f"Odd, {each['why']}: {_cut(each['value'])}, in {each['dossier']}{': ' * bool(quotes)}{quotes}"
    if fact["odd_count"] > _MOST_ODD:
        yield f"Odd: {fact['odd_count'] - _MOST_ODD:,} more."
    for each in fact["unclear"][:_MOST_REASONS]:
        yield f"Unclear ({each['dossiers']:,}), as in {_shown(each)}"
        yield f"  {each['reason']}"


def _labels(report: _Part) -> Iterator[str]:
    if report["aliases"]:
        yield '\nLabels that may be aliases. Add each that is the fact to its "aliases", and any other to its "never".'
        rows = [
            [_cut(e["label"], 50), e["resembles"], e["dossiers"], e["would_answer"], e["agrees"], _cut(e["value"], 30)]
            for e in report["aliases"][:_MOST_LABELS]
        ]
        yield from _table(["Label", "Resembles", "Dossiers", "Would answer", "Agrees", "Sample"], rows)
    if others := report["untaken"][:_MOST_LABELS]:
        yield f"\nThe commonest of the {'other ' * bool(report['aliases'])}labels that no fact took:"
        rows = [[_cut(e["label"], 50), e["dossiers"], _cut(e["value"], 30), _kinship(e)] for e in others]
        yield from _table(["Label", "Dossiers", "Sample", ""], rows)


def _kinship(label: _Part) -> str:
    if label["resembles"] and label["differs"] and label["resembles"] not in label["fits"]:
        return f"like {label['resembles']}, but differs from it in {label['differs']:,}"
    if label["resembles"]:
        return f"like {label['resembles']}" + ", but its values do not fit" * (label["resembles"] not in label["fits"])
    return f"of the type of {' or '.join(label['fits'])}" if label["fits"] else ""


def _verdicts(report: _Part) -> Iterator[str]:
    def commonest(exemption: _Part) -> str:
        ways = {"fails on": exemption["fails_on"], "open on": exemption["open_on"]}
        firsts = ((way, *next(iter(own.items()))) for way, own in ways.items() if own)
        outside = [f"out of scope ({exemption['out_of_scope']:,})"] * bool(exemption["out_of_scope"])
        return ", ".join([*(f"{way} {name} ({count:,})" for way, name, count in firsts), *outside])

    rows = [
        [e["exemption_id"], *(e["verdicts"][key] for key in _VERDICTS), e["claimed"], commonest(e)]
        for e in report["exemptions"]
    ]
    yield from _table(["Exemption", *_VERDICTS.values(), "Claimed", "Most often"], rows)
    yield f"\nNothing is claimed for {report['no_claim']:,} of {report['dossiers']:,}."


def _table(header: list[str], rows: list[list[Any]]) -> Iterator[str]:
    is_count = [isinstance(each, int) for each in rows[0]] if rows else []
    cells = [header, *([f"{e:,}" if isinstance(e, int) else e for e in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    yield ""
    for row in cells if rows else ():
        padded = (e.rjust(w) if right else e.ljust(w) for e, w, right in zip(row, widths, is_count, strict=True))
        yield "  ".join(padded).rstrip()


def _listed(some: list[str], total: int) -> str:
    return ", ".join(some) + f" and {total - len(some):,} more" * (total > len(some))


def _shown(example: _Part) -> str:
    return str(example["dossier"]) + f": {_quoted(example['quote'])}" * bool(example["quote"])


def _quoted(text: str) -> str:
    return f'"{_cut(text)}"'


def _cut(text: str, most: int = _QUOTE) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
