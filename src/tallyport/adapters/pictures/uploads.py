"""An uploaded picture, decoded in a child process that may die without harm."""

from __future__ import annotations

from pathlib import Path
from typing import IO

from tallyport.adapters.readers.limits import MB
from tallyport.core.errors import UsageError

MOST_BYTES = 20 * MB
_SECONDS = 60
_NO_PICTURE = "That file is not a whole JPEG, PNG, WebP or HEIC picture."


def clean_png(stream: IO[bytes], *, side: int, least: int) -> bytes:
    """Upright, no longer than `side`, and nothing but pixels. `least` is the shortest side."""
    content = stream.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise UsageError(f"The picture is larger than {MOST_BYTES // MB} MB. Use a smaller copy.")
    # On demand: few commands upload a picture.
    from tallyport.adapters.readers.messages import Request, Upload
    from tallyport.adapters.readers.process import ProcessDiedError, ReaderProcess
    from tallyport.adapters.readers.sizing import sizing_here

    # A child of its own, so that the person does not wait behind a delivery.
    memory = sizing_here(lean=True).memory_bytes
    child = ReaderProcess(workers=1, seconds=_SECONDS, memory=memory, warm="")
    try:
        reply = child.ask(Request(Path(), upload=Upload(content, side, least)))
    except ProcessDiedError as death:
        if "time limit" in str(death):
            raise UsageError("The picture took too long to read. Use a smaller copy.") from None
        if "memory limit" in str(death):
            raise UsageError("The picture takes too much memory. Use a smaller copy.") from None
        raise UsageError(_NO_PICTURE) from None
    finally:
        child.stop("was closed")
    if reply.kind != "done":
        raise UsageError(reply.content[1] if reply.kind == "refused" else _NO_PICTURE)
    return bytes(reply.content)
