"""Letters to a filer, and the mail that answers them."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from liquet.archive.roots import Root
from liquet.cli.desk.opening import existing
from liquet.cli.destination import destination
from liquet.cli.messages import note, say, worded
from liquet.cli.options import DAY, archive_option, by_option, format_option, together
from liquet.cli.outputs import Output
from liquet.errors import LiquetError
from liquet.machine import login_name
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.desk.letters.decision import Format
    from liquet.desk.letters.questions import FormKind
    from liquet.desk.letters.sent import Sent
    from liquet.desk.mail.waiting import Waiting

_NUMBER = click.IntRange(0, 2**31 - 1)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEVER_REPLACED = Output("an empty file")  # a letter may have been edited or signed since
_letter_options = together(
    click.argument("case", type=_NUMBER),
    click.option("--text", type=_FILE, help="Your own wording, in place of the draft."),
    click.option("--to", metavar="ADDRESS", help="The filer's e-mail address, in place of the one that is known."),
    click.option("--sent", "is_sent", is_flag=True, help="Record that you have sent it. Liquet sends nothing."),
    by_option,
)


@click.command()
@_letter_options
@click.option("--out", type=Path, help="Write an e-mail draft (.eml), or the form alone (.pdf, .docx or .html).")
@click.option(
    "--form",
    type=click.Choice(("pdf", "docx", "html", "none")),
    help="Attach a form of just its questions.  [default: none, or pdf for a renewal]",
)
@click.option("--due", type=DAY, metavar="DATE", help="With --sent, the day by which the reply is due.")
def letter(
    case: int,
    text: Path | None,
    to: str | None,
    is_sent: bool,
    who: str | None,
    out: Path | None,
    form: "FormKind | None",
    due: datetime | None,
) -> None:
    """Print the letter that asks a case's open questions, or asks for a renewal."""
    from liquet.desk.cases.case import changing
    from liquet.desk.letters import questions
    from liquet.documents.files import read_text

    if due and not is_sent:
        raise LiquetError("--due goes with --sent.")
    kind, who = out and _kind_of(out, "eml", "pdf", "docx", "html"), who or login_name()
    form = cast("FormKind", kind) if kind and kind != "eml" else form
    with changing(existing(), case, None) as held:
        draft = questions.draft(held, who, form)
        if not (text or draft.text):
            raise LiquetError("No answer from the filer could improve the claim, so there is no draft.")
        draft = questions.edited(draft, read_text(text) if text else draft.text, to)
        if is_sent:
            questions.record_sent(held, who, draft.text, due and due.date(), to=draft.to, form=form)
            held.save()
        if out and kind == "eml":
            _write(out, questions.as_email(held, draft, form))
        elif out and form:
            _write(out, questions.form_for(held, draft.text, form)[1])
    _tell(draft.text, out, is_sent=is_sent)


@click.command()
@_letter_options
@click.option("--out", type=Path, help="Write it as a PDF (.pdf), for Word (.docx) or as an e-mail draft (.eml).")
@archive_option
def decision(
    case: int,
    text: Path | None,
    to: str | None,
    is_sent: bool,
    who: str | None,
    out: Path | None,
    archive: tuple[Root, ...],
) -> None:
    """Print the letter that tells the filer the outcome of a confirmed case."""
    from liquet.archive.api import Archive
    from liquet.desk.cases.case import changing
    from liquet.desk.letters import decision
    from liquet.documents.files import read_text

    if is_sent and not out:
        raise LiquetError(
            "--sent keeps the file that --out writes. For one that you have, use `liquet desk sent --add`."
        )
    who, rules = who or login_name(), Archive(archive) if archive else None
    with changing(existing(), case, None) as held:
        draft = decision.edited(held, read_text(text) if text else decision.draft(held, who, rules).text, to)
        if out:
            kind = cast("Format", _kind_of(out, "pdf", "docx", "eml"))
            if is_sent:
                decision.record_sent(held, who, draft, kind)
                held.save()
            _write(out, decision.written(draft, kind))
    _tell(draft.text, out, is_sent=is_sent)


@click.command()
@click.argument("case", type=_NUMBER)
@click.argument("number", type=_NUMBER, required=False)
@click.option("--out", type=Path, help="Write the letter with that NUMBER here, byte for byte.")
@click.option("--add", type=_FILE, help="Keep this file as the decision that was sent.")
@by_option
@format_option
def sent(case: int, number: int | None, out: Path | None, add: Path | None, who: str | None, form: str | None) -> None:
    """List the letters that went to a case's filer."""
    from liquet.desk.cases.case import changing
    from liquet.desk.cases.intake import Upload
    from liquet.desk.letters.decision import record_file
    from liquet.desk.letters.sent import sent_file, sent_letters

    if (number is None) != (out is None):
        raise LiquetError("To write a letter, give both its NUMBER and --out.")
    with changing(existing(), case, None) as held:
        if add:
            with add.open("rb") as stream:
                record_file(held, who or login_name(), Upload.of(add.name, stream))
            held.save()
        if out and number is not None:
            return _write(out, sent_file(held, number)[1])
        letters = sent_letters(held)
    lines = "\n".join(map(_say_sent, letters)) or "Nothing has been sent."
    return say(json_text(list(map(asdict, letters)), indent=1) if form == "json" else lines)


