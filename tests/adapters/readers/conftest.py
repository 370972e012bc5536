import pytest

from tests.adapters.readers.drawing import encoded


@pytest.fixture
def path(tmp_path):
    """Stored files have no extension."""
    return tmp_path / "original"


@pytest.fixture
def read_picture(readers, path):
    def read(image, kind="PNG", **options):
        path.write_bytes(encoded(image, kind, **options))
        return readers.read(path).pages[0]

    return read
