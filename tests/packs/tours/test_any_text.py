from hypothesis import given, settings
from hypothesis import strategies as st

from tests.packs.tours.flyers import flyer, read_all

PRINTED = (
    "P $ USD Rp +2K 34,800 0 00 1.5 31 99 2030 '30 FEB 29 DEC JAN - / , | ( ) : . D N DAY días "
    "NIGHTS 5D4N 0D0N INCLUSIONS TRAVEL DATES RATES from pax SOLD OUT ~OCT KOREA 02/30/2030 \n \n\n"
)
scraps = st.lists(st.sampled_from(PRINTED.split(" ")), max_size=25).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(scraps, scraps, scraps)
def test_whatever_is_printed_every_value_fits_the_schema_and_has_evidence(price, dates, more):
    for tour in read_all(flyer(price=f"{price} .", dates=dates, more=more)):
        assert all(tour.draft.evidence[name] for name in tour.draft.values)
        assert tour.codes or tour.draft.proofs.keys() >= {"price_from", "days", "departures"}
