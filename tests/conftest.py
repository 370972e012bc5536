pytest_plugins = ["tests.line.fixtures", "tests.no_skips"]
