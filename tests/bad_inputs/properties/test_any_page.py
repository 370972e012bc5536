"""Whatever stands wherever on a page, it is read without an error and every value has evidence."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from tallyport.adapters.readers.books.stored import dump_book
from tallyport.adapters.readers.lines import in_reading_order, line_of
from tallyport.core.claims import Claims
from tallyport.core.geometry import Box
from tallyport.core.pack import Part, Sender
from tallyport.core.reading import Page, Reading, Word
from tallyport.core.verdict import judge
from tallyport.documents.claims.shapes import typed
from tallyport.documents.claims.weighing import weigh_claims
from tallyport.documents.markdown import to_markdown
from tallyport.library.tables import table_records
from tallyport.tables.printed.sheets import printed_book
from tests.bad_inputs.properties.searching import FIGURES, ODD, scraps, strung, tries
from tests.documents.claims.bills import BILLS, HEAD
from tests.packs.tours.flyers import PACK, flyer, gazetteer
from tests.pages import page
from tests.tables import test_printed as price_list

SENDER = Sender("sunny", "PH", date(2029, 6, 1))
WORDS = [
    *scraps("DAY días NIGHTS D N 5D4N 0D0N INCLUSIONS RATES from pax adult child"),
    *scraps("KOREA Seoul hotel"),
    *["TRAVEL DATES", "SOLD OUT", "valid until", "every", "per person", "•", "Total", "Page"],
]
TEXTS = strung(FIGURES + WORDS, most=7)
PLACES = st.sampled_from([0.0, 0.04, 0.08, 0.1, 0.115, 0.2, 0.4, 0.6, 0.72, 0.8, 0.99, 1.0])
BILL = HEAD + "Date: 05/10/2030\nItem | Qty | Amount\nTea | 2 | 25.00\nTotal | 25.00"


def line_at(text, left, top, size, source, is_struck):
    """Words that run off the page end up with no width, as the readers clip them."""
    words = []
    for word in text.split() or ["."]:
        right = min(1.0, left + 0.4 * size * len(word))
        words.append(Word(word, Box(left, top, right, min(1.0, top + size)), struck=is_struck))
        left = min(1.0, right + 0.3 * size)
    return line_of(words, size=size, source=source)


LINES = st.builds(
    line_at,
    TEXTS,
    PLACES,
    PLACES | st.floats(0, 0.7),
    st.sampled_from([0.014, 0.012, 0.03, 0.0005, 0.4]),
    st.sampled_from(["text", "ocr"]),
    st.sampled_from([False, False, False, True]),
)


@st.composite
def documents(draw, sound):
    """A sound page with lines lost, reworded and added, and perhaps a second page."""
    lines = list(sound.lines)
    for at in draw(st.lists(st.integers(0, len(lines) - 1), max_size=4)):
        old = lines[at]
        text = draw(st.sampled_from([old.text, ""])) + draw(TEXTS)
        lines[at] = line_at(text, old.box.left, old.box.top, old.size, old.source, False)
    first = lines[draw(st.sampled_from([0, 0, 3, 99])) :] + draw(st.lists(LINES, max_size=8))
    more = draw(st.lists(st.lists(LINES, max_size=6), max_size=1))
    pages = [Page(n, 1.0, in_reading_order(own)) for n, own in enumerate([first, *more], 1)]

    def reread(number, regions, focus=None):
        own = pages[number - 1].lines
        return [[one for one in own if one.box.share_inside(box) > 0.5] for box in regions]

    return Part("file.pdf", Reading("pdf", tuple(pages)), reread)


def answers(fields):
    """What a model might say: mostly of the right shape."""
    figures = st.sampled_from(
        [0, -1, 5, 25, 34800, 10**17, 1e308, float("nan"), True, None, [], {}]
    )
    days = st.sampled_from(["2030-10-05", "2030-10-09", "0001-01-01", "9999-12-31", "2030-02-30"])
    texts = st.sampled_from(["Autumn in Korea", "PHP", "Corner Shop Ltd", "Tea", "", *ODD])

    def value(spec):
        one = {"date": days, "text": texts}.get(spec.type, figures)
        one = answers(spec.fields) if spec.fields else one
        return st.one_of(st.lists(one, max_size=2) if spec.is_list else one, figures | texts)

    return st.fixed_dictionaries({}, optional={name: value(one) for name, one in fields.items()})


def check(drafts, pack):
    for draft in drafts:
        verdict = judge(draft, pack=pack)
        assert pack.schema.load(pack.schema.dump(verdict.draft.values)) == verdict.draft.values
        shown = [name for name, value in draft.values.items() if value not in (None, [])]
        assert verdict.problems or all(draft.evidence[name] for name in shown)


def weighed(document, said, pack):
    about = {"sender": SENDER, "gazetteer": gazetteer()}
    drafts = pack.read([document], **about) if pack.has_reading_rules else []
    claims = Claims([typed(one, pack.schema).values for one in said], True, "model", ())
    return [*drafts, *weigh_claims([document], drafts, claims, pack=pack, **about)]


@tries(8)
@given(documents(page(flyer())), st.lists(answers(PACK.schema.fields), max_size=2))
def test_a_flyer_and_what_a_model_says_of_it(document, said):
    check(weighed(document, said, PACK), PACK)
    assert to_markdown(document.reading).startswith("<!-- page 1 -->")


@tries(10)
@given(documents(page(BILL)), st.lists(answers(BILLS.schema.fields), max_size=2))
def test_a_bill_and_what_a_model_says_of_it(document, said):
    check(weighed(document, said, BILLS), BILLS)


@tries(6)
@given(documents(price_list.page(1, [price_list.HEADER, *price_list.ROWS])))
def test_a_printed_table(document):
    books = [("list.pdf", dump_book(printed_book(document.reading, document.reread)))]
    for record in table_records(books, pack=price_list.PACK, country="IE", as_of=None, layouts=[]):
        assert record.problems or record.evidence["price"]
