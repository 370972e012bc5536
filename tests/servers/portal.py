"""A supplier's portal on loopback.

with Portal(login="form") as portal:
    portal.put("korea.pdf", content)    # add or change; portal.remove(name); portal.is_down = True
    PortalSettings(**portal.settings()), portal.allowed_hosts
    portal.downloads                    # the names sent in full; portal.requests is everything
"""

import base64
import hashlib
import mimetypes
import secrets
from email.utils import formatdate
from html import escape
from http.cookies import SimpleCookie
from urllib.parse import quote

from tests.servers.loopback import Answer, Loopback, redirect

USERNAME, PASSWORD = "agency", "s3cret pássword"
_FIRST_CHANGE = 1_700_000_000
_LOGIN_PAGE = """<html><body><form action="/search"><input name="q"></form>
<form method="post" action="/login"><input type="hidden" name="csrf" value="{csrf}">
<input name="account"><input type="password" name="word"><button name="go" value="1">Enter</button>
</form></body></html>"""


class Portal(Loopback):
    def __init__(self, *, login="none", per_page=50, validators=("ETag", "Last-Modified")):
        super().__init__()
        self.login, self.per_page, self.validators = login, per_page, validators
        self.url = f"{self.origin}/flyers"
        self.files = {}
        self.downloads = []
        self.sessions = set()
        self.is_down = False
        self.link_suffix = ""
        self._changes = 0
        self._csrf = secrets.token_hex(8)

    def settings(self, **others):
        account = {"username": USERNAME, "password": PASSWORD} if self.login != "none" else {}
        return {"url": self.url, "login": self.login, "pause_seconds": 0, **account, **others}

    def put(self, name, content):
        self._changes += 1
        self.files[name] = content, formatdate(_FIRST_CHANGE + 60 * self._changes, usegmt=True)

    def remove(self, name):
        del self.files[name]

    def answer(self, request):
        if self.is_down:
            return Answer("<h1>Back soon</h1>", 503)
        if request.path == "/login":
            return self._log_in(request)
        if self.login == "basic" and request.headers["Authorization"] != _basic():
            return Answer("Who is it?", 401, {"WWW-Authenticate": 'Basic realm="portal"'})
        if self.login == "form" and _cookie(request, "session") not in self.sessions:
            return redirect("/login")
        if request.path == "/flyers":
            return self._page(int(request.query.get("page", 1)))
        name = request.path.removeprefix("/files/")
        return self._file(name, request) if name in self.files else Answer("Not found", 404)

    def _log_in(self, request):
        expected = {"csrf": self._csrf, "account": USERNAME, "word": PASSWORD, "go": "1"}
        if request.form != expected or _cookie(request, "csrf") != self._csrf:
            page = _LOGIN_PAGE.format(csrf=self._csrf)
            return Answer(page, headers={"Set-Cookie": f"csrf={self._csrf}; Path=/"})
        self.sessions.add(session := secrets.token_hex(8))
        return redirect("/flyers", 303, **{"Set-Cookie": f"session={session}; Path=/"})

    def _page(self, number):
        end = number * self.per_page
        links = [
            f'<li><a href="files/{quote(name)}{escape(self.link_suffix)}">{escape(name)}</a>'
            for name in list(self.files)[end - self.per_page : end]
        ]
        more = f'<a rel="next" href="?page={number + 1}">Next</a>' if end < len(self.files) else ""
        return Answer(f'<html><body><a href="/about">About</a><ul>{"".join(links)}</ul>{more}')

    def _file(self, name, request):
        content, modified = self.files[name]
        known = {"ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"', "Last-Modified": modified}
        headers = {header: known[header] for header in self.validators}
        asked = request.headers["If-None-Match"] or request.headers["If-Modified-Since"]
        if asked in headers.values():
            return Answer(status=304, headers=headers)
        self.downloads.append(name)
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return Answer(content, headers={"Content-Type": kind, **headers})


def _basic():
    return "Basic " + base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()


def _cookie(request, name):
    found = SimpleCookie(request.headers["Cookie"] or "").get(name)
    return found and found.value
