"""A tool call, checked and carried out, and a note of what it handed over."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError, validate_call

from liquet.archive.agents.tools import Result
from liquet.errors import LiquetError
from liquet.schedule.problems import suggestion

FETCHING = ("read_clean_content", "get_passage", "get_work_metadata")


class Toolbox:
    def __init__(self, tools: Iterable[Callable[..., Result]]) -> None:
        self._tools = {each.__name__: each for each in tools}
        self._checked = {name: validate_call(each) for name, each in self._tools.items()}

    @cached_property
    def described(self) -> list[dict[str, Any]]:
        return [
            {
                "name": name,
                "description": inspect.getdoc(each),
                "parameters": TypeAdapter(cast(Any, each)).json_schema(),
            }
            for name, each in self._tools.items()
        ]

    def call(self, name: str, arguments: Mapping[str, Any]) -> Result:
        if name not in self._tools:
            raise LiquetError(f'There is no tool "{name[:100]}". {suggestion(name[:100], self._tools)}')
        try:
            return self._checked[name](**{key: value for key, value in arguments.items() if value is not None})
        except ValidationError as error:
            faults = dict.fromkeys(f"{str(each['loc'][0])[:100]}: {each['msg']}." for each in error.errors()[:5])
            known = ", ".join(inspect.signature(self._tools[name]).parameters)
            raise LiquetError(f"{' '.join(faults)} {name} takes: {known}.") from error


def fetched_by(name: str, result: Result) -> dict[str, list[str]]:
    """The anchors that a call returned, by document. A search only points, so it fetches nothing."""
    if name not in FETCHING:
        return {}
    return {result["document"]: [each["anchor"] for each in result.get("passages", [])]}
