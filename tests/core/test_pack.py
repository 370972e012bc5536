from decimal import Decimal

from tallyport.adapters.pack_loader import find_pack, load_pack

RECEIPTS = """
name = "receipts"
reads = "documents"
fields.company = { type = "text" }
fields.items = { type = "rows", fields.description = { type = "text" } }
fields.total = { type = "money" }
"""


def test_a_record_is_described_without_its_rows(tmp_path):
    (path := tmp_path / "receipts.toml").write_text(RECEIPTS)
    values = {"company": "Corner Shop", "items": [{"description": "Tea"}], "total": Decimal("3.20")}
    assert load_pack(find_pack(path)).describe(values) == "Corner Shop, 3.20"
