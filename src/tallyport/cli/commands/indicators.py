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
_LABELS = ("partner", "as_of", "from", "currency", "project", "where", "exclusions", "waivers")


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
        _put_list(listed, tape, arguments, format)
    elif arguments.view == "bridge":
        _put_bridge(tape, arguments, format)
    else:
        _put_figures(tape, arguments, format)
    if not (format or arguments.json):
        print_notes(tape.notes())
    return 0


def _list(tape: Tape, arguments: Namespace) -> pl.DataFrame | None:
    if arguments.explain:
        return tape.analysis.behind(arguments.explain)
    if arguments.contract:
        return tape.analysis.instalments(arguments.contract)
    if arguments.view == "collect":
        return tape.analysis.to_collect()
    return tape.analysis.for_transfer() if arguments.view == "transfer" else None


def _put_list(frame: pl.DataFrame, tape: Tape, arguments: Namespace, format: str | None) -> None:
    if format:
        _write(frame, arguments, format)
    elif arguments.json:
        print_json({**_about(tape), "rows": json.loads(frame.write_json()), **tape.notes()})
    else:
        shown = frame.head(_ROWS_SHOWN)
        shown = shown.select(column.name for column in shown.iter_columns() if column.count())
        print_table(
            shown.columns,
            (["" if c is None else show_value(c) for c in row] for row in shown.rows()),
            figures=True,
        )
        more = f" The first {_ROWS_SHOWN} are shown; -o FILE writes all." * (
            len(frame) > _ROWS_SHOWN
        )
        say(f"{len(frame):,} rows.{more}")


def _put_bridge(tape: Tape, arguments: Namespace, format: str | None) -> None:
    bridge = tape.analysis.bridge()
    if bridge is None:
        if arguments.json:
            print_json({})
        raise RefusedError(
            "no_earlier_tape", "There is no earlier tape in this currency to start from."
        )
    if format:
        _write_figures([{**_about(tape), **bridge, **_set_aside(tape)}], arguments, format)
    elif arguments.json:
        print_json({**_about(tape), **bridge, **tape.notes()})
    else:
        say(f"{_title(tape)}, from {bridge.pop('from')}", "bold")
        print_table(
            ["Step", "Amount"],
            ([step, show_figure(step, n)] for step, n in bridge.items()),
            figures=True,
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
        tapes = [*tape.earlier(), tape] if arguments.view == "trend" else [tape] * len(columns)
        rows = [
            {**_about(own), key: column[key], **flat_figures(column), **_set_aside(own)}
            for own, column in zip(tapes, columns, strict=True)
        ]
        _write_figures(rows, arguments, format)
    elif arguments.json:
        named = {"trend": "trend", "by-project": "projects"}
        print_json(report | ({named[arguments.view]: columns} if arguments.view else {}))
    else:
        say(_title(tape), "bold")
        flat = [flat_figures(column) for column in columns]
        print_table(
            ["Indicator", *(column[key] or "(none)" for column in columns)],
            ([name, *(show_figure(name, one[name]) for one in flat)] for name in flat[0]),
            figures=True,
        )
        for name, coverage in report["coverage"].items():
            if coverage["missing"]:
                share = f"{coverage['contracts']} of {coverage['of']}"
                lacking = ", ".join(f"{n} without {f}" for f, n in coverage["missing"].items())
                say(f"{name} covers {share} contracts: {lacking}.")
        say("")


def _title(tape: Tape) -> str:
    about = _about(tape)
    currency = f", in {about['currency']}" if about["currency"] else ""
    where = f", where {_filter(tape)}" if tape.conditions else ""
    return f"{about['partner']} as of {tape.as_of}{currency}{where}"


def _filter(tape: Tape) -> str:
    return " and ".join(f"{name}={value}" for name, value in tape.conditions.items())


def _about(tape: Tape) -> Json:
    return {
        "partner": tape.edition.dataset.partner.slug,
        "as_of": tape.as_of.isoformat(),
        "currency": tape.edition.currency or None,
        **({"where": dict(tape.conditions)} if tape.conditions else {}),
    }


def _set_aside(tape: Tape) -> Json:
    """As text, so that figures in a file still carry their reasons."""
    notes = tape.notes()
    listed = {
        "exclusions": [
            f"{'/'.join(e['key'].values())}: {e['reason']}" for e in notes["exclusions"]
        ],
        "waivers": [f"{waiver['code']}: {waiver['reason']}" for waiver in notes["waivers"]],
    }
    texts = {name: "; ".join(dict.fromkeys(items)) or None for name, items in listed.items()}
    return texts | ({"where": _filter(tape)} if tape.conditions else {})


def _write_figures(rows: list[Json], arguments: Namespace, format: str) -> None:
    import polars as pl

    def typed(name: str, value: Any) -> Any:
        return Decimal(value) if isinstance(value, str) and name not in _LABELS else value

    frame = pl.DataFrame(
        [{name: typed(name, value) for name, value in row.items()} for row in rows],
        infer_schema_length=None,
    )
    _write(frame, arguments, format)


def _write(frame: pl.DataFrame, arguments: Namespace, format: str) -> None:
    from tallyport.adapters.exports.frames import write_frame

    with opened(arguments.output) as stream:
        write_frame(frame, format=format, name=arguments.view or "indicators", stream=stream)
