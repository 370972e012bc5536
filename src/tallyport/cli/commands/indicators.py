"""`indicators`: a published tape's figures, and the contracts and cells behind them."""

from __future__ import annotations

import json
from argparse import Namespace
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from tallyport.app.features.indicators.tapes import Tape, find_tape
from tallyport.cli.options import optional_date, pairs
from tallyport.cli.output import format_of, opened
from tallyport.cli.terminal import print_json, print_table, say
from tallyport.cli.views import print_notes
from tallyport.core.plain import Json
from tallyport.core.printable import show_value
from tallyport.core.problems import RefusedError
from tallyport.core.senders import parse_slug
from tallyport.packs.receivables.names import flat_figures, show_figure

if TYPE_CHECKING:
    import polars as pl

_ROWS_SHOWN = 50


def indicators(arguments: Namespace) -> int:
    partner, as_of = parse_slug(arguments.partner), optional_date(arguments.as_of, where="--as-of")
    tape = find_tape(partner, as_of, pairs(arguments.where, form="--where NAME=VALUE"))
    if tape is None:
        if arguments.json:
            print_json({})
        dated = f" as of {as_of}" if as_of else ""
        raise RefusedError("not_published", f'No tape of "{partner}" is published{dated}.')
    format = format_of(arguments)
    if (listed := _list(tape, arguments)) is not None:
        _put_list(listed, arguments, format)
    elif arguments.view == "bridge":
        _put_bridge(tape, arguments, format)
    else:
        _put_figures(tape, arguments, format)
    return 0


def _list(tape: Tape, arguments: Namespace) -> pl.DataFrame | None:
    if arguments.explain:
        return tape.analysis.behind(arguments.explain)
    if arguments.contract:
        return tape.analysis.instalments(arguments.contract)
    if arguments.view == "collect":
        return tape.analysis.to_collect()
    return tape.analysis.for_transfer() if arguments.view == "transfer" else None


def _put_list(frame: pl.DataFrame, arguments: Namespace, format: str | None) -> None:
    if format:
        _write(frame, arguments, format)
    elif arguments.json:
        print_json({"rows": json.loads(frame.write_json())})
    else:
        shown = frame.head(_ROWS_SHOWN)
        shown = shown.select(column.name for column in shown.iter_columns() if column.count())
        print_table(
            shown.columns,
            (["" if c is None else show_value(c) for c in row] for row in shown.rows()),
        )
        more = f" The first {_ROWS_SHOWN} are shown; -o FILE writes all." * (
            len(frame) > _ROWS_SHOWN
        )
        say(f"{len(frame):,} rows.{more}")


def _put_bridge(tape: Tape, arguments: Namespace, format: str | None) -> None:
    bridge = tape.analysis.bridge()
    if bridge is None:
        raise RefusedError(
            "no_earlier_tape", "There is no earlier tape in this currency to start from."
        )
    if format:
        _write_figures([{"as_of": tape.as_of.isoformat(), **bridge}], arguments, format)
    elif arguments.json:
        print_json(
            {"as_of": tape.as_of.isoformat(), "currency": tape.edition.currency or None, **bridge}
        )
    else:
        say(f"From {bridge.pop('from')} to {tape.as_of}, in {tape.edition.currency}", "bold")
        print_table(
            ["Step", "Amount"], ([step, show_figure(step, n)] for step, n in bridge.items())
        )


def _put_figures(tape: Tape, arguments: Namespace, format: str | None) -> None:
    report = tape.report()
    if arguments.view == "trend":
        key, columns = "as_of", tape.trend()
    elif arguments.view == "by-project":
        key, columns = "project", tape.analysis.by_project()
    else:
        key, columns = "as_of", [report]
    if format:
        about = {name: report[name] for name in ("partner", "as_of", "currency")}
        _write_figures(
            [{**about, key: c[key], **flat_figures(c)} for c in columns], arguments, format
        )
    elif arguments.json:
        named = {"trend": "trend", "by-project": "projects"}
        print_json(report | ({named[arguments.view]: columns} if arguments.view else {}))
    else:
        say(f"{report['partner']} as of {report['as_of']}, in {report['currency']}", "bold")
        flat = [flat_figures(column) for column in columns]
        print_table(
            ["Indicator", *(column[key] or "(none)" for column in columns), "Coverage"],
            (
                [name, *(show_figure(name, one[name]) for one in flat), _coverage(report, name)]
                for name in flat_figures(report)
            ),
        )
        print_notes(report)


def _coverage(report: Json, name: str) -> str:
    coverage = report["coverage"].get(name)
    if not coverage or not coverage["missing"]:
        return ""
    missing = ", ".join(f"{count} lack {field}" for field, count in coverage["missing"].items())
    return f"{coverage['contracts']} of {coverage['of']} contracts; {missing}"


def _write_figures(rows: list[Json], arguments: Namespace, format: str) -> None:
    import polars as pl

    def typed(name: str, value: Any) -> Any:
        is_label = name in ("partner", "as_of", "from", "currency", "project")
        return Decimal(value) if isinstance(value, str) and not is_label else value

    frame = pl.DataFrame(
        [{name: typed(name, value) for name, value in row.items()} for row in rows],
        infer_schema_length=None,
    )
    _write(frame, arguments, format)


def _write(frame: pl.DataFrame, arguments: Namespace, format: str) -> None:
    from tallyport.adapters.exports.frames import write_frame

    with opened(arguments.output) as stream:
        write_frame(frame, format=format, name=arguments.view or "indicators", stream=stream)
