"""Other programs that read the same files. They run in an environment of their own.

Some are under the AGPL, and none is a dependency of Tallyport.
"""

from __future__ import annotations

import os
import subprocess
import sys
import venv
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.interfaces.timings import Timing, Work, timed

_PACKAGES = (
    "rapidocr onnxruntime",
    "pymupdf4llm",
    "ocrmypdf",
    "pandas openpyxl python-calamine pyarrow xlsxwriter",
    "duckdb",
)
# Each script has the paths in `files`, and prints something that shows that it did the work.
_START = "import sys; files = sys.argv[1:]\n"
_MARKDOWN = "import pymupdf4llm\nfor file in files: print(pymupdf4llm.to_markdown(file))"
PICTURES = {
    "RapidOCR": "from rapidocr import RapidOCR\nocr = RapidOCR()\n"
    "for file in files: print(ocr(file).txts)",
    "pymupdf4llm": _MARKDOWN,
    "OCRmyPDF": "import ocrmypdf\nfor file in files:\n"
    "    ocrmypdf.ocr(file, file + '.pdf', sidecar=file + '.txt', output_type='pdf',"
    " progress_bar=False)\n    print(open(file + '.txt', encoding='utf-8').read())",
}
TEXT_PDFS = {"pymupdf4llm": _MARKDOWN}
WORKBOOKS = {
    f"pandas with {engine}": "import pandas\n"
    f"print(pandas.read_excel(files[0], None, engine='{engine}').popitem()[1].tail().to_csv())"
    for engine in ("openpyxl", "calamine")
}
_TO = "import pandas; table = pandas.read_parquet(files[0])\ntable.{}; print(len(table))"
TO_EXCEL = {"pandas": _TO.format("to_excel(files[0] + '.xlsx', engine='xlsxwriter')")}
TO_CSV = {
    "pandas": _TO.format("to_csv(files[0] + '.csv')"),
    "DuckDB": "import duckdb; table = duckdb.read_parquet(files[0])\n"
    "table.write_csv(files[0] + '.csv'); print(len(table))",
}


def for_delimited(*, separator: str, mark: str, dates: Sequence[str]) -> dict[str, str]:
    """They are told the separator, the decimal mark and the form of dates."""
    return {
        "pandas": f"import pandas\nprint(pandas.read_csv(files[0], sep={separator!r}, "
        f"decimal={mark!r}, parse_dates={list(dates)}, date_format='%d/%m/%Y').tail().to_csv())",
        "DuckDB": f"import duckdb\nduckdb.read_csv(files[0], sep={separator!r}, decimal={mark!r}, "
        "date_format='%d/%m/%Y').create('sent')\n"
        "print(duckdb.sql('FROM sent ORDER BY rowid DESC LIMIT 5').fetchall())",
    }


class Peers:
    def __init__(self, python: Path | None) -> None:
        self._python = python
        self.notes: set[str] = set()

    def time(
        self, work: Work, scripts: Mapping[str, str], files: list[Path], *, shows: str
    ) -> Iterator[Timing]:
        """One that fails, or does not print what it `shows`, is left out with a note."""
        environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1"}
        run = partial(subprocess.run, capture_output=True, encoding="utf-8", env=environment)
        for name, script in scripts.items() if self._python else ():
            seconds, done = timed(run, [self._python, "-c", _START + script, *files])
            if done.returncode == 0 and shows.casefold() in done.stdout.casefold():
                yield Timing(work, name, seconds)
            else:
                cause = done.stderr.strip().rpartition("\n")[2][:150] if done.returncode else ""
                self.notes.add(f"{name} is left out of {work.name}: {cause or 'it misread them'}")


def install_peers() -> Path:
    """Once, in the user's cache. Each apart, so that one which does not install stops no other."""
    folder = user_cache_path("tallyport") / "benchmark-peers"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (done := folder / "installed").exists():
        print(f"Installing the peers in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
        install = [python, "-m", "pip", "install", "--quiet"]
        results = [subprocess.run([*install, *n.split()], stdout=sys.stderr) for n in _PACKAGES]
        if not any(result.returncode for result in results):
            done.touch()
    return python
