"""Winners, measurements and the latest results of this machine."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from itercomp.core.errors import UserError
from itercomp.core.outcome import Outcome, TuningRecord
from itercomp.core.space import Value
from itercomp.store.database import TABLES, Database
from itercomp.store.key import Key, differences

T = TypeVar("T")

_MOST_ALIKE = 24
_KEY = msgspec.json.Decoder(Key)
_POINTS = msgspec.json.Decoder(tuple[dict[str, Value], ...])
# MessagePack, unlike JSON, keeps an infinite time.
_RECORD = msgspec.msgpack.Decoder(TuningRecord)
OUTCOME: msgspec.msgpack.Decoder[Outcome] = msgspec.msgpack.Decoder(Outcome)


@dataclass(frozen=True, slots=True)
class Entry:
    kernel: str
    key: Key
    record: TuningRecord
    stored: float  # seconds since the epoch


@dataclass(frozen=True, slots=True)
class StoredMeasurements:
    database: Database
    kernel: str
    digest: str

    def get(self, key: str) -> Outcome | None:
        rows = self.database.execute(
            "SELECT outcome FROM measurements WHERE digest = ? AND variant = ?", self.digest, key
        )
        return _decoded(OUTCOME.decode, rows[0][0]) if rows else None

    def everything(self) -> dict[str, Outcome]:
        query = "SELECT variant, outcome FROM measurements WHERE digest = ?"
        rows = self.database.execute(query, self.digest)
        return {key: outcome for key, row in rows if (outcome := _decoded(OUTCOME.decode, row))}

    def put(self, key: str, outcome: Outcome) -> None:
        row = self.digest, key, self.kernel, msgspec.msgpack.encode(outcome)
        self.database.execute("INSERT OR REPLACE INTO measurements VALUES (?, ?, ?, ?)", *row)


class Cache:
    def __init__(self, directory: Path | None, warn: Callable[[str], None]) -> None:
        usual = platformdirs.user_cache_path("itercomp", appauthor=False)
        self.directory = (directory or usual).expanduser()
        self._database = Database(self.directory / "cache.sqlite", warn)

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
        return _decoded(_RECORD.decode, rows[0][0]) if rows else None

    def put_winner(self, kernel: str, key: Key, record: TuningRecord) -> None:
        encoded = msgspec.json.encode(key), msgspec.msgpack.encode(record)
        row = key.digest, key.function, kernel, *encoded, time.time()
        self._database.execute("INSERT OR REPLACE INTO winners VALUES (?, ?, ?, ?, ?, ?)", *row)

    def imported(self, key: Key) -> tuple[Mapping[str, Value], ...] | None:
        rows = self._database.execute("SELECT points FROM imports WHERE digest = ?", key.digest)
        return _decoded(_POINTS.decode, rows[0][0]) if rows else None

    def put_import(self, kernel: str, digest: str, points: Sequence[Mapping[str, Value]]) -> None:
        row = digest, kernel, msgspec.json.encode(points)
        self._database.execute("INSERT OR REPLACE INTO imports VALUES (?, ?, ?)", *row)

    def changes(self, key: Key) -> list[str]:
        """How `key` differs from the nearest stored one of its function; empty without any."""
        rows = self._database.execute(
            "SELECT key FROM winners WHERE function = ? ORDER BY stored DESC", key.function
        )
        stored = (_decoded(_KEY.decode, row[0]) for row in rows)
        return min((differences(old, key) for old in stored if old), key=len, default=[])

    def winners_like(self, key: Key) -> list[Mapping[str, Value]]:
        """The parameters that won on the same CPU: its own function's first, then the latest."""
        rows = self._database.execute(
            "SELECT key, record FROM winners WHERE digest != ?"
            " ORDER BY function = ? DESC, stored DESC LIMIT ?",
            key.digest,
            key.function,
            _MOST_ALIKE,
        )
        pairs = ((_decoded(_KEY.decode, k), _decoded(_RECORD.decode, record)) for k, record in rows)
        return [r.parameters for k, r in pairs if k and r and r.parameters and k.cpu == key.cpu]

    def measurements(self, kernel: str, key: Key) -> StoredMeasurements:
        return StoredMeasurements(self._database, kernel, key.digest)

    def forget_measurements(self, key: Key) -> None:
        self._database.execute("DELETE FROM measurements WHERE digest = ?", key.digest)

    def put_result(self, kernel: str, result: bytes) -> None:
        self._database.execute("INSERT OR REPLACE INTO results VALUES (?, ?)", kernel, result)

    def results(self) -> dict[str, bytes]:
        """The latest result.json of each kernel."""
        return dict(self._database.execute("SELECT kernel, result FROM results ORDER BY kernel"))

    def entries(self) -> Iterator[Entry]:
        query = "SELECT kernel, key, record, stored FROM winners ORDER BY kernel, stored"
        for kernel, encoded_key, encoded_record, stored in self._database.execute(query):
            key = _decoded(_KEY.decode, encoded_key)
            record = _decoded(_RECORD.decode, encoded_record)
            if key and record:
                yield Entry(kernel, key, record, stored)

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


def _decoded(decode: Callable[[bytes], T], data: bytes) -> T | None:
    """A damaged row is a miss, and is then overwritten."""
    try:
        return decode(data)
    except (msgspec.DecodeError, TypeError):
        return None
