"""The functions that run a schedule's loops: one for the whole, and one for each thread's part."""

import json
import textwrap
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from itercomp.compiler.codegen.freestanding import without_library_calls
from itercomp.compiler.codegen.loops import Loops
from itercomp.compiler.codegen.memory import Memory
from itercomp.compiler.codegen.vector import VectorTypes
from itercomp.compiler.codegen.workspace import Workspace
from itercomp.compiler.codegen.writer import Names, Writer
from itercomp.compiler.ir.nest import Nest
from itercomp.compiler.ir.schedule import Loop, Tile, paths
from itercomp.core.machine import Dialect

Parameters = Mapping[str, str]  # the type of each, by its identifier


def new_writer(names: Names, dialect: Dialect) -> Writer:
    return Writer(names, not dialect.macros.keys().isdisjoint(("__STDC_VERSION__", "__cplusplus")))


def function(
    returns: str, name: str, parameters: Parameters, body: Writer, attributes: Sequence[str]
) -> str:
    # No line may break within a parameter.
    listed = ", ".join((kind + p).replace(" ", "\0") for p, kind in parameters.items())
    header = textwrap.fill(
        f"{name}({listed or 'void'})", 100, subsequent_indent="    ", break_long_words=False
    ).replace("\0", " ")
    # Not inlined: `restrict` then holds, and a call that is too small pays for no large frame.
    attributes = ["noinline", "no_instrument_function", *attributes]
    first = f"static __attribute__(({', '.join(attributes)})) {returns}"
    return "\n".join([first, header, "{", *body.lines, "}\n"])


class Workers:
    """`given` is what the nest's entry can pass."""

    def __init__(
        self,
        nest: Nest,
        workspace: Workspace,
        names: Names,
        dialect: Dialect,
        given: Parameters,
        attributes: Sequence[str],
    ) -> None:
        self._nest, self._workspace, self._names, self._dialect = nest, workspace, names, dialect
        self._given = given
        self._attributes = [*attributes, *without_library_calls(dialect)]
        self.texts: list[str] = []

    def write(self, name: str) -> Parameters:
        workspace = self._workspace
        body = partial(Loops.write, schedule=workspace.schedule, context=self._nest.guard.context)
        return self._write(name, body, {}, [buffer.name for buffer in workspace.buffers])

    def _write(
        self, name: str, body: Callable[[Loops], None], counters: Parameters, own: Collection[str]
    ) -> Parameters:
        writer, of = new_writer(self._names, self._dialect), self._names.of
        types = VectorTypes(writer, self._dialect)
        memory = Memory(self._nest, self._names, self._workspace.privates)
        outline = partial(self._outline, name)
        body(Loops(memory, types, self._workspace.packs, self._dialect, outline))

        parameters = {**self._given, **counters}
        first = [text for kind, text in types.declarations.items() if writer.mentions(kind)]
        for buffer in (b for b in self._workspace.buffers if writer.mentions(of(b.name))):
            if buffer.length == 1 and buffer.name in own:
                declaration = f"{buffer.type.name} {of(buffer.name)}[1]"
                first.append(f"{declaration} __attribute__((unused)) = {{0}};")
            else:
                parameters[of(buffer.name)] = f"{buffer.type.name} *__restrict "
        parameters = {name: kind for name, kind in parameters.items() if writer.mentions(name)}
        writer.lines[:0] = [f"    {text}" for text in first]
        attributes = [*self._attributes, *self._target(first)]
        self.texts.append(function("void", name, parameters, writer, attributes))
        return parameters

    def _target(self, declarations: Sequence[str]) -> list[str]:
        dialect, options = self._dialect, [*self._dialect.extensions]
        is_wide = any("vector_size(64)" in text for text in declarations)
        is_wide = is_wide and ("__AVX512F__" in dialect.macros or "avx512f" in options)
        # For Intel's processors both prefer 256 bits. gcc then takes a wider minimum lane by lane,
        # and clang splits each vector in two, and spills.
        if is_wide and dialect.family == "gcc" and dialect.major_version >= 8:
            options.append("prefer-vector-width=512")
        width = ["min_vector_width(512)"] if is_wide and dialect.family == "clang" else []
        return [*width, *([f"target({json.dumps(','.join(options))})"] if options else [])]

    def _outline(self, caller: str, share: Tile, body: Callable[[Loops], None]) -> str:
        """OpenMP would outline it too, but lose `restrict`."""
        of, own = self._names.of, self._workspace.own(share)
        around = next(p for _, p in paths(self._workspace.schedule) if any(n is share for n in p))
        outer = around[: next(depth for depth, node in enumerate(around) if node is share) + 1]
        counters = [
            n.counter if isinstance(n, Loop) else n.origin
            for n in outer
            if isinstance(n, Loop | Tile)
        ]
        name = f"{caller}_part{len(self.texts)}"
        parameters = self._write(name, body, dict.fromkeys(map(of, counters), "long "), own)
        offsets = {
            of(buffer.name): f" + omp_get_thread_num() * {buffer.bytes // buffer.type.size}l"
            for buffer in self._workspace.buffers
            if buffer.name in own
        }
        return f"{name}({', '.join(p + offsets.get(p, '') for p in parameters)});"
