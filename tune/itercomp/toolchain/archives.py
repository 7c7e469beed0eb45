"""Reads the members of a static library. `ar` cannot tell apart two that have one name."""

import os
from collections.abc import Iterator
from pathlib import Path

_PLAIN, _THIN = b"!<arch>\n", b"!<thin>\n"
_HEADER = 60
_SYMBOL_TABLES = (b"/", b"/SYM64/")


def members(archive: Path) -> list[tuple[str, bytes]] | None:
    """Each with its file's name. None if it is no archive, or a damaged one."""
    try:
        with archive.open("rb") as file:
            if (magic := file.read(len(_PLAIN))) not in (_PLAIN, _THIN):
                return None
            return list(_members(file.read(), archive.resolve().parent if magic == _THIN else None))
    except (OSError, ValueError):
        return None


def _members(data: bytes, thin_in: Path | None) -> Iterator[tuple[str, bytes]]:
    at, long_names = 0, b""
    while at < len(data):
        name, size = data[at : at + 16].rstrip(), int(data[at + 48 : at + 58])
        is_table = name in (*_SYMBOL_TABLES, b"//")
        stored = size if is_table or not thin_in else 0
        content = data[at + _HEADER : at + _HEADER + stored]
        if size < 0 or len(content) < stored:
            raise ValueError("the archive is cut short")
        at += _HEADER + stored + stored % 2
        if name == b"//":
            long_names = content
        elif name.startswith(b"#1/"):  # BSD's long name, which precedes the content
            length = int(name[3:])
            name, content = content[:length].rstrip(b"\0"), content[length:]
        elif name.startswith(b"/") and not is_table:
            name = long_names[int(name[1:]) :].partition(b"\n")[0]
        if not is_table and not name.startswith(b"__.SYMDEF"):
            path = Path(os.fsdecode(name.removesuffix(b"/")))
            yield path.name, (thin_in / path).read_bytes() if thin_in else content
