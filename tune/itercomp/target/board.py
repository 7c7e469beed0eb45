"""A bare-metal board, as its YAML file describes it."""

import difflib
import re
import shlex
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from itercomp.core.errors import Location, UserError
from itercomp.core.machine import INSTRUCTIONS_PER_SECOND, Cache, Meter

PRESETS = Path(__file__).with_name("presets")
_HELP = "docs/runners.md lists a board's keys"

Positive = Annotated[float, Meta(gt=0, le=1e12)]
Count = Annotated[int, Meta(gt=0)]


class Bytes(int):
    """Written as 131072, 0x20000 or 128K."""


class _Part(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Serial(_Part, frozen=True):
    port: str
    baud: Count = 115200


class Timer(_Part, frozen=True):
    """One that the board's own sources read, in `itercomp_board_ticks`."""

    hz: Positive
    bits: Annotated[int, Meta(ge=16, le=32)] = 32
    ticks_per_instruction: Positive | None = None  # where an emulator's clock counts those


class Memory(_Part, frozen=True):
    ram: Bytes


class BoardCache(_Part, frozen=True):
    size: Bytes
    ways: Count
    line: Count


class Board(_Part, frozen=True):
    cpu: str
    run: str | tuple[str, ...]
    clock: Positive
    timer: Literal["dwt", "systick"] | Timer
    sources: tuple[Path, ...]
    linker_script: Path
    memory: Memory
    serial: Serial | None = None
    timeout: Positive = 30.0  # seconds that flashing and starting may take
    include: tuple[Path, ...] = ()  # this and the next: for `sources`
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    caches: tuple[BoardCache, ...] = ()

    @property
    def command(self) -> list[str]:
        return shlex.split(self.run) if isinstance(self.run, str) else list(self.run)

    @property
    def files(self) -> tuple[Path, ...]:
        return (*self.sources, self.linker_script)

    @property
    def data_caches(self) -> tuple[Cache, ...]:
        return tuple(Cache(int(each.size), each.ways, each.line) for each in self.caches)

    @property
    def meter(self) -> Meter:
        if not isinstance(self.timer, Timer):
            return Meter("cycles", self.clock, self.clock)
        if self.timer.ticks_per_instruction is None:
            return Meter("cycles", self.timer.hz, self.clock)
        rate = INSTRUCTIONS_PER_SECOND
        return Meter("instructions", rate * self.timer.ticks_per_instruction, rate)


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted(PRESETS.glob("*.yaml"))}


def board_path(runner: str, base: Path) -> Path | None:
    """Of the description that ITERCOMP_RUNNER names, if it names one."""
    if runner.endswith((".yaml", ".yml")) and not runner.startswith("ssh://"):
        return (base / Path(runner).expanduser()).absolute()
    return presets().get(runner)


def read_board(path: Path) -> Board:
    def convert(kind: type, value: object) -> object:
        if kind is Path and isinstance(value, str):
            return path.parent / value
        if kind is Path:
            raise ValueError("Expected a path")
        if not (
            found := re.fullmatch(r"([1-9]\d*|0x[\da-fA-F]+) ?(?:([KM])(?:i?B)?)?", str(value))
        ):
            raise ValueError("Expected a size such as 131072 or 128K")
        return Bytes(int(found[1], 0) << {None: 0, "K": 10, "M": 20}[found[2]])

    where = Location(str(path), 1)
    try:
        # Scalars stay text until their meaning is known, so that a command's `on` or `1` is a word.
        tree = yaml.load(path.read_bytes(), Loader=yaml.BaseLoader)
        board = msgspec.convert(tree, Board, strict=False, dec_hook=convert)
        command = board.command
    except OSError as error:
        text = f"cannot read the board {path}: {error.strerror}"
        raise UserError(text, "correct ITERCOMP_RUNNER") from None
    except yaml.YAMLError as error:
        text = f"the board is not valid YAML: {' '.join(str(error).split())}"
        raise UserError(text, 'put a word that has {elf} in quotes: "{elf}"', where) from None
    except (msgspec.ValidationError, ValueError) as error:
        text = str(error).replace("`$.", "`").replace("`", "'")
        raise UserError(f"the board is not valid: {text}", _remedy(text), where) from None

    if not any("{elf}" in word for word in command):
        raise UserError("the board's 'run' has no {elf}", "put it where the image goes", where)
    for file in board.files:
        if not file.is_file():
            remedy = "a path is relative to the file that names it"
            raise UserError(f"the board's file {file} does not exist", remedy, where)
    for cache in board.caches:
        if cache.line.bit_count() != 1 or cache.size % (cache.ways * cache.line):
            remedy = "its line must be a power of two, and its size a multiple of ways * line"
            raise UserError(f"the board's cache of {cache.size} bytes is impossible", remedy, where)
    return board


def _remedy(complaint: str) -> str:
    parts = (Board, Serial, Timer, Memory, BoardCache)
    keys = [key for part in parts for key in part.__struct_fields__]
    unknown = re.search(r"unknown field '(.*?)'", complaint)
    close = difflib.get_close_matches(unknown[1], keys, n=1) if unknown else []
    return f"did you mean '{close[0]}'?" if close else _HELP
