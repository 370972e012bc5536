"""DBOS, on the home's queue file or on PostgreSQL: which worker has a job, and how tries ended."""

from __future__ import annotations

import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from urllib.parse import quote

from dbos import DBOS, DBOSClient, DBOSConfig, SetWorkflowID, WorkflowStatus
from django.db import connection

from tallyport.app.home import home_path, private_file
from tallyport.app.queue.job import Job
from tallyport.app.queue.running import EXCUSED
from tallyport.app.stages.line import Stage
from tallyport.app.store.batches import batched
from tallyport.app.store.models import File, WorkerBeat
from tallyport.app.store.sessions import session_name

QUEUE_FILE = "queue.sqlite3"
# Fixed, because DBOS would otherwise strand the jobs in flight at an upgrade.
_JOB_FORMAT = "1"
_LIVE = ["ENQUEUED", "PENDING"]
_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]
_CONNECTIONS = 3
_DEATHS_AN_ATTEMPT = 10
"""A job is seldom why its worker died, but one that is must not go round for ever."""
_A_STATEMENT = 500
_OUTCOME_SECONDS = 5.0


@dataclass(slots=True)
class Tries:
    job: Job
    made: list[WorkflowStatus] = field(default_factory=list)

    @property
    def is_live(self) -> bool:
        return any(one.status in _LIVE for one in self.made)

    @property
    def failures(self) -> list[str]:
        """Any that ended and left the job due, unless that was no fault of the job's."""
        return [one.output or "the worker stopped" for one in self.made if one.output != EXCUSED]

    @property
    def next_id(self) -> str:
        used = {one.workflow_id for one in self.made}
        return next(id for n in count(1) if (id := f"{self.job.prefix}{n}") not in used)


class Broker:
    def __init__(self, executor: str, run: Callable[[Job], str]) -> None:
        self._executor, self._run = executor, run
        self._ended_at: dict[Job, float] = {}
        self._workflow = DBOS.workflow(name="stage", max_recovery_attempts=_DEATHS_AN_ATTEMPT)(
            lambda stage, file_id, revision: self._try(Job(Stage(stage), file_id, revision))
        )

    def launch(self) -> None:
        DBOS(config=_config(self._executor))
        DBOS.launch()

    def close(self) -> None:
        DBOS.destroy(destroy_registry=True)

    def live_jobs(self) -> set[Job]:
        """Those of every worker. Any whose worker is gone are offered to the others."""
        live = DBOS.list_workflows(status=_LIVE, load_input=False, load_output=False)
        owners = {one.executor_id or "" for one in live if one.status == "PENDING"}
        if others := owners - {self._executor}:
            present = WorkerBeat.objects.filter(pk__in=others).values_list("pk", flat=True)
            if gone := others - set(present):
                DBOS.recover_workflows(list(gone))
        self._drop_unrecorded(live)
        return {Job.named(one.workflow_id) for one in live}

    def _try(self, job: Job) -> str:
        self._ended_at.pop(job, None)
        try:
            return self._run(job)
        finally:
            self._ended_at[job] = time.monotonic()

    def _drop_unrecorded(self, live: list[WorkflowStatus]) -> None:
        """A try whose outcome found no room on the disk would look as if it ran for ever."""
        own = {Job.named(one.workflow_id): one for one in live if one.executor_id == self._executor}
        for job, ended_at in self._ended_at.copy().items():
            if job in own and time.monotonic() - ended_at < _OUTCOME_SECONDS:
                continue
            self.forget([own[job]] if job in own else [])
            self._ended_at.pop(job, None)

    def tries(self, jobs: Collection[Job]) -> list[Tries]:
        found = {job: Tries(job) for job in jobs}
        prefixes = [job.prefix for job in jobs]
        for one in DBOS.list_workflows(workflow_id_prefix=prefixes, load_input=False):
            found[Job.named(one.workflow_id)].made.append(one)
        return list(found.values())

    def claim(self, tries: Tries) -> bool:
        """Start the next try here, unless another worker has just done so: an id runs once."""
        job = tries.job
        with SetWorkflowID(id := tries.next_id):
            DBOS.start_workflow(self._workflow, job.stage.value, job.file_id, job.revision)
        mine = DBOS.list_workflows(
            workflow_ids=[id], executor_id=self._executor, load_input=False, load_output=False
        )
        return bool(mine)

    def forget(self, tries: Collection[WorkflowStatus]) -> None:
        for ids in batched((one.workflow_id for one in tries), _A_STATEMENT):
            DBOS.delete_workflows(ids)

    def tidy(self) -> None:
        """The event log is the history. An ended try matters only while it counts as an attempt."""
        ended = defaultdict(list)
        for one in DBOS.list_workflows(status=_ENDED, load_input=False, limit=10 * _A_STATEMENT):
            ended[Job.named(one.workflow_id)].append(one)
        files = File.objects.filter(pk__in={job.file_id for job in ended})
        current = set(files.values_list("id", "revision"))
        self.forget(
            [
                one
                for job, made in ended.items()
                for one in made
                if one.output == EXCUSED or (job.file_id, job.revision) not in current
            ]
        )


def forget_removed_files() -> None:
    """The error of a try may quote its file. This needs no worker."""
    if connection.vendor == "sqlite" and not (home_path() / QUEUE_FILE).exists():
        return
    url = str(_config("")["system_database_url"])
    DBOS.migrate(url)
    client = DBOSClient(system_database_url=url, application_name="tallyport")
    try:
        ended = client.list_workflows(status=_ENDED, load_input=False, load_output=False)
        kept = set(File.objects.values_list("pk", flat=True))
        ids = [one.workflow_id for one in ended if Job.named(one.workflow_id).file_id not in kept]
        for batch in batched(ids, _A_STATEMENT):
            client.delete_workflows(batch)
    finally:
        client.destroy()


def _config(executor: str) -> DBOSConfig:
    config: DBOSConfig = {
        "name": "tallyport",
        "application_version": _JOB_FORMAT,
        "executor_id": executor,
        "log_level": "WARNING",
        "use_listen_notify": False,
        # Nothing is listened for, but a shutdown waits out this interval.
        "notification_listener_polling_interval_sec": 0.1,
    }
    if url := os.environ.get("DATABASE_URL"):
        config["system_database_url"] = "postgresql://" + url.partition("://")[2]
        config["sys_db_pool_size"] = _CONNECTIONS
        config["db_engine_kwargs"] = {"connect_args": {"application_name": session_name()}}
        return config
    path = private_file(QUEUE_FILE)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    config["system_database_url"] = f"sqlite:///{quote(str(path))}"
    return config
