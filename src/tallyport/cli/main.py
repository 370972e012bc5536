"""The entry point: it calls one command and turns errors into exit statuses."""

from __future__ import annotations

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from tallyport.cli.parser import build_parser
from tallyport.core.errors import TransitionError, UsageError
from tallyport.core.printable import printable
from tallyport.core.problems import RefusedError

REFUSED = 1
WRONG_CALL = 2
INTERRUPTED = 130
_YOUNG_OBJECTS = 50_000


def script() -> int:
    """`main` as a process of its own, in which collecting garbage is mostly wasted on imports."""
    gc.set_threshold(_YOUNG_OBJECTS)
    gc.disable()
    # No matrix is multiplied here, so numpy need not start threads for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    status = main()
    gc.freeze()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    if not (sys.argv[1:] if argv is None else argv):
        parser.print_help(sys.stderr)
        return WRONG_CALL
    arguments = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = _call(arguments)
        sys.stdout.flush()
    except UsageError as error:
        return _complain(str(error), WRONG_CALL)
    except (RefusedError, TransitionError) as error:
        return _complain(str(error), REFUSED)
    except BrokenPipeError:
        # Whoever was reading has seen enough. Python would flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _complain(f"{place}{error.strerror or error}.", REFUSED)
    except KeyboardInterrupt:
        _complain("Stopped. Run the same command again to carry on.", INTERRUPTED)
        # A normal exit would wait for the jobs in flight; the next run takes them up.
        os._exit(INTERRUPTED)
    return status


def _call(arguments: Namespace) -> int:
    if not arguments.needs_home:
        return _handle(arguments)
    with ExitStack() as held:
        if arguments.handler == "run:run":
            from tallyport.cli.head_start import head_start

            arguments.readers = held.enter_context(head_start(arguments.paths, arguments.pack))
        from tallyport.app.start import application

        held.enter_context(application(web=arguments.needs_web))
        return _handle(arguments)


def _handle(arguments: Namespace) -> int:
    module, function = arguments.handler.split(":")
    command = getattr(import_module(f"tallyport.cli.commands.{module}"), function)
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
    status: int = command(arguments)
    return status


def _complain(message: str, status: int) -> int:
    print(f"tallyport: {printable(message)}", file=sys.stderr, flush=True)
    return status
