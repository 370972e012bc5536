"""The reading process: requests come on standard input, and it ends when that closes."""

from __future__ import annotations

import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING

from tallyport.adapters.readers.messages import Reply, Request, receive, send
from tallyport.adapters.readers.stored import dump_lines, dump_reading
from tallyport.core.problems import RefusedError

if TYPE_CHECKING:
    from tallyport.adapters.readers.files import FileReader


def main(workers: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the replies.
    sending = threading.Lock()

    def reply(ticket: int, message: Reply) -> None:
        with sending:
            send(replies, ticket, message)

    # This thread only listens, so it sees the parent go even while the models load.
    threads = ThreadPoolExecutor(workers + 2)
    reader = threads.submit(_load, workers)
    for ticket, request in receive(sys.stdin.buffer):
        threads.submit(_serve, reader, request, partial(reply, ticket))
    os._exit(0)


def _load(workers: int) -> FileReader:
    from tallyport.adapters.readers.files import FileReader

    return FileReader(workers)


def _serve(loading: Future[FileReader], request: Request, reply: Callable[[Reply], None]) -> None:
    try:
        reader = loading.result()
        if request.page is None:
            reading = reader.read(request.path, on_page=lambda: reply(Reply("progress")))
            content = dump_reading(reading)
        else:
            content = dump_lines(reader.reread(request.path, request.page, request.regions))
        reply(Reply("done", content))
    except RefusedError as refusal:
        reply(Reply("refused", (refusal.code, refusal.message)))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        reply(Reply("failed", f"{type(error).__name__}: {error} (in {place.name})"))


if __name__ == "__main__":
    main(int(sys.argv[1]))
