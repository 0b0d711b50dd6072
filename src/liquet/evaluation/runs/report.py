"""Runs as one page that needs no script, in which every miss opens its dossier."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any

from markupsafe import Markup

from liquet.documents.document import Document
from liquet.documents.quotes import places_of
from liquet.evaluation.runs.saved import Run
from liquet.evaluation.runs.score import BUCKETS, score
from liquet.safe_text import json_text
from liquet.screening.output.highlight import Mark, runs
from liquet.templates import Templates

_MOST_IN_HISTORY = 30
_templates = Templates(__package__, filters={"plain": lambda e: "nothing" if e is None else json_text(e).strip('"')})
_STYLE = _templates.render("report.css")
POLICY = f"default-src 'none'; style-src 'sha256-{base64.b64encode(sha256(_STYLE.encode()).digest()).decode()}'"


def report(shown: Sequence[Run], saved: Iterable[Run]) -> str:
    """The history has the saved runs on the same dossiers as the first one shown."""
    dossiers = shown[0]["case_set"]["dossiers"]
    earlier = {each["name"]: each for each in (*saved, *shown) if each["case_set"]["dossiers"] == dossiers}
    history = [score(e, shown) for e in sorted(earlier.values(), key=lambda each: each["at"])[-_MOST_IN_HISTORY:]]
    scores = [scored | {"dossiers": _missed(run, scored)} for run in shown for scored in [score(run, shown)]]
    values = {"scores": scores, "history": history, "buckets": BUCKETS, "style": Markup(_STYLE), "policy": POLICY}
    return _templates.render("report.html", **values)


def _missed(run: Run, scored: Mapping[str, Any]) -> dict[str, Any]:
    names = {each["dossier"] for each in (*scored["facts_missed"], *(e for e in scored["rows"] if e["bucket"]))}
    missed = {}
    for at, case in enumerate(each for each in run["cases"] if each["key"]["dossier"] in names):
        name, reading = case["key"]["dossier"], case["result"].get("reading", {})
        facts = [each for each in scored["facts_missed"] if each["dossier"] == name]
        texts = {}
        for source, text in case["texts"].items():
            quotes = [(e["fact"], q) for e in facts for q in reading.get(e["fact"], {}).get("evidence", [])]
            marks = [Mark(q["start"], q["end"], "", fact, False) for fact, q in quotes if q.get("source") == source]
            keyed = [(e["fact"], q) for e in facts for q in case["key"]["evidence"].get(e["fact"], []) if len(q) > 3]
            marks += [Mark(*span, "", fact, True) for fact, q in keyed for span in places_of(q, text)[:1]]
            texts[source] = list(runs(Document(source, "", text), marks))
        missed[name] = {"at": at, "facts": facts, "texts": texts, "error": case["result"].get("error")}
    return missed
