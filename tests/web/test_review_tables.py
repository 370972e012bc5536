import io
import json
import zipfile

import pytest
import xlsxwriter
from playwright.sync_api import expect

from tests.web import tapes
from tests.web.tapes import doubtful_lines, published, send_tape, tape_lines

pytestmark = pytest.mark.thorough


class Desk:
    """The page as a browser holds it: each answer's hidden state goes with the next request."""

    def __init__(self, site, file, who="data_team"):
        self.client, self.address = site.client(who), f"/review/tables/{file.pk}/"
        self.state = {}
        self._take(self.client.get(self.address))

    def post(self, action="preview", **sent):
        data = self.state | {k: v if isinstance(v, str) else json.dumps(v) for k, v in sent.items()}
        return self._take(
            self.client.post(f"{self.address}{action}/", data, headers={"HX-Request": "true"})
        )

    def fix(self, fix, **typed):
        """Send one of a problem's forms."""
        return self.post(**{k: fix[k] for k in ("kind", "rows", "keys") if k in fix}, **typed)

    def fixes(self, field):
        (cause,) = (one for one in self.shown["open_causes"] if one.field == field and one.blocks)
        return {fix["kind"]: fix for fix in cause.fixes}

    def _take(self, response):
        if response.status_code == 200:
            self.shown, self.html = response.context_data, response.text
            self.state = {name: self.shown[name] for name in ("pending", "revision", "place")}
        return response


def stored(file):
    from tallyport.app.store.models import Edition, Ruling, Submission, Table

    file.refresh_from_db()
    return file.revision, [kind.objects.count() for kind in (Edition, Ruling, Submission, Table)]


def test_a_mapping_is_changed_confirmed_and_published(site, visit):
    file, page = send_tape(site, doubtful_lines()), visit("data_team")
    assert file.state == "needs_review"
    tapes.open_table(page, file)
    tapes.map_column(page, "Value B", "Amount")
    tapes.show_view(page, "The file")
    page.get_by_role("cell", name="305.25").click()
    page.get_by_role("dialog").get_by_role("spinbutton", name="Amount").fill("999.75")
    page.keyboard.press("Enter")
    expect(page.locator("ins")).to_have_text("999.75")
    tapes.show_view(page, "Rows as read")
    expect(page.get_by_role("cell", name="999.75")).to_be_visible()
    tapes.approve_table(page, file)
    assert page.url.endswith("/review/")
    assert published(file, "amount") == ["300.25", "301.25", "302.25", "303.25", "304.25", "999.75"]


def test_each_cause_has_one_fix_for_all_its_rows_and_trying_them_stores_nothing(site):
    lines = tape_lines(4)
    lines[1] = lines[1].replace("2026-10-15", "soon<b>")
    lines[2] = lines[2].replace("2026-11-15", "soon<b>").replace("Monthly", "Keys")
    lines[5:7] = [line.replace("200.50", "-1.00") for line in lines[5:7]]
    file = send_tape(site, lines)
    before, desk = stored(file), Desk(site, file)
    desk.post(kind="column", field="due_date", text="Due date")
    assert "soon<b>" not in desk.html
    marked = {row.number: row.marks for row in desk.shown["grid"].rows if row.marks}
    assert marked == {2: {2: "is-bad"}, 3: {2: "is-bad"}, 6: {3: "is-bad"}, 7: {3: "is-bad"}}
    assert list(desk.fixes("amount")) == ["cell", "skip", "exclude", "waive"]

    word = desk.fixes("due_date")["value"]
    desk.fix(word, field=word["input"]["field"], text=word["texts"][0], value="2026-10-01")
    desk.fix(desk.fixes("amount")["cell"], field="amount", value="1.234")
    assert "two ways" in desk.shown["mistake"]
    desk.fix(desk.fixes("amount")["cell"], field="amount", value="7")
    assert desk.shown["blockers"] == 0
    desk.post(undo=2)
    desk.fix(desk.fixes("amount")["skip"])
    reasons = {row.number: row.reason for row in desk.shown["grid"].rows if row.reason}
    assert reasons == {1: "header", 6: "skipped by a person", 7: "skipped by a person"}
    assert stored(file) == before

    assert desk.post("approve")["HX-Redirect"] == "/review/"
    assert published(file, "due_date")[:3] == ["2026-10-01", "2026-10-01", "2026-12-15"]
    assert published(file, "amount") == ["100.50"] * 4 + ["200.50"] * 2


def test_a_published_file_stays_up_until_its_saved_changes_are_approved(site):
    file = send_tape(site, tape_lines())
    desk = Desk(site, file)
    assert "Approve and publish" not in desk.html
    desk.post(kind="exclude", keys=["B-2"], reason=" ")
    assert desk.shown["mistake"] == "Give the reason."
    desk.post(kind="exclude", keys=["B-2"], reason="sold on")
    desk.post(kind="currency", value="eur")
    desk.post("save")
    assert (desk.shown["state"], desk.state["pending"]) == ("needs_review", "[]")
    assert f"{desk.client.user.name} made changes" in desk.html
    assert len(published(file, "contract")) == 6
    desk.post("approve")
    assert published(file, "contract") == ["A-1"] * 3
    assert file.table.dataset.published.currency == "EUR"

    # The amount becomes a problem only through this change, and is waived in the same go.
    desk = Desk(site, file)
    desk.post(kind="include", keys=["B-2"])
    desk.post(kind="cell", field="amount", rows=[["", 7]], value="-5")
    desk.post(kind="waive", text=desk.fixes("amount")["waive"]["code"], reason="a refund")
    desk.post("approve")
    assert published(file, "amount")[3:] == ["200.50", "200.50", "-5.00"]
    assert [one["reason"] for one in file.table.dataset.published.accepted] == ["a refund"]


