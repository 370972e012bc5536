"""A supplier sends a mail or a spreadsheet where others send flyers."""

from email.message import EmailMessage

import tallyport
from tests.packs.tours.plain import SUPPLIERS, written

SHEET = (SUPPLIERS / "departures.csv").read_text()


def send(analyst, path, pack="tours", partner=""):
    scope = ("--pack", pack, "--partner", analyst.partner + partner)
    return analyst.call("run", path, *scope, "--json")


def test_a_mailed_sheet_is_published_explained_and_reissued(analyst, tmp_path):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "sales@example.com", "Departures"
    mail.set_content("Dear partners,\n\nPlease see attached.")
    mail.add_attachment(SHEET.encode(), "text", "csv", filename="list.csv")
    sent = send(analyst, written(tmp_path, mail.as_string(), "mail.eml"))
    assert sent.states == {"Departures.txt": "no_records", "list.csv": "published"}
    japan = sent.files["list.csv"]["records"][0]["id"]
    assert 'F2: "1,599"' in analyst.call("explain", japan).out
    assert "| 2 | JP-0403 | Classic Japan |" in analyst.call("reading", japan).out

    send(analyst, written(tmp_path, SHEET.replace("1,599", "1,549"), "new.csv"))
    rows = analyst.call("export", "--pack", "tours", "--partner", analyst.partner).lines
    assert [row["data"]["price_from"] for row in rows] == ["1549", "459"]
    assert rows[0]["id"] == japan
    at = rows[0]["evidence"]["price_from"][0]
    assert (at["file"], at["row"], at["column"]) == ("new.csv", 2, 6)


def test_the_same_bytes_are_a_table_to_one_pack_and_a_document_to_another(analyst, tmp_path):
    text = "Contract,Due date,Face value\nC-901,2026-09-15,100.25\nC-902,2026-09-15,200.25\n"
    tape = written(tmp_path, text, "tape.csv")
    as_tours, as_tape = send(analyst, tape), send(analyst, tape, "receivables", "-b")
    assert as_tours.states == {"tape.csv": "no_records"}
    assert as_tape.states == {"tape.csv": "needs_review"}
    formats = [
        analyst.explain(one.files["tape.csv"]["id"])["format"] for one in (as_tours, as_tape)
    ]
    assert formats == ["text", "csv"]


def test_a_script_gets_the_tours_of_a_sheet():
    japan, _ = tallyport.extract(SUPPLIERS / "departures.csv")
    assert (japan.passed, japan.values["price_from"]) == (True, 1599)
