"""However a value is printed, it is read as itself or held, and never as another."""

from datetime import date, timedelta
from decimal import Decimal

from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from tallyport.documents.amounts import find_amounts
from tallyport.packs.tours.lengths import counts_in
from tests.bad_inputs.properties.searching import tries
from tests.packs.tours.flyers import flyer, read_all
from tests.pages import line
from tests.tables.driver import SPENDING, read, text

MARKS = st.sampled_from([",.", ".,", " ,", " .", "'.", ".", ","])
"""For thousands, if any, and for decimals."""
SUMS = st.sampled_from([2, 4, 5, 6, 7, 9]).flatmap(lambda n: st.integers(10 ** (n - 1), 10**n))
DAYS = st.dates(date(2030, 1, 1), date(2030, 12, 31))
IN_FIGURES = ["dd/MM/y", "d/M/yy", "dd.MM.y", "dd-MM-y", "MM/dd/y", "M/d/yy", "y-MM-dd", "y/MM/dd"]
IN_WORDS = ["d MMMM y", "d MMM y", "dd-MMM-yy", "MMMM d, y", "MMM d y", "EEE, d MMM y", "long"]
LANGUAGES = st.sampled_from(["en", "es", "pt", "id"])
RANGES = [
    ("MMM d, y", " - ", "MMM d, y"),
    ("MMM dd", " - ", "MMM dd, y"),
    ("MMM dd", "-", "MMM dd"),
    ("MMM d", "-", "d"),
    ("MMMM d", " to ", "MMMM d"),
    ("d MMM", " – ", "d MMM y"),
    ("d MMM yy", " - ", "d MMM yy"),
    ("d", "-", "d MMMM y"),
    ("EEE d MMM", " - ", "EEE d MMM"),
    ("dd/MM/y", " - ", "dd/MM/y"),
    ("MM/dd/y", " - ", "MM/dd/y"),
    ("y-MM-dd", " to ", "y-MM-dd"),
]


def spelt(value, marks, places):
    return f"{value:,.{places}f}".translate({ord(","): marks[:-1], ord("."): marks[-1]})


@tries(100)
@given(
    SUMS,
    st.none() | st.integers(0, 99),
    MARKS,
    st.sampled_from(["${}", "PHP {}", "R$ {}", "{} €", "{}€", "USD{}", "Rp. {}", "{} USD"]),
    st.sampled_from(["{}", "from {} per person", "({})", "Price: {}.", "{}/pax", "{} x 2"]),
)
def test_a_sum_in_a_document(whole, cents, marks, currency, sentence):
    value = whole + Decimal(cents or 0) / 100
    one = line(sentence.format(currency.format(spelt(value, marks, 0 if cents is None else 2))))
    found = find_amounts(one, one.folded)
    assert found
    assert [amount.value for amount in found if not amount.doubtful] in ([value], [])


@tries(50)
@given(
    st.integers(1, 45),
    st.integers(1, 2),
    st.sampled_from(["{d}d{n}n", "{n}n/{d}d", "{d:02}d/{n:02}n", "{d} days & {n} nights"])
    | st.sampled_from(["{n} nights, {d} days", "{d} dias y {n} noches", "{d} hari {n} malam"]),
    st.sampled_from(["{}", "korea {}", "({})", "{} from $499", "2030 {}", "oct 5 - {}"]),
)
def test_a_duration(nights, more, form, sentence):
    printed = sentence.format(form.format(d=nights + more, n=nights))
    assert [counts[1:] for counts in counts_in(printed)] == [(nights + more, nights)]


@tries(15)
@given(st.sets(DAYS, min_size=1, max_size=4), st.sampled_from(RANGES), LANGUAGES, st.booleans())
def test_departures_on_a_flyer(starts, form, language, is_upper):
    starts = sorted(day for day in starts if day < date(2030, 12, 28)) or [date(2030, 1, 1)]
    first, dash, last = form
    rows = "\n".join(
        format_date(day, first, language) + dash + format_date(day + timedelta(4), last, language)
        for day in starts
    )
    (tour,) = read_all(flyer(dates=f"TRAVEL DATES\n{rows.upper() if is_upper else rows}"))
    assert tour.codes or [start for start, _ in tour.departures] == list(map(str, starts))


@tries(12)
@given(
    st.lists(st.tuples(DAYS, SUMS, st.integers(0, 99), st.booleans()), min_size=2, max_size=5),
    st.sampled_from(IN_FIGURES + IN_WORDS),
    LANGUAGES,
    MARKS,
    st.sampled_from([0, 2]),
    st.sampled_from(["-{}", "({})", "{}-", "−{}", "-R$ {}", "R$ -{}"]),
    st.sampled_from(["BR", "US", None]),
)
def test_dates_and_sums_in_a_table(rows, form, language, marks, places, minus, country):
    truth = [
        (day, (whole + Decimal(cents * bool(places)) / 100) * (-1 if is_owed else 1))
        for day, whole, cents, is_owed in rows
    ]
    lines = (
        f"{format_date(day, form, language)};Shop {n};"
        + (minus if value < 0 else "{}").format(spelt(abs(value), marks, places))
        for n, (day, value) in enumerate(truth)
    )
    table = read(text("Date;Supplier;Amount", *lines), SPENDING, country=country, as_of=None)
    assert table.held or table.snapshot.rows.select("date", "amount").rows() == truth
