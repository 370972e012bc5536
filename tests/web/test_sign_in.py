from playwright.sync_api import expect

PASSWORD = "a long enough phrase"


def link_for(site, user):
    return site.line.call("sign-in-link", user.username).out.strip().partition(":8000")[2]


def test_a_link_signs_in_once_and_lets_a_password_be_set(site, visit):
    user = site.person("analyst", password="!")
    link, page = link_for(site, user), visit()
    page.goto(link)
    page.get_by_role("button", name="Sign in").click()
    page.goto("/account/")
    page.get_by_label("New password", exact=True).fill(PASSWORD)
    page.get_by_label("New password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Set password").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert site.client().post(link).status_code == 404
    sent = {"username": user.username.upper(), "password": PASSWORD}
    assert site.client().post("/sign-in/", sent).status_code == 302


def test_guessing_is_stopped_whatever_the_case_of_the_name(site):
    user = site.person("admin")
    user.set_password(PASSWORD)
    user.save()
    for name in [user.username, user.username.upper(), user.username.title()] * 2:
        site.client().post("/sign-in/", {"username": name, "password": "wrong"})
    right = site.client().post("/sign-in/", {"username": user.username, "password": PASSWORD})
    assert right.status_code == 429


def test_a_disabled_person_is_signed_out(site):
    client = site.client("admin")
    client.user.disabled_at = client.user.last_login
    client.user.save()
    assert client.get("/account/").url.startswith("/sign-in/")


def test_a_post_without_the_csrf_token_is_refused(site):
    client = site.client("admin")
    client.handler.enforce_csrf_checks = True
    assert client.post("/sign-out/").status_code == 403
    assert "default-src 'none'" in client.get("/account/")["Content-Security-Policy"]
