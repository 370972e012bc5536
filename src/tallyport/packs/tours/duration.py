"""A tour's length in days and nights, either of which may be unknown."""

from __future__ import annotations

from dataclasses import dataclass

from tallyport.core.draft import Values

_MOST_NIGHTS_IN_TRANSIT = 3


@dataclass(frozen=True, slots=True)
class Duration:
    days: int | None
    nights: int | None

    @classmethod
    def of(cls, values: Values) -> Duration:
        return cls(values.get("days"), values.get("nights"))

    def __str__(self) -> str:
        counts = ((self.days, "days"), (self.nights, "nights"))
        return " and ".join(f"{count} {unit}" for count, unit in counts if count is not None)

    @property
    def is_stated(self) -> bool:
        return bool(self.days or self.nights)

    @property
    def is_possible(self) -> bool:
        if self.days is None or self.nights is None:
            return (self.days is None or self.days > 0) and (self.nights or 0) >= 0
        return (
            self.days > 0
            and max(0, self.days - _MOST_NIGHTS_IN_TRANSIT) <= self.nights <= self.days
        )

    def matches(self, length: int | None) -> bool:
        """Whether a range of so many days is this long. Night flights make one day off ordinary."""
        if length and self.days:
            return abs(length - self.days) <= 1
        return bool(length and self.nights and 0 <= length - self.nights <= _MOST_NIGHTS_IN_TRANSIT)
