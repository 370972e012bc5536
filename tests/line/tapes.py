"""Tiny tapes, and a driver that takes them down the line without starting the queue."""

import csv
import io
from decimal import Decimal

from python_calamine import CalamineWorkbook

from tests.line.drivers import InProcess

OCTOBER, NOVEMBER = "2026-10-31", "2026-11-30"
HEADER = ["Project", "Contract", "Buyer", "Due date", "Face value", "Paid date", "Paid amount"]
_DUE = ("2026-09-15", "2026-10-15", "2026-11-15", "2026-12-15")
_BUYERS = ("Ana Lima", "Bruno Reis", "Carla Dias", "Davi Melo", "Eva Nunes")


def instalments(project="Alfa", amounts=(100, 200, 300), *, paid=2, first=1):
    """Four monthly ones for each amount's contract, so two payments leave twice the amounts."""
    return [
        [project, f"C-{number}", _BUYERS[number % 5], due, f"{amount + odd:.2f}"]
        + ([due, f"{amount + odd:.2f}"] if month < paid else ["", ""])
        for number, amount in enumerate(amounts, first)
        for month, (due, odd) in enumerate(zip(_DUE, (0.25, -0.25, 0, 0), strict=True))
    ]


def drain(partner, readers):
    """Does what the worker would, in its order, and fails where that would wait or go round."""
    from django.utils import timezone

    from tallyport.app.queue.due import due_jobs
    from tallyport.app.stages.line import run_stage
    from tallyport.app.store.models import File
    from tallyport.app.store.transitions import Work
    from tallyport.core.states import IN_PROGRESS

    own, done = File.objects.filter(delivery__partner__slug__startswith=partner), set()
    while moving := set(own.filter(state__in=IN_PROGRESS).values_list("id", flat=True)):
        # The last stage first, as when some files are slow to read.
        due = [job for job in due_jobs(per_stage=1000) if job.file_id in moving]
        assert due, "files wait for each other"
        job = min(due, key=lambda job: (job.stage in ("extract", "normalize"), job.file_id))
        assert job not in done, "a job left its file where it was"
        assert len(done) < 100, "files go round without end"
        done.add(job)
        work = Work(job.stage, clock=timezone.now)
        run_stage(job.stage, file=own.get(pk=job.file_id), readers=readers, work=work)


class Analyst(InProcess):
    def __init__(self, line, folder):
        super().__init__(line.home, f"{line.partner}-x", line.capture)
        self.folder = folder
        self.use("receivables")

    def use(self, pack):
        self.scope = ("--pack", pack, "--partner", self.partner)

    def use_pack(self, text):
        (self.folder / "pack.toml").write_text(text)
        self.use(self.folder / "pack.toml")

    def write(self, name, rows, header=HEADER):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows([header, *rows])
        return path

    def send(self, name, rows, header=HEADER, *, as_of=OCTOBER):
        """The file's outcome."""
        (outcome,) = self.send_all(self.write(name, rows, header), as_of=as_of).values()
        return outcome

    def send_all(self, *paths, as_of=OCTOBER):
        return self.run(*paths, "--country", "BR", *(["--as-of", as_of] if as_of else [])).files

    def review(self, action, outcome, *options):
        return self.call("review", action, outcome["id"], *options, "--by", "ana", "--json")

    def now(self, outcome):
        return self.explain(outcome["id"])

    def indicators(self, *options):
        return self.call("indicators", "--partner", self.partner, *options)

    def figures(self, *options):
        return self.indicators(*options, "--json").json

    def balance(self, *options):
        """None when nothing is published."""
        figure = self.figures(*options).get("outstanding_balance")
        return figure and Decimal(figure)


def sheets_of(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }


def codes(outcome, key="problems"):
    return [problem["code"] for problem in outcome[key]]
