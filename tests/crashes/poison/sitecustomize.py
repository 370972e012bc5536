"""Loaded by a reader's process: opening a file that holds the word POISON is the end of it."""

import os
import signal
import sys
import threading
from pathlib import Path

_looking = threading.local()


def _on_open(event, arguments):
    if event != "open" or "originals" not in str(arguments[0]) or vars(_looking):
        return
    _looking.now = True
    is_poison = b"POISON" in Path(arguments[0]).read_bytes()
    del _looking.now
    if is_poison and os.environ["READER_MISHAP"] == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    elif is_poison:
        threading.Event().wait()


sys.addaudithook(_on_open)
