import io

import pytest

from tests.servers.loopback import Answer, Loopback, redirect
from tests.servers.portal import PASSWORD

SECRET = "correct-horse"
pytestmark = pytest.mark.usefixtures("undone")


def secrets_of(source):
    from tallyport.app.store.credentials import unseal

    source.refresh_from_db()
    return unseal(source.credentials)


def test_a_source_is_refused_allowed_tested_and_shown_without_its_password(line, source, portal):
    refused = line.call("source", "test", source.ref)
    assert refused.status == 1
    assert f"tallyport hosts allow {portal.host}" in refused.out
    assert portal.requests == []

    assert portal.host in line.call("hosts", "allow", portal.url, "--json").json["hosts"]
    trial = line.call("source", "test", source.ref, "--json")
    assert (trial.status, trial.json["files"], len(trial.json["names"])) == (0, 7, 5)
    assert portal.downloads == []

    shown = line.call("source", "show", source.ref, "--json").json
    assert (shown["state"], shown["credentials"]) == ("not_tried", ["password"])
    assert shown["due_at"]
    for command in (("show", source.ref), ("list",), ("list", "--partner", line.partner)):
        for form in ((), ("--json",)):
            printed = line.call("source", *command, *form).out
            assert source.ref in printed
            assert "s3cret" not in printed

    assert portal.host not in line.call("hosts", "remove", portal.host).out
    assert line.call("source", "test", source.ref).status == 1


def test_a_host_that_a_portal_redirects_to_is_not_offered(line, source, portal):
    line.call("hosts", "allow", portal.host)
    with Loopback() as other:
        portal.routes["/flyers"] = redirect(f"{other.origin}/")
        trial = line.call("source", "test", source.ref, "--json").json
        portal.routes["/flyers"] = redirect(f"http://localhost:{other.port}/")
        by_name = line.call("source", "test", source.ref, "--json").json
    assert [(t["works"], t["host_to_allow"]) for t in (trial, by_name)] == [(False, None)] * 2
    assert other.requests == []


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        (["--set", f"password={SECRET}"], "--secret password=env:NAME"),
        (["--secret", f"password={SECRET}"], "--secret password=env:NAME"),
        (["--secret", SECRET], "one of: password"),
        (["--set", SECRET], "FIELD=VALUE"),
        (["--secret", f"password=env:{SECRET}"], "is not set"),
        (["--secret", f"password=file:{SECRET}"], "cannot be read"),
        (["--set", f"url=https://ana:{SECRET}@portal.example/"], "their own fields"),
        (["--set", f"url=https://ana:a/{SECRET}@portal.example/"], "their own fields"),
        (["--set", f"url=ana:{SECRET}@portal.example"], "their own fields"),
        (["--set", f"pasword={SECRET}"], "Choose from: url,"),
        (["--set", f"pause_seconds={SECRET}"], "pause_seconds: Input should be a valid number"),
        (["--set", "username=a\0b"], "not text"),
        (["--set", "url="], "url: This field is required."),
        (["--name", "n" * 101], "at most 100"),
        ([], "Say what to change"),
    ],
)
def test_a_wrong_call_changes_nothing_and_repeats_no_credential(line, source, options, way_out):
    before = source.settings
    result = line.call("source", "change", source.ref, *options)
    assert (result.status, way_out in result.err, SECRET in result.err) == (2, True, False)
    assert (secrets_of(source), source.settings) == ({"password": PASSWORD}, before)


def test_a_refused_source_makes_no_partner(line):
    from tallyport.app.store.models import Partner

    scope = ("--pack", "notices", "--partner", "never-made")
    assert "Choose from: folder" in line.call("source", "add", "ftp", *scope).err
    assert "path: This field is required" in line.call("source", "add", "folder", *scope).err
    assert not Partner.objects.filter(slug="never-made").exists()


def test_a_credential_is_read_kept_and_taken_away(line, source, tmp_path, monkeypatch):
    def after(*options):
        result = line.call("source", "change", source.ref, *options)
        assert result.status == 0, result.err
        return secrets_of(source)

    (path := tmp_path / "password").write_bytes(b"from a file\r\n")
    assert after("--secret", f"password=file:{path}") == {"password": "from a file"}
    monkeypatch.setattr("sys.stdin", io.StringIO("piped\n"))
    assert after("--secret", "password") == {"password": "piped"}
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("tallyport.cli.given_settings.getpass", lambda prompt: f"at {prompt}!")
    assert after("--secret", "password") == {"password": "at Password: !"}
    assert after("--set", "link_pattern=*.pdf") == {"password": "at Password: !"}
    assert after("--set", "password=", "--set", "login=none") == {}


def test_a_new_address_needs_the_credential_again_and_forgets_the_items(line, source, portal):
    source.items.create(key="old.pdf", hashes=[], state="missing")
    type(source).objects.filter(pk=source.pk).update(failures=4, missing=1, due_at=None)
    change, again = ("source", "change", source.ref), ("--secret", "password=env:PORTAL_PASSWORD")

    kept = line.call(*change, "--set=pause_seconds=2", "--set=login=basic", *again, "--json").json
    assert (kept["failures"], kept["missing"], source.items.count()) == (0, 1, 1)
    assert kept["due_at"]

    elsewhere = f"--set=url={portal.origin}/other"
    assert "password: The address has changed" in line.call(*change, elsewhere).err
    assert line.call(*change, elsewhere, *again, "--json").json["missing"] == 0
    assert source.items.count() == 0

    source.items.create(key="old.jpg", hashes=[], state="listed")
    line.call(*change, "--set", "link_pattern=*.pdf")
    assert source.items.count() == 0


