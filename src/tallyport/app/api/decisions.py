"""What a decision on a record and one on a table have in common."""

from typing import Annotated

from pydantic import AfterValidator, Field

from tallyport.app.api.shapes import Body, Line


def _given(reason: str) -> str:
    if not reason:
        raise ValueError("give the reason")
    return reason


Reason = Annotated[Line, AfterValidator(_given)]


class Decision(Body):
    revision: str | None = Field(
        default=None,
        pattern=r"^[0-9]{1,18}(-[0-9]{1,18}){1,2}$",
        description="As it was shown. If it has changed since, the decision is refused.",
    )
    reason: Line = ""


class Approval(Decision):
    waivers: dict[Line, Reason] = Field(default={}, description="A problem's code to the reason.")


NO_REMARKS = Decision()
"""What a call with no body says."""
