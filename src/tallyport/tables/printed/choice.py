"""Whether a pack that reads both kinds takes a document as a table or as records."""

from __future__ import annotations

from tallyport.core.pack import Pack
from tallyport.core.reading import Reading
from tallyport.tables.printed.sheets import printed_book
from tallyport.tables.reading import Background, read_table
from tallyport.tables.rules import rules_of


def is_table_of(pack: Pack, reading: Reading) -> bool:
    """An invoice's lines are a table too, but not one with the fields of a pack of invoices."""
    schema = pack.schema
    if pack.has_reading_rules or any(spec.type == "rows" for spec in schema.fields.values()):
        return False
    if schema.whole_list:
        return True
    draft = read_table(printed_book(reading, None), rules_of(pack), Background())
    in_columns = set(draft.summary.positions) if draft else set()
    required = set(schema.required)
    return len(in_columns) > 1 and 2 * len(required & in_columns) > len(required) - 1
