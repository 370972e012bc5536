import gc
import os

import pytest

from tallyport.adapters.models.settings import VARIABLES
from tallyport.adapters.readers.pool import Readers

pytest_plugins = [
    "tests.databases",
    "tests.line.fixtures",
    "tests.web.fixtures",
    "tests.no_skips",
    "tests.models",
    "tests.line.second_reader",
    "tests.line.slips",
]


def pytest_configure():
    """No test may reach a model that the person running it has set."""
    for name in VARIABLES:
        os.environ.pop(name, None)


def pytest_collection():
    """As in the command, collecting garbage so often is mostly wasted on what was imported."""
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def readers():
    """One reading process for all tests, with the real models."""
    with Readers() as shared:
        yield shared
