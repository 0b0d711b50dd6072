"""What is sent to a model, and what comes back, whichever the provider."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from liquet.errors import LiquetError


@dataclass(frozen=True, slots=True)
class Request:
    fixed: str  # the same for every dossier, and sent first, so that a provider can cache it
    varying: str
    schema: Mapping[str, Any]  # of the reply
    bounded_schema: Mapping[str, Any] | None = None  # the same with a limit on its length, for a server of one's own


@dataclass(frozen=True, slots=True)
class ToolCall:
    id: str
    name: str
    arguments: str  # JSON, unless the model erred


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    fault: str | None  # why it is not a whole answer
    tokens_in: int | None
    tokens_out: int | None
    calls: tuple[ToolCall, ...] = ()
    turn: Mapping[str, Any] | None = None  # as it must be sent back, with any thinking and its signature


@dataclass(frozen=True, slots=True)
class Conversation:
    fixed: str
    varying: str
    tools: Sequence[Mapping[str, Any]]  # name, description and parameters
    turns: Sequence[tuple[Reply, Sequence[str]]] = ()  # each reply that called tools, with their results
    may_call: bool = True


class CallFailed(LiquetError):
    def __init__(self, cause: str, status: int | None = None, *, may_pass: bool = False, wait: float = 0) -> None:
        super().__init__(cause)
        self.status, self.may_pass, self.wait = status, may_pass, wait
