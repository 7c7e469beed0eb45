"""Reads ITERCOMP_RUNNER, and says where a job's programs run. Nothing is run to find out."""

import difflib
import hashlib
import platform
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from itercomp.core.errors import CannotTune, Reason, UserError
from itercomp.core.machine import Dialect, Machine, Meter, Route
from itercomp.target.board import board_path, presets, read_board
from itercomp.target.machine import this_machine
from itercomp.target.remote_machine import memo_path, remote_machine
from itercomp.target.runner import RunnerFailure
from itercomp.target.ssh import ssh_arguments

# Spellings of the processors whose programs one machine runs.
_PROCESSOR_FAMILIES = (r"x86_64|amd64|i\d86", r"aarch64|arm64", r"arm(v\w+|hf)?", r"p(pc|owerpc).*")


@dataclass(frozen=True, slots=True)
class Destination:
    runner: Route
    machine: Machine  # its `cores` are ours, which compile


def choose_destination(
    setting: str,
    dialect: Dialect,
    emulator: Sequence[str] = (),
    cross_compiling: bool = False,
    base: Path = Path(),
    memory: Path | None = None,
    fresh: bool = False,
) -> Destination:
    """`base` is what a board's path is relative to.

    An ssh board is asked what it is only if the folder `memory` does not say, or if `fresh`.
    """
    if setting.startswith("ssh://"):
        return _ssh(setting, dialect, memory, fresh)
    if path := board_path(setting, base):
        return _board(path, dialect)
    if setting not in ("", "local"):
        forms = ["local", *presets()]
        close = difflib.get_close_matches(setting, forms, n=1)
        remedy = f"choose from: {', '.join(forms)}, ssh://[user@]host[:port], or a board's .yaml"
        remedy = f"did you mean '{close[0]}'?" if close else remedy
        raise UserError(f"unknown ITERCOMP_RUNNER '{setting}'", remedy)
    # A cross compiler may also come through CC alone, without CMake knowing.
    if _runs_here(dialect) and (setting == "local" or not cross_compiling):
        return Destination(Route(), replace(this_machine(), cross_compiling=cross_compiling))
    if emulator and not setting and not dialect.is_bare_metal:
        return _emulator(tuple(emulator), dialect)
    remedy = "set ITERCOMP_RUNNER to ssh://<board>, or set CMAKE_CROSSCOMPILING_EMULATOR"
    if dialect.is_bare_metal:
        remedy = f"set ITERCOMP_RUNNER to a board's .yaml, or to {' or '.join(presets())}"
    text = f"this is a cross build for {dialect.triple}, and its code is not run on this machine"
    raise CannotTune(Reason("cross-compiling", text, remedy=remedy))


def _runs_here(dialect: Dialect) -> bool:
    processor, _, system = dialect.triple.partition("-")
    here = platform.machine().lower()
    return platform.system().lower() in system and (
        processor == here
        or any(re.fullmatch(f, processor) and re.fullmatch(f, here) for f in _PROCESSOR_FAMILIES)
    )


def _ssh(url: str, dialect: Dialect, memory: Path | None, fresh: bool) -> Destination:
    if ssh_arguments(url) is None:
        raise UserError(f"ITERCOMP_RUNNER '{url}' is not valid", "write ssh://[user@]host[:port]")
    if dialect.is_bare_metal:
        raise UserError(
            f"{url} cannot run bare-metal code for {dialect.triple}",
            "set ITERCOMP_RUNNER to a board's .yaml, whose command may use ssh",
        )
    memo = memo_path(url, memory.absolute()) if memory else None
    try:
        route = Route("ssh", (url, str(memo or "")), setting=url, device=url)
        return Destination(route, remote_machine(url, memo, fresh))
    except RunnerFailure as failure:
        raise CannotTune(failure.reason) from failure


def _emulator(command: tuple[str, ...], dialect: Dialect) -> Destination:
    """An emulator shows its programs our own /proc and /sys, so only the compiler is believed."""
    name = f"{dialect.triple.partition('-')[0]} under {Path(command[0]).name}"
    identity = repr(([Path(word).name for word in command], this_machine().key)).encode()
    machine = replace(_described(name, identity, dialect), meter=Meter("emulated-seconds"))
    return Destination(Route("emulator", command, setting=""), machine)


def _board(path: Path, dialect: Dialect) -> Destination:
    board = read_board(path)
    if not dialect.is_bare_metal:
        raise UserError(
            f"the board '{path.stem}' is bare metal, but the compiler builds for {dialect.triple}",
            "configure with the board's toolchain file, or unset ITERCOMP_RUNNER",
        )
    # How the board is reached does not change what it measures.
    flags = (board.flags, board.link_flags)
    facts = (board.cpu, board.clock, board.timer, board.memory, board.caches, flags)
    # Stored keys hold this very text, so it cannot follow the classes' names.
    spelt = repr(facts).replace("BoardMemory(", "Memory(")
    identity = spelt.encode() + b"".join(file.read_bytes() for file in board.files)
    machine = _described(board.cpu, identity, dialect)
    machine = replace(
        machine,
        caches=board.data_caches,
        meter=board.meter,
        ram=int(board.memory.ram),
        remote_cores=1,
    )
    setting = path.stem if path in presets().values() else str(path)
    return Destination(Route("board", (str(path),), setting, device=str(path)), machine)


def _described(name: str, identity: bytes, dialect: Dialect) -> Machine:
    vectors = {"__ARM_NEON": "NEON", "__ARM_FEATURE_MVE": "Helium"}
    unnamed = f"{dialect.vector_bytes}-byte vectors" if dialect.vector_bytes else "none"
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")
    return Machine(
        cpu=name,
        key=f"{slug}-{hashlib.sha256(identity).hexdigest()[:12]}",
        caches=(),
        cores=this_machine().cores,
        vector_name=next((vectors[m] for m in vectors if m in dialect.macros), unnamed),
        vector_bytes=dialect.vector_bytes,
    )