def test_credentials_under_a_lost_key_are_asked_for_again(line, source):
    type(source).objects.filter(pk=source.pk).update(credentials="sealed elsewhere")
    assert "is lost" in line.call("source", "show", source.ref).out
    assert "Enter them again" in line.call("source", "test", source.ref).out
    assert "is lost" in line.call("source", "change", source.ref, "--name", "x").err
    line.call("source", "change", source.ref, "--secret", "password=env:PORTAL_PASSWORD")
    assert secrets_of(source) == {"password": PASSWORD}


def test_pausing_accepting_and_removing(line, site, source, alert):
    def alerted():
        return source.ref in [row["about"] for row in line.call("alerts", "--json").json["alerts"]]

    alert(source.ref, site.partner)
    assert alerted()
    assert "It is down." in line.call("alerts").out
    paused = line.call("source", "pause", source.ref, "--json").json
    assert (paused["state"], paused["due_at"], alerted()) == ("paused", None, False)
    assert line.call("source", "resume", source.ref, "--json").json["due_at"]

    assert line.call("source", "accept", source.ref).status == 1
    item = source.items.create(key="old.pdf", hashes=[], state="missing")
    type(source).objects.filter(pk=source.pk).update(missing=1)
    assert line.call("source", "accept", source.ref, "--json").json["missing"] == 0
    item.refresh_from_db()
    assert item.state == "left"

    alert(source.ref, site.partner)
    assert line.call("source", "remove", source.ref).status == 0
    assert not alerted()
    assert not type(item).objects.filter(pk=item.pk).exists()
    assert "There is no source" in line.call("source", "show", source.ref).err


def test_a_destination_takes_the_same_commands(line, monkeypatch):
    monkeypatch.setenv("SIGNING", "whsec_" + "A" * 32)
    with Loopback() as receiver:
        receiver.routes["/hook"] = Answer()
        options = (f"--set=url={receiver.origin}/hook", "--secret=secret=env:SIGNING", "--json")
        ref = line.call("destination", "add", "webhook", *options).json["id"]
        refused = line.call("destination", "test", ref, "--json").json
        line.call("hosts", "allow", refused["host_to_allow"])
        assert line.call("destination", "test", ref).status == 0
    assert len(receiver.requests) == 1
    assert "There is no source" in line.call("source", "show", ref).err
    assert ref in line.call("destination", "list").out
    line.call("destination", "remove", ref)
    assert ref not in line.call("destination", "list").out


def test_every_kind_describes_its_settings(line):
    kinds = line.call("source", "kinds", "--json").json["kinds"]
    kinds |= line.call("destination", "kinds", "--json").json["kinds"]
    fields = {(kind, field["name"]): field for kind in kinds for field in kinds[kind]}
    assert len(kinds) == 8
    assert fields["imap", "senders"]["type"] == "array"
    assert (fields["imap", "port"]["type"], fields["imap", "port"]["is_address"]) == ("integer", 1)
    assert all(field["description"] for field in fields.values())
    assert "--secret private_key" in line.call("source", "kinds", "sftp").out


def test_a_schedule_is_set_moved_and_taken_off(line, site):
    def schedule(*options):
        return line.call("schedule", "--partner", site.partner.slug, *options, "--json")

    runs = schedule("30 1 * * *", "--zone", "Asia/Manila").json["next_runs"]
    assert [run[10:] for run in runs] == ["T01:30:00+08:00"] * 3
    assert schedule("0 2 * * *").json["zone"] == "Asia/Manila"
    assert schedule("--zone", "UTC").json["cron"] == "0 2 * * *"
    for wrong in (["nightly"], [""], ["--zone", "Manila"], ["0 1 * * *", "--off"]):
        assert schedule(*wrong).status == 2
    assert schedule().json["cron"] == "0 2 * * *"
    assert schedule("--off").json["is_default"]


def test_hosts_are_stored_as_the_guard_reads_them(line):
    from tallyport.adapters.network.addresses import is_allowed

    given = ("Files.Office.Example.", "https://straße.example:8443/x", "2001:DB8:0::1")
    hosts = line.call("hosts", "allow", *given, "--json").json["hosts"]
    assert is_allowed("files.office.example", 80, hosts)
    assert is_allowed("xn--strae-oqa.example", 8443, hosts)
    assert not is_allowed("xn--strae-oqa.example", 443, hosts)
    assert is_allowed("2001:db8::1", 80, hosts)
    for wrong in ("", "*.example", "192.0.2.0/24", "a b", "a:0", "a:x", "[", f"u:{SECRET}@a"):
        result = line.call("hosts", "allow", "good.example", wrong)
        assert (result.status, SECRET in result.err) == (2, False), wrong
    assert line.call("hosts", "remove", "good.example").status == 2
    assert line.call("hosts", "list", "--json").json["hosts"] == hosts
