"""Plans the patches of `sampler/count_calls.c`, and reads what it counted."""

import re
import struct
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from itercomp.profile.symbols_entries import FunctionEntry
from itercomp.toolchain.children import ask

_KEPT, _REGISTERS, _MOST_DISTANCES, _JUMP = 256, 6, 8, 5
_COUNTS = struct.Struct(f"<2Q{_KEPT * _REGISTERS}q")
_PLAN = struct.Struct(f"<3Q{3 * _MOST_DISTANCES}Q128s")
_INSTRUCTION = re.compile(r"^ *([0-9a-f]+):\t([0-9a-f ]+)\t(.*)$", re.MULTILINE)
_BRANCH = re.compile(r"(?:bnd )?(?:j\w+|call\w*|loop\w*) +(?:0x)?([0-9a-f]+)\b")


@dataclass(frozen=True, slots=True)
class Calls:
    count: int
    arguments: Mapping[str, Mapping[int, float]]  # each value's part of the calls


def site_of(entry: FunctionEntry) -> bytes | None:
    """None where the function's first instructions cannot be moved."""
    code = _instructions(entry)
    if code and code[0][2].startswith("endbr64"):
        del code[0]
    if not code or entry.end - (patch := code[0][0]) < _JUMP:
        return None
    moved = [each for each in code if each[0] < patch + _JUMP]
    resume = moved[-1][0] + len(moved[-1][1])
    branches = ((_BRANCH.match(text), text) for _, _, text in code)
    targets = (int(found[1], 16) for found, text in branches if found and "call" not in text)
    if any(entry.start <= target < resume for target in targets):
        return None
    stub, distances = b"", []
    for address, instruction, text in (*moved, (resume, b"\xe9", f"jmp {resume:x}")):
        if branch := _BRANCH.match(text):
            if (jump := _far_jump(instruction)) is None:
                return None
            stub += jump + bytes(4)
            distances += [len(stub) - 4, len(stub), int(branch[1], 16)]
        elif relative := re.search(r"(-?0x[0-9a-f]+)\(%rip\)", text):
            distance = int(relative[1], 16)
            at = len(stub) + instruction.index(struct.pack("<I", distance % 2**32))
            stub += instruction
            distances += [at, len(stub), (address + len(instruction) + distance) % 2**64]
        else:
            stub += instruction
    distances += [0] * (3 * _MOST_DISTANCES - len(distances))
    file = entry.module.stat()
    return bytes(_COUNTS.size) + _PLAN.pack(file.st_dev, file.st_ino, patch, *distances, stub)


def read_calls(file: Path, entries: Sequence[FunctionEntry]) -> list[Calls | None]:
    data, found = file.read_bytes(), list[Calls | None]()
    for index, entry in enumerate(entries):
        is_patched, count, *values = _COUNTS.unpack_from(data, index * (_COUNTS.size + _PLAN.size))
        kept = min(count, _KEPT)
        rows = [values[row * _REGISTERS :][:_REGISTERS] for row in range(kept)]
        arguments = {
            each.name: {v: n / kept for v, n in Counter(map(each.value, rows)).items()}
            for each in entry.parameters
        }
        found.append(Calls(count, arguments) if is_patched else None)
    return found


def together(calls: Sequence[Calls]) -> Calls:
    """Of a function's clones and instances. An argument that one of them hides is left out."""
    made, total = [each for each in calls if each.count], sum(each.count for each in calls)
    arguments: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for each in made:
        for name, values in each.arguments.items():
            if all(name in other.arguments for other in made):
                for value, part in values.items():
                    arguments[name][value] += part * each.count / total
    return Calls(total, dict(arguments))


def _instructions(entry: FunctionEntry) -> list[tuple[int, bytes, str]]:
    limits = f"--start-address={entry.start}", f"--stop-address={entry.end}"
    with suppress(OSError):
        listing = ask(["objdump", "-d", "-w", *limits, entry.module]).stdout.decode("latin-1")
        rows = _INSTRUCTION.findall(listing)
        return [(int(at, 16), bytes.fromhex(code), text) for at, code, text in rows]
    return []


def _far_jump(instruction: bytes) -> bytes | None:
    """The opcode of the same jump with a 32-bit distance. A call could not be unwound."""
    if instruction[0] in (0xE9, 0xEB):
        return b"\xe9"
    if instruction[0] >> 4 == 7:
        return bytes([0x0F, instruction[0] + 0x10])
    return instruction[:2] if instruction[0] == 0x0F else None
