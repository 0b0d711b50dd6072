"""The two protocols, through their official SDKs. Each call is one request: retrying is the client's job."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from liquet.models.llm.messages import CallFailed, Conversation, Reply, Request, ToolCall
from liquet.models.llm.settings import Settings

_PASSING = (408, 409, 429)  # with any 5xx, the statuses that both SDKs would retry
_NO_KEY = "none"


class Provider:
    path: str
    _optional: tuple[tuple[str, tuple[str, ...]], ...]  # a parameter, and the words with which a server refuses it

    def __init__(self, settings: Settings, sdk: Any, client: Any) -> None:
        self._settings, self._sdk, self._refused = settings, sdk, set[str]()
        key = settings.key or _NO_KEY
        self._client = client(api_key=key, base_url=settings.url, timeout=settings.timeout, max_retries=0)

    def body(self, request: Request | Conversation) -> dict[str, Any]:
        return {name: value for name, value in self._body(request).items() if name not in self._refused}

    def send(self, body: Mapping[str, Any]) -> Reply:
        try:
            return self._send(body)
        except self._sdk.APITimeoutError:
            raise CallFailed(f"no reply came in {self._settings.timeout:g} s", may_pass=True) from None
        except self._sdk.APIConnectionError:
            raise CallFailed(f"the connection to {self._settings.url} failed", may_pass=True) from None
        except self._sdk.APIStatusError as error:
            status, said = error.status_code, self._settings.without_key(error.message)[:300]
            may_pass = (status in _PASSING or status >= 500) and "insufficient_quota" not in said
            wait = _retry_after(error.response.headers)
            raise CallFailed(f"the server answered {status} ({said})", status, may_pass=may_pass, wait=wait) from None
        except (self._sdk.APIError, ValueError, TypeError, AttributeError, LookupError):
            # The SDKs do not validate, so a reply of another shape fails wherever it is first touched.
            raise CallFailed("the server's reply does not follow the protocol") from None

    def does_without(self, body: Mapping[str, Any], failure: CallFailed) -> bool:
        """Whether the server refused an optional parameter, which is then left out."""
        for name, words in self._optional if failure.status in (400, 422, 500, 501) else ():
            if name in body and any(word in str(failure).lower() for word in (name, *words)):
                self._refused.add(name)
                return True
        return False

    def _body(self, request: Request | Conversation) -> dict[str, Any]:
        raise NotImplementedError

    def _send(self, body: Mapping[str, Any]) -> Reply:
        raise NotImplementedError


class OpenAI(Provider):
    path = "/chat/completions"
    _optional = (("response_format", ("json_schema", "structured")), ("temperature", ()), ("max_tokens", ()))

    def __init__(self, settings: Settings) -> None:
        import openai

        super().__init__(settings, openai, openai.OpenAI)

    def _body(self, request: Request | Conversation) -> dict[str, Any]:
        # OpenAI's reasoning models refuse a temperature and max_tokens, which other servers still need.
        most, is_current = self._settings.most_tokens, self._settings.is_official or "max_tokens" in self._refused
        messages = [{"role": "system", "content": request.fixed}, {"role": "user", "content": request.varying}]
        body = {"model": self._settings.model, "messages": messages}
        if isinstance(request, Conversation):
            asked = self._with_tools(request, messages)
        else:
            schema = request.schema if self._settings.is_official else request.bounded_schema or request.schema
            shape = {"name": "facts", "strict": True, "schema": schema}
            asked = {"response_format": {"type": "json_schema", "json_schema": shape}}
        return (
            body | asked | ({"max_completion_tokens": most} if is_current else {"max_tokens": most, "temperature": 0})
        )

    def _with_tools(self, request: Conversation, opening: list[Any]) -> dict[str, Any]:
        messages = list(opening)
        for reply, results in request.turns:
            calls = [
                {"id": each.id, "type": "function", "function": {"name": each.name, "arguments": each.arguments}}
                for each in reply.calls
            ]
            messages.append({"role": "assistant", "content": reply.text or None, "tool_calls": calls})
            answered = zip(reply.calls, results, strict=True)
            messages += [{"role": "tool", "tool_call_id": each.id, "content": result} for each, result in answered]
        tools = [{"type": "function", "function": each} for each in request.tools]
        return {"messages": messages, "tools": tools} | ({} if request.may_call else {"tool_choice": "none"})

    def _send(self, body: Mapping[str, Any]) -> Reply:
        answer = self._client.chat.completions.create(**body)
        message, ended = answer.choices[0].message, answer.choices[0].finish_reason
        fault = _fault("refusal" if message.refusal else ended, ("stop", None, "tool_calls"))
        counts = _count(answer.usage, "prompt_tokens"), _count(answer.usage, "completion_tokens")
        calls = tuple(ToolCall(e.id, e.function.name, e.function.arguments) for e in message.tool_calls or ())
        return Reply(str(message.content or ""), fault, *counts, calls)


class Anthropic(Provider):
    path = "/v1/messages"
    _optional = (("output_config", ("output format", "json_schema", "structured")),)

    def __init__(self, settings: Settings) -> None:
        import anthropic

        super().__init__(settings, anthropic, anthropic.Anthropic)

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
            said: list[Any] = [{"type": "text", "text": reply.text}] * bool(reply.text.strip())
            said += [
                {"type": "tool_use", "id": e.id, "name": e.name, "input": json.loads(e.arguments)} for e in reply.calls
            ]
            answered = zip(reply.calls, results, strict=True)
            told = [{"type": "tool_result", "tool_use_id": each.id, "content": result} for each, result in answered]
            messages += [{"role": "assistant", "content": said}, {"role": "user", "content": told}]
        tools = [
            {"name": e["name"], "description": e["description"], "input_schema": e["parameters"]} for e in request.tools
        ]
        return body | {"tools": tools} | ({} if request.may_call else {"tool_choice": {"type": "none"}})

    def _send(self, body: Mapping[str, Any]) -> Reply:
        answer = self._client.messages.create(**body)
        text = "".join(block.text for block in answer.content if block.type == "text")
        # Here input_tokens leaves out what was read from the provider's cache, or written to it.
        parts = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
        tokens_in = sum(_count(answer.usage, name) or 0 for name in parts) or None
        calls = tuple(ToolCall(e.id, e.name, json.dumps(e.input)) for e in answer.content if e.type == "tool_use")
        fault = _fault(answer.stop_reason, ("end_turn", "tool_use"))
        return Reply(text, fault, tokens_in, _count(answer.usage, "output_tokens"), calls)


def _fault(ended: str | None, whole: tuple[str | None, ...]) -> str | None:
    if ended in ("length", "max_tokens"):
        return "the reply was cut off at its token limit (raise LIQUET_MAX_TOKENS)"
    if ended in ("refusal", "content_filter"):
        return "the model refused"
    return None if ended in whole else f"the reply ended early ({ended})"


def _count(usage: object, name: str) -> int | None:
    count = getattr(usage, name, None)
    return count if isinstance(count, int) and count > 0 else None


def _retry_after(headers: Mapping[str, str]) -> float:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(headers[name]) / per_second
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0
