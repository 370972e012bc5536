import struct
import zipfile

import pytest

from tallyport.adapters.readers import limits
from tallyport.adapters.readers.archive import is_archive, members
from tallyport.core.problems import RefusedError
from tests.adapters.readers.drawing import zipped

FLAGS, UNPACKED_SIZE = 8, 24


def with_first_entry(content, field, value):
    """Overwrite one field of the first entry in the archive's directory."""
    at = content.index(b"PK\x01\x02") + field
    return content[:at] + value + content[at + len(value) :]


def outcomes(tmp_path, content):
    path = tmp_path / "flyers"
    path.write_bytes(content)
    assert is_archive(path)
    return [(one.name, one.refusal.code if one.refusal else one.content) for one in members(path)]


ONE = zipped({"a.jpg": b"a" * 100})
TWO = zipped({"a.jpg": b"a" * 100, "b.jpg": b"b"})


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("truncated", ONE[:-30]),
        ("empty", zipped({})),
        ("encrypted", with_first_entry(ONE, FLAGS, b"\x01")),
        ("too_large", with_first_entry(ONE, UNPACKED_SIZE, struct.pack("<I", 900 * limits.MB))),
        ("too_many_members", zipped({str(n): b"a" for n in range(limits.MAX_ARCHIVE_MEMBERS + 1)})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_whole(tmp_path, code, content):
    with pytest.raises(RefusedError) as refusal:
        outcomes(tmp_path, content)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("encrypted", with_first_entry(TWO, FLAGS, b"\x01")),
        ("truncated", with_first_entry(TWO, UNPACKED_SIZE, struct.pack("<I", 5))),
        ("empty", zipped({"a.jpg": b"", "b.jpg": b"b"})),
        ("truncated", zipped({"a.jpg": ONE[:-30], "b.jpg": b"b"})),
    ],
    ids=["locked", "larger than declared", "empty", "a broken archive"],
)
def test_one_bad_member_does_not_stop_the_others(tmp_path, code, content):
    assert outcomes(tmp_path, content) == [("a.jpg", code), ("b.jpg", b"b")]


def test_unusual_compression_is_refused(tmp_path):
    content = zipped({"a.jpg": b"a"}, zipfile.ZIP_BZIP2)
    assert outcomes(tmp_path, content) == [("a.jpg", "unsupported")]


def test_nesting_stops_at_the_limit(tmp_path):
    content = zipped({"4.jpg": b"4"})
    for level in (3, 2, 1):
        content = zipped({f"{level}.jpg": b"x", "inner.zip": content})
    reached = [(f"{level}.jpg", b"x") for level in (1, 2, 3)]
    assert outcomes(tmp_path, content) == [*reached, ("inner.zip", "too_deep")]
