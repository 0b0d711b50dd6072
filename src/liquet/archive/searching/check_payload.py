"""Whether a payload keeps the rules of search, whoever made it."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, get_args

from liquet.archive.files.anchors import ANCHOR, Paragraph, anchor_of, without_repeat
from liquet.archive.files.profile import Trust
from liquet.archive.searching.payload import FINDINGS, FORMAT, NOT_SUFFICIENT, RULES
from liquet.archive.searching.search import markings
from liquet.archive.snapshot import Snapshot
from liquet.archive.versions import not_in_force
from liquet.errors import LiquetError
from liquet.values.days import day_from

_COUNTS = ("format", "k", "limit", "spent", "considered", "delivered", "withheld")
_PAYLOAD: dict[str, type] = dict.fromkeys(_COUNTS, int) | dict.fromkeys(("question", "ref", "finding"), str)
_PAYLOAD |= {"withheld_by_rule": dict, "excerpts": list}
_EXCERPT = dict.fromkeys(("document", "title", "tier", "trust", "adjudication"), str) | {"passages": list}
_PASSAGE = {"anchor": str, "text": str}
_WORDS = {"tier": ("A", "B"), "trust": get_args(Trust), "adjudication": ("proposed", "adjudicated", "unknown")}
_KINDS = {int: "a whole number, 0 or more", str: "text", dict: "an object", list: "a list"}
_PLACEHOLDER = re.compile(r"(?i)\W*(?:todo|tbd|string|placeholder|question)?\W*|<.*>")


def faults(payload: Mapping[str, Any], snapshot: Snapshot | None = None) -> list[str]:
    if misshapen := list(_shape(payload)):
        return misshapen
    return [*_accounts(payload), *_excerpts(payload), *(_against(payload, snapshot) if snapshot else ())]


def unnamed_in(instructions: str, payloads: list[Any]) -> list[str]:
    """The states and markings that an agent may meet, and that its instructions never name."""
    excerpts = [each for payload in payloads if not any(_shape(payload)) for each in payload["excerpts"]]
    met = {each[key] for each in excerpts for key in ("trust", "adjudication")} - {"unknown"}
    names = [*FINDINGS, NOT_SUFFICIENT.strip("[]"), "Tier A", "Tier B", *sorted(met)]
    plain = re.sub(r"[`*\"]", "", instructions)
    return [
        f'The instructions never name "{each}".'
        for each in names
        if not re.search(rf"(?i)(?<![\w-]){re.escape(each)}(?![\w-])", plain)
    ]


def _misfits(value: Any, shape: Mapping[str, type], name: str) -> Iterator[str]:
    if not isinstance(value, dict):
        yield f"{name} is not an object."
        return
    for key, kind in shape.items():
        if type(value.get(key)) is not kind or (kind is int and value[key] < 0):
            yield f'{name} has no "{key}".' if key not in value else f'"{key}" of {name.lower()} is not {_KINDS[kind]}.'


def _shape(payload: Any) -> Iterator[str]:
    if misfits := list(_misfits(payload, _PAYLOAD, "The payload")):
        yield from misfits
        return
    yield from _misfits(payload["withheld_by_rule"], dict.fromkeys(payload["withheld_by_rule"], int), "The rules")
    ledger = payload.get("ledger", {})
    yield from _misfits(ledger, dict.fromkeys(ledger if isinstance(ledger, dict) else (), str), "The ledger")
    yield from _misfits(payload.get("options", {}), {}, '"options"')
    for at, excerpt in enumerate(payload["excerpts"], 1):
        yield from (misfits := list(_misfits(excerpt, _EXCERPT, f"Excerpt {at}")))
        for passage in () if misfits else excerpt["passages"]:
            yield from _misfits(passage, _PASSAGE, f"A passage of excerpt {at}")


def _accounts(payload: Mapping[str, Any]) -> Iterator[str]:
    format_, k, limit, spent, considered, delivered, withheld = (payload[key] for key in _COUNTS)
    finding, by_rule, excerpts = payload["finding"], Counter(payload["withheld_by_rule"]), payload["excerpts"]
    names = [each["document"] for each in excerpts]
    size = sum(len(passage["text"].encode(errors="replace")) for each in excerpts for passage in each["passages"])
    ledger = payload.get("ledger")
    named = Counter((ledger or {}).values())
    unnamed = {"excluded", "unreadable"} if payload.get("options", {}).get("public") else set()
    adds_up = named <= by_rule and (by_rule - named).keys() <= unnamed
    rules = [
        (format_ == FORMAT, f"The format is {format_}, and not {FORMAT}."),
        (not _PLACEHOLDER.fullmatch(payload["question"]), "The question is empty, or a placeholder."),
        (re.fullmatch(r"sha256-tree:(?!(.)\1*$)[0-9a-f]{64}", payload["ref"]), "The ref is not a real digest."),
        (considered and k and limit, "It considered nothing, or its k or its limit is 0."),
        (considered == delivered + withheld, f"{considered} considered is not {delivered} + {withheld}."),
        (delivered == len(excerpts), f"It says {delivered} delivered, and has {len(excerpts)} excerpts."),
        (len(excerpts) <= k, f"It has more excerpts than k, which is {k}."),
        (len(set(names)) == len(names), "A document has two excerpts."),
        (withheld == by_rule.total(), f"The rules account for {by_rule.total()} of the {withheld} withheld."),
        (by_rule.keys() <= set(RULES), f"There is no rule {', '.join(sorted(by_rule.keys() - set(RULES)))}."),
        (spent == size, f"It says {spent} bytes were spent, and the passages have {size}."),
        (max(spent, size) <= limit, f"It spent more than its limit of {limit}."),
        (finding in FINDINGS, f'"{finding}" is not a finding.'),
        (finding != "not_found" or not excerpts, "It says not_found, and has excerpts."),
        (finding == "not_found" or excerpts or by_rule["over_budget"], f"It says {finding}, and has no excerpt."),
        (ledger is None or adds_up, "The ledger does not add up to withheld_by_rule."),
        (not set(names).intersection(ledger or ()), "A document is both delivered and withheld."),
    ]
    return (fault for holds, fault in rules if not holds)


def _excerpts(payload: Mapping[str, Any]) -> Iterator[str]:
    for excerpt in payload["excerpts"]:
        name, anchors = excerpt["document"], [each["anchor"] for each in excerpt["passages"]]
        yield from (f'{name}: "{excerpt[key]}" is no {key}.' for key in _WORDS if excerpt[key] not in _WORDS[key])
        if not anchors and excerpt.get("citable") is not False:
            yield f"{name} has no passage, and does not say that it cannot be cited."
        if len(set(anchors)) < len(anchors):
            yield f"{name} has a passage twice."
        for anchor, each in zip(anchors, excerpt["passages"], strict=True):
            if not re.fullmatch(ANCHOR, anchor) or without_repeat(anchor) != anchor_of(each["text"]):
                yield f"{name}#{anchor}: the anchor is not that of the text."


def _against(payload: Mapping[str, Any], snapshot: Snapshot) -> Iterator[str]:
    options = payload.get("options", {})
    snapshot = snapshot.public if options.get("public") else snapshot
    names, unnamed = (
        (set(snapshot.in_indexes()), {})
        if options.get("walk") == "index"
        else (set(snapshot.profiles), snapshot.unnamed)
    )
    try:
        past = not_in_force(snapshot, day_from(options.get("as_of")))
    except LiquetError as error:
        yield str(error)
        return
    delivered, by_rule = {each["document"] for each in payload["excerpts"]}, Counter(payload["withheld_by_rule"])
    if payload["ref"] != snapshot.ref:
        yield f"The archive's ref is {snapshot.ref}. It has changed, or is another one."
    if payload["considered"] != (count := len(names) + sum(unnamed.values())):
        yield f"It considered {payload['considered']} documents, and the archive has {count}."
    if "ledger" in payload and delivered | payload["ledger"].keys() != names:
        yield "The ledger and the excerpts do not name the archive's documents."
    if by_rule["unreadable"] - unnamed.get("unreadable", 0) != sum(
        not snapshot.profiles[each].readable for each in names
    ):
        yield "It miscounts the files that cannot be read."
    if by_rule["excluded"] < len(names & past):
        yield "It excludes fewer documents than are verdicts, deprecated or not in force."
    for excerpt in payload["excerpts"]:
        if not (profile := snapshot.profiles.get(name := excerpt["document"])):
            yield f"The archive has no document {name}."
            continue
        true, paragraphs = markings(snapshot, profile), snapshot.paragraphs(name)
        yield from (f'{name}: its {e} is "{true[e]}".' for e in ("title", *_WORDS) if excerpt[e] != true[e])
        if name in past:
            yield f"{name} is a verdict, is deprecated or is not in force, and must be excluded."
        for each in excerpt["passages"]:
            if not any(_has(paragraph, each["anchor"], each["text"]) for paragraph in paragraphs):
                yield f"{name}#{each['anchor']}: the archive does not have this text there."


def _has(paragraph: Paragraph, anchor: str, text: str) -> bool:
    """A passage is a whole paragraph, or whole lines of a list under their own anchor."""
    if anchor == paragraph.anchor:
        return text.split() == paragraph.text.split()
    return anchor in paragraph.aliases and f"\n{text}\n" in f"\n{paragraph.text}\n"
