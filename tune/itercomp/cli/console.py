"""Progress, warnings and errors, as the user sees them."""

import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

import click
import msgspec

from itercomp.core.errors import Location, UserError

_SECONDS_BETWEEN_LOGGED_STATUSES = 5.0
_ERASE_LINE = "\r\x1b[K"


@dataclass(slots=True)
class Lines:
    """On a terminal a status overwrites the last one. In a log, few of them are shown."""

    stream: TextIO
    prefix: str
    last_shown: float
    reword: Callable[[str], str] = str
    status_is_up: bool = False

    def say(self, line: str) -> None:
        self._write(f"{self.prefix}{self.reword(line)}\n")
        self.status_is_up = False

    def working(self, status: str) -> None:
        if self.stream.isatty():
            self._write(f"{self.prefix}{status}"[: shutil.get_terminal_size().columns - 1])
            self.status_is_up = True
        elif time.monotonic() - self.last_shown >= _SECONDS_BETWEEN_LOGGED_STATUSES:
            self.say(status)

    def _write(self, text: str) -> None:
        self.stream.write(_ERASE_LINE + text if self.status_is_up else text)
        self.stream.flush()
        self.last_shown = time.monotonic()


@dataclass(frozen=True, slots=True)
class StreamConsole:
    stream: TextIO
    prefix: str = "itercomp: "
    reword: Callable[[str], str] = str

    def progress(self, kernel: str) -> Lines:
        return Lines(self.stream, f"{self.prefix}{kernel}: ", time.monotonic(), self.reword)

    def warn(self, text: str) -> None:
        warn(self.reword(text))


def warn(text: str) -> None:
    print(f"itercomp: warning: {text}", file=sys.stderr)


def print_json(value: object) -> None:
    print(msgspec.json.format(msgspec.json.encode(value, enc_hook=str)).decode())


def deliver(content: bytes, path: Path, receipt: str) -> None:
    """Into the file that the user named, which may be a link or a device; `-` prints it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with click.open_file(path, "wb") as file:
        file.write(content)
    if path != Path("-"):
        click.echo(receipt, err=not path.is_file())


def render_error(error: UserError) -> str:
    lines = [f"{error.location or 'itercomp'}: {error.cause}"]
    if error.location:
        lines += _excerpt(error.location)
    return "\n".join([*lines, error.remedy] if error.remedy else lines)


def _excerpt(location: Location) -> list[str]:
    try:
        text = Path(location.file).read_text(encoding="utf-8-sig", errors="replace")
        line = text.split("\n")[location.line - 1]
    except (OSError, IndexError):
        return []
    indent = len(line[: location.column - 1].expandtabs())
    return [f"{location.line:5} | {line.expandtabs()}", f"{'':5} | {' ' * indent}^"]
