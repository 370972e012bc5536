"""Loads words/<language>.toml, where alternatives are split by bars, the everyday one first."""

import re
import tomllib
from functools import cache
from pathlib import Path

from tests.portfolios.countries import COUNTRIES


@cache
def wordings(country):
    path = Path(__file__).parent / "words" / f"{COUNTRIES[country].language}.toml"
    return {
        section: {key: re.split(r"\s*[|\n]\s*", text.strip()) for key, text in entries.items()}
        for section, entries in tomllib.loads(path.read_text("utf-8")).items()
    }
