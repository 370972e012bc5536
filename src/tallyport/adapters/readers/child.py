"""The reading process: requests come on standard input, and it ends when that closes."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, partial
from importlib import import_module
from typing import TYPE_CHECKING

from tallyport.adapters.readers.messages import Reply, Request, receive, send
from tallyport.adapters.readers.stored import dump_lines, dump_reading
from tallyport.core.problems import RefusedError

if TYPE_CHECKING:
    from tallyport.adapters.readers.files import FileReader


Replier = Callable[[Reply], None]


def main(workers: int, *, roomy: bool, warm: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the replies.
    sending = threading.Lock()

    def reply(ticket: int, message: Reply) -> None:
        with sending:
            send(replies, ticket, message)

    # This thread only listens, so it sees the parent go even while the models load.
    threads = ThreadPoolExecutor(workers + 2)
    documents = cache(partial(threads.submit, _load, workers, roomy=roomy))
    if warm == "models":
        documents()
    elif warm:
        threads.submit(import_module, "tallyport.adapters.readers.books.stored")
    for ticket, request in receive(sys.stdin.buffer):
        read: Callable[[Request, Replier], bytes] = _read_book if request.as_book else _read_plain
        if request.mail is not None:
            read = _unpack_mail
        elif request.upload:
            read = _clean_upload
        elif not (request.as_book or request.as_plain):
            read = partial(_read_document, documents())
        threads.submit(_serve, read, request, partial(reply, ticket))
    os._exit(0)


def _load(workers: int, *, roomy: bool) -> FileReader:
    from tallyport.adapters.readers.files import FileReader

    return FileReader(workers, roomy=roomy)


def _read_document(loading: Future[FileReader], request: Request, reply: Replier) -> bytes:
    reader = loading.result()
    if request.page is None:
        return dump_reading(reader.read(request.path, on_page=lambda: reply(Reply("progress"))))
    if request.photos_in:
        from tallyport.adapters.pictures.cropping import crops_of

        picture = reader.draw(request.path, request.page)
        return pickle.dumps((picture, [crop.box for crop in crops_of(picture, request.photos_in)]))
    if request.as_picture:
        return reader.draw(request.path, request.page, for_model=request.for_model)
    return dump_lines(reader.reread(request.path, request.page, request.regions, request.focus))


def _read_book(request: Request, _: Replier) -> bytes:
    from tallyport.adapters.readers.books.files import read_book
    from tallyport.adapters.readers.books.stored import dump_book

    return dump_book(read_book(request.path))


def _read_plain(request: Request, _: Replier) -> bytes:
    from tallyport.adapters.readers.plain.files import read_plain

    return dump_reading(read_plain(request.path, request.as_plain))


def _unpack_mail(request: Request, _: Replier) -> bytes:
    from tallyport.adapters.readers.mail.files import files_in_mail

    return pickle.dumps(files_in_mail(request.mail or b""))


def _clean_upload(request: Request, _: Replier) -> bytes:
    from tallyport.adapters.readers.cleaning import cleaned

    assert request.upload
    return cleaned(request.upload)


def _serve(read: Callable[[Request, Replier], bytes], request: Request, reply: Replier) -> None:
    try:
        reply(Reply("done", read(request, reply)))
    except RefusedError as refusal:
        reply(Reply("refused", (refusal.code, refusal.message)))
    # A panic in a library written in Rust is no Exception.
    except BaseException as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        reply(Reply("failed", f"{type(error).__name__}: {error} (in {place.name})"))


if __name__ == "__main__":
    main(int(sys.argv[1]), roomy=sys.argv[2] == "True", warm=sys.argv[3])
