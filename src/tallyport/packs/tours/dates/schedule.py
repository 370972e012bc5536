"""Which of a flyer's dates are its departures."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from tallyport.core.geometry import Box
from tallyport.documents.dates import Mention
from tallyport.documents.lines import PageRef, TextLine
from tallyport.packs.tours.dates.itinerary import trip_of_the_itinerary
from tallyport.packs.tours.dates.placing import place_dates
from tallyport.packs.tours.dates.roles import Role, Roles, having
from tallyport.packs.tours.duration import Duration
from tallyport.packs.tours.flyer import Flyer
from tallyport.packs.tours.prices.roles import Placed


@dataclass
class Schedule:
    flyer: Flyer
    duration: Duration
    roles: Roles
    departures: list[Mention] = field(default_factory=list)
    """Each as often as it is printed."""
    owners: dict[Mention, Mention] = field(default_factory=dict)
    """The dates that a price or a stamp can stand beside, each with the departure that it is of."""

    @cached_property
    def listed(self) -> set[TextLine]:
        departures = set(self.departures)
        return {date.span.line for date, owner in self.owners.items() if owner in departures}

    @cached_property
    def near(self) -> set[TextLine]:
        around = (self.flyer.layout.around(line, x=6, y=2.5) for line in self.listed)
        return self.listed.union(*around)

    @cached_property
    def blocks(self) -> dict[TextLine, TextLine]:
        """For each line of departures, the first line of the unbroken list that it stands in."""
        layout = self.flyer.layout
        first: dict[TextLine, TextLine] = {}
        for line in sorted(self.listed, key=lambda line: line.order):
            before = (layout.above(line, reach=1.2), *layout.row(line))
            first[line] = next((first[other] for other in before if other in first), line)
        return first


def find_schedule(flyer: Flyer, placed: list[Placed], duration: Duration) -> Schedule:
    roles = place_dates(flyer, placed, duration)
    outward = having(roles, Role.DEPARTURE)
    owners = {date: date for date in having(roles, Role.STRUCK_OUT, Role.PERIOD)}
    if len(having(roles, Role.ITINERARY_DAY)) > 1 and not outward:
        trip, _ = trip_of_the_itinerary(flyer, roles, duration)
        return Schedule(flyer, duration, roles, [trip], owners)
    outward = outward or having(roles, Role.UNLABELLED)
    returns = _paired(outward, having(roles, Role.RETURN))
    departures = []
    for out in outward:
        back = returns.get(out)
        departures.append(replace(out, end=back.start) if back else out)
        owners |= dict.fromkeys(filter(None, (out, back)), departures[-1])
    return Schedule(flyer, duration, roles, departures, owners)


def _paired(outward: list[Mention], returns: list[Mention]) -> dict[Mention, Mention]:
    """By rows in a table, or else in order."""
    singles = [mention for mention in outward if not mention.end]
    on_page: dict[PageRef, list[tuple[Mention, Box]]] = defaultdict(list)
    for out in singles if returns else []:
        on_page[out.span.line.page].append((out, out.span.box))
    pairs = {}
    for back in returns:
        box, page = back.span.box, back.span.line.page
        level = [
            out
            for out, place in on_page[page]
            if place.left < box.left and place.shared_height(box) > 0.5 * box.height
        ]
        if level:
            pairs[max(level, key=lambda out: out.span.box.left)] = back
    if len(pairs) < len(returns) == len(singles) == len(outward):
        return dict(zip(singles, returns, strict=True))
    return pairs
