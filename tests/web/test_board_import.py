import io
from contextlib import nullcontext
from datetime import UTC, datetime

import pytest
import xlsxwriter
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.web.managing import form_with, undone_afterwards

MATCH = "/manage/import/match/"
TRELLO = """\
Card ID,Card Name,Card Description,Members,Last Activity Date,List Name,Archived
a1,Zeta Homes - March 2026,"Two lines,\nwith <b>marks</b>","stranger, {user}",,Report,false
a2,Zeta Homes 02/2026,,,2026-03-09T14:00:00.000Z,Done,false
a3,Omega Lots (abril de 2026),,,,To do,false
a4,Zeta Homes - January 2026,,,,Done,true
a1,Zeta Homes - March 2026,,,,Report,false
,,,,,,
a5,,,,,Report,false
a6,Buy coffee,,,,Report,false
a7,Zeta Homes - May 2026,,,,Ideas,false
"""


@pytest.fixture
def admin(site, readers, monkeypatch):
    place = "tallyport.app.actions.boards.export.shared_readers"
    monkeypatch.setattr(place, lambda: nullcontext(readers))
    with undone_afterwards():
        site.partner.name = "Zeta Homes"
        site.partner.save()
        yield site.client(site.person("admin", everywhere=True))


def send(client, content, name="board.csv"):
    sent = {"file": SimpleUploadedFile(name, content), "pack": "receivables"}
    return client.post("/manage/import/", sent, follow=True)


def answer(client, shown, answers):
    """The dry run after these changes."""
    form = shown.context["form"]
    names = {q.text: q.name for q in (*form.lists, *form.partners, *form.members)}
    fields = form_with(shown, "column_title") | {names[text]: answers[text] for text in answers}
    return client.post(MATCH, fields | {"agreed": ""})


def agree(client, shown):
    return client.post(MATCH, form_with(shown, "column_title"))


def counts(response):
    return {
        name: (t.rows, t.created, t.already_imported, {str(why): rows for why, rows in reasons})
        for name, t, reasons in response.context["lists"]
    }


def imported():
    from tallyport.app.store.models import Delivery

    cards = Delivery.objects.filter(partner__name__in=["Zeta Homes", "Omega Lots"])
    return {card.outside_id: card for card in cards}


def test_a_trello_board_is_reconciled_and_imported_once(site, admin):
    from tallyport.app.actions.clocks import refresh_clocks

    member, answers = site.person("analyst"), {"To do": "prepare", "Omega Lots": "new"}
    content = TRELLO.format(user=member.username).encode()
    dry_run = answer(admin, send(admin, content), answers)
    skipped = {"Same id as an earlier row": [6], "No title": [8], "No partner chosen": [9]}
    expected = {
        "Report": (4, 1, 0, skipped),
        "Done": (2, 1, 0, {"Archived": [5]}),
        "To do": (1, 1, 0, {}),
        "Ideas": (1, 0, 0, {"Its list is left out": [10]}),
    }
    assert (counts(dry_run), imported()) == (expected, {})

    assert counts(agree(admin, dry_run)) == expected
    refresh_clocks()
    cards = imported()
    assert {key: (c.partner.title, c.state, c.phase, c.owner) for key, c in cards.items()} == {
        "a1": ("Zeta Homes", "in_phase", "report", member),
        "a2": ("Zeta Homes", "done", "", None),
        "a3": ("Omega Lots", "in_phase", "prepare", None),
    }
    assert cards["a1"].comments.get().text == "Two lines,\nwith <b>marks</b>"
    assert cards["a2"].finished_at == datetime(2026, 3, 9, 14, tzinfo=UTC)

    total = agree(admin, answer(admin, send(admin, content), {"Ideas": "prepare"})).context["total"]
    assert (total.rows, total.created, total.already_imported, total.skipped) == (8, 1, 3, 4)
    assert sorted(imported()) == ["a1", "a2", "a3", "a7"]


def test_only_the_plan_that_was_shown_is_carried_out(admin):
    shown = form_with(send(admin, TRELLO.encode()), "column_title")
    changed = admin.post(MATCH, shown | {"with_archived": "on"})
    assert "Nothing was imported" in changed.text and not imported()
    agree(admin, changed)
    assert imported()["a4"].state == "done"


def test_a_pipefy_report_with_a_partner_column_and_no_ids(site, admin):
    from tallyport.app.actions.clocks import refresh_clocks

    member, content = site.person("analyst", name="Usuária de Teste"), io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yyyy hh:mm"}) as book:
        rows = [
            ["Título", "Fase atual", "Cliente", "Responsáveis", "Finalizado em"],
            ["Carteira", "Deliver", "ZETA HOMES LTDA", "Usuaria de Teste"],
            ["Carteira", "Concluído", "ZETA HOMES LTDA", "", datetime.fromisoformat("2026-03-04")],
        ]
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)
    agree(admin, send(admin, content.getvalue(), "report.xlsx"))
    refresh_clocks()
    cards = site.partner.deliveries.order_by("id").values_list("phase", "owner", "finished_at")
    assert list(cards) == [
        ("deliver", member.pk, None),
        ("", None, datetime(2026, 3, 4, tzinfo=UTC)),
    ]
    assert send(admin, content.getvalue(), "again.xlsx").context["total"].already_imported == 2


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"Card Name,List Name\n", "has no cards"),
        (b"Card Name,List Name\n" + b"a,b\n" * 5001, "more than 5000 rows"),
        (b"%PDF-1.4 no board", "note is-bad"),
    ],
    ids=["empty", "long", "pdf"],
)
def test_a_file_that_is_no_board_is_refused(admin, content, said):
    assert said in send(admin, content).text
    assert admin.get(MATCH).url == "/manage/import/"


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("Acme – March 2026", "Acme"),
        ("Mar Azul - mar/26", "Mar Azul"),
        ("[2026-03] Lot 21", "Lot 21"),
        ("Acme - Março", "Acme"),
        ("2026", "2026"),
    ],
)
def test_a_title_is_matched_without_its_period(site, title, rest):
    from tallyport.app.actions.boards.guesses import without_period

    assert without_period(title) == rest
