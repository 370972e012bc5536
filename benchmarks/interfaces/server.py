"""A real `tallyport serve`, with one client for its REST API and one for its pages."""

from __future__ import annotations

import html
import re
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx2

from benchmarks.interfaces.home import TALLYPORT, Home, NotDoneError, Partner
from tests.servers.process import HOST, free_port, running

_PATIENCE_SECONDS = 600
_WARMING_SECONDS = 3
"""Nobody uploads in the very instant in which a server starts."""


class Server(ExitStack):
    def __init__(self, home: Home, *, works: bool = True) -> None:
        super().__init__()
        self.home, port = home, free_port()
        token, link = home.prepare("keys")
        command = [TALLYPORT, "serve", "--port", port, *["--no-worker"] * (not works)]
        options: dict[str, Any] = {"base_url": f"http://{HOST}:{port}", "trust_env": False}
        options |= {"timeout": _PATIENCE_SECONDS, "follow_redirects": True}
        bearer = {"Authorization": f"Bearer {token}"}
        with ExitStack() as started:
            started.enter_context(
                running(command, folder=home.path.parent, port=port, env=home.environment)
            )
            self._api = started.enter_context(httpx2.Client(headers=bearer, **options))
            self._browser = started.enter_context(httpx2.Client(**options))
            self.page(link)
            self.post(link, {})
            self.enter_context(started.pop_all())
        time.sleep(_WARMING_SECONDS * works)

    def api(self, path: str, **sent: Any) -> Any:
        """A POST, if anything is sent."""
        return _sound(self._api.request("POST" if sent else "GET", f"/api{path}", **sent)).json()

    def page(self, path: str) -> httpx2.Response:
        return _sound(self._browser.get(path))

    def post(self, path: str, form: dict[str, Any], **sent: Any) -> httpx2.Response:
        guard = {"X-CSRFToken": self._browser.cookies["tallyport_csrf"]}
        return _sound(self._browser.post(path, data=form, headers=guard, **sent))

    def upload_by_api(self, files: list[Path], partner: Partner, form: dict[str, str]) -> None:
        form = form | {"partner": partner.slug}
        receipts = self.api("/uploads", data=form, files=_attached(files))
        self._wait_for(receipts["files"][0]["file"]["delivery"])

    def upload_by_page(self, files: list[Path], partner: Partner, form: dict[str, str]) -> None:
        card = self.post("/upload/", form | {"partner": partner.id}, files=_attached(files)).url
        self._wait_for(int(card.path.split("/")[2]))
        self.page(card.path)

    def _wait_for(self, delivery: int) -> None:
        start = time.monotonic()
        while not all(file["settled"] for file in self.api(f"/deliveries/{delivery}")["files"]):
            if (waited := time.monotonic() - start) > _PATIENCE_SECONDS:
                raise NotDoneError(f"delivery {delivery} never settled")
            # Less and less often, since asking takes the server from its work.
            time.sleep(0.04 + waited / 25)


def form_in(page: httpx2.Response, *names: str) -> dict[str, str]:
    found = re.findall(rf'name="({"|".join(names)})" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def _attached(files: list[Path]) -> list[tuple[str, tuple[str, bytes]]]:
    return [("files", (file.name, file.read_bytes())) for file in files]


def _sound(response: httpx2.Response) -> httpx2.Response:
    if not response.is_success:
        raise NotDoneError(f"{response.url.path} answered {response.status_code}")
    return response
