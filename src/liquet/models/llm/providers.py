"""The two protocols: OpenAI's chat completions, which most servers speak, and Anthropic's messages."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from liquet.models.llm.messages import CallFailed, Conversation, Reply, Request, ToolCall
from liquet.models.llm.settings import Settings
from liquet.models.llm.transport import Transport

_REFUSING = (400, 422, 500, 501)
_REASONING = ("reasoning_content", "reasoning_details", "extra_content")  # as DeepSeek, OpenRouter and Gemini give it


class Provider:
    _optional: tuple[tuple[str, tuple[str, ...]], ...]  # a parameter, and the words with which a server refuses it

    def __init__(self, settings: Settings, path: str, headers: Mapping[str, str]) -> None:
        self._settings, self._refused = settings, set[str]()
        self.transport = Transport(settings, path, headers)

    def body(self, request: Request | Conversation) -> dict[str, Any]:
        return {name: value for name, value in self._body(request).items() if name not in self._refused}

    def send(self, body: Mapping[str, Any]) -> Reply:
        try:
            return self._reply(self.transport.post(body))
        except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
            raise CallFailed("the server's reply does not follow the protocol") from None

    def adapts(self, body: Mapping[str, Any], failure: CallFailed) -> bool:
        """Whether the server refused something that later requests can do without."""
        for name, words in self._optional if failure.status in _REFUSING else ():
            if name in body and any(word in str(failure).lower() for word in (name, *words)):
                self._refused.add(name)
                return True
        return False

    def _body(self, request: Request | Conversation) -> dict[str, Any]:
        raise NotImplementedError

    def _reply(self, answer: Any) -> Reply:
        raise NotImplementedError


class OpenAI(Provider):
    _optional = (
        ("response_format", ("json_schema", "structured")),
        ("temperature", ()),
        ("max_tokens", ()),
        ("store", ()),
    )

    def __init__(self, settings: Settings) -> None:
        address, key = urlsplit(settings.url), settings.key
        self._host, self._may_reason = address.hostname or "", True
        is_azure = bool(address.query) or self._host.endswith(".azure.com")
        headers = {"Authorization": f"Bearer {key}"} | ({"api-key": key} if is_azure else {})
        super().__init__(settings, "/chat/completions", headers if key else {})

    def adapts(self, body: Mapping[str, Any], failure: CallFailed) -> bool:
        """Some models take tools only while they do not reason, and others refuse to be told that."""
        is_unset = "tools" in body and "reasoning_effort" not in body
        if is_unset and failure.status in _REFUSING and "reasoning" in str(failure).lower():
            self._may_reason = False
            return True
        return super().adapts(body, failure)

    def _body(self, request: Request | Conversation) -> dict[str, Any]:
        messages = [{"role": "system", "content": request.fixed}, {"role": "user", "content": request.varying}]
        body = {"model": self._settings.model, "messages": messages, "store": False}
        if self._host == "openrouter.ai":
            body["provider"] = {"data_collection": "deny"}
        if isinstance(request, Conversation):
            body |= self._with_tools(request, messages)
        else:
            schema = request.schema if self._settings.is_official else request.bounded_schema or request.schema
            shape = {"name": "facts", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": shape}
        # OpenAI's reasoning models refuse a temperature and max_tokens, which other servers still need.
        most, is_current = self._settings.most_tokens, self._settings.is_official or "max_tokens" in self._refused
        return body | ({"max_completion_tokens": most} if is_current else {"max_tokens": most, "temperature": 0})

    def _with_tools(self, request: Conversation, opening: list[Any]) -> dict[str, Any]:
        messages = list(opening)
        for reply, results in request.turns:
            answered = zip(reply.calls, results, strict=True)
            messages += [reply.turn, *({"role": "tool", "tool_call_id": e.id, "content": told} for e, told in answered)]
        body = {"messages": messages, "tools": [{"type": "function", "function": each} for each in request.tools]}
        effort = {} if self._may_reason else {"reasoning_effort": "none"}
        return body | effort | ({} if request.may_call else {"tool_choice": "none"})

    def _reply(self, answer: Any) -> Reply:
        message, ended = answer["choices"][0]["message"], answer["choices"][0].get("finish_reason")
        fault = _fault("refusal" if message.get("refusal") else ended, ("stop", None, "tool_calls"))
        wanted = ((each["id"], each["function"]) for each in message.get("tool_calls") or ())
        calls = tuple(ToolCall(key, each["name"], each["arguments"]) for key, each in wanted)
        turn = {key: message[key] for key in ("content", "tool_calls", *_REASONING) if key in message}
        counts = _count(answer, "prompt_tokens"), _count(answer, "completion_tokens")
        return Reply(str(message.get("content") or ""), fault, *counts, calls, {"role": "assistant", **turn})


class Anthropic(Provider):
    _optional = (("output_config", ("output format", "json_schema", "structured")),)

    def __init__(self, settings: Settings) -> None:
        key = {"x-api-key": settings.key} if settings.key else {}
        super().__init__(settings, "/v1/messages", {"anthropic-version": "2023-06-01", **key})

    def _body(self, request: Request | Conversation) -> dict[str, Any]:
        messages: list[Any] = [{"role": "user", "content": request.varying}]
        body = {
            "model": self._settings.model,
            "system": [{"type": "text", "text": request.fixed, "cache_control": {"type": "ephemeral"}}],
            "messages": messages,
            "max_tokens": self._settings.most_tokens,
        }
        if isinstance(request, Request):
            return body | {"output_config": {"format": {"type": "json_schema", "schema": request.schema}}}
        for reply, results in request.turns:
            answered = zip(reply.calls, results, strict=True)
            told = [{"type": "tool_result", "tool_use_id": each.id, "content": result} for each, result in answered]
            messages += [reply.turn, {"role": "user", "content": told}]
        tools = [
            {"name": e["name"], "description": e["description"], "input_schema": e["parameters"]} for e in request.tools
        ]
        return body | {"tools": tools} | ({} if request.may_call else {"tool_choice": {"type": "none"}})

    def _reply(self, answer: Any) -> Reply:
        blocks = [each for each in answer["content"] if each["type"] != "text" or each["text"].strip()]
        text = "".join(each["text"] for each in answer["content"] if each["type"] == "text")
        # Here input_tokens leaves out what was read from the provider's cache, or written to it.
        parts = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        counts = sum(_count(answer, name) or 0 for name in parts) or None, _count(answer, "output_tokens")
        calls = tuple(ToolCall(e["id"], e["name"], json.dumps(e["input"])) for e in blocks if e["type"] == "tool_use")
        fault = _fault(answer["stop_reason"], ("end_turn", "tool_use"))
        return Reply(text, fault, *counts, calls, {"role": "assistant", "content": blocks})


def _fault(ended: str | None, whole: tuple[str | None, ...]) -> str | None:
    if ended in ("length", "max_tokens"):
        return "the reply was cut off at its token limit (raise LIQUET_MAX_TOKENS)"
    if ended in ("refusal", "content_filter"):
        return "the model refused"
    return None if ended in whole else f"the reply ended early ({ended})"


def _count(answer: Mapping[str, Any], name: str) -> int | None:
    count = (answer.get("usage") or {}).get(name)
    return count if isinstance(count, int) and count > 0 else None
