"""The cache's SQLite file. Damage to it costs a warning and perhaps a search, never a build."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from itercomp.core.errors import UserError

SCHEMA_VERSION = 2
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS winners (
    digest TEXT PRIMARY KEY, function TEXT, kernel TEXT, key BLOB, record BLOB, stored REAL);
CREATE INDEX IF NOT EXISTS winners_by_function ON winners (function);
CREATE TABLE IF NOT EXISTS measurements (
    digest TEXT, variant TEXT, kernel TEXT, outcome BLOB, PRIMARY KEY (digest, variant));
CREATE TABLE IF NOT EXISTS results (kernel TEXT PRIMARY KEY, result BLOB);
CREATE TABLE IF NOT EXISTS imports (digest TEXT PRIMARY KEY, kernel TEXT, points BLOB);
CREATE TABLE IF NOT EXISTS inputs (digest TEXT PRIMARY KEY, kernel TEXT, inputs BLOB);
CREATE TABLE IF NOT EXISTS profiled (digest TEXT PRIMARY KEY, kernel TEXT, record BLOB);
CREATE TABLE IF NOT EXISTS programs (
    digest TEXT PRIMARY KEY, key TEXT, kernel TEXT, entry BLOB, stored REAL);
CREATE TABLE IF NOT EXISTS program_results (kernel TEXT PRIMARY KEY, result BLOB);
CREATE TABLE IF NOT EXISTS file_digests (file TEXT PRIMARY KEY, kernel TEXT, digest BLOB);
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# The newest come last, since a file that cannot be written to may lack them.
TABLES = (
    *("winners", "measurements", "results", "imports", "inputs", "profiled"),
    *("programs", "program_results", "file_digests"),
)
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_SECONDS_TO_WAIT_FOR_OTHERS = 30


class Database:
    """Opened at first use. Each statement commits, so an interrupted search loses nothing."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self.is_in_memory = False
        self._warn = warn
        self._connection: sqlite3.Connection | None = None

    def execute(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._run(statement, values)
        except (sqlite3.DatabaseError, OSError) as error:
            self._recover(error)
        return self._run(statement, values)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, statement: str, values: tuple[object, ...]) -> list[Any]:
        if self._connection is None:
            self._open_file()
        assert self._connection
        return self._connection.execute(statement, values).fetchall()

    def _open_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # The default journal, unlike WAL, works on network drives and in read-only folders.
        self._connection = sqlite3.connect(
            self.path, timeout=_SECONDS_TO_WAIT_FOR_OTHERS, isolation_level=None
        )
        self._connection.text_factory = lambda text: text.decode(errors="replace")
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            self.close()
            raise UserError(
                f"the cache {self.path} was written by a newer itercomp, and is left alone",
                "upgrade itercomp, or set ITERCOMP_CACHE_DIR to another folder",
            )
        # A new table needs no new version: an older itercomp can go on using the same file.
        tables = {name for (name,) in self._connection.execute("SELECT name FROM sqlite_master")}
        if version < SCHEMA_VERSION or not tables.issuperset(TABLES):
            self._connection.executescript(_SCHEMA)

    def _recover(self, error: Exception) -> None:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _CORRUPT:
            self.close()
            aside = self.path.with_name(self.path.name + ".corrupt")
            try:
                self.path.replace(aside)
                self._open_file()
            except (sqlite3.DatabaseError, OSError) as second_error:
                error = second_error
            else:
                self._warn(f"the cache was corrupt ({error}); it is set aside as {aside}")
                return
        self._warn(
            f"cannot write the cache {self.path} ({error}), so nothing new is remembered;"
            " set ITERCOMP_CACHE_DIR to a writable folder"
        )
        self._go_on_in_memory()

    def _go_on_in_memory(self) -> None:
        """With what the file holds, if it can be read: a read-only cache still gives hits."""
        memory = sqlite3.connect(":memory:", isolation_level=None)
        memory.executescript(_SCHEMA)
        try:
            if self._connection:
                self._connection.rollback()
                for table in TABLES:
                    for row in self._connection.execute(f"SELECT * FROM {table}"):
                        blanks = ", ".join("?" * len(row))
                        memory.execute(f"INSERT INTO {table} VALUES ({blanks})", row)
        except sqlite3.DatabaseError:
            pass
        self.close()
        self._connection, self.is_in_memory = memory, True
