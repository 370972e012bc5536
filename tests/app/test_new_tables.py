"""A new home gets its tables from the models, and an old one from the migrations."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

_START = "from tallyport.app.start import application\nwith application(web=True): pass"


def described(database):
    """Columns and constraints in any order, as a migration adds its own at the end."""
    with closing(sqlite3.connect(database)) as opened:
        made = opened.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
        parts = {name: sorted(re.split(r", |[()]", sql)) for name, sql in made}
        return parts, set(opened.execute("SELECT app, name FROM django_migrations"))


@pytest.mark.thorough
@pytest.mark.chooses_its_database
def test_the_models_and_the_migrations_make_the_same_tables(homeless, tmp_path):
    def home_after(name, *arguments):
        (home := tmp_path / name).mkdir()
        env = homeless.env | {"TALLYPORT_HOME": str(home), "DATABASE_URL": ""}
        subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)
        return described(home / "tallyport.sqlite3")

    replayed = home_after("old", "-m", "django", "migrate", "--settings=tallyport.app.web.settings")

    assert {"store_file", "django_session"} <= replayed[0].keys()
    assert home_after("new", "-c", _START) == replayed
