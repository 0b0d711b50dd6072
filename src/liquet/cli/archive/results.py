"""Search's results, for people. Plain text starts sooner than a layout library would."""

import os
import re
import shutil
import textwrap
from collections.abc import Iterator

import click

from liquet.archive.searching.highlight import pieces
from liquet.archive.searching.payload import Excerpt, LeftOut, Payload
from liquet.archive.searching.question import Question, may_cite
from liquet.archive.snapshot import Snapshot
from liquet.safe_text import one_line, printable

_MOST_MATCHES = 3
_ON, _OFF = "\x01", "\x02"  # no printable text has these


def show_payload(payload: Payload, question: Question, snapshot: Snapshot, *, colour: bool) -> str:
    colour = colour and not os.environ.get("NO_COLOR")
    lines = [f"{payload['finding'].replace('_', ' ').capitalize()}: {one_line(payload['question'])}"]
    if payload["finding"] == "not_found" and not (may_cite(payload["question"]) and "warnings" in payload):
        lines.append("No document is a good match. If you expected one, ask again in the words that it would use.")
    for at, excerpt in enumerate(payload["excerpts"], 1):
        title, *rest = _excerpt(excerpt, question, snapshot.profiles[excerpt["document"]].language)
        lines += ["", click.style(f"{at}. {title}", bold=True) if colour else f"{at}. {title}", *rest]
    rules = ", ".join(f"{count:,} {rule.replace('_', ' ')}" for rule, count in payload["withheld_by_rule"].items())
    notes = [f"Warning: {each}" for each in payload.get("warnings", [])]
    notes += map(_left_out, payload.get("left_out", []))
    notes += [f"Broken: {name}: {problem}." for name, problem in payload.get("broken", {}).items()]
    notes += [f"{rule:12} {name}" for name, rule in payload.get("ledger", {}).items()]
    counts = f"Documents: {payload['considered']:,} considered, {payload['delivered']} delivered"
    text = "\n".join([*lines, "", *map(printable, notes), f"{counts}, {rules}." if rules else f"{counts}."])
    marked = re.compile(f"(?s){_ON}(.*?){_OFF}")
    text = re.sub(f"{_OFF}( ?){_ON}", r"\1", text)
    return marked.sub(lambda found: click.style(found[1], "yellow", bold=True) if colour else f"*{found[1]}*", text)


def _excerpt(excerpt: Excerpt, question: Question, language: str) -> Iterator[str]:
    marks = [f"Tier {excerpt['tier']}", excerpt["trust"], excerpt.get("status"), "stale" * excerpt.get("stale", False)]
    marks += [excerpt["adjudication"].replace("unknown", ""), "RESTRICTED" * excerpt.get("restricted", False)]
    period = " ".join(f"{key} {day}" for key, day in excerpt.get("in_force", {}).items())
    marks += [period and f"in force {period}"]
    yield one_line(f"{excerpt['title']}  ({', '.join(filter(None, marks))})")
    notes = [excerpt.get("note"), *(f"Not read: {each}." for each in excerpt.get("unread", []))]
    notes += [f"Original: {excerpt['resource']}"] if "resource" in excerpt else []
    is_citable, passages = excerpt.get("citable", True), excerpt["passages"]
    yield from (f"   {one_line(each)}" for each in [excerpt["document"] * (not is_citable), *notes] if each)
    width = min(110, shutil.get_terminal_size().columns)
    matches = [at for at, each in enumerate(passages) if each.get("role", "match") == "match"]
    shown = passages[: next(iter(matches[_MOST_MATCHES:]), None)]  # what limits a match is never cut off from it
    for passage, said in zip(shown, ["", *(each.get("why") for each in shown)], strict=False):
        if is_citable:
            yield f"   {excerpt['document']}#{passage['anchor']}  {passage.get('path', '')}".rstrip()
        is_match = passage.get("role", "match") == "match"
        if not is_match and passage["why"] != said:
            yield f"   ({one_line(passage['why'])})"
        text = printable(passage["text"])
        text = "".join(_ON + e + _OFF if on else e for e, on in pieces(text, question, language)) if is_match else text
        for line in text.split("\n"):
            yield textwrap.fill(line, width, initial_indent=" " * 5, subsequent_indent=" " * 5)
    if len(passages) > len(shown):
        yield f"   Passages that only --format json shows: {len(passages) - len(shown)}"


def _left_out(each: LeftOut) -> str:
    where = f" See {each['document']}#{each['anchor']}." if "document" in each else ""
    return one_line(f"Left out ({each['rule'].replace('_', ' ')}): {each['path'] or 'a passage'}. {each['why']}{where}")
