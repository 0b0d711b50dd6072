"""One request to the address that the user named, and to no other. Retrying is the client's job.

The providers' SDKs are not used, since they follow redirects and take headers and keys from variables of their own.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urlsplit

import httpx2

from liquet.models.llm.messages import CallFailed
from liquet.models.llm.settings import Settings
from liquet.sockets import is_loopback

_PASSING = (408, 409, 429)  # with any 5xx, the statuses that are worth another try


class Transport:
    def __init__(self, settings: Settings, path: str, headers: Mapping[str, str]) -> None:
        address = urlsplit(settings.url)
        self._settings, self.url = settings, address._replace(path=address.path + path).geturl()
        self._client = httpx2.Client(
            headers={"Content-Type": "application/json", **headers},
            timeout=settings.timeout,
            follow_redirects=False,
            # A proxy may carry only what it cannot read.
            trust_env=address.scheme == "https" and not is_loopback(address.hostname or ""),
        )

    def post(self, body: Mapping[str, Any]) -> Any:
        try:
            response = self._client.post(self.url, content=json.dumps(body))
        except httpx2.TimeoutException:
            raise CallFailed(f"no reply came in {self._settings.timeout:g} s", may_pass=True) from None
        except httpx2.HTTPError:
            raise CallFailed(f"the connection to {self._settings.url} failed", may_pass=True) from None
        if response.is_success:
            return response.json()
        status, said = response.status_code, self._settings.without_key(response.text)[:500]
        if status < 400:
            said = "a redirect, which is never followed: set LIQUET_BASE_URL to the server's own address"
        may_pass = (status in _PASSING or status >= 500) and "insufficient_quota" not in said
        wait = _retry_after(response.headers)
        raise CallFailed(f"the server answered {status} ({said})", status, may_pass=may_pass, wait=wait)


def _retry_after(headers: Mapping[str, str]) -> float:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            return float(headers[name]) / per_second
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0
