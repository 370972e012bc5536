"""By whichever way they come, bombs stop no other file, and names are only ever shown."""

import re
import stat
import zipfile
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest

from tests.bad_inputs.bombs import CASES
from tests.bad_inputs.bombs.packing import archive
from tests.line.tapes import drain
from tests.tables.driver import AS_OF, TAPE

pytestmark = pytest.mark.thorough

BOMBS = {
    "a.zip": "zip of zeros",
    "b.zip": "zip of overlapping members",
    "c.eml": "mail of parts within parts",
    "d.xlsx": "xlsx with a value at XFD1048576",
    "e.csv": "csv of 100,000 columns",
}
TRICKS = {
    "../../up.csv": "up.csv",
    "/tmp/absolute.csv": "absolute.csv",
    "..\\..\\back.csv": "back.csv",
    "C:\\Windows\\drive.csv": "drive.csv",
    "NUL.csv": "NUL.csv",
    "x" * 5000 + ".csv": None,
    "C:stream.csv:evil": None,
    "zero\0.csv": None,
    "bell\a\x1b[2J\u202e.csv": None,
}
"""With the name that each must get, where there is only one good answer."""


def in_a_form(client, address, files, **fields):
    """Written by hand, since Django's test client would make the names harmless itself."""
    head = '--part\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n'.format
    body = "".join(f"{head(key, '')}{value}\r\n" for key, value in fields.items()).encode()
    for name, content in files.items():
        quoted = name[-600:].replace("\\", "\\\\")
        body += head("files", f'; filename="{quoted}"').encode() + content + b"\r\n"
    kind = "multipart/form-data; boundary=part"
    assert client.generic("POST", address, body + b"--part--\r\n", kind).status_code in (202, 302)


def by_browser(site, files, _):
    fields = {"partner": site.partner.pk, "pack": "receivables", "as_of": AS_OF}
    in_a_form(site.client("analyst"), "/upload/", files, **fields)


def by_link(site, files, _):
    admin = site.client(site.person("admin", everywhere=True))
    made = admin.post(f"/manage/partners/{site.partner.pk}/receivables/links/")
    in_a_form(site.client(), re.search(r"/send/[\w-]+/", made.text)[0], files)


def by_api(site, files, _):
    from tests.web.test_api import caller

    fields = {"partner": site.partner.slug, "pack": "receivables", "as_of": AS_OF}
    in_a_form(caller(site, "analyst"), "/api/uploads", files, **fields)


def by_command(site, files, folder):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    site.line.call("run", folder, "--pack", "receivables", "--partner", site.partner.slug)


def by_source(site, files, folder):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    scope = "--partner", site.partner.slug
    about = "--pack=receivables", f"--set=path={folder}", "--set=settle_seconds=0"
    assert site.line.call("source", "add", "folder", *scope, *about).status == 0
    site.line.call("fetch", *scope)
    site.partner.sources.update(paused_at=datetime.now(UTC))


def stored(site):
    from tallyport.app.store.models import File

    return File.objects.filter(delivery__partner=site.partner).order_by("id")


@pytest.mark.parametrize("send", [by_command, by_browser, by_link, by_api, by_source])
def test_bombs_are_refused_and_the_file_beside_them_is_read(site, send, readers, tmp_path):
    files = {name: CASES[case].make() for name, case in BOMBS.items()}
    send(site, files | {"tape 2026-03-31.csv": TAPE.encode()}, tmp_path)
    drain(site.partner.slug, readers)

    refused = stored(site).filter(state="refused")
    assert {file.name: file.problem["code"] for file in refused} == {
        name: CASES[case].outcome for name, case in BOMBS.items()
    }
    assert stored(site).get(name__startswith="tape").table


def in_a_zip(files):
    return {"sent.zip": archive(files)}


def in_a_mail(files):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.com", "../Tapes"
    for name, content in files.items():
        mail.add_attachment(content, "application", "octet-stream", filename="FILE")
        coded = "".join(f"%{byte:02X}" for byte in name[-600:].encode())
        mail.get_payload()[-1]._headers[-2] = "Content-Disposition", f"a; filename*=utf-8''{coded}"
    return {"sent.eml": mail.as_bytes()}


@pytest.mark.parametrize(
    ("send", "wrap"),
    [(by_browser, dict), (by_link, dict), (by_api, dict), (by_api, in_a_zip), (by_api, in_a_mail)],
)
def test_a_name_is_never_a_path(site, send, wrap, tmp_path):
    send(site, wrap({name: b"a,b\n%d,2\n" % n for n, name in enumerate(TRICKS)}), tmp_path)

    client = site.client("admin")
    for n, (file, expected) in enumerate(zip(stored(site), TRICKS.values(), strict=True)):
        assert file.name == (expected or file.name)
        assert file.name.isprintable() and len(file.name) <= 255
        assert set(file.name).isdisjoint("/\\")
        assert client.get(f"/files/{file.pk}/original").getvalue() == b"a,b\n%d,2\n" % n
    assert not [*site.line.home.parent.glob("up.csv"), *site.line.home.rglob("*up.csv")]


def test_a_link_in_a_zip_is_not_followed(site, tmp_path):
    (tmp_path / "secret.csv").write_text(TAPE, "utf-8")
    link, target = zipfile.ZipInfo("tape.csv"), str(tmp_path / "secret.csv").encode()
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with zipfile.ZipFile(tmp_path / "sent.zip", "w") as sent:
        sent.writestr(link, target)
    by_api(site, {"sent.zip": (tmp_path / "sent.zip").read_bytes()}, tmp_path)

    original = site.client("admin").get(f"/files/{stored(site).get().pk}/original")
    assert original.getvalue() == target
