"""The function that stands in for a nest: it checks, allocates, and has the loops run."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from itercomp.compiler.codegen.aliasing import element_type, typedefs
from itercomp.compiler.codegen.allocation import MemoryLimits, allocated
from itercomp.compiler.codegen.guard import GuardWriter
from itercomp.compiler.codegen.own_options import reads_other_float_types, with_own_options
from itercomp.compiler.codegen.scalar import scalar as c_text
from itercomp.compiler.codegen.workers import Workers, function, new_writer
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.codegen.writer import Names
from itercomp.compiler.ir.expressions import Address, Expression, Pointer, Variable
from itercomp.compiler.ir.kernel import Kernel, Scalar
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Loop, Schedule, Tile, nodes
from itercomp.compiler.ir.ssa import Assign
from itercomp.core.machine import Dialect
from itercomp.core.variant import Replacement, Rewrite


@dataclass(frozen=True, slots=True)
class Rewritten:
    nest: Nest
    schedule: Schedule
    summary: str


def generate(
    kernel: Kernel, dialect: Dialect, parts: Sequence[Rewritten], limits: MemoryLimits
) -> Rewrite:
    functions = [_Functions(kernel, dialect, part, limits) for part in parts]
    slots = limits.slots([one.workspace.array_bytes for one in functions])
    headers = ["support.h", *(["pool.h"] if slots else [])]
    text = [
        *(["#include <errno.h>"] if any(one.place == "heap" for one in functions) else []),
        *(["#include <omp.h>"] if any(one.workspace.shares for one in functions) else []),
        *(files(__package__).joinpath(header).read_text() for header in headers),
        *(one.text(slots) for one in functions),
    ]
    blocks = {
        node.size.constant if isinstance(node, Tile) else node.width
        for part in parts
        for node in nodes(part.schedule)
        if isinstance(node, Tile | Loop)
    }
    return Rewrite(
        with_own_options("\n".join(text), kernel, dialect),
        tuple(Replacement(one.nest.loop, one.nest.loops[-1], one.call()) for one in functions),
        block_sizes=tuple(sorted(blocks - {1})),
        names=tuple(sorted({name for one in functions for name in one.names.declared})),
    )


class _Functions:
    def __init__(
        self, kernel: Kernel, dialect: Dialect, part: Rewritten, limits: MemoryLimits
    ) -> None:
        self.kernel, self.dialect, self.part, self.nest = kernel, dialect, part, part.nest
        nest = part.nest
        counters = {counter for operation in nest.operations for counter in operation.counters}
        inputs = (scalar.name for scalar in nest.inputs)
        self.names = Names(kernel.reserved, {*counters, *nest.storage, *inputs})
        self.name = f"itercomp_{kernel.function}_{nest.loop}"
        self.workspace = Workspace.of(nest, part.schedule)
        self.place = limits.place(self.workspace.array_bytes)
        self.written = {r.array for operation in nest.operations for r in operation.writes}

    def _pointer(self, name: str) -> str:
        kind = element_type(self.nest.storage[name], self.name)
        return f"{'' if name in self.written else 'const '}{kind} *"

    def _users_arrays(self) -> list[str]:
        return [name for name, storage in self.nest.storage.items() if storage.source]

    def _watched(self) -> list[Scalar]:
        """Scalars that are passed by value, but that a write through a pointer could change."""
        scalars = self.nest.inputs + self.nest.watched
        return [scalar for scalar in scalars if scalar.name in self.nest.guard.boxes]

    def call(self) -> str:
        arguments = [self._number(scalar) for scalar in self.nest.inputs]
        for name in self._users_arrays():
            source = self.nest.storage[name].source
            assert source
            is_flat = not isinstance(source, Scalar) and len(source.dimensions) == 1
            is_scalar = isinstance(source, Scalar)
            fits = (is_scalar or is_flat) and not reads_other_float_types(self.kernel, self.dialect)
            cast = "" if fits else f"({self._pointer(name)})"
            arguments.append(cast + "&" * is_scalar + source.spelling)
        arguments += [f"(const void *)&{scalar.spelling}" for scalar in self._watched()]
        parts = [f"({self._in_source(condition)})" for condition in self.nest.conditions]
        parts.append(f"{self.name}({', '.join(arguments)})")
        if self.nest.finals:
            parts.append(f"({''.join(f'(void)({self._final(s)}), ' for s in self.nest.finals)}1)")
        return " && ".join(parts)

    def _number(self, scalar: Scalar) -> str:
        if scalar.is_enum and "__cplusplus" in self.dialect.macros:
            return f"static_cast<{scalar.type.name}>({scalar.spelling})"
        return scalar.spelling

    def _in_source(self, value: Expression) -> str:
        spellings = self.nest.spellings
        return c_text(value, lambda p: spellings[p.name] if isinstance(p, Variable) else None)

    def _final(self, final: Assign) -> str:
        target, value = final.target, final.value
        if not (isinstance(target, Pointer) and isinstance(value, Address)):
            return f"{self._in_source(target)} = {self._in_source(value)}"
        *rows, offset = map(self._in_source, value.indices)
        start = self.nest.spellings[value.base.name] + "".join(f"[{row}]" for row in rows)
        return f"{self.nest.spellings[target.name]} = {start} + ({offset})"

    def text(self, slots: int) -> str:
        of = self.names.of
        given = {
            **dict.fromkeys(self.nest.sizes, "long "),
            **{
                s.name: f"{s.type.name} " for s in self.nest.inputs if s.name not in self.nest.sizes
            },
            **{name: f"{self._pointer(name)}__restrict " for name in self._users_arrays()},
        }
        given = {of(name): kind for name, kind in given.items()}
        section = [f"section({json.dumps(self.kernel.section)})"] if self.kernel.section else []
        workers = Workers(self.nest, self.workspace, self.names, self.dialect, given, section)
        passed = workers.write(f"{self.name}_loops")
        entry = new_writer(self.names, self.dialect)
        for extension in self.dialect.extensions:
            entry.line(f'if (!__builtin_cpu_supports("{extension}")) return 0;')
        guard = GuardWriter(self.nest, entry, self.dialect.pointer_size)
        guard.write()
        used = (buffer for buffer in self.workspace.arrays if of(buffer.name) in passed)
        with allocated(entry, [(b, self.workspace.bytes_for(b)) for b in used], self.place, slots):
            entry.line(f"{self.name}_loops({', '.join(passed)});")
        entry.line("return 1;")
        parameters = {
            **{guard.given(scalar.name): f"{scalar.type.name} " for scalar in self.nest.inputs},
            **{of(name): self._pointer(name) for name in self._users_arrays()},
            **{of(f"{scalar.name}@address"): "const void *" for scalar in self._watched()},
        }
        entry.lines[:0] = [f"    (void){name};" for name in parameters if not entry.mentions(name)]
        comment = textwrap.fill(f"/* {self.part.summary} */", 100, subsequent_indent="   ")
        return "\n".join(
            [
                comment,
                *typedefs(self.nest, self.name),
                *workers.texts,
                "/* Returns 0, having changed nothing, where the original loops must run. */",
                function("int", self.name, parameters, entry, section),
            ]
        )
