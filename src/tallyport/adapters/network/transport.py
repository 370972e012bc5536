"""Connections that are made only to an address that has just been checked."""

from __future__ import annotations

import socket
import ssl
import time
from collections.abc import Iterable
from typing import Any

import httpcore2
import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.network.addresses import is_allowed, is_public
from tallyport.core.printable import one_line

MAX_SECONDS_PER_REQUEST = 600
"""In all: a server that sends a byte now and then never trips the time-out of a single read."""


class RefusedAddressError(RemoteError):
    """Trying again cannot help until an admin allows the host."""


class GuardedTransport(httpx2.HTTPTransport):
    def __init__(self, *, allowed_hosts: frozenset[str], verify: ssl.SSLContext | bool) -> None:
        # The base class takes no backend. Its own pool is never made, so none can be fallen into.
        self._backend = _GuardedBackend(allowed_hosts)
        self._pool = httpcore2.ConnectionPool(
            ssl_context=None if verify is True else httpx2.create_ssl_context(verify=verify),
            keepalive_expiry=5,
            network_backend=self._backend,
        )

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url = request.url
        if url.scheme not in ("http", "https") or not url.host or not 0 < (url.port or 1) < 2**16:
            raise RefusedAddressError(
                "The address is not a web address. It must start with http:// or https://."
            )
        self._backend.deadline = time.monotonic() + MAX_SECONDS_PER_REQUEST
        return super().handle_request(request)


def resolve(host: str, port: int) -> list[str]:
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def dial(address: str, port: int, timeout: float | None) -> httpcore2.NetworkStream:
    return httpcore2.SyncBackend().connect_tcp(address, port, timeout)


class _GuardedBackend(httpcore2.NetworkBackend):
    def __init__(self, allowed_hosts: frozenset[str]) -> None:
        self._allowed_hosts = allowed_hosts
        self.deadline = 0.0

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore2.NetworkStream:
        *others, last = self._addresses(host, port)
        for address in others:
            try:
                return _TimedStream(dial(address, port, timeout), self)
            except (httpcore2.ConnectError, httpcore2.ConnectTimeout):
                continue
        return _TimedStream(dial(last, port, timeout), self)

    def _addresses(self, host: str, port: int) -> list[str]:
        try:
            addresses = resolve(host, port)
        except (OSError, UnicodeError) as error:
            raise httpcore2.ConnectError from error
        if not is_allowed(host, port, self._allowed_hosts):
            addresses = list(filter(is_public, addresses))
        if not addresses:
            raise RefusedAddressError(
                f"The host {one_line(host)} is at a private address, so it was not contacted. "
                "If it is your own server, an admin can add it to the allowed hosts."
            )
        return addresses[:4]


class _TimedStream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream, backend: _GuardedBackend) -> None:
        self._stream, self._backend = stream, backend

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        if time.monotonic() > self._backend.deadline:
            raise httpcore2.ReadTimeout
        return self._stream.read(max_bytes, timeout)

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, timeout)

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore2.NetworkStream:
        secured = self._stream.start_tls(ssl_context, server_hostname, timeout)
        return _TimedStream(secured, self._backend)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
