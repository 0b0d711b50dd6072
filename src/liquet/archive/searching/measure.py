"""How well search does on questions whose answers are known, beside what chance would do."""

import random
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from math import comb
from pathlib import Path
from typing import Any

from liquet.archive.searching.search import Options, Search
from liquet.archive.snapshot import Snapshot, say_near
from liquet.errors import LiquetError

_DRAWS = 2000
_FIXTURE = {
    "tides": "The moon pulls the sea, and so the tide rises twice a day.",
    "bread/yeast": "Yeast makes dough rise.",
    "bread/ovens": "A hot oven gives a loaf its crust. Yeast dies there.",
    "bells": "A bell is cast in bronze.",
}
_ITS_QUESTIONS = [("moon tide", ["tides"]), ("oven crust", ["bread/"]), ("yeast", ["bread/ovens"])]
_ITS_QUESTIONS += [("bronze bell", ["tides"]), ("penguins", []), ("dough", [])]
_ITS_RESULT = {"hit@1": 0.5, "hit@k": 0.75, "mrr": 0.625, "chance": 0.5833, "refused": 0.5}


def chance(count: int, golden: int, k: int) -> float:
    """That k documents, drawn blindly, include a right one."""
    return 1 - comb(count - golden, min(k, count)) / comb(count, min(k, count))


@cache
def chance_by_draws(count: int, golden: int, k: int) -> float:
    draw = random.Random(0).sample
    return sum(min(draw(range(count), min(k, count))) < golden for _ in range(_DRAWS)) / _DRAWS


def measure(search: Search, questions: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    _prove_the_ruler()
    return _measured(search, questions)


def _prove_the_ruler() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in _FIXTURE.items():
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, f"{name}.md").write_text(text)
        search = Search(Snapshot(Path(folder), keep_index=False), Options(k=2))
    found = _measured(search, ({"id": text, "question": text, "gold": gold} for text, gold in _ITS_QUESTIONS))
    if {key: found[key] for key in _ITS_RESULT} != _ITS_RESULT or round(chance(629, 49, 8), 3) != 0.479:
        raise LiquetError("The measurement does not reproduce its own known result, so it reports nothing.")


def _measured(search: Search, questions: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    rows = [_row(search, each) for each in questions]
    known, negatives = ([each for each in rows if bool(each["gold"]) == kind] for kind in (True, False))
    kept = [each for each in known if each["finding"] != "not_found"]
    return {
        "ref": search.snapshot.ref,
        "documents": len(search.considered),
        "k": search.options.k,
        "answerable": len(known),
        "negatives": len(negatives),
        "hit@1": _mean(each["rank"] == 1 for each in known),
        "hit@k": _mean(bool(each["rank"]) for each in known),
        "mrr": _mean(1 / each["rank"] if each["rank"] else 0 for each in known),
        "chance": _mean(each["chance"] for each in known),
        "chance_by_draws": _mean(each["chance_by_draws"] for each in known),
        "kept": _mean(each["finding"] != "not_found" for each in known),
        "hit@1_of_kept": _mean(each["rank"] == 1 for each in kept),
        "evidence_delivered": _mean(each["evidence_delivered"] for each in known if "evidence_delivered" in each),
        "refused": _mean(each["finding"] == "not_found" for each in negatives),
        "sweep": _sweep(known, negatives),
        "questions": rows,
    }


def _row(search: Search, line: Mapping[str, Any]) -> dict[str, Any]:
    golden, payload = _golden(search.snapshot, line), search.ask(line["question"])
    row = {"id": line["id"], "gold": len(golden), "finding": payload["finding"], "confidence": payload["confidence"]}
    if golden:
        sizes = max(len(search.considered), len(golden)), len(golden), search.options.k
        row["rank"] = next((at for at, e in enumerate(payload["excerpts"], 1) if e["document"] in golden), None)
        row |= {"chance": round(chance(*sizes), 4), "chance_by_draws": chance_by_draws(*sizes)}
    if golden and (evidence := _texts(line, "evidence")):
        given = "".join("".join(p["text"].split()) for each in payload["excerpts"] for p in each["passages"])
        row["evidence_delivered"] = any("".join(each.split()) in given for each in evidence)
    return row


def _golden(snapshot: Snapshot, line: Mapping[str, Any]) -> set[str]:
    if "gold" not in line:
        raise LiquetError(f'The question {line["id"]} has no "gold". Give [] if the archive has no answer.')
    golden = set[str]()
    for name in _texts(line, "gold"):
        profile = snapshot.resolve(name.removesuffix(".md")).profile
        found = (
            {profile.id} if profile else {each for each in snapshot.profiles if each.startswith(name.rstrip("/") + "/")}
        )
        if not found:
            raise LiquetError(
                f'The question {line["id"]} names "{name}", which the archive lacks. '
                + say_near(name, snapshot.profiles)
            )
        golden |= found
    return golden


def _texts(line: Mapping[str, Any], key: str) -> list[str]:
    value = line.get(key) or []
    return [str(each) for each in (value if isinstance(value, list) else [value])]


def _sweep(known: Sequence[Mapping[str, Any]], negatives: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """What each other threshold would keep and refuse. Search uses 0."""
    return [
        {
            "threshold": least,
            "kept": _mean(each["confidence"] >= least for each in known),
            "refused": _mean(each["confidence"] < least for each in negatives),
        }
        for least in (sorted({0, *(each["confidence"] for each in (*known, *negatives))}) if negatives else ())
    ]


def _mean(values: Iterable[float]) -> float | None:
    """None is for what was not measured."""
    values = list(values)
    return round(sum(values) / len(values), 4) if values else None