def test_a_problem_that_remains_keeps_the_file_back_and_goes_in_the_workbook(site):
    lines = tape_lines()
    lines[2] = lines[2].replace("2026-11-15", "soon")
    file = send_tape(site, lines, as_of=None)
    desk = Desk(site, file)
    assert desk.fixes(None)["setting"]["name"] == "as_of"
    desk.post(kind="as_of", value="2026-09-30")
    desk.post("approve")
    assert "some problems remain" in desk.shown["mistake"]
    assert (desk.shown["state"], desk.shown["summary"].as_of) == ("needs_review", tapes.AS_OF)

    reader = site.client(site.person("data_team", language="pt-br"))
    content = b"".join(reader.get(desk.address + "problems.xlsx").streaming_content)
    with zipfile.ZipFile(io.BytesIO(content)) as workbook:
        assert "Problemas" in workbook.read("xl/workbook.xml").decode()
        assert "soon" in workbook.read("xl/worksheets/sheet2.xml").decode()


def test_the_second_of_two_people_is_refused_and_told_who_was_first(site):
    file = send_tape(site, doubtful_lines())
    first, second = Desk(site, file), Desk(site, file, "admin")
    second.post(kind="column", field="amount", text="Value A")
    first.post(kind="column", field="amount", text="Value B")
    first.post("save")
    before = stored(file)
    for action in ("preview", "save", "approve", "reject"):
        refusal = second.post(action)
        assert refusal.status_code == 409
        assert refusal.text.startswith(f"{first.client.user.name} changed this file")
    assert stored(file) == before


def test_rejecting_leads_to_the_next_held_file_and_can_be_taken_back(site):
    lines = tape_lines()
    lines[1] = lines[1].replace("100.50", "-1.00")
    file, following = send_tape(site, lines), send_tape(site, tape_lines(), "b.csv", as_of=None)
    answer = Desk(site, file).post("reject", reason="wrong month")
    assert answer["HX-Redirect"] == f"/review/tables/{following.pk}/"
    desk = Desk(site, file)
    assert desk.shown["state"] == "rejected"
    card = desk.client.get(f"/cards/{file.delivery_id}/").text
    assert '<span class="badge is-rejected">' in card
    desk.post(kind="waive", text="amount_not_positive", reason="a refund")
    desk.post("approve")
    assert published(file, "amount")[0] == "-1.00"


def test_a_rejected_file_is_not_listed_as_checked_with_the_next(site):
    lines = tape_lines()
    lines[1] = lines[1].replace("100.50", "-1.00")
    Desk(site, send_tape(site, lines)).post("reject", reason="a wrong export")
    assert Desk(site, send_tape(site, tape_lines(), "b.csv")).shown["siblings"] == []


def test_a_table_that_was_not_found_is_pointed_at_and_mapped(site):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet("Blank")
        sheet = book.add_worksheet("Data")
        sheet.write_row(1, 0, ["Qa", "Qb", "Qc", "Qd", "Qe"])
        for number, line in enumerate(tape_lines(30)[1:], 2):
            sheet.write_row(number, 0, line.split(","))
    file = send_tape(site, content.getvalue(), "odd.xlsx")
    desk = Desk(site, file)
    assert file.state == "no_records"
    assert "No table was found" in desk.html
    desk.post(go="sheet:1:", row="55")
    assert [row.number for row in desk.shown["grid"].rows] == list(range(51, 63))
    desk.post(kind="header_row", value="2", text="Data")
    for field, header in {"contract": "Qa", "due_date": "Qc", "amount": "Qd"}.items():
        desk.post(kind="column", field=field, text=header)
    assert desk.shown["grid"].columns[3] == ("D", "amount", "Qd")
    desk.post("approve")
    assert published(file, "amount") == ["100.50"] * 30 + ["200.50"] * 30


@pytest.mark.parametrize("role", ["analyst", "leadership", "outsider"])
def test_only_reviewers_of_the_partner_get_in(site, role):
    file = send_tape(site, doubtful_lines())
    client = site.client(site.person("admin", partner_ids=[]) if role == "outsider" else role)
    address = f"/review/tables/{file.pk}/"
    answers = [client.get(address), client.get(address + "problems.xlsx")]
    answers += [client.post(f"{address}{act}/") for act in ("preview", "save", "approve", "reject")]
    assert {answer.status_code for answer in answers} == {404 if role == "outsider" else 403}


def test_a_replaced_file_leads_to_the_newer_one_and_takes_no_decision(site):
    old = send_tape(site, tape_lines())
    desk = Desk(site, old)
    new = send_tape(site, tape_lines(4))
    assert f'href="/review/tables/{new.pk}/"' in desk.client.get(desk.address).text
    assert desk.post("reject").status_code == 409
    assert len(published(new, "amount")) == 8


def test_a_problem_that_the_preview_did_not_show_is_not_confirmed(site):
    from django.utils import timezone

    from tallyport.app.actions.review_tables import Changes, StillHeldError
    from tallyport.app.actions.table_as_shown import approve_previewed, revision_of
    from tallyport.app.store.transitions import Work
    from tallyport.core.layouts import Rulings

    file, work = send_tape(site, doubtful_lines()), Work("tester", clock=timezone.now)
    changes = Changes(Rulings(currency="EUR"))
    with pytest.raises(StillHeldError):
        approve_previewed(file, changes, waivers={}, seen=[], revision=revision_of(file), work=work)
    assert (file.state, file.table.summary["currency"]) == ("needs_review", "EUR")
