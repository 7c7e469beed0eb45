"""The loops that fill a packed copy."""

from contextlib import ExitStack

from itercomp.compiler.codegen.bounds import range_of
from itercomp.compiler.codegen.copies import At
from itercomp.compiler.codegen.memory import Buffer, Memory
from itercomp.compiler.codegen.scalar import scalar
from itercomp.compiler.codegen.writer import Writer
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import Expression, Reference, Variable
from itercomp.compiler.ir.nest import Constraints
from itercomp.compiler.ir.schedule import Loop, Pack, nodes, operations, outside_tiles, tile_origins
from itercomp.compiler.polyhedra.sets import project, simplify


def fill(
    pack: Pack, buffer: Buffer, context: Constraints, memory: Memory, writer: Writer, barrier: str
) -> None:
    """Reads just the elements that the loops would, in the order in which they lie in memory."""
    reference, names = pack.reference, writer.names
    (operation,) = operations([pack])
    counters = [node.counter for node in nodes([pack]) if isinstance(node, Loop)]
    spanned = sorted(
        (counter for counter in counters if counter in reference.names),
        key=lambda counter: [not subscript[counter] for subscript in reference.subscripts],
    )
    domain = project(outside_tiles(operation, tile_origins([pack])), set(counters) - set(spanned))
    across = buffer.panel[0] if buffer.panel else None

    with ExitStack() as loops:
        loops.enter_context(writer.when(names.tests(simplify(project(domain, spanned), context))))
        for depth, counter in enumerate(spanned):
            # The loops within a panel cannot depend on its lanes.
            others = {*spanned[depth + 1 :], *spanned[: len(spanned) * (counter == across)], across}
            bounds = project(domain, (name for name in others if name and name != counter))
            values = range_of(
                counter, simplify(tuple(c for c in bounds if c[counter]), context), names
            )
            name = names.of(counter)
            if buffer.panel and counter == across:
                first, step = names.of(buffer.panel[1]), buffer.panel[2]
            else:
                first, step = values.first, 1
                context += values.known
            loops.enter_context(writer.loop(name, first, f"{name} < {values.end}", step))
        if not buffer.panel:
            source = _value(pack, memory, {})
            writer.line(f"{memory.in_buffer(buffer, {})} = {source};{barrier}")
            return

        counter, origin, width, _ = buffer.panel
        start, lane = Affine.name(counter), names.of("@lane")
        at = {counter: start + Affine.name("@lane")}
        valid = simplify(domain, (*context, start - Affine.name(origin)))
        whole = [constraint + min(0, constraint[counter]) * (width - 1) for constraint in valid]
        target, source = memory.in_buffer(buffer, at, start), _value(pack, memory, at)
        with (
            writer.block(f"if ({names.tests(whole)})"),
            writer.loop(lane, "0", f"{lane} < {width}", 1),
        ):
            writer.line(f"{target} = {source};{barrier}")
        with writer.block("else"), writer.loop(lane, "0", f"{lane} < {width}", 1):
            writer.line(
                f"{target} = {names.tests([c.substitute(at) for c in valid])} ? {source} : 0;"
            )


def _value(pack: Pack, memory: Memory, at: At) -> str:
    def leaf(part: Expression) -> str | None:
        if isinstance(part, Reference):
            return memory.element(part, at)
        return memory.names.of(part.name) if isinstance(part, Variable) else None

    return scalar(pack.value, leaf)
