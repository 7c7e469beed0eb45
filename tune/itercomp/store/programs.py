"""What the cache keeps of whole programs. Their functions' own winners lie among the kernels'."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from itercomp.core.program_record import ProgramRecord
from itercomp.core.snapshot import stamp
from itercomp.core.spec import Effort
from itercomp.job.program_key import ProgramKey, digest_of
from itercomp.store.checksum import checked, decoded, encoded
from itercomp.store.database import Database
from itercomp.toolchain.texts import content_digest

_MOST_RECENT = 32
_LARGE_FILE = 1 << 20  # bytes, from which a file's digest is worth keeping


@dataclass(frozen=True, slots=True)
class CachedProgram:
    key: ProgramKey
    inputs: Mapping[str, str]  # the digests of the files that its runs named and left alone
    record: ProgramRecord
    effort: Effort


_PROGRAM = msgspec.msgpack.Decoder(CachedProgram)
_RECORD = msgspec.msgpack.Decoder(ProgramRecord)
_DIGEST = msgspec.msgpack.Decoder(str)
_RESULT = msgspec.json.Decoder(dict[str, object])


@dataclass(frozen=True, slots=True)
class ProgramStore:
    """In every table, the column `kernel` has the program's target."""

    database: Database

    def with_key(self, key: ProgramKey) -> list[CachedProgram]:
        """One for each set of inputs, the latest first."""
        return [each for each, _ in self._rows("WHERE key = ? ORDER BY stored DESC", key.digest)]

    def recent(self, target: str) -> list[CachedProgram]:
        rows = self._rows("WHERE kernel = ? ORDER BY stored DESC LIMIT ?", target, _MOST_RECENT)
        return [each for each, _ in rows]

    def entries(self) -> list[tuple[CachedProgram, float]]:
        """With the times at which they were stored."""
        return list(self._rows("ORDER BY kernel, stored"))

    def put(self, program: CachedProgram) -> None:
        key = program.key
        digest = digest_of((key.digest, program.inputs))
        row = digest, key.digest, key.target, encoded(digest, program), time.time()
        self.database.execute("INSERT OR REPLACE INTO programs VALUES (?, ?, ?, ?, ?)", *row)

    def profiled(self, key: ProgramKey) -> ProgramRecord | None:
        """What the latest build that generates a profile was given."""
        digest = key.profile_digest
        rows = self.database.execute("SELECT record FROM profiled WHERE digest = ?", digest)
        return decoded(_RECORD.decode, checked(digest, rows[0][0])) if rows else None

    def put_profiled(self, key: ProgramKey, record: ProgramRecord) -> None:
        row = key.profile_digest, key.target, encoded(key.profile_digest, record)
        self.database.execute("INSERT OR REPLACE INTO profiled VALUES (?, ?, ?)", *row)

    def results(self) -> dict[str, bytes]:
        """The latest program.json of each target."""
        rows = self.database.execute("SELECT kernel, result FROM program_results ORDER BY kernel")
        return {str(target): result for target, result in rows if decoded(_RESULT.decode, result)}

    def put_result(self, target: str, text: bytes) -> None:
        self.database.execute("INSERT OR REPLACE INTO program_results VALUES (?, ?)", target, text)

    def file_digest(self, target: str, path: Path) -> str:
        """A large file is read again only once its time, size or inode has changed."""
        start, before = time.time_ns(), stamp(path)
        if before is None or before.size < _LARGE_FILE:
            return content_digest(path)
        name, version = ascii(str(path)), ascii((str(path), *before))
        rows = self.database.execute("SELECT digest FROM file_digests WHERE file = ?", name)
        if rows and (known := decoded(_DIGEST.decode, checked(version, rows[0][0]))):
            return known
        digest = content_digest(path)
        # A file that has just been saved may be saved again within one tick of its clock.
        if not before.is_since(start):
            row = name, target, encoded(version, digest)
            self.database.execute("INSERT OR REPLACE INTO file_digests VALUES (?, ?, ?)", *row)
        return digest

    def _rows(self, condition: str, *values: object) -> Iterator[tuple[CachedProgram, float]]:
        query = f"SELECT digest, entry, stored FROM programs {condition}"
        for digest, entry, stored in self.database.execute(query, *values):
            if program := decoded(_PROGRAM.decode, checked(str(digest), entry)):
                yield program, stored if isinstance(stored, float) and 0 <= stored < 2**33 else 0.0
