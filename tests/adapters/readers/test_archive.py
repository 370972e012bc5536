import docx

from tallyport.adapters.readers.archive import Member, is_archive, members
from tests.adapters.readers.drawing import zipped


def test_office_files_are_not_archives(path):
    docx.Document().save(path)
    assert not is_archive(path)
    path.write_bytes(zipped({"mimetype": "opendocument.text", "META-INF/manifest.xml": "<a/>"}))
    assert not is_archive(path)
    path.write_bytes(zipped({"word/flyer.jpg": b"a"}))
    assert is_archive(path)


def test_nested_archives_are_opened_and_litter_is_skipped(path):
    litter = dict.fromkeys(["__MACOSX/._a.jpg", "x/.DS_Store", "Thumbs.db", "folder/"], b"")
    path.write_bytes(zipped({"x/a.jpg": b"a", **litter, "more": zipped({"b.pdf": b"b"})}))
    assert list(members(path)) == [Member("a.jpg", b"a"), Member("b.pdf", b"b")]


def test_names_are_plain_base_names(path):
    path.write_bytes(zipped(dict.fromkeys(["../up.jpg", "C:\\x\\Perú.jpg", "a\nb", "x/.."], b"a")))
    assert [member.name for member in members(path)] == ["up.jpg", "Perú.jpg", "ab", "unnamed"]