@click.command()
@click.argument("schedule")
@click.option("--set", "file", type=_FILE, help="Save this file's text as the template, and print a preview.")
@click.option("--reset", is_flag=True, help="Put the default back.")
@by_option
def letter_template(schedule: str, file: Path | None, reset: bool, who: str | None) -> None:
    """Print the template of a schedule's decisions, or change it."""
    from liquet.desk.letters import template
    from liquet.documents.files import read_text

    if file and reset:
        raise LiquetError("Give --set or --reset, and not both.")
    with existing().writing(alone=True) as connection:
        if file or reset:
            template.change(connection, who or login_name(), schedule, read_text(file) if file else None)
        text = template.template_of(connection, schedule)
    previews = template.previews(text, who or login_name())
    say("\n".join(f"=== {outcome} ===\n{each}" for outcome, each in previews.items()) if file else text)
    if file or reset:
        note(f"Saved the template of {schedule}." if file else f"Put back the default template of {schedule}.")


def _kind_of(out: Path, *kinds: str) -> str:
    if (kind := out.suffix.lower().removeprefix(".")) not in kinds:
        raise LiquetError(f"The name after --out must end in one of {', '.join(f'.{each}' for each in kinds)}.")
    return kind


def _write(out: Path, data: bytes) -> None:
    if not (out.is_file() and out.stat().st_size == len(data) and out.read_bytes() == data):
        with destination(out, _NEVER_REPLACED) as stream:
            stream.write(data)
    note(f"Wrote {out}.")


def _tell(text: str, out: Path | None, *, is_sent: bool) -> None:
    if not out:
        say(text)
    if is_sent:
        note("Recorded it as sent.")


def _say_sent(each: "Sent") -> str:
    file = f": {each.file['name']}" if each.file else ""
    return (
        f"{each.number}. {each.kind.capitalize()}{f' to {each.to}' * bool(each.to)}, by {each.who} at {each.at}{file}"
    )


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@by_option
@format_option
def mail(files: Sequence[Path], who: str | None, form: str | None) -> None:
    """File the replies in these mailboxes, messages and folders with their cases. With none, list the mail that waits.

    Exits with 1 if anything was refused. The desk screens the replies when it runs.
    """
    from liquet.desk.mail import drop, waiting

    database = existing()
    if not files:
        with database.reading() as connection:
            return say(worded(waiting.listed(connection), _say_waiting, form))
    entries = drop.take_in(database, who or login_name(), _contents(files))
    lines = [
        f"{each.place}: {drop.OUTCOMES[each.outcome]}"
        + f" (case {each.case})" * bool(each.case)
        + f" (message {each.waiting})" * bool(each.waiting)
        + f". {each.why}"
        for each in entries
    ]
    result = {
        "summary": drop.say_counts(entries),
        "counts": drop.counts_of(entries),
        "messages": [*map(asdict, entries)],
    }
    say(worded(result, lambda _: [*lines, drop.say_counts(entries)], form))
    sys.exit(1 if any(each.outcome == "refused" for each in entries) else 0)


@click.command()
@click.argument("message", type=_NUMBER)
@click.argument("case", type=_NUMBER)
@by_option
def file_mail(message: int, case: int, who: str | None) -> None:
    """Add a waiting MESSAGE to a CASE as a reply. `mail` shows the numbers."""
    from liquet.desk.mail import waiting

    waiting.file(existing(), who or login_name(), message, case)
    note(f"Filed message {message} with case {case}.")


@click.command()
@click.argument("messages", nargs=-1, required=True, type=_NUMBER)
@by_option
def dismiss_mail(messages: Sequence[int], who: str | None) -> None:
    """Delete waiting messages. They are passed over if they are dropped again."""
    from liquet.desk.mail import waiting

    waiting.dismiss(existing(), who or login_name(), list(messages))
    note("Dismissed.")


def _contents(paths: Sequence[Path]) -> Iterator[tuple[str, bytes | LiquetError]]:
    from liquet import limits
    from liquet.atomic import visible_files
    from liquet.documents.files import bytes_of

    for given in paths:
        for path in [given / each for each in sorted(visible_files(given))] if given.is_dir() else [given]:
            try:
                yield str(path), bytes_of(path, limits.UPLOAD_BYTES)
            except LiquetError as error:
                yield str(path), error


def _say_waiting(messages: "list[Waiting]") -> Iterator[str]:
    for each in messages:
        yield f"Message {each['id']}, from {each['sender'] or 'nobody'}: {each['subject']}\n  {each['why']}"
        yield from (f"  Case {case['id']}, {case['name']}: {case['why']}." for case in each["likely"])
    yield from ["No message waits."] * (not messages)
