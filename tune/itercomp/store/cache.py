"""Winners, measurements and the latest results of this machine."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs

from itercomp.core.errors import UserError
from itercomp.core.outcome import Outcome, TuningRecord
from itercomp.core.space import Value
from itercomp.job.key import Key, differences
from itercomp.store.checksum import checked, decoded, encoded
from itercomp.store.database import TABLES, Database
from itercomp.store.programs import ProgramStore

T = TypeVar("T")

_MOST_ALIKE = 24
_MOST_INPUTS = 16
_SHARED = "shared "
_ENTRIES = "SELECT digest, kernel, key, record, stored FROM winners"
_KEY = msgspec.json.Decoder(Key)
_RESULT = msgspec.json.Decoder(dict[str, object])
_POINTS = msgspec.json.Decoder(tuple[dict[str, Value], ...])
# MessagePack, unlike JSON, keeps an infinite time.
_RECORD = msgspec.msgpack.Decoder(TuningRecord)
_PROFILED = msgspec.msgpack.Decoder(tuple[Key, TuningRecord])
OUTCOME: msgspec.msgpack.Decoder[Outcome] = msgspec.msgpack.Decoder(Outcome)


@dataclass(frozen=True, slots=True)
class CacheEntry:
    kernel: str
    key: Key
    record: TuningRecord
    stored: float  # seconds since the epoch


@dataclass(frozen=True, slots=True)
class LinkInputs:
    """What a job's programs were seen to use. tuning/link_inputs.py names the files."""

    files: frozenset[bytes] = frozenset()
    sources: frozenset[bytes] = frozenset()
    links_target: bool = False
    weak: frozenset[str] = frozenset()  # symbols that another source could override

    def __or__(self, other: "LinkInputs") -> "LinkInputs":
        links_target = self.links_target or other.links_target
        files, sources = self.files | other.files, self.sources | other.sources
        return LinkInputs(files, sources, links_target, self.weak | other.weak)


_INPUTS = msgspec.msgpack.Decoder(list[LinkInputs])


@dataclass(frozen=True, slots=True)
class StoredMeasurements:
    database: Database
    kernel: str
    digest: str
    has_checksums: bool = True

    def get(self, key: str) -> Outcome | None:
        rows = self.database.execute(
            "SELECT outcome FROM measurements WHERE digest = ? AND variant = ?", self.digest, key
        )
        return self._outcome(key, rows[0][0]) if rows else None

    def everything(self) -> dict[str, Outcome]:
        query = "SELECT variant, outcome FROM measurements WHERE digest = ?"
        rows = self.database.execute(query, self.digest)
        return {key: outcome for key, row in rows if (outcome := self._outcome(key, row))}

    def put(self, key: str, outcome: Outcome) -> None:
        row = self.digest, key, self.kernel, encoded(self.digest + key, outcome)
        self.database.execute("INSERT OR REPLACE INTO measurements VALUES (?, ?, ?, ?)", *row)

    def _outcome(self, key: str, stored: bytes) -> Outcome | None:
        value = checked(f"{self.digest}{key}", stored) if self.has_checksums else stored
        return decoded(OUTCOME.decode, value)


