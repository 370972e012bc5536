"""The data folder needs no set-up."""

import os
import stat
import subprocess
import sys

from tests.line.drivers import finish


def test_first_commands_at_once_share_one_private_home(homeless):
    started = [homeless.start("review", "list", "--json") for _ in range(2)]

    assert [finish(process).json for process in started] == [{"records": []}] * 2
    if os.name == "posix":
        for path in (homeless.home, *homeless.home.glob("*.sqlite3")):
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0


def test_django_runs_the_stages_and_finds_no_model_unmigrated(separate):
    def manage(*arguments):
        command = [sys.executable, "-m", "django", *arguments, "--settings=tallyport.app.settings"]
        return subprocess.run(command, env=separate.env, capture_output=True, text=True)

    assert manage("validate", "--pack", "notices", "--json").stdout.startswith('{"files": []')
    assert manage("makemigrations", "--check", "--dry-run").returncode == 0
