"""What an inlined function's pointer or reference leads to, where that need not have an address."""

from itercomp.compiler.frontend.binding import names_object
from itercomp.compiler.frontend.hoisting import Hoisted
from itercomp.compiler.frontend.struct_places import held, locate
from itercomp.compiler.frontend.structs import Struct
from itercomp.compiler.frontend.symbols import UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.usage import bare
from itercomp.compiler.ir.expressions import Expression
from itercomp.compiler.ir.ssa import Body


def return_place(source: Node, steps: Hoisted) -> Body:
    """Notes it in the symbols. Each `return` must give the same."""
    values, symbols = steps.values, steps.values.symbols
    place: Struct | Expression | None = None
    statements: Body = ()
    if source.held_record:
        found = held(locate(source, values, source), symbols, source)
        place, statements = found.struct, found.statements
    elif names_object(source):
        place = values.lvalue(bare(source)) or values.of(source)
    if place is None or steps.after or symbols.returned not in (None, place):
        raise UnsupportedError("it returns a reference that is not always the same", source)
    symbols.returned = place
    return statements
