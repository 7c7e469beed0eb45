"""Remembers the command that made each object and shared library.

A record is found by the file's content. So it follows an object into an archive or through a
rename, and never speaks for a file that something else has written since.
"""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from itercomp.cli.cc.arguments import CompilerCall, read_call
from itercomp.cli.cc.environment import own_folder
from itercomp.core.files import file_digest, text_digest, write_if_changed

_FORMAT = "records-1"


@dataclass(frozen=True, slots=True)
class MadeBy:
    words: Sequence[str]  # with response files expanded
    directory: str
    output: str
    began: int  # in nanoseconds, as a file's time
    header_paths: Sequence[str]
    source: str = ""  # of an object, as it is spelt
    inputs: Mapping[str, str | None] = field(default_factory=dict)  # their digests, by path
    is_tuned: bool = False  # a shared library that we have linked again

    @property
    def call(self) -> CompilerCall:
        return read_call(self.words, Path(self.directory))

    def has_same_inputs(self) -> bool:
        return all(file_digest(Path(path)) == digest for path, digest in self.inputs.items())


def remember(record: MadeBy) -> None:
    """In place of the last one for this path. A build must not fail for want of a record."""
    with suppress(OSError):
        if not (digest := file_digest(Path(record.output))):
            return
        folder, name = own_folder() / _FORMAT, text_digest(os.fsencode(record.output))[:24]
        latest = folder / "paths" / name
        before = latest.read_bytes().hex() if latest.is_file() else ""
        write_if_changed(folder / digest / name, json.dumps(asdict(record)).encode())
        write_if_changed(latest, bytes.fromhex(digest))
        if before and before != digest:
            (folder / before / name).unlink()
            (folder / before).rmdir()


def recall(content: bytes, place: Path) -> MadeBy | None:
    """Two checkouts may make the same bytes. The record nearest to `place` is its own."""

    def nearness(record: MadeBy) -> tuple[int, bool, int]:
        shared = Path(os.path.commonpath([record.output, place]))
        return len(shared.parts), Path(record.output).name == place.name, record.began

    return max(_records(own_folder() / _FORMAT / text_digest(content)), key=nearness, default=None)


def _records(folder: Path) -> Iterator[MadeBy]:
    for path in folder.glob("[!.]*"):
        with suppress(OSError, ValueError, TypeError):
            yield MadeBy(**json.loads(path.read_bytes()))
