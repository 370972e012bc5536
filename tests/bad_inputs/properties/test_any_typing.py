"""Whatever a person writes in a pack file or a schedule is understood, or refused in words."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tallyport.adapters.pack_loader import PackSource, load_pack
from tallyport.core.errors import UsageError
from tallyport.documents.claims.shapes import answer_schema
from tallyport.tables.rules import rules_of
from tests.bad_inputs.properties.searching import ODD, scraps, strung, tries
from tests.documents.claims.bills import PACK_FILE

ROOT = Path(__file__).parents[3]
PACKS = [
    PACK_FILE,
    *(path.read_text("utf-8") for path in sorted(ROOT.glob("examples/*/*.toml"))),
    *(path.read_text("utf-8") for path in sorted(ROOT.glob("src/tallyport/packs/*/pack.toml"))),
]
TOKEN = re.compile(r'("[^"\n]*"|\w+|\[[^\[\]\n]*\]|\{[^{}\n]*\})')
VALUES = [
    *scraps('"" [] {} [[]] [""] [{}] 0 -1 1e999 nan true 2030-01-01 fields type name key many'),
    *['"rows"', '"money"', '"choice"', '"date"', '"both"', '"tables"', '"= total"', '"> 1e999"'],
    *['"< 2030-02-30"', '"= "', '"/ 0"', '"\\u0000"', '"99999999999999d"', "9" * 5000, "[" * 2000],
    *(f"'{odd}'" for odd in ODD),
]


@tries(25)
@given(st.sampled_from(PACKS), st.data())
def test_a_pack_file_with_mistakes_loads_whole_or_is_refused(sound, data):
    pieces = TOKEN.split(re.sub(r"(?m)^#.*", "", sound))
    places = st.sampled_from(range(1, len(pieces), 2))
    for at in data.draw(st.lists(places, min_size=1, max_size=2)):
        pieces[at] = data.draw(st.sampled_from(VALUES) | places.map(pieces.__getitem__))
    try:
        pack = load_pack(PackSource("mine", "".join(pieces)))
    except UsageError as error:
        assert str(error).splitlines()[1:], "it names no mistake"
    else:
        assert answer_schema(pack.schema)
        assert pack.schema.reads == "documents" or rules_of(pack)


def test_an_endless_number_is_a_mistake_with_its_line():
    with pytest.raises(UsageError, match=r"line 2: .*too long"):
        load_pack(PackSource("mine", f'name = "mine"\nversion = {"9" * 5000}'))


def test_a_schedule_runs_later_or_is_refused(site):
    from tallyport.app.actions.timetable import next_runs

    marks = [*scraps("* * * 0 1 2 7 29 31 60 - / , # L LW W MON feb"), *ODD]
    fields = st.sampled_from(["*", "2"]) | strung(marks, most=3, gaps=("",))
    zones = st.sampled_from(["UTC", "America/Sao_Paulo", "Australia/Lord_Howe", "../UTC", "\0"])
    times = st.datetimes(datetime(2026, 1, 1), datetime(2040, 1, 1), timezones=st.just(UTC))  # noqa: DTZ001

    @tries(40)
    @given(st.lists(fields, min_size=5, max_size=5).map(" ".join), zones, times)
    def check(cron, zone, now):
        with suppress(UsageError):
            first, second = next_runs(cron, zone, after=now, count=2)
            assert now < first.astimezone(UTC) < second.astimezone(UTC)

    check()
