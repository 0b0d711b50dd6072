"""Calling a language model: settings, the two protocols, and a ledger of every call."""

from typing import TYPE_CHECKING

from liquet.extras import require

if TYPE_CHECKING:
    from liquet.models.llm.client import Client


def connect(model: str | None, purpose: str, *, needs_key: bool = True) -> "Client":
    """The client for the provider that the user has set up. Nothing is sent yet."""
    require("llm", purpose)
    from liquet.models.llm.client import Client
    from liquet.models.llm.settings import load_settings

    return Client(load_settings(model, needs_key=needs_key))
