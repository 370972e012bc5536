"""The words of posts, which are data."""

import tomllib
from importlib.resources import files

WORDS = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
