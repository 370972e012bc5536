from __future__ import annotations

import base64
import hmac
import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import uuid4

import httpx2

from tallyport.adapters.destinations.failures import is_about_the_parcel
from tallyport.adapters.destinations.port import GoneError, Notes, Parcel, ParcelError
from tallyport.adapters.destinations.webhook.settings import WebhookSettings, signing_key
from tallyport.adapters.network import open_client, remote_errors, shown_host, status_error


@contextmanager
def connect(settings: WebhookSettings, *, allowed_hosts: frozenset[str]) -> Iterator[Receiver]:
    with open_client(allowed_hosts=allowed_hosts, follow_redirects=False) as http:
        yield Receiver(http, settings)


class Receiver:
    def __init__(self, http: httpx2.Client, settings: WebhookSettings) -> None:
        self._http, self._url, self._key = http, settings.url, signing_key(settings.secret)

    def check(self, *, now: datetime) -> str:
        event = {"type": "ping", "timestamp": now.isoformat(), "data": {}}
        self._post(f"msg_{uuid4().hex}", json.dumps(event).encode(), now=now)
        return "The receiver took a signed test event."

    def send(self, parcel: Parcel, notes: Notes, *, now: datetime) -> None:
        self._post(parcel.id, parcel.body.encode(), now=now)

    def _post(self, message_id: str, body: bytes, *, now: datetime) -> None:
        timestamp = str(int(now.timestamp()))
        signature = hmac.digest(self._key, f"{message_id}.{timestamp}.".encode() + body, "sha256")
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        # Streamed, so that the answer's body is never read, however long it is.
        with (
            remote_errors(self._url),
            self._http.stream("POST", self._url, content=body, headers=headers) as response,
        ):
            if response.is_success:
                return
        if response.status_code == 410:
            raise GoneError(
                f"The server {shown_host(self._url)} wants no more events (HTTP 410). "
                "Sending stays paused until you resume it."
            )
        error = status_error(response)
        if is_about_the_parcel(response.status_code):
            raise ParcelError(str(error), retry_after=error.retry_after)
        raise error
