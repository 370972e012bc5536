import os
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("ci", "status"), [("true", 1), ("", 0)])
@pytest.mark.parametrize("skip", ["def test_b(): pytest.skip()", "pytest.importorskip('absent')"])
def test_a_skip_fails_the_run_only_in_ci(tmp_path, pytestconfig, skip, ci, status):
    (tmp_path / "test_a.py").write_text("def test_a(): pass")
    (tmp_path / "test_b.py").write_text(f"import pytest\n{skip}")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.no_skips", tmp_path],
        cwd=pytestconfig.rootpath,
        env={**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert "1 passed, 1 skipped" in run.stdout
    assert run.returncode == status
