"""Taking whatever SQLite takes, and giving it back the same way."""

from __future__ import annotations

import json
import re
from typing import Any

from django.db.backends.postgresql import operations
from django.db.backends.utils import CursorWrapper
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown

COLUMN_TYPES = {
    # SQLite holds no text to its column's length, so neither can a restored backup be held.
    "CharField": "varchar",
    # jsonb would put the keys of an object in an order of its own.
    "JSONField": "text",
}
_ESCAPE = re.compile(
    r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\u0000|\\ud[89a-f]..",
)
"""The group is what may stay: a backslash, or a whole surrogate pair."""


class TextDumper(StrDumperUnknown):
    """PostgreSQL has no NUL, so it gets the replacement character."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\ufffd"))


class Operations(operations.DatabaseOperations):
    compiler_module = "tallyport.app.store.postgres.compiler"

    def adapt_json_value(self, value: Any, encoder: Any) -> str:
        text = json.dumps(value, cls=encoder)
        if "\\u0000" not in text and "\\ud" not in text:
            return text
        return _ESCAPE.sub(lambda found: found[1] or "\\ufffd", text)


def loosen_columns(cursor: CursorWrapper) -> None:
    """Give the `COLUMN_TYPES` to tables that Django's own backend made."""
    cursor.execute(
        """
        SELECT format(
            'ALTER TABLE %I ALTER %I TYPE %s', table_name, column_name,
            CASE data_type WHEN 'jsonb' THEN 'text' ELSE 'varchar' END
        ) FROM information_schema.columns
        WHERE table_schema = current_schema() AND starts_with(table_name, 'store_')
        AND (data_type = 'jsonb' OR character_maximum_length IS NOT NULL)
        """
    )
    for (statement,) in cursor.fetchall():
        cursor.execute(statement)
