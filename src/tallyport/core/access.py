"""Who may do what, and for which partners."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum, auto


class Role(StrEnum):
    ADMIN = auto()
    DATA_TEAM = auto()
    ANALYST = auto()
    LEADERSHIP = auto()


class Right(StrEnum):
    SEE = auto()
    """The board, published records, indicators and reports."""
    WORK = auto()
    """Make, move and comment on cards."""
    UPLOAD = auto()
    REVIEW = auto()
    """See drafts, and correct, approve or reject them."""
    REPORT = auto()
    SEE_PERSONAL = auto()
    """Tax ids, and so the original spreadsheets too."""
    MANAGE = auto()


RIGHTS: dict[Role, frozenset[Right]] = {
    Role.ADMIN: frozenset(Right),
    Role.DATA_TEAM: frozenset(
        {Right.SEE, Right.WORK, Right.UPLOAD, Right.REVIEW, Right.SEE_PERSONAL}
    ),
    Role.ANALYST: frozenset({Right.SEE, Right.WORK, Right.UPLOAD, Right.REPORT}),
    Role.LEADERSHIP: frozenset({Right.SEE}),
}


class ForbiddenError(Exception):
    """Something that the person's role or partners do not allow."""


@dataclass(frozen=True, slots=True)
class Access:
    rights: frozenset[Right]
    partners: frozenset[int] | None = None
    """None for every partner."""

    def allows(self, right: Right, partner_id: int | None = None) -> bool:
        reaches = self.partners is None or partner_id is None or partner_id in self.partners
        return right in self.rights and reaches

    @property
    def manages_everything(self) -> bool:
        """Whoever manages users can grant themselves anything, so a limit would be no limit."""
        return self.allows(Right.MANAGE) and self.partners is None

    def require(self, right: Right, partner_id: int | None = None) -> None:
        if not self.allows(right, partner_id):
            raise ForbiddenError(right)


EVERYTHING = Access(frozenset(Right))
"""That of the stages, and of whoever can run commands on the data folder."""


def masked(tax_id: str) -> str:
    """Enough is left to tell two buyers apart."""
    return re.sub(r"\w", "•", tax_id[:-3]) + tax_id[-3:] if len(tax_id) > 6 else "•" * len(tax_id)
