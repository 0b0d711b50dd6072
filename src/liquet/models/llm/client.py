"""One question to a model: accounted for, retried with backoff, and either whole or failed."""

import json
import random
import time
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from typing import Any

from liquet.models.llm.call_log import CallLog
from liquet.models.llm.messages import CallFailed, Conversation, Reply, Request
from liquet.models.llm.providers import Anthropic, OpenAI
from liquet.models.llm.settings import Settings

_LONGEST_WAIT = 120
_GIVE_UP_AFTER = 8  # questions in a row that the server never answered
_MOST_CHARACTERS_A_TOKEN = 7  # English has about four


class Client:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._provider = (Anthropic if settings.provider == "anthropic" else OpenAI)(settings)
        self._call_log = CallLog(settings.home, settings.daily_cap)
        self._not_before, self._failures = 0.0, list[CallFailed]()

    def preview(self, request: Request) -> dict[str, Any]:
        return {"url": self._provider.transport.url, "body": self._provider.body(request)}

    def ask(self, request: Request, about: str, usage: Counter[str]) -> str:
        return self.reply_to(request, about, usage).text

    def reply_to(self, request: Request | Conversation, about: str, usage: Counter[str]) -> Reply:
        """Raises `CallFailed`. What it used is added to `usage` either way."""
        if len(self._failures) >= _GIVE_UP_AFTER:
            raise CallFailed(f"no call was made, since the last {_GIVE_UP_AFTER} failed: {self._failures[-1]}")
        try:
            reply = self._with_retries(request, about, usage)
        except CallFailed as failure:
            self._failures += [failure] * (failure.may_pass or failure.status in (401, 403, 404))
            raise
        self._failures.clear()
        if fault := reply.fault or _truncation(request, reply):
            raise CallFailed(fault)
        return replace(reply, text=self.settings.without_key(reply.text))

    def _with_retries(self, request: Request | Conversation, about: str, usage: Counter[str]) -> Reply:
        retries = 0
        while True:
            time.sleep(max(0, self._not_before - time.monotonic()))
            body = self._provider.body(request)
            try:
                return self._call(body, about, usage)
            except CallFailed as failure:
                if self._provider.adapts(body, failure):
                    continue
                if not failure.may_pass or retries == self.settings.retries or failure.wait > _LONGEST_WAIT:
                    raise
                # Every thread waits, since a limit that one has met holds for all.
                wait = failure.wait if failure.wait > 0 else min(30, 2**retries) * random.uniform(0.5, 1)
                self._not_before, retries = max(self._not_before, time.monotonic() + wait), retries + 1

    def _call(self, body: dict[str, Any], about: str, usage: Counter[str]) -> Reply:
        digest = sha256(repr(body).encode("utf-8", "replace")).hexdigest()
        call = self._call_log.open_call(url=self.settings.url, model=self.settings.model, dossier=about, sha256=digest)
        started, reply, outcome = time.monotonic(), None, "interrupted"
        try:
            reply = self._provider.send(body)
            outcome = reply.fault or "answered"
            return reply
        except CallFailed as failure:
            outcome = f"status {failure.status}" if failure.status else str(failure)
            raise
        finally:
            used = {"milliseconds": round(1000 * (time.monotonic() - started))}
            if reply and reply.tokens_in:
                used |= {"tokens_in": reply.tokens_in, "tokens_out": reply.tokens_out or 0}
            usage.update(used, calls=1, unmetered=int(reply is not None and not reply.tokens_in))
            self._call_log.close_call(call, outcome=outcome, **used)


def _truncation(request: Request | Conversation, reply: Reply) -> str | None:
    """Some servers drop part of a long prompt and say nothing. Their count of tokens gives them away."""
    if not reply.tokens_in:
        return None
    parts = [request.fixed, request.varying]
    if isinstance(request, Conversation):
        parts += [json.dumps(request.tools), *(e for said, results in request.turns for e in (said.text, *results))]
    sent = len(" ".join(" ".join(parts).split()))
    fills_a_context = (
        any(0 <= 2**power - reply.tokens_in <= 8 for power in range(9, 18)) and sent > 4.6 * reply.tokens_in
    )
    if fills_a_context or sent > _MOST_CHARACTERS_A_TOKEN * reply.tokens_in:
        return (
            f"the server counted only {reply.tokens_in:,} tokens in {sent:,} characters, so it cut the prompt "
            "(lengthen its context, or lower LIQUET_WINDOW)"
        )
    return None
