"""ZIPs written by hand, so that they can be vast at little cost, and can lie."""

import bz2
import io
import struct
import zipfile
import zlib
from dataclasses import dataclass

MB = 1024 * 1024


@dataclass(frozen=True)
class Packed:
    """A member as it stands in the archive, with what its headers claim."""

    content: bytes
    size: int
    crc: int
    method: int = zipfile.ZIP_DEFLATED


def deflated(head=b"", unit=b"\0", tail=b"", *, megabytes=0):
    """`unit` repeated between a head and a tail. One megabyte is packed, and then copied."""
    block = unit * (MB // len(unit))
    packer = zlib.compressobj(wbits=-15)
    first, middle = (
        packer.compress(one) + packer.flush(zlib.Z_FULL_FLUSH) for one in (head, block)
    )
    crc = zlib.crc32(head)
    for _ in range(megabytes):
        crc = zlib.crc32(block, crc)
    content = first + middle * megabytes + packer.compress(tail) + packer.flush()
    return Packed(content, len(head + tail) + megabytes * len(block), zlib.crc32(tail, crc))


def understated(head, unit=b" ", *, megabytes):
    """Its headers give the size and checksum of the head alone."""
    return Packed(deflated(head, unit, megabytes=megabytes).content, len(head), zlib.crc32(head))


def in_bzip2():
    """A few dozen bytes that hold 45 MB, and claim to hold 46 bytes."""
    return Packed(bz2.compress(bytes(45 * MB)), 46, 0, zipfile.ZIP_BZIP2)


def archive(entries, *, listed=1):
    """The directory names each member `listed` times, all at the same bytes."""
    body, directory = b"", b""
    for name, one in entries.items():
        if not isinstance(one, Packed):
            one = Packed(one, len(one), zlib.crc32(one), zipfile.ZIP_STORED)
        name = name.encode()
        about = 20, 0x800, one.method, 0, 33, one.crc, len(one.content), one.size, len(name), 0
        header = struct.pack("<5H3I2H", *about)
        directory += b"PK\1\2\x14\3" + header + struct.pack("<3H2I", 0, 0, 0, 0, len(body)) + name
        body += b"PK\3\4" + header + name + one.content
    count = min(len(entries) * listed, 0xFFFF)
    end = struct.pack("<4H2IH", 0, 0, count, count, len(directory) * listed, len(body), 0)
    return body + directory * listed + b"PK\5\6" + end


def parts_of(content):
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        return {name: package.read(name) for name in package.namelist()}


def with_part(content, name, change):
    parts = parts_of(content)
    return archive(parts | {name: change(parts.get(name, b""))})


def replacing(content, name, old, new):
    assert old in parts_of(content)[name]
    return with_part(content, name, lambda part: part.replace(old, new, 1))


def swollen(content, name, before, unit, *, megabytes):
    """With `unit` repeated just before the text `before` in one part."""

    def swell(part):
        at = part.index(before)
        return deflated(part[:at], unit, part[at:], megabytes=megabytes)

    return with_part(content, name, swell)


def with_entities(content, name, old):
    """`old` becomes an entity that stands for a thousand million words."""
    levels = (b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
    doctype = b'<!DOCTYPE x [<!ENTITY e0 "word">%s]>' % b"".join(levels)

    def declare(part):
        assert old in part
        head, end, rest = part.rpartition(b"?>")
        return head + end + doctype + rest.replace(old, b"&e9;", 1)

    return with_part(content, name, declare)
