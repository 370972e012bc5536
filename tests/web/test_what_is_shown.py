"""What a person is shown follows their rights and partners, on pages, in mail and in the API."""

from django.utils import timezone

from tallyport.adapters.pack_loader import PackSource, load_pack
from tests.line.files import write_pdf
from tests.web.cards import new_card
from tests.web.tapes import doubtful_lines, send_tape, tape_lines
from tests.web.test_api import caller

VISITS = """
name = "visits"
reads = "documents"

[fields.patient]
type = "text"
personal = true
labels = ["Patient"]

[fields.ward]
type = "text"
labels = ["Ward"]
"""
PARTIES = """
name = "parties"
reads = "documents"

[fields.guests]
type = "rows"

[fields.guests.fields.passport]
type = "text"
personal = true
"""


def test_a_tax_id_within_a_name_is_masked_too(site):
    header, *rows = tape_lines()
    lines = [f"{header},Buyer name", *(f"{row},Buyer {row[0]}" for row in rows)]
    dataset = send_tape(site, lines).table.dataset
    lines.append("C-3,39053344705,2026-10-15,100.50,Monthly,Rui Prado 390.533.447-05")
    resent = send_tape(site, lines, "resend.csv").table.dataset.editions.last()
    assert resent.state == "published"
    for role, is_shown in (("data_team", True), ("leadership", False)):
        listed = caller(site, role).get(f"/api/datasets/{dataset.pk}/rows").text
        page = site.client(role).get(f"/lists/{resent.pk}/").text
        for text in (listed, page):
            assert "Rui Prado" in text
            assert ("390.533.447-05" in text) == is_shown


def test_a_digest_names_no_record_by_a_personal_value(site, tmp_path):
    from tallyport.app.actions.digests import fill_in
    from tallyport.app.reports.digest.content import shown_to
    from tallyport.app.store.models import Digest, Team

    (pack := tmp_path / "visits.toml").write_text(VISITS)
    note = write_pdf(tmp_path / "note.pdf", "Patient: Lia Prado", "Ward: North Wing")
    site.line.call("run", note, "--pack", pack, "--partner", site.partner.slug)
    assert site.line.approve(site.partner.records.get().ref).status == 0
    now = timezone.now()
    digest = Digest(day=now.date(), due_at=now)
    fill_in(digest, Team(partner_ids=[site.partner.pk]), now=now)
    parts = shown_to(site.person("leadership").access, digest)
    (line,) = next(part.lines for part in parts if part.section.key == "changes")
    assert (line.title, line.detail) == ("North Wing", "")


def test_an_original_with_a_personal_column_is_not_for_everyone(site):
    from tallyport.app.web.board.card import right_to_original

    assert right_to_original(load_pack(PackSource("parties", PARTIES)).schema) == "see_personal"


def test_a_notice_that_cannot_be_opened_is_not_counted(site):
    from tallyport.app.web.frame import frame

    card = new_card(site)
    for partner_ids, count in (([site.partner.pk], 1), ([], 0)):
        client = site.client(site.person("analyst", partner_ids=partner_ids))
        client.user.notices.create(delivery=card, kind="assigned", at=timezone.now())
        assert frame(client)["unseen_count"]() == count


def test_a_table_that_no_person_changed_is_said_to_be_checked_again(site):
    file = send_tape(site, doubtful_lines())
    address, partial = f"/review/tables/{file.pk}/preview/", {"HX-Request": "true"}
    refusal = site.client("data_team").post(address, {"revision": "0-0-0"}, headers=partial)
    assert refusal.text.startswith("This file was checked again")
