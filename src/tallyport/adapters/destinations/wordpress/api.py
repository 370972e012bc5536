"""Requests to a site's REST API, and its refusals in plain words."""

from __future__ import annotations

import html
import json
import re
from functools import cached_property
from typing import Any
from uuid import uuid4

import httpx2

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.destinations.failures import is_about_the_parcel
from tallyport.adapters.destinations.port import ParcelError
from tallyport.adapters.destinations.wordpress.settings import WordpressSettings
from tallyport.adapters.network import remote_errors, shown_host, status_error
from tallyport.adapters.network.addresses import is_allowed, is_public
from tallyport.adapters.network.transport import resolve
from tallyport.core.printable import one_line

_MOST_BYTES = 20_000_000
_PATIENCE = httpx2.Timeout(60, connect=10)


class ApiError(ParcelError):
    """WordPress itself said no."""

    def __init__(self, message: str, answer: dict[str, Any]) -> None:
        super().__init__(message)
        self.code, self.data = answer["code"], answer.get("data") or {}


class Api:
    def __init__(
        self, http: httpx2.Client, settings: WordpressSettings, allowed_hosts: frozenset[str]
    ) -> None:
        self._http, self._home, self._allowed_hosts = http, settings.url, allowed_hosts
        self._host = shown_host(settings.url)
        self._auth = (settings.username, settings.password.get_secret_value())

    def get(self, route: str, **query: Any) -> Any:
        # A cached "there is no such post" would lead to a second one.
        return self.call("GET", route, query | {"_": uuid4().hex})

    def post(self, route: str, fields: dict[str, Any], **query: Any) -> Any:
        return self.call("POST", route, query, json=fields)

    def call(self, method: str, route: str, query: dict[str, Any], **content: Any) -> Any:
        address = self._address(route, query, is_pretty=self._is_pretty)
        response, answer = self._request(method, address, auth=self._auth, **content)
        if response.is_success and answer is not None:
            return answer
        raise self._refusal(response, answer)

    @cached_property
    def _is_pretty(self) -> bool:
        """Found without credentials. `?rest_route=` needs no permalinks, but some sites bar it."""
        self._require_privacy()
        responses = []
        for is_pretty in (False, True):
            address = self._address("/", {"_fields": "namespaces"}, is_pretty=is_pretty)
            response, answer = self._request("GET", address)
            # A site may keep its index from visitors, and then says so in the API's own form.
            if _is_refusal(answer) or (isinstance(answer, dict) and "namespaces" in answer):
                return is_pretty
            responses.append(response)
        if responses[0].status_code not in (200, 404):
            raise status_error(responses[0])
        raise RemoteError(
            f"No WordPress API answers at {self._host}. "
            "Give the site's home page, and check that no plugin turns the REST API off."
        )

    def _require_privacy(self) -> None:
        with remote_errors(self._home):
            home = httpx2.URL(self._home)
        if home.scheme == "https":
            return
        host, port = home.raw_host.decode("ascii"), home.port or 80
        try:
            is_own = is_allowed(host, port, self._allowed_hosts)
            is_own = is_own and not any(map(is_public, resolve(host, port)))
        except (OSError, UnicodeError):
            raise RemoteError(f"The host {self._host} was not found. Check the address.") from None
        if not is_own:
            raise RemoteError(
                f"The password would go to {self._host} unencrypted, so nothing was sent. "
                "Use https://, unless it is an allowed host on your private network."
            )

    def _address(self, route: str, query: dict[str, Any], *, is_pretty: bool) -> httpx2.URL:
        with remote_errors(self._home):
            if is_pretty:
                return httpx2.URL(f"{self._home}/wp-json{route}", params=query)
            return httpx2.URL(f"{self._home}/", params={"rest_route": route, **query})

    def _request(
        self, method: str, address: httpx2.URL, **options: Any
    ) -> tuple[httpx2.Response, Any]:
        body = bytearray()
        with (
            remote_errors(address),
            self._http.stream(method, address, timeout=_PATIENCE, **options) as response,
        ):
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > _MOST_BYTES:
                    return response, None
        try:
            answer = json.loads(body)
        except (ValueError, RecursionError):
            return response, None
        return response, answer if isinstance(answer, dict | list) else None

    def _refusal(self, response: httpx2.Response, answer: Any) -> RemoteError:
        status = response.status_code
        if response.is_success:
            return ParcelError(
                f"The answer from {self._host} is not the JSON that WordPress sends. "
                "A plugin or a firewall may be in the way."
            )
        if status == 401:
            return RemoteError(
                f"WordPress at {self._host} did not accept the user name and application password. "
                "Check both, and that the web server passes on the Authorization header."
            )
        if _is_refusal(answer) and (status == 404 or is_about_the_parcel(status)):
            said = html.unescape(re.sub(r"<[^<>]*>", " ", str(answer.get("message", ""))[:1000]))
            said = " ".join(one_line(said).replace('"', "'").split())[:200]
            message = f'WordPress refused: "{said}".'
            if status == 403:
                message += " Give the user the role Editor."
            return ApiError(message, answer)
        error = status_error(response)
        return ParcelError(str(error)) if is_about_the_parcel(status) else error


def _is_refusal(answer: Any) -> bool:
    return isinstance(answer, dict) and isinstance(answer.get("code"), str) and "message" in answer
