"""The files of one entry of the lock. Every later release must be able to read them.

docs/reference/lock.md describes them.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from itercomp.core.errors import UserError
from itercomp.core.space import Value

FORMAT = 1
ENTRY, HEADER, UNTUNED_HEADER, RESULT = "entry.json", "tuned.h.in", "untuned.h.in", "result.json"
SEEN_HEADER = ".seen.h.in"  # after the name of another kernel
SOURCE_NAME = b'"@ITERCOMP_SOURCE@"'  # in #line directives

T = TypeVar("T")


class LockFormat(Struct, frozen=True):
    format: int = FORMAT


class FileDigest(Struct, frozen=True):
    path: str
    sha256: str


class LockedWinner(Struct, frozen=True):
    """What won, and how it is built."""

    function: str
    summary: str
    parameters: Mapping[str, Value]
    source: str  # the generated one's name; empty where the user's own text is compiled
    added_flags: tuple[str, ...]
    untuned_flags: tuple[str, ...]  # that the original needs
    kernels_in_file: tuple[str, ...]
    targets: tuple[str, ...]  # this and the next: as the call or the spec names them
    depends: tuple[str, ...]
    generator: str = ""  # the digest of the one that made its source

    @property
    def checksum(self) -> str:
        """Of what decides the build and is in no file of its own. Compare.cmake checks it."""
        lines = self.source, ";".join(self.added_flags), ";".join(self.untuned_flags)
        return hashlib.sha256("\n".join(lines).encode()).hexdigest()


class Description(Struct, frozen=True):
    """What it was made for. cmake_modules/lock both takes these facts and checks them."""

    compiler: str
    flags: tuple[str, ...]
    definitions: tuple[str, ...]
    call: str
    spec: FileDigest | None  # None for a file of a program
    files: tuple[FileDigest, ...]  # that the compiler reads, the source first
    other_files: tuple[FileDigest, ...]
    system_files: tuple[FileDigest, ...] = ()  # other libraries' headers in the system's folders


@dataclass(frozen=True, slots=True)
class LockEntry:
    folder: Path
    winning: LockedWinner
    description: Description

    @property
    def seen(self) -> dict[str, bytes]:
        """The headers of other kernels that it was made with."""
        names = (path.name for path in self.folder.glob(f"*{SEEN_HEADER}"))
        return {name.removesuffix(SEEN_HEADER): self.text(name) for name in names}

    def text(self, name: str) -> bytes:
        return as_stored((self.folder / name).read_bytes())


def as_stored(text: bytes) -> bytes:
    """A checkout may have changed the line ends."""
    return text.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def pretty(document: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_entries(lock: Path, kernel: str) -> list[LockEntry]:
    return list(map(read_entry, entry_folders(lock, "kernels", kernel)))


def entry_folders(lock: Path, kind: str, name: str) -> list[Path]:
    if (lock / "lock.json").is_file():
        read_json(lock / "lock.json", LockFormat)
    return [path.parent for path in sorted((lock / kind / name).glob(f"*/{ENTRY}"))]


def read_entry(folder: Path) -> LockEntry:
    path = folder / ENTRY
    return LockEntry(folder, read_json(path, LockedWinner), read_json(path, Description))


def read_json(path: Path, kind: type[T]) -> T:
    text = as_stored(path.read_bytes()) if path.is_file() else b""
    try:
        if (found := msgspec.json.decode(text, type=LockFormat).format) > FORMAT:
            raise UserError(
                f"{path} has format {found}, and this version reads up to {FORMAT}",
                "use a newer itercomp, or the package that was written with it:"
                " -Ditercomp_DIR=<the lock>",
            )
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(
            f"{path} is damaged: {error}",
            "restore it, or delete its folder and build the target itercomp-lock",
        ) from None
