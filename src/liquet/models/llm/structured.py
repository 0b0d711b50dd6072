"""Asking a model for JSON, and finding it in the reply."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from liquet.models.llm.messages import CallFailed

TEXT: dict[str, Any] = {"type": "string"}
_OPENING = re.compile(r'\{\s*["}]|\[\s*[{\]]')
_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.)*+"?)|,(?=\s*[}\]])', re.DOTALL)


def object_of(**properties: Any) -> dict[str, Any]:
    """As strict structured output wants it: every key required, and no other allowed."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def list_of(each: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": each}


@contextmanager
def json_in(reply: str) -> Iterator[Any]:
    """Reasoning, a code fence or chatter may surround it. The call fails if the block finds it misshapen."""
    reply = reply.rpartition("</think>")[2]
    start = _OPENING.search(reply)
    try:
        tidied = _LAST_COMMA.sub(r"\1", reply[start.start() :] if start else "")
        yield json.JSONDecoder(strict=False).raw_decode(tidied)[0]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise CallFailed("the reply is not the JSON that was asked for") from None
