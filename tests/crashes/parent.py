"""The process that `forks` starts. It imports everything, and opens no database."""

import gc
import json
import os
import pkgutil
import sys
import traceback
from importlib import import_module
from pathlib import Path

import django
import time_machine

from tallyport.app.home import create_home
from tallyport.cli.main import main
from tests.crashes.points import Points

_PACKAGES = ("app", "cli", "packs", "documents", "tables", "adapters.destinations")
_NOT_NEEDED = (".web", ".api", ".views", "_views", ".urls", ".manage", ".site", ".replay", "evals")
_LIBRARIES = ("psycopg", "sqlalchemy.dialects.sqlite", "sqlalchemy.dialects.postgresql")


def obey(*, arguments, now, before, points, at=None, signal=None):
    time_machine.travel(now).start()
    for name, *given in before:
        pkgutil.resolve_name(name)(*given)
    Points(points, at=at, signal=signal).install()
    return main(arguments) if arguments else 0


def _import_everything():
    create_home()
    django.setup()
    for library in _LIBRARIES:
        import_module(library)
    for name in _PACKAGES:
        package = import_module(f"tallyport.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.", bool):
            if not any(part in module.name for part in _NOT_NEEDED):
                import_module(module.name)


def _be_the_child(order, folder):
    status = 70
    try:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for number, name in ((1, "out"), (2, "err")):
            os.dup2(os.open(folder / name, os.O_WRONLY | os.O_APPEND), number)
        status = obey(**order)
    except BaseException:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(status)


def _serve(folder):
    gc.set_threshold(50_000)
    _import_everything()
    gc.freeze()
    print("ready", flush=True)
    for line in sys.stdin:
        if not (pid := os.fork()):
            _be_the_child(json.loads(line), folder)
        print(pid, flush=True)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        (folder / "status").touch()
        print(status, flush=True)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
