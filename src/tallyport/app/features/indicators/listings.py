"""Lists of contracts: to collect, for transfer, and behind each figure."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from tallyport.app.features.indicators.columns import COLUMNS, Column
from tallyport.app.features.indicators.measures import MEASURES, Measure
from tallyport.app.features.indicators.privacy import masked_rows
from tallyport.app.features.indicators.tapes import Tape
from tallyport.packs.receivables.balances import KEY
from tallyport.packs.receivables.typed_figures import Unit

LISTS = {
    "to-collect": (noop("To collect"), noop("Contracts in arrears, the largest first.")),
    "ready": (noop("Ready for transfer"), MEASURES["repasse_eligible_share"].meaning),
    "not-ready": (noop("Not ready for transfer"), noop("What keeps each contract from a bank.")),
}
WHO = (*KEY, "unit", "buyer_name", "buyer_tax_id")
_YES_OR_NO = {"npl90", "cancellation_rate", "repasse_eligible_share", "top10_concentration"}
_OBSTACLES = {
    "over # days late": noop("over %(limit)s days late"),
    "balance over # of the price": noop("balance over %(limit)s of the price"),
    "first payment over # of income": noop("first payment over %(limit)s of income"),
    "no sale price": noop("no sale price"),
    "no income": noop("no income"),
}


@dataclass(frozen=True)
class Listing:
    rows: pl.DataFrame
    measure: Measure | None = None
    """The figure that the column `own` is each contract's part of."""

    @property
    def columns(self) -> dict[str, Column]:
        """Without those that the tape has nothing for."""
        own = {"own": Column(self.measure.words, self.measure.unit)} if self.measure else {}
        return {
            name: (COLUMNS | own)[name]
            for name in self.rows.columns
            if self.rows[name].count() or self.rows.is_empty()
        }

    def shown(self, *, personal: bool, start: int = 0, length: int | None = None) -> pl.DataFrame:
        rows = self.rows.slice(start, length)
        rows = _reworded(_reworded(rows, "reason", "; ", _obstacle), "lacks", ", ", _field)
        return rows if personal else masked_rows(rows)

    def matching(self, text: str, *, personal: bool) -> Listing:
        # A search must not confirm a guess at a tax id, even one that is part of a name.
        name_alone = pl.col("buyer_name").str.replace_all(r"\d", "")
        names = WHO if personal else (*KEY, "unit", name_alone)
        searched = pl.concat_str(list(names), separator=" ", ignore_nulls=True).str.to_lowercase()
        return replace(
            self, rows=self.rows.filter(searched.str.contains(text.lower(), literal=True))
        )


def listing_of(tape: Tape, name: str) -> Listing | None:
    analysis = tape.analysis
    if name == "to-collect":
        return Listing(analysis.to_collect())
    if name == "ready":
        return Listing(ready_for_transfer(tape))
    if name == "not-ready":
        return Listing(analysis.for_transfer().filter(~pl.col("ready")).drop("ready"))
    if name not in MEASURES:
        return None
    measure = MEASURES[name]
    rows = _of_a_step(tape, name) if name.startswith("bridge.") else _behind(tape, measure)
    return None if rows is None else Listing(rows, measure)


def ready_for_transfer(tape: Tape) -> pl.DataFrame:
    return tape.analysis.for_transfer().filter("ready").drop("ready", "reason")


def _behind(tape: Tape, measure: Measure) -> pl.DataFrame:
    rows, adds = tape.analysis.behind(measure.name), pl.col("adds")
    if not tape.figures()["coverage"][measure.name.partition(".")[0]]["contracts"]:
        rows = rows if "lacks" in rows else rows.clear()
    own: dict[str, pl.Expr] = {}
    if measure.name in _YES_OR_NO:
        own["counts"] = (
            pl.when(adds > 0).then(pl.lit(_("Yes"))).when(adds == 0).then(pl.lit(_("No")))
        )
    elif measure.unit in (Unit.PERCENT, Unit.YEARS):
        if measure.name == "collection_rate":
            own = {"collected": adds, "fell_due": pl.col("of")}
        share = adds.cast(pl.Float64) / pl.col("of").cast(pl.Float64)
        own["own"] = pl.when(pl.col("of") > 0).then(share.round(6))
    elif measure.name not in ("outstanding_balance", "active_contracts"):
        own["own"] = adds
    rest = pl.exclude(*WHO, "adds", "of")
    return rows.select(*WHO, *(value.alias(name) for name, value in own.items()), rest)


def _of_a_step(tape: Tape, name: str) -> pl.DataFrame | None:
    if (steps := tape.analysis.bridge_by_contract()) is None:
        return None
    own = steps.select(*KEY, own=name.removeprefix("bridge.")).filter(pl.col("own") != 0)
    who = tape.analysis.contracts.select(WHO)
    rows = who.join(own, on=KEY, how="right", nulls_equal=True).select(*WHO, "own")
    return rows.sort(pl.col("own").abs(), *KEY, descending=[True, False, False])


def _reworded(
    rows: pl.DataFrame, name: str, separator: str, reword: Callable[[str], str]
) -> pl.DataFrame:
    if name not in rows:
        return rows
    texts = rows[name].drop_nulls().unique()
    words = {text: separator.join(map(reword, text.split(separator))) for text in texts}
    return rows.with_columns(pl.col(name).replace(words))


def _obstacle(text: str) -> str:
    limit = re.search(r"\d+%?", text)
    known = _OBSTACLES.get(text.replace(limit[0], "#") if limit else text)
    return _(known) % {"limit": limit and limit[0]} if known else text


def _field(name: str) -> str:
    return COLUMNS[name].label
