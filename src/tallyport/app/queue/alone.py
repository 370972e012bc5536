"""Taking one new file down the line without the queue, which takes longer to start than that."""

from __future__ import annotations

from collections.abc import Callable

from tallyport.adapters.readers.pool import Readers
from tallyport.app.queue.due import due_jobs
from tallyport.app.queue.job import Job, Lane, lane_of
from tallyport.app.queue.running import Running


def work_alone(readers: Readers, *, while_: Callable[[], object]) -> None:
    """For the holder of the worker lock. Models, a second job and any failure need the queue."""
    running = Running(readers)
    tried: set[Job] = set()
    try:
        while while_():
            match due_jobs(per_stage=2):
                case [job] if job not in tried and lane_of(job.stage) is not Lane.MODELS:
                    tried.add(job)
                    if running.run(job):
                        return
                case _:
                    return
    finally:
        running.finish(0)
