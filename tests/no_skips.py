"""In CI a skipped test fails the run: a missing tool must not pass for a green build."""

import os

import pytest


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    if skipped and os.environ.get("CI") == "true":
        for report in skipped:
            reporter.write_line(f"Skipped, which CI does not allow: {report.nodeid}", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
