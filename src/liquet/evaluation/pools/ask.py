"""A pool's questions, put to a language model that has the archive's tools."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from liquet.archive.agents.calls import Toolbox, fetched_by
from liquet.archive.agents.instructions import WITH_TOOLS
from liquet.atomic import replacing
from liquet.errors import LiquetError
from liquet.evaluation.pools.run import read_run
from liquet.models.llm.client import Client
from liquet.models.llm.messages import CallFailed, Conversation, Reply, ToolCall
from liquet.safe_text import json_text

_MOST_CALLS_A_TURN = 20


class Asking:
    """The run is saved after each answer, and one that exists is continued."""

    def __init__(self, pool_id: str, toolbox: Toolbox, client: Client, out: Path, most_turns: int) -> None:
        self._toolbox, self._client, self._out, self._most_turns = toolbox, client, out, most_turns
        self._run: dict[str, Any] = {"format": 1, "pool_id": pool_id, "model": client.settings.model, "answers": []}
        if out.is_file() and out.stat().st_size:
            earlier = read_run(out, pool_id).model_dump(exclude_unset=True)
            if earlier.get("model") != client.settings.model:
                raise LiquetError(f"{out} is a run of {earlier.get('model') or 'another agent'}. Choose another --out.")
            self._run = earlier
        self._save()

    def unanswered(self, questions: Sequence[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
        done = {each["id"] for each in self._run["answers"]}
        return [each for each in questions if each["id"] not in done]

    def ask(self, name: str, question: str) -> str | None:
        """Returns why it failed, if it did. A failure is no answer, and the next run tries it again."""
        turns, calls, usage = list[tuple[Reply, Sequence[str]]](), list[dict[str, Any]](), Counter[str]()
        while True:
            may_call = len(turns) < self._most_turns
            try:
                reply = self._client.reply_to(
                    Conversation(WITH_TOOLS, question, self._toolbox.described, turns, may_call), name, usage
                )
            except CallFailed as failure:
                return str(failure)
            if not (reply.calls and may_call):
                break
            turns.append((reply, list(self._results(reply.calls, calls))))
        self._run["answers"].append({"id": name, "answer": reply.text, "tool_calls": calls, "usage": dict(usage)})
        self._save()
        return None

    def _results(self, wanted: Sequence[ToolCall], trace: list[dict[str, Any]]) -> Iterator[str]:
        for at, call in enumerate(wanted):
            trace.append(noted := {"name": call.name, "args": {}, "fetched": {}})
            try:
                noted["args"] = arguments = _arguments(call)
                if at >= _MOST_CALLS_A_TURN:
                    raise LiquetError(f"Make at most {_MOST_CALLS_A_TURN} calls at once.")
                result = self._toolbox.call(call.name, arguments)
                noted["fetched"] = fetched_by(call.name, result)
            except LiquetError as error:
                result = {"error": str(error)}
            yield json_text(result)

    def _save(self) -> None:
        with replacing(self._out) as stream:
            stream.write(f"{json_text(self._run, indent=1)}\n".encode())


def _arguments(call: ToolCall) -> dict[str, Any]:
    try:
        return dict(json.loads(call.arguments or "{}"))
    except (ValueError, TypeError, RecursionError) as error:
        raise LiquetError("The arguments are not a JSON object.") from error
