"""A run against its key. A figure that was not measured is None, and never 0."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import sqrt
from statistics import median
from typing import Any

from liquet.evaluation.case_set import agrees
from liquet.evaluation.runs.saved import Run

Row = dict[str, Any]
QUALIFIES, FAILS, OPEN = VERDICTS = ("QUALIFIES", "FAILS", "INSUFFICIENT_INFORMATION")
NO_ANSWER = "no_answer"
CAVEAT = "This set was generated. Templated prose is easy, and a good score on it proves little about reading."

# Every miss is in exactly one.
BUCKETS = {
    NO_ANSWER: "It gave no verdict",
    "silence_as_satisfaction": "Open, and it said QUALIFIES",
    "silence_as_failure": "Open, and it said FAILS",
    "failure_passed": "FAILS, and it said QUALIFIES",
    "qualifier_failed": "QUALIFIES, and it said FAILS",
    "left_open": "Decided, and it left it open",
    "wrong_condition": "The right verdict, on another condition",
}
_WRONG = {
    (OPEN, QUALIFIES): "silence_as_satisfaction",
    (OPEN, FAILS): "silence_as_failure",
    (FAILS, QUALIFIES): "failure_passed",
    (QUALIFIES, FAILS): "qualifier_failed",
}


def score(run: Run, beside: Sequence[Run] = ()) -> dict[str, Any]:
    """A dossier that this run or one beside it learned from would flatter it, and so counts for none of them."""
    seen = {case["key"]["dossier"] for each in (run, *beside) for case in each["cases"] if case.get("learned_from")}
    cases = [each for each in run["cases"] if each["key"]["dossier"] not in seen]
    facts = [each for case in cases for each in _facts(case)]
    misread = {(each["dossier"], each["fact"]) for each in facts if not each["right"]}
    rows = [each for case in cases for each in _rows(case, run["schedule"]["tests"], misread)]
    missed = {each["dossier"] for each in rows if each["bucket"]}
    dossiers = [_dossier(case, missed) for case in cases if "exemptions" in case["key"]]
    planted, buckets = defaultdict[str, list[bool]](list), Counter(each["bucket"] for each in rows)
    for each in (each for each in dossiers if each["planted"]):
        planted[each["planted"]].append(each["whole"])
    false = {f"false_{each.lower()}": sum(e["got"] == each != e["want"] for e in rows) for each in (QUALIFIES, FAILS)}
    counts = {name: buckets[name] for name in BUCKETS} | false | {"unquoted": _unquoted(facts)}
    return {
        **{key: run.get(key) for key in ("name", "at", "arm", "setup", "case_set")},
        "title": run["arm"] + " + learned" * bool(run["setup"].get("learned")),
        "caveat": _caveat(run, len(run["cases"]) - len(cases)),
        "shares": _of_verdicts(rows, dossiers) | _of_facts(facts),
        "counts": counts if cases else dict.fromkeys(counts),
        "confusion": {
            a: {b: sum((e["want"], e["got"] or NO_ANSWER) == (a, b) for e in rows) for b in (*VERDICTS, NO_ANSWER)}
            for a in VERDICTS
        },
        "planted": {name: share(own) for name, own in planted.items()},
        "cost": _cost(run["cases"]),
        "curve": _curve(facts),
        "rows": rows,
        "facts_missed": [each for each in facts if not each["right"]],
    }


def figures(scored: Mapping[str, Any]) -> dict[str, float | None]:
    shares = {name: each and each["right"] / each["of"] for name, each in scored["shares"].items()}
    return {**shares, **scored["counts"], **scored["cost"]}


def share(outcomes: Iterable[bool], observations: float | None = None) -> dict[str, Any] | None:
    """With Wilson's 95 % interval. Outcomes that are not independent are worth fewer observations than their number."""
    outcomes = list(outcomes)
    if not (count := len(outcomes)):
        return None
    value, worth, z = sum(outcomes) / count, observations or count, 1.96
    middle, half = value * worth + z * z / 2, z * sqrt(value * (1 - value) * worth + z * z / 4)
    low, high = (round((middle + sign * half) / (worth + z * z), 3) + 0.0 for sign in (-1, 1))
    return {"right": sum(outcomes), "of": count, "value": round(value, 3), "low": low, "high": high}


def _share_of_rows(rows: Sequence[Row], is_right: Callable[[Row], bool]) -> dict[str, Any] | None:
    """One misread fact moves several verdicts, so a dossier's rows are one observation (Kish's effective size)."""
    sizes = Counter(each["dossier"] for each in rows).values()
    return share(map(is_right, rows), len(rows) ** 2 / sum(each * each for each in sizes)) if rows else None


def _rows(case: Row, tests: Mapping[str, list[str]], misread: set[tuple[str, str]]) -> Iterator[Row]:
    name, given = case["key"]["dossier"], {e["exemption_id"]: e for e in case["result"].get("exemptions", [])}
    for want in case["key"].get("exemptions", []):
        got = given.get(exemption := want["exemption_id"], {})
        verdict = got.get("verdict") if got.get("verdict") in VERDICTS else None
        conditions = want.get("deciding_condition"), got.get("deciding_condition")
        if verdict == want["verdict"]:
            bucket = None if conditions[0] == conditions[1] else "wrong_condition"
        else:
            bucket = _WRONG.get((want["verdict"], verdict), "left_open") if verdict else NO_ANSWER
        row = {"dossier": name, "exemption_id": exemption, "want": want["verdict"], "got": verdict, "bucket": bucket}
        blamed = [fact for fact in tests.get(exemption, ()) if bucket and (name, fact) in misread]
        yield row | {"want_condition": conditions[0], "got_condition": conditions[1], "misread": blamed}


