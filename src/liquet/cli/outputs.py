"""How each kind of file that a command writes is known again, so that the command replaces no other."""

import re
from contextlib import suppress
from typing import IO, NamedTuple

_SAMPLED = 65536  # bytes at each end


class Output(NamedTuple):
    name: str
    opening: str = "(?!)"  # patterns, of which one must fit
    ending: str = "(?!)"
    is_private: bool = False  # it gives away the dossiers, and is not made to be passed on

    def is_in(self, file: IO[bytes]) -> bool:
        """An empty file counts, since it has nothing to lose."""
        start = file.read(_SAMPLED).removeprefix(b"\xef\xbb\xbf")
        file.seek(max(0, file.seek(0, 2) - _SAMPLED))
        end = file.read() + (_sheets_of(file) if start.startswith(b"PK") else b"")
        return not start or bool(re.match(self.opening.encode(), start) or re.search(self.ending.encode(), end))


def _sheets_of(file: IO[bytes]) -> bytes:
    from zipfile import BadZipFile, ZipFile

    with suppress(KeyError, BadZipFile), ZipFile(file) as book, book.open("xl/workbook.xml") as sheets:
        return sheets.read(_SAMPLED)
    return b""


def _json(*keys: str) -> str:
    """An object that opens with these keys."""
    return r"\{\s*" + r",\s*".join(rf'"(?:{each})": (?:"(?:[^"\\]|\\.)*"|[\d.]+|(?=[\[{{]))' for each in keys)


RESULTS = Output(
    "the results of a screening",
    rf"\[?\s*(?:{_json('format', 'dossier', 'schedule')}|{_json('dossier', 'error|fact')})|\[\s*\]\s*$"
    r"|.*claim[,\t]better_if_resolved[,\t]flags|\s*<!doctype html>(?:\s*<(?:html|head|meta).*)*\s*<title>Screening: "
    r"|.*\n(?:\n  1\. .*\(proposed by |  No passage was proposed)",
    r'not legal advice\. A person decides\.\s*$|better_if_resolved(?s:.*)PAR1$|<sheet name="Verdicts"',
)
PAYLOAD = Output(
    "the result of a search",
    rf"{_json('format', 'question', 'ref')}|{_json('id', 'format', 'question')}",
    r"\nDocuments: [\d,]+ considered, \d+ delivered.*\n$",
)
MEASUREMENT = Output("a measurement", rf"{_json('ref', 'documents', 'k')}|[\d,]+ documents; [\d,]+ answerable")
AUDIT = Output("an audit", _json("documents", "findings"), r"(?:^|\n)Documents: [\d,]+\. Findings: .*\n$")
GRADES = Output("a run's grades", _json("format", "pool_id", "ref", "trace"), r"\nThe strict score rests on .*\n$")
POOL = Output("a pool", _json("format", "pool_id", "ref", "digest"))
AGENT_COPY = Output("an agent's copy of a pool", _json("pool_id", "questions"))
AGENT_RUN = Output("an agent's run", ending=r'"(?:answers?|tool_calls)": ')
CALL_LOG = Output("a log of calls", _json("at", "question|name"))
SKILL = Output("Liquet's skill", r"---\nname: liquet-archive\n")
LEARNED = Output("a learned file", r'\{\s*"format": \d+,\s*"kind": "liquet-learned"', is_private=True)
REPORT = Output("a report on runs", r"\s*<!doctype html>\n.*\n.*: how well it was screened</title>", is_private=True)
FORM = Output("a web form, the only kind that holds no answers", r"<!doctype html>\n<!-- A form written by Liquet\.")
CALENDAR = Output("a calendar of deadlines", r"BEGIN:VCALENDAR\s+VERSION:2\.0\s+PRODID:-//Liquet//")
BACKUP = Output("a backup of a desk", ending=r"desk\.jsonPK[\x05\x06]\x06", is_private=True)