class TuningCache:
    def __init__(self, directory: Path | None, warn: Callable[[str], None]) -> None:
        usual = platformdirs.user_cache_path("itercomp", appauthor=False)
        self.directory = (directory or usual).expanduser()
        self._database = Database(self.directory / "cache.sqlite", warn)
        self.programs = ProgramStore(self._database)

    @property
    def models(self) -> Path:
        return self.directory / "models"

    def close(self) -> None:
        self._database.close()

    def require_saved(self) -> None:
        """For a command whose only work is to change the cache."""
        self._database.execute("SELECT 1")  # it is opened at first use
        if self._database.is_in_memory:
            remedy = "set ITERCOMP_CACHE_DIR to a writable folder"
            raise UserError(f"the cache in {self.directory} is unchanged", remedy)

    def winner(self, key: Key) -> TuningRecord | None:
        rows = self._database.execute("SELECT record FROM winners WHERE digest = ?", key.digest)
        return _record(key, rows[0][0]) if rows else None

    def has_winner(self, key: Key) -> bool:
        query = " UNION ".join(
            f"SELECT 1 FROM {t} WHERE digest = ?" for t in ("winners", "profiled")
        )
        return bool(self._database.execute(query, key.digest, key.profile_digest))

    def put_winner(self, kernel: str, key: Key, record: TuningRecord) -> None:
        values = msgspec.json.encode(key), encoded(key.digest, record)
        row = key.digest, key.function, kernel, *values, time.time()
        self._database.execute("INSERT OR REPLACE INTO winners VALUES (?, ?, ?, ?, ?, ?)", *row)

    def profiled(self, key: Key) -> tuple[Key, TuningRecord] | None:
        """What the latest build that generates a profile was given, and under which key."""
        return self._value("SELECT record FROM profiled", key.profile_digest, _PROFILED.decode)

    def put_profiled(self, kernel: str, key: Key, record: TuningRecord) -> None:
        row = key.profile_digest, kernel, encoded(key.profile_digest, (key, record))
        self._database.execute("INSERT OR REPLACE INTO profiled VALUES (?, ?, ?)", *row)

    def inputs(self, key: Key) -> list[LinkInputs]:
        """The latest first. `key` is without any."""
        return self._value("SELECT inputs FROM inputs", key.profile_digest, _INPUTS.decode) or []

    def put_inputs(self, kernel: str, key: Key, inputs: LinkInputs) -> None:
        known = self.inputs(key)
        if (known or [LinkInputs()])[0] != inputs:
            latest = list(dict.fromkeys([inputs, *known]))[:_MOST_INPUTS]
            row = key.profile_digest, kernel, encoded(key.profile_digest, latest)
            self._database.execute("INSERT OR REPLACE INTO inputs VALUES (?, ?, ?)", *row)

    def _value(self, selection: str, digest: str, decode: Callable[[bytes], T]) -> T | None:
        rows = self._database.execute(f"{selection} WHERE digest = ?", digest)
        return decoded(decode, checked(digest, rows[0][0])) if rows else None

    def imported(self, key: Key) -> tuple[Mapping[str, Value], ...] | None:
        """They need no checksum: each is looked for in the space, and then verified."""
        query = "SELECT points FROM imports WHERE digest = ?"
        for digest in (f"{key.shared_digest} {key.generator}", key.shared_digest):
            if rows := self._database.execute(query, _SHARED + digest):
                return decoded(_POINTS.decode, rows[0][0])
        rows = [row for old in key.numbered_digests for row in self._database.execute(query, old)]
        return (decoded(_POINTS.decode, rows[-1][0]) or None) if rows else None

    def imported_by_name(self, kernel: str) -> tuple[Mapping[str, Value], ...] | None:
        """From a numbered generator's export, where the key can no longer be worked out."""
        query = "SELECT points FROM imports WHERE kernel = ? AND digest NOT LIKE ? ORDER BY rowid"
        rows = self._database.execute(query, kernel, f"{_SHARED}%")
        return (decoded(_POINTS.decode, rows[-1][0]) or None) if rows else None

    def put_import(
        self, kernel: str, digest: str, points: Sequence[Mapping[str, Value]], generator: str | None
    ) -> None:
        """`digest` is a key's `shared_digest`, or without `generator` a numbered one."""
        if generator:
            lost = f"{_SHARED}{digest} {generator}"  # Another generator may do better.
            self._database.execute("DELETE FROM imports WHERE digest = ?", lost)
            digest = _SHARED + digest if points else lost
        row = digest, kernel, msgspec.json.encode(points)
        self._database.execute("INSERT OR REPLACE INTO imports VALUES (?, ?, ?)", *row)

    def changes(self, key: Key) -> list[str]:
        """How `key` differs from the nearest stored one of its function; empty without any."""
        rows = self._database.execute(
            "SELECT key FROM winners WHERE function = ? ORDER BY stored DESC", key.function
        )
        stored = (decoded(_KEY.decode, row[0]) for row in rows)
        return min((differences(old, key) for old in stored if old), key=len, default=[])

    def winners_like(self, key: Key) -> list[Mapping[str, Value]]:
        """The parameters that won on the same CPU: its own function's first, then the latest."""
        rows = self._database.execute(
            f"{_ENTRIES} WHERE digest != ? ORDER BY function = ? DESC, stored DESC LIMIT ?",
            key.digest,
            key.function,
            _MOST_ALIKE,
        )
        alike = (entry.record for entry in _entries(rows) if entry.key.cpu == key.cpu)
        return [record.parameters for record in alike if record.parameters]

    def measurements(self, kernel: str, key: Key) -> StoredMeasurements:
        return StoredMeasurements(self._database, kernel, key.digest, not key.is_numbered)

    def forget_measurements(self, key: Key) -> None:
        self._database.execute("DELETE FROM measurements WHERE digest = ?", key.digest)

    def put_result(self, kernel: str, result: bytes) -> None:
        self._database.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", kernel, result)

    def results(self) -> dict[str, bytes]:
        """The latest result.json of each kernel."""
        rows = self._database.execute("SELECT kernel, result FROM results ORDER BY kernel")
        return {str(kernel): result for kernel, result in rows if decoded(_RESULT.decode, result)}

    def entries(self) -> Iterator[CacheEntry]:
        return _entries(self._database.execute(f"{_ENTRIES} ORDER BY kernel, stored"))

    def entries_of(self, function: str) -> list[CacheEntry]:
        """The latest first."""
        query = f"{_ENTRIES} WHERE function = ? ORDER BY stored DESC"
        return list(_entries(self._database.execute(query, function)))

    def clear(self, kernel: str | None = None) -> None:
        for table in TABLES:
            self._database.execute(f"DELETE FROM {table} WHERE kernel = ifnull(?, kernel)", kernel)
        self._database.execute("VACUUM")

    @contextmanager
    def sole_tuner(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Hold off other searches, whose compiles and runs would spoil our timings."""
        import filelock  # It imports asyncio, which a cache hit need not wait for.

        lock = filelock.FileLock(self.directory / "tuning.lock")
        with ExitStack() as stack:
            # Where the folder cannot be written to, the database warns of it.
            with suppress(OSError):
                try:
                    stack.enter_context(lock.acquire(blocking=False))
                except filelock.Timeout:
                    on_wait()
                    stack.enter_context(lock.acquire())
            yield


def _entries(rows: Sequence[Any]) -> Iterator[CacheEntry]:
    for digest, kernel, encoded_key, encoded_record, stored in rows:
        key = decoded(_KEY.decode, encoded_key)
        if key and key.digest == digest and (record := _record(key, encoded_record)):
            is_time = isinstance(stored, float) and 0 <= stored < 2**33
            yield CacheEntry(str(kernel), key, record, stored if is_time else 0.0)


def _record(key: Key, stored: bytes) -> TuningRecord | None:
    """No job has a numbered key, so code without a checksum is never built."""
    return decoded(_RECORD.decode, stored if key.is_numbered else checked(key.digest, stored))
