"""A bare-metal board, as its YAML file describes it."""

import difflib
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from itercomp.core.errors import Location, UserError
from itercomp.core.machine import INSTRUCTIONS_PER_SECOND, Cache, Meter
from itercomp.core.yaml_file import compose, location

PRESETS = Path(__file__).with_name("presets")
_HELP = "docs/reference/runners.md lists a board's keys"
_QUOTE = 'indent with spaces, and put a word that has {elf} in quotes: "{elf}"'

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


class BoardMemory(_Part, frozen=True):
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
    memory: BoardMemory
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

    try:
        root = compose(path.read_bytes(), path, "the board", _QUOTE)
    except OSError as error:
        text = f"cannot read the board {path}: {error.strerror}"
        raise UserError(text, "correct ITERCOMP_RUNNER") from None
    if root is None:
        raise UserError("the board's description is empty", _HELP, Location(str(path), 1))
    places: dict[str, Location] = {}

    def plain(node: yaml.Node, shown: yaml.Node, name: str) -> object:
        """`name` is as msgspec would spell it, and `shown` is the node's key, if it has one."""
        places[name] = location(path, shown)
        if isinstance(node, yaml.SequenceNode):
            return [plain(item, item, f"{name}[{n}]") for n, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return {k.value: plain(value, k, f"{name}.{k.value}") for k, value in node.value}
        return node.value

    try:
        # Scalars stay text until their meaning is known, so that a command's `on` or `1` is a word.
        board = msgspec.convert(plain(root, root, "$"), Board, strict=False, dec_hook=convert)
    except msgspec.ValidationError as error:
        text = str(error).replace("`$.", "`").replace("`", "'")
        where = places.get(_culprit(str(error)), places["$"])
        raise UserError(f"the board is not valid: {text}", _remedy(text), where) from None
    _check(board, places)
    return board


def _culprit(complaint: str) -> str:
    """msgspec names the mapping that holds an unknown key, and not the key."""
    within = re.search(r" - at `(\$[^`]*)`$", complaint)
    unknown = re.match(r"Object contains unknown field `(.*?)`", complaint)
    return (within[1] if within else "$") + (f".{unknown[1]}" if unknown else "")


def _check(board: Board, places: Mapping[str, Location]) -> None:
    try:
        command = board.command
    except ValueError as error:
        text = f"the board's 'run' cannot be split into words: {error}"
        raise UserError(text, "quote it as for a shell", places["$.run"]) from None
    if not any("{elf}" in word for word in command):
        remedy = "put it where the image goes"
        raise UserError("the board's 'run' has no {elf}", remedy, places["$.run"])
    names = [*(f"$.sources[{n}]" for n in range(len(board.sources))), "$.linker_script"]
    for name, file in zip(names, board.files, strict=True):
        if not file.is_file():
            remedy = "a path is relative to the file that names it"
            raise UserError(f"the board's file {file} does not exist", remedy, places[name])
    for n, cache in enumerate(board.caches):
        if cache.line.bit_count() != 1 or cache.size % (cache.ways * cache.line):
            text = f"the board's cache of {cache.size} bytes is impossible"
            remedy = "its line must be a power of two, and its size a multiple of ways * line"
            raise UserError(text, remedy, places[f"$.caches[{n}]"])


def _remedy(complaint: str) -> str:
    if "Expected 'str', got 'object' - at 'run" in complaint:
        return _QUOTE
    parts = (Board, Serial, Timer, BoardMemory, BoardCache)
    keys = [key for part in parts for key in part.__struct_fields__]
    unknown = re.search(r"unknown field '(.*?)'", complaint)
    close = difflib.get_close_matches(unknown[1], keys, n=1) if unknown else []
    return f"did you mean '{close[0]}'?" if close else _HELP
