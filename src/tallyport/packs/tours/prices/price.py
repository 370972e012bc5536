"""The lowest advertised adult price."""

from __future__ import annotations

from collections.abc import Iterable

from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.documents.lines import Span
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.basis import read_basis
from tallyport.packs.tours.prices.currency import (
    currency_beside,
    is_plausible,
    possible_currencies,
    read_currency,
)
from tallyport.packs.tours.prices.doubts import weigh_price
from tallyport.packs.tours.prices.figures import is_misreading
from tallyport.packs.tours.prices.roles import DATED, UNPLACED, Placed
from tallyport.packs.tours.prices.terms import MONTH, own_words
from tallyport.packs.tours.prices.wording import SAYS_PRICE
from tallyport.packs.tours.vocabulary import WORDS


def read_price(
    flyer: Flyer, placed: list[Placed], draft: Draft, visited: Iterable[str] = ()
) -> list[Span]:
    """Returns where the price is clearly printed. `visited` has the title's countries."""
    fares = _comparable_fares(flyer, placed, draft, visited)
    lowest = min((fare.amount.value for fare in fares), default=None)
    printings = sorted(
        (fare for fare in fares if fare.amount.value == lowest),
        key=lambda fare: (not fare.headline, fare.amount.doubtful, -fare.amount.span.line.size),
    )
    chosen = set(printings)
    for entry in placed:
        value, at = f"{entry.amount.value:f}", entry.amount.span.evidence()
        draft.candidates.append(Candidate("price_from", value, entry.role, entry in chosen, at))
    if not printings:
        return []
    draft.put("price_from", lowest, (fare.amount.span.evidence() for fare in printings))
    read_basis(flyer, printings, draft, fares)
    weigh_price(flyer, placed, fares, printings, draft)
    clear = [fare for fare in printings if not fare.amount.doubtful] or printings[:1]
    return [fare.amount.span for fare in clear]


def _comparable_fares(
    flyer: Flyer, placed: list[Placed], draft: Draft, visited: Iterable[str]
) -> list[Placed]:
    """The adult prices of the same currency and order of size as the leading one."""

    def rank(fare: Placed) -> tuple[bool, ...]:
        amount = fare.amount
        is_rough = WORDS.has("approximately", fare.label.before)
        return not is_rough, fare.headline, _is_set_out(fare), bool(amount.mark)

    def is_believable(fare: Placed) -> bool:
        codes = possible_currencies(flyer, fare.amount, draft)
        return any(is_plausible(fare.amount.value, code, draft) for code in codes)

    fares = [entry for entry in placed if entry.is_fare]
    fares = fares or [e for e in placed if e.role == UNPLACED and e.amount.mark]
    fares = fares or [e for e in placed if e.role == "old_price" and not e.amount.span.struck]
    if not fares:
        return []
    # A likely slip is not offered as the price. It stays a rival: the lost digit could be any.
    shown = [fare.amount for fare in fares if fare.headline]
    fares = [
        fare
        for fare in fares
        if not fare.amount.span.line.is_ocr
        or not any(is_misreading(fare.amount, of=one) for one in shown)
    ]
    ranked = sorted(fares, key=lambda f: (rank(f), round(f.amount.span.line.size, 3)), reverse=True)
    lead = next(filter(is_believable, ranked), ranked[0])
    read_currency(flyer, lead, fares, draft, visited)
    return [
        fare
        for fare in fares
        if fare is lead
        or (
            currency_beside(flyer, fare.amount, draft) == draft.values["currency"]
            and fare.amount.value * (3 if lead.headline else 6) >= lead.amount.value
            and (fare.amount.value >= lead.amount.value or _may_undercut(fare, lead))
            and fare.amount.doubtful <= lead.amount.doubtful
        )
    ]


def _may_undercut(fare: Placed, lead: Placed) -> bool:
    """Otherwise it is asked about, with the leading fare on offer."""
    is_bare = fare.amount.plain and lead.headline and not lead.amount.plain
    return _is_set_out(fare) >= _is_set_out(lead) and not is_bare


def _is_set_out(fare: Placed) -> bool:
    """As a fare. "Per person" alone is also said of a ticket or a meal."""
    label = fare.label
    if fare.headline or fare.role == DATED or fare.terms.keys() - {MONTH}:
        return True
    return bool(SAYS_PRICE.search(label.text)) or not own_words(label.own)