def _dossier(case: Row, missed: set[str]) -> Row:
    key, result = case["key"], case["result"]
    claim = "claim" in result and result["claim"] == key.get("claim")
    better = "claim" in result and set(result["better_if_resolved"]) == set(key.get("better_if_resolved", []))
    whole = claim and better and key["dossier"] not in missed
    return {"planted": key.get("planted", {}).get("name"), "claim": claim, "better": better, "whole": whole}


def _of_verdicts(rows: Sequence[Row], dossiers: Sequence[Row]) -> dict[str, Any]:
    shares = {"verdicts": _share_of_rows(rows, _has_the_verdict)}
    for verdict, word in zip(VERDICTS, ("qualifies", "fails", "open"), strict=True):
        shares[f"{word}_recall"] = _share_of_rows([e for e in rows if e["want"] == verdict], _has_the_verdict)
        shares[f"{word}_precision"] = _share_of_rows([e for e in rows if e["got"] == verdict], _has_the_verdict)
    undecided_or_failed = [each for each in rows if each["want"] != QUALIFIES]
    shares["deciding_conditions"] = _share_of_rows(undecided_or_failed, lambda each: not each["bucket"])
    parts = {"claims": "claim", "better_if_resolved": "better", "whole_records": "whole"}
    return shares | {name: share(each[part] for each in dossiers) for name, part in parts.items()}


def _has_the_verdict(row: Row) -> bool:
    return bool(row["got"] == row["want"])


def _facts(case: Row) -> Iterator[Row]:
    """None from an arm that reads nothing. One that failed has missed them all."""
    key, result = case["key"], case["result"]
    for name, want in key["facts"].items() if "reading" in result or "error" in result else ():
        read = result.get("reading", {}).get(name, {})
        got, quotes = _asserted(read), [each["quote"] for each in read.get("evidence", []) if each.get("quote")]
        right = agrees(got, want, key.get("tolerance", {}).get(name, 0))
        keyed = key["evidence"].get(name) if right and got is not None else None
        on_point = any(_overlaps(quote, each) for quote in quotes for each in keyed) if keyed else None
        row = {"dossier": key["dossier"], "fact": name, "want": want, "got": got, "right": right, "quotes": quotes}
        yield row | {"status": read.get("status"), "confidence": read.get("confidence"), "on_point": on_point}


def _asserted(read: Row) -> Any:
    if read.get("status") == "conflicting":
        return {"conflict": read["values"]}
    if read.get("status") != "stated" or read.get("value") is not None:
        return read.get("value")
    return {"values": read["values"]} if read.get("values") else {"min": read.get("min"), "max": read.get("max")}


def _overlaps(quote: str, keyed: str) -> bool:
    """They share most of the shorter one's words, and the quote is not a whole page."""
    shorter, longer = sorted((set(re.findall(r"\w+", each.lower())) for each in (quote, keyed)), key=len)
    return bool(shorter) and len(shorter & longer) >= 0.6 * len(shorter) and len(quote) <= 3 * len(keyed) + 400


def _of_facts(facts: Sequence[Row]) -> dict[str, Any]:
    stated = [each for each in facts if each["want"] is not None]
    return {
        "fact_accuracy": share(each["right"] for each in facts),
        "fact_recall": share(each["right"] for each in stated),
        "fact_precision": share(each["right"] for each in facts if each["got"] is not None),
        "false_silence": share(each["status"] == "not_stated" for each in stated),
        "silence_kept": share(each["status"] == "not_stated" for each in facts if each["want"] is None),
        "evidence_on_point": share(each["on_point"] for each in facts if each["on_point"] is not None),
    }


def _unquoted(facts: Sequence[Row]) -> int | None:
    return sum(each["got"] is not None and not each["quotes"] for each in facts) if facts else None


def _curve(facts: Sequence[Row]) -> list[Row]:
    """Precision, as facts are taken from the most confident down. One with no confidence is taken first."""
    said, stated = [e for e in facts if e["got"] is not None], sum(each["want"] is not None for each in facts)
    points = []
    for least in sorted({round(each["confidence"] or 1, 2) for each in said}, reverse=True) if stated else ():
        taken = [each for each in said if round(each["confidence"] or 1, 2) >= least]
        coverage, precision = (
            sum(e["want"] is not None for e in taken) / stated,
            sum(e["right"] for e in taken) / len(taken),
        )
        points.append({"confidence": least, "coverage": round(coverage, 4), "precision": round(precision, 4)})
    return points


def _cost(cases: Sequence[Row]) -> dict[str, float | None]:
    """Tokens and cost are given only if every call was metered. A reply from the cache adds nothing."""
    used, seconds = [e for case in cases if (e := case["result"].get("usage"))], sorted(e["seconds"] for e in cases)
    cost: dict[str, float | None] = {"seconds_median": round(median(seconds), 4), "seconds_slowest": seconds[-1]}
    for name in ("calls", "cached", "tokens_in", "tokens_out", "cost"):
        is_known = used and (name == "cached" or all(name in each for each in used))
        cost[name] = round(sum(each.get(name, 0) for each in used), 6) if is_known else None
    return cost


def _caveat(run: Run, left_out: int) -> str | None:
    if left_out:
        return f"The scores leave out {left_out} of these {len(run['cases'])} dossiers, which were learned from."
    if seen := run.get("learned_from"):  # a run that 0.1.0 saved does not say which
        return f"It learned from {seen} of these dossiers, which flatters its scores. Run it again."
    return CAVEAT if run["case_set"]["generated"] else None
