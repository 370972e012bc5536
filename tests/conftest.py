pytest_plugins = ["tests.line.fixtures"]
