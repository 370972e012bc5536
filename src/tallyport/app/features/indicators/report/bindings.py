"""The placeholders that a commentary may hold, and what each stands for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from django.utils.translation import gettext as _

from tallyport.app.features.indicators.measures import (
    AGEING,
    BRIDGE,
    HEADLINES,
    INDICATORS,
    Measure,
    is_visible,
    signed,
    written,
)
from tallyport.app.wording.formats import day
from tallyport.core.plain import Json
from tallyport.packs.receivables.typed_figures import Unit


@dataclass(frozen=True, slots=True)
class Binding:
    name: str
    group: str
    label: str
    text: str
    values: tuple[tuple[Decimal, Unit], ...] = ()
    """What a typed figure may be a rounding of."""


def bindings_of(facts: Json) -> dict[str, Binding]:
    """In the active language. A figure that the tape cannot give has none."""
    return {binding.name: binding for binding in _bindings(facts)}


def in_project(name: str, project: str) -> str:
    return f"{name} @ {' '.join(project.replace('{', '(').replace('}', ')').split())}"


def _bindings(facts: Json) -> Iterator[Binding]:
    figures, before, currency = facts["figures"], facts["previous"], facts["currency"]
    for measure in INDICATORS:
        yield from _level(measure, figures, currency, measure.name, _("Indicators"))
    if before:
        for measure in INDICATORS:
            yield from _movement(measure, facts)
        for measure in INDICATORS:
            name = f"{measure.name}.previous"
            yield from _level(measure, before, currency, name, _("Previous tape"))
    for group, measures in ((_("Ageing"), AGEING), (_("Balance bridge"), BRIDGE)):
        for measure in measures:
            yield from _level(measure, figures, currency, measure.name, group)
    for project in facts["projects"] if len(facts["projects"]) > 1 else ():
        for measure in HEADLINES if project["project"] else ():
            name = in_project(measure.name, project["project"])
            yield from _level(measure, project, currency, name, project["project"])
    plain = partial(Binding, group=_("Names and dates"))
    yield plain("client", label=_("Client"), text=facts["client"])
    yield plain("date", label=_("As of"), text=day(facts["as_of"]))
    if before:
        yield plain("date.previous", label=_("Previous tape"), text=day(before["as_of"]))


def _level(
    measure: Measure, figures: Json, currency: str | None, name: str, group: str
) -> Iterator[Binding]:
    if (value := measure.of(figures)) is None:
        return
    if name == "bridge.other_changes":
        text = signed(value, measure.unit, currency)
    else:
        # The other steps say their direction by their names.
        text = written(abs(value), measure.unit, currency)
    yield Binding(name, group, measure.label, text, ((value, measure.unit),))


def _movement(measure: Measure, facts: Json) -> Iterator[Binding]:
    """The verb is bound too, so that a corrected tape cannot leave "rose" before a fall."""
    if (change := measure.change(facts["figures"], facts["previous"])) is None:
        return
    unit, old = measure.change_unit, measure.of(facts["previous"])
    amount = {"amount": written(abs(change), unit, facts["currency"])}
    if is_visible(change, unit):
        text = (_("rose by %(amount)s") if change > 0 else _("fell by %(amount)s")) % amount
    else:
        text = _("did not change")
    relative = [(change / old, Unit.PERCENT)] if old and unit is not Unit.POINTS else []
    values = ((change, unit), *relative)
    yield Binding(f"{measure.name}.change", _("What moved"), measure.label, text, values)
