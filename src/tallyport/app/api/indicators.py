"""The indicators of a published dataset."""

from typing import Any

from ninja import Router
from pydantic import Field

from tallyport.app.api.access import BearerToken
from tallyport.app.api.datasets import Dataset, dataset_row, published_editions
from tallyport.app.api.shapes import Accepted, Exclusion, Problem, answers
from tallyport.app.features.indicators.tapes import PACK, Tape
from tallyport.app.reports.masking import Mask
from tallyport.app.web.pages import Request, get_visible
from tallyport.core.access import Right
from tallyport.core.plain import Json

router = Router(tags=["Indicators"], auth=BearerToken(Right.SEE))


class Indicators(Dataset):
    figures: dict[str, int | str | dict[str, str | None] | None] = Field(
        description="By name. Amounts and ratios are decimal strings, and null where unknown."
    )
    coverage: dict[str, dict[str, Any]] = Field(description="What each figure rests on.")
    exclusions: list[Exclusion]
    waivers: list[Accepted]
    warnings: list[Problem]


@router.get("/datasets/{int:dataset_id}/indicators", response=answers(Indicators))
def show_indicators(request: Request, dataset_id: int) -> Json:
    editions = published_editions().filter(dataset__pack=PACK)
    tape = Tape(get_visible(request, editions, "dataset__partner", dataset=dataset_id))
    figures, notes, mask = tape.figures(), tape.notes(), Mask(tape.pack.schema, request.access)
    return dataset_row(tape.edition) | {
        "coverage": figures.pop("coverage"),
        "figures": figures,
        "exclusions": mask.exclusions(notes["exclusions"]),
        "waivers": mask.problems(notes["waivers"]),
        "warnings": mask.problems(notes["warnings"]),
    }
