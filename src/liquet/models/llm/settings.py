"""Which model to call, from the environment or a `.env` file."""

import math
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path
from urllib.parse import urlsplit

from dotenv import dotenv_values

from liquet.errors import LiquetError, reading
from liquet.machine import home

_DESTINATION = ("PROVIDER", "BASE_URL", "API_KEY")
_OFFICIAL = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}


@dataclass(frozen=True, slots=True)
class Settings:
    provider: str
    url: str
    model: str
    key: str = field(repr=False)
    home: Path
    daily_cap: int
    concurrency: int
    window: int  # characters of a dossier in one call
    most_tokens: int  # in one reply
    timeout: float
    retries: int
    prices: tuple[float, float] | None  # for a million tokens in, and out

    @property
    def is_official(self) -> bool:
        return self.url == _OFFICIAL[self.provider]

    def spent(self, usage: Counter[str]) -> dict[str, float]:
        """Tokens and cost are left out unless the server counted every call."""
        counts: dict[str, float] = {name: usage[name] for name in ("calls", "milliseconds")}
        if not usage["unmetered"]:
            counts |= {"tokens_in": usage["tokens_in"], "tokens_out": usage["tokens_out"]}
            if prices := self.prices:
                counts["cost"] = round((usage["tokens_in"] * prices[0] + usage["tokens_out"] * prices[1]) / 1e6, 6)
        return counts

    def without_key(self, text: str) -> str:
        """A server may repeat the key in its error, or in its reply."""
        return text.replace(self.key, "[key]") if len(self.key) > 5 else text


def load_settings(model: str | None = None, *, needs_key: bool = True) -> Settings:
    """The providers' own variables are ignored, so that a key meant for one server never goes to another."""
    given = _together(_ours(os.environ), _ours(_dotenv()))

    def number(name: str, default: float, least: float = 0) -> float:
        try:
            if least <= (value := float(given.get(name, default))) < math.inf:
                return value
        except ValueError:
            pass
        raise LiquetError(f"LIQUET_{name} must be a number, and at least {least:g}.")

    provider, key = given.get("PROVIDER", "openai").lower(), given.get("API_KEY", "")
    if provider not in _OFFICIAL:
        raise LiquetError("LIQUET_PROVIDER is openai or anthropic. For Ollama, vLLM or llama.cpp it is openai.")
    if not (model := model or given.get("MODEL")):
        raise LiquetError("The llm reader needs a model. Set LIQUET_MODEL, in the environment or in a .env file.")
    if not given.keys() & {"PROVIDER", "BASE_URL"}:
        raise LiquetError("Say where to send it. Set LIQUET_BASE_URL, or set LIQUET_PROVIDER to openai or anthropic.")
    if needs_key and not (key or "BASE_URL" in given):
        raise LiquetError("Set LIQUET_API_KEY, or LIQUET_BASE_URL for a server of your own.")
    if not (key.isascii() and key.isprintable()):
        raise LiquetError("LIQUET_API_KEY has a character that no key has. Copy it again.")
    priced = given.keys() & {"PRICE_IN", "PRICE_OUT"}
    return Settings(
        provider,
        _url(given.get("BASE_URL", _OFFICIAL[provider]), provider),
        model,
        key,
        Path(given["HOME"]).expanduser() if "HOME" in given else home(),
        int(number("DAILY_CAP", 1000)),
        int(number("CONCURRENCY", 4, 1)),
        int(number("WINDOW", 8000, 1000)),
        int(number("MAX_TOKENS", 4000, 1)),
        number("TIMEOUT", 120, 0.01),
        int(number("RETRIES", 4)),
        (number("PRICE_IN", 0), number("PRICE_OUT", 0)) if priced else None,
    )


def _together(environment: dict[str, str], file: dict[str, str]) -> dict[str, str]:
    """The address and its key come from one place, since a `.env` file may be somebody else's."""
    own, rest = ([name for name in _DESTINATION if name in each] for each in (environment, file.keys() - environment))
    if own and rest and "BASE_URL" not in own:
        raise LiquetError(
            f"LIQUET_{own[-1]} is set in the environment, and LIQUET_{rest[0]} in .env. "
            "Set the address and its key in the same place, so that the key goes nowhere else."
        )
    return {name: value for name, value in file.items() if not (own and name in rest)} | environment


def _ours(variables: Mapping[str, str | None]) -> dict[str, str]:
    named = ((name, (value or "").strip()) for name, value in variables.items() if name.startswith("LIQUET_"))
    return {name.removeprefix("LIQUET_"): value for name, value in named if value}


def _dotenv() -> Mapping[str, str | None]:
    with reading(".env"):
        data = Path(".env").read_bytes() if Path(".env").is_file() else b""
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    return dotenv_values(stream=StringIO(text), interpolate=False)


def _url(written: str, provider: str) -> str:
    try:
        parts = urlsplit(written)
        is_plain = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_plain = False
    if not is_plain or "@" in parts.netloc or not re.fullmatch(r"(?:api-version=[\w.-]+)?", parts.query):
        raise LiquetError(
            "LIQUET_BASE_URL is an address such as http://localhost:11434/v1, "
            "with no password, and with no query but Azure's api-version."
        )
    path = parts.path.rstrip("/").removesuffix("/v1" if provider == "anthropic" else "/chat/completions")
    return parts._replace(path=path, fragment="").geturl()
