"""An admin puts `serve` behind the shipped HTTPS proxy, and people use it from there."""

import hashlib
import os
import re

import httpx2
import pytest

from tests.line.drivers import wait_until
from tests.servers.caddy import caddy
from tests.servers.process import free_port

pytestmark = pytest.mark.thorough

PASSWORD = "a long way round"


def submit(browser, path, *, form=None, files=None, headers=None, **fields):
    hidden = re.findall(
        r'type="hidden" name="(\w+)" value="([^"]*)"', browser.get(form or path).text
    )
    return browser.post(path, data=dict(hidden) | fields, files=files, headers=headers)


def test_people_work_through_the_proxy(separate, notice):
    port, upstream = free_port(), free_port()
    address = separate.env["TALLYPORT_URL"] = f"https://localhost:{port}"
    assert separate.run(notice("lamp.pdf", "Item: Lamp", "Price: 12")).status == 0
    server = separate.start("serve", "--port", upstream)
    link = re.findall(r"https://\S+", "".join(server.stdout.readline().decode() for _ in "12"))[1]

    with caddy(port=port, upstream=upstream) as proxy:

        def browser():
            options = {"verify": proxy.trust, "trust_env": False, "timeout": 120}
            return httpx2.Client(base_url=address, headers={"Origin": address}, **options)

        with browser() as admin:
            welcome = submit(admin, link)
            assert (welcome.status_code, welcome.headers["Location"]) == (302, "/")
            assert "Strict-Transport-Security" in welcome.headers
            secure = {cookie.name for cookie in admin.cookies.jar if cookie.secure}
            assert secure == {"tallyport_session", "tallyport_csrf"}
            password = {"part": "password", "new_password1": PASSWORD, "new_password2": PASSWORD}
            elsewhere = {"Origin": "https://elsewhere.example"}
            assert submit(admin, "/account/", headers=elsewhere, **password).status_code == 403
            assert admin.post("/account/", data=password).status_code == 403
            assert submit(admin, "/account/", **password).status_code == 302
            tab = "/manage/partners/1/notices/"
            made = submit(admin, f"{tab}links/", form=tab).text
            sending = re.search(rf"{address}(/send/[\w-]+/)", made)[1]
            assert f"<loc>{address}/catalogue/" in admin.get("/catalogue/sitemap.xml").text

        with browser() as partner:
            large = b"%PDF-1.4\n" + os.urandom(60 << 20)
            assert submit(partner, sending, files={"files": ("big.pdf", large)}).status_code == 302
            assert list(
                separate.home.glob(f"blobs/originals/*/{hashlib.sha256(large).hexdigest()}")
            )
            assert submit(partner, sending).status_code == 400

        def sign_in(name, password, claimed):
            with browser() as visitor:
                facts = {"username": name, "password": password}
                forwarded = {"X-Forwarded-For": claimed}
                return submit(visitor, "/sign-in/", headers=forwarded, **facts).status_code

        # Everyone comes from the proxy's address, and may claim any other.
        assert [sign_in("ana", "wrong", f"192.0.2.{n}") for n in range(5)] == [200] * 4 + [429]
        assert sign_in("admin", PASSWORD, "192.0.2.4") == 302

        server.kill()
        with browser() as partner:
            assert partner.get(sending, headers={"Referer": address + sending}).status_code == 502
        wait_until(lambda: "/send/" in proxy.log.read_text())
        for log in (proxy.log, separate.home / "logs/tallyport.jsonl"):
            assert "/send/SECRET" in log.read_text() and sending not in log.read_text()
