"""Letters to a filer."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, cast

import click

from liquet.archive.roots import Root
from liquet.cli.desk.opening import NUMBER, existing
from liquet.cli.destination import destination
from liquet.cli.messages import note, say
from liquet.cli.options import DAY, archive_option, by_option, format_option, together
from liquet.cli.outputs import Output
from liquet.errors import LiquetError
from liquet.machine import login_name
from liquet.safe_text import json_text

if TYPE_CHECKING:
    from liquet.desk.letters.decision import Format
    from liquet.desk.letters.questions import FormKind
    from liquet.desk.letters.sent import Sent

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEVER_REPLACED = Output("an empty file")  # a letter may have been edited or signed since
_letter_options = together(
    click.argument("case", type=NUMBER),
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
@click.argument("case", type=NUMBER)
@click.argument("number", type=NUMBER, required=False)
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
