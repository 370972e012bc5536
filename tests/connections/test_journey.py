"""An admin connects a partner's portal in a real browser."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.servers.portal import PASSWORD, USERNAME


@pytest.fixture
def page(site, visit, portal):
    yield visit(site.person("admin", everywhere=True))
    site.partner.sources.all().delete()
    site.line.call("hosts", "remove", portal.host)


def test_a_portal_is_added_and_its_password_is_nowhere_to_be_found(site, page, portal):
    answers = []

    def keep(route):
        answer = route.fetch()
        answers.append(answer.body())
        route.fulfill(response=answer)

    def press(name):
        page.get_by_role("button", name=name).click()

    page.route("**/manage/**/", keep)
    page.route("**/new/?*", keep)
    page.goto(f"/manage/partners/{site.partner.pk}/")
    page.locator(".tabs").get_by_text("Sources").click()
    page.get_by_role("link", name="Web portal").click()
    page.locator("[name=pack]").select_option("notices")
    page.locator("[name=set_url]").fill(portal.url)
    page.locator("[name=set_username]").fill(USERNAME)
    page.get_by_label("Password").fill(PASSWORD)
    outcome = page.locator("#outcome")

    # The password is typed once: the browser keeps it through a mistake and two tests.
    press("Save")
    expect(outcome).to_contain_text("Choose how to log in")
    page.locator("[name=set_login]").select_option("form")
    press("Test connection")
    expect(outcome).to_contain_text("private address")
    assert portal.requests == []
    press(f"Allow {portal.host}")
    expect(outcome).to_contain_text("It lists 7 files.")
    expect(outcome).to_contain_text("flyer-0.pdf")
    assert not site.partner.sources.exists()
    press("Save")
    expect(page.locator("#status")).to_contain_text("Not used yet")

    expect(page.get_by_label("Password")).to_have_value("")
    press("Test connection")
    expect(outcome).to_contain_text("It lists 7 files.")
    page.get_by_role("link", name="Allowed hosts").click()
    expect(page.locator("main")).to_contain_text(portal.host)

    home = site.line.home
    files = [*home.glob("tallyport.sqlite3*"), *home.glob("logs/*")]
    # Read by another process: closing a file here would drop this one's SQLite locks.
    stored = subprocess.run(["cat", *files], capture_output=True, check=True).stdout
    assert site.partner.sources.get().ref.encode() in stored
    assert len(answers) >= 8
    # Its plain first word is the same in HTML, JSON and an encoded form.
    for content in (stored, *answers):
        assert PASSWORD.split()[0].encode() not in content
