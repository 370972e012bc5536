"""The web application in this process: by Django's test client, or in a real browser."""

import itertools
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

_people = itertools.count(1)


class Site:
    """One partner's part of the shared home. Models can be imported once it exists."""

    def __init__(self, line):
        from tallyport.app.start import application

        with application(web=True):
            from tallyport.app.store.models import Partner

        self.line = line
        self.partner, _ = Partner.objects.get_or_create(slug=line.partner)

    def person(self, role, *, everywhere=False, **facts):
        """Limited to this partner, so that other tests' data is out of sight."""
        from tallyport.app.store.models import User

        number = next(_people)
        facts = {"name": f"Tester {number}", "password": "none", **facts}
        facts.setdefault("partner_ids", None if everywhere else [self.partner.pk])
        return User.objects.create(username=f"tester-{number}", role=role, **facts)

    def client(self, who=None):
        """`who` is a role or a user; with neither, nobody is signed in."""
        from django.test import Client

        client = Client(headers={"host": "localhost"})
        if who:
            client.user = self.person(who) if isinstance(who, str) else who
            client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
        return client

    def settle(self):
        """Do the worker's part for whatever has been uploaded or changed."""
        from tallyport.app.queue.settle import settle
        from tallyport.app.store.models import File

        # The queue refuses to work on a thread with Playwright's event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(
                settle, list(File.objects.filter(delivery__partner=self.partner))
            ).result()

    @contextmanager
    def worker(self):
        """The real worker, as `serve` runs it, but with no schedule."""
        from tallyport.app.queue.service import Service

        with Service():
            yield


@pytest.fixture
def site(line, monkeypatch):
    from django.utils import translation

    # Playwright keeps an event loop on this thread, which Django would take for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    yield Site(line)
    # A request leaves its language on this thread.
    translation.deactivate()


@pytest.fixture(scope="session")
def _servers():
    return []


@pytest.fixture
def address(site, _servers):
    from tallyport.app.web.server import create_server

    if not _servers:
        _servers.append(create_server(host="127.0.0.1", port=0))
        threading.Thread(target=_servers[0].run, daemon=True).start()
    return f"http://127.0.0.1:{_servers[0].effective_port}"


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    program = os.environ.get("TALLYPORT_TEST_BROWSER") or next(
        filter(None, map(shutil.which, names)), None
    )
    if not program:
        pytest.skip("Chromium is not on PATH, and TALLYPORT_TEST_BROWSER does not name it")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(site, address, chromium):
    """Gives a browser page for a role or a user. A script error or a policy breach fails."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(who=None, **options):
        contexts.append(chromium.new_context(base_url=address, **options))
        cookies = site.client(who).cookies.values()
        contexts[-1].add_cookies(
            [{"name": c.key, "value": c.value, "url": address} for c in cookies]
        )
        page = contexts[-1].new_page()
        page.on("pageerror", errors.append)
        page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
