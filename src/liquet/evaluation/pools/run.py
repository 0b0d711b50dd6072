"""An agent's answers to a pool, and what its tools really fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from liquet.archive.files.anchors import ANCHOR
from liquet.archive.snapshot import Snapshot
from liquet.documents.files import read_objects
from liquet.errors import LiquetError
from liquet.evaluation.pools.pool import say_invalid

_WHOLE = "*"


class _Open(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class Call(_Open):
    name: str
    args: dict[str, Any] | None = None
    fetched: dict[str, list[str]] | None = None  # where the tools themselves noted it
    question: str | None = None  # in a server's log


class Answer(_Open):
    id: str
    answer: str | None = None
    tool_calls: list[Call] | None = None


class Run(_Open):
    pool_id: str
    answers: list[Answer]


@dataclass
class Fetched:
    anchors: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by document

    def has(self, name: str, anchors: list[str]) -> bool:
        """Any of these paragraphs. With none named, anything of the document."""
        own = self.anchors.get(name)
        return own is not None and (not anchors or not own.isdisjoint([_WHOLE, *anchors]))


def read_run(path: Path, pool_id: str) -> Run:
    try:
        run = Run.model_validate(read_objects(path)[0])
    except ValidationError as error:
        raise LiquetError(f"{path} is not a run. {say_invalid(error)}") from error
    if run.pool_id != pool_id:
        raise LiquetError(f"{path} answers the pool {run.pool_id}, and not {pool_id}.")
    if len({each.id for each in run.answers}) < len(run.answers):
        raise LiquetError(f"{path} answers a question twice.")
    return run


def read_log(path: Path) -> list[Call]:
    try:
        return [Call.model_validate(e) for e in read_objects(path)] if not path.is_file() or path.stat().st_size else []
    except ValidationError as error:
        raise LiquetError(f"{path} is not a log of `liquet mcp`. {say_invalid(error)}") from error


def fetched_in(calls: list[Call], snapshot: Snapshot) -> Fetched:
    fetched = Fetched()
    for call in calls:
        for name, anchors in call.fetched.items() if call.fetched is not None else _asked_for(call, snapshot):
            fetched.anchors[name].update(anchors)
    return fetched


def _asked_for(call: Call, snapshot: Snapshot) -> Iterator[tuple[str, list[str]]]:
    """What a call in an agent's own trace would have fetched. Clients put a prefix on a tool's name."""
    arguments: Mapping[str, Any] = call.args or {}
    texts = [each for each in arguments.values() if isinstance(each, str)]
    if not (profile := next(filter(None, (snapshot.cited(each.partition("#")[0]).profile for each in texts)), None)):
        return
    if call.name.endswith("get_work_metadata"):
        yield profile.id, []
    elif profile.tier == "A" and call.name.endswith("read_clean_content"):
        yield profile.id, [_WHOLE]
    elif profile.tier == "A" and call.name.endswith("get_passage"):
        anchors, reach = [each.anchor for each in snapshot.paragraphs(profile.id)], arguments.get("context")
        reach = min(5, reach) if isinstance(reach, int) else 0
        for each in re.findall(ANCHOR, str(arguments)):
            if (found := snapshot.resolve(profile.id, each)).paragraph and found.profile is profile:
                at = anchors.index(found.paragraph.anchor)
                yield profile.id, anchors[max(0, at - reach) : at + reach + 1]
