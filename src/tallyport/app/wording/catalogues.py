"""The translations, compiled into the data folder so that no build step needs gettext."""

from __future__ import annotations

import io
from datetime import UTC, datetime
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tallyport.app.home import home_path

SOURCES = Path(__file__).with_name("locale")
_NO_DATE = datetime.fromtimestamp(0, UTC)


def merged_catalogue(language: str) -> Catalog:
    whole = Catalog(locale=language, fuzzy=False, creation_date=_NO_DATE)
    for source in sorted((SOURCES / language).glob("*.po")):
        with source.open("rb") as stream:
            for message in read_po(stream, locale=language):
                if isinstance(message.string, tuple | list):
                    # A language may have a form for millions, which seldom differs.
                    given = [form for form in message.string if form]
                    message.string = (*given, *given[-1:] * whole.num_plurals)[: whole.num_plurals]
                if message.id:
                    whole[message.id] = message
    return whole


def compile_catalogues() -> Path:
    folder = home_path() / "locale"
    for language in (entry.name for entry in SOURCES.iterdir() if entry.is_dir()):
        compiled = io.BytesIO()
        write_mo(compiled, merged_catalogue(language))
        target = folder / language / "LC_MESSAGES" / "django.mo"
        target.parent.mkdir(parents=True, exist_ok=True)
        # Another process on this folder may be reading it.
        if not target.exists() or target.read_bytes() != compiled.getvalue():
            target.write_bytes(compiled.getvalue())
    return folder
