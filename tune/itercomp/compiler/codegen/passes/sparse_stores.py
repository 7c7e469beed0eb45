"""Stores the bytes that a loop changes under a condition from a list of their places.

AVX2 has no masked store of bytes, and no other byte may be written. A list costs a store only for
each byte that changes, and a branch that is hard to predict only for each 256.
"""

from collections.abc import Iterator
from dataclasses import replace

from itercomp.compiler.codegen.patterns import named_instruction
from itercomp.compiler.codegen.vectors.changed_lanes import lacks_masked_stores
from itercomp.compiler.codegen.vectors.packs import REGISTER
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT
from itercomp.compiler.ir.lowered.builder import StmtBuilder
from itercomp.compiler.ir.lowered.statements import (
    LANE,
    AssignStmt,
    CopiesStmt,
    DeclStmt,
    ForStmt,
    IfStmt,
    Module,
    PromotedElement,
    PromoteStmt,
    Routine,
    Stmt,
    Stmts,
    WhileStmt,
    map_bodies,
    map_routines,
    map_values,
    statements_in,
    values_of,
)
from itercomp.compiler.ir.lowered.types import (
    INDEX,
    ArrayType,
    VectorType,
    element_of,
    integer_type,
    size_of,
)
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    MemRef,
    Op,
    Var,
    binary,
    bitcast,
    convert,
    index,
    parts_of,
    read,
    substituted,
    unary,
)
from itercomp.core.machine import Dialect

_BYTE, _BITS, _WORD = (integer_type(size, signed=False) for size in (1, 4, 8))
_RUN = 256  # bytes, so that a place within them is a byte too
_GROUP = 8  # places in a word


def list_sparse_stores(module: Module, dialect: Dialect) -> Module:
    """
    for i step 32:                 for each 256 values of i:
        if (c[i]) y[i] = e    ->       for i step 32: new[i] = y[i]; if (c[i]) new[i] = e
                                       list the i at which new[i] != y[i]
                                       for i in that list: y[i] = new[i]
    """
    if not ("__AVX2__" in dialect.macros and lacks_masked_stores(_BYTE, dialect)):
        return module

    def change(routine: Routine) -> Stmts:
        builder, table = StmtBuilder(routine), _set_bits()
        places = builder.variable("set_bits", table.type)

        def listed(body: Stmts) -> Iterator[Stmt]:
            for each in body:
                if isinstance(each, WhileStmt) and (element := _sparse_bytes(each)):
                    yield _ListedStores(each, element, places, builder, dialect).loop()
                else:
                    yield map_bodies(each, listed)

        body = tuple(listed(routine.body))
        return body if body == routine.body else (DeclStmt(places, table, "table"), *body)

    return map_routines(module, change)


def _set_bits() -> Op:
    """For each byte, the numbers of its set bits, one in each byte of a word."""
    numbers = (bytes(n for n in range(8) if byte >> n & 1) for byte in range(256))
    words = tuple(Const(int.from_bytes(each, "little"), _WORD) for each in numbers)
    return Op("array", words, ArrayType(_WORD, len(words)))


def _sparse_bytes(loop: WhileStmt) -> MemRef | None:
    """Those that each pass updates in whole registers, and that no other pass reads."""
    match loop.body:
        case (PromoteStmt(shape, elements, (*_, CopiesStmt())) as promote,) if shape.lanes > 1:
            checked = [each.element for each in elements if each.stored == "if_changed"]
        case _:
            return None
    if len(checked) != 1 or size_of((element := checked[0]).type) != 1 or element.panel:
        return None
    parts = (p for s in statements_in([promote]) for v in values_of(s) for p in parts_of(v))
    is_alone = all(
        p == element for p in parts if isinstance(p, MemRef) and p.array == element.array
    )
    is_block = all(isinstance(each, CopiesStmt) for each in promote.body)
    is_row = [c for c, _ in shape.jams] == [shape.vector] == [loop.counter] and not shape.edge
    is_whole = loop.step == shape.width(loop.counter) <= _RUN and loop.step % REGISTER == 0
    is_sparse = is_alone and is_block and is_row and is_whole
    return element if is_sparse and element.is_contiguous(loop.counter) else None


class _ListedStores:
    def __init__(
        self, loop: WhileStmt, element: MemRef, table: Var, builder: StmtBuilder, dialect: Dialect
    ) -> None:
        self._loop, self._element, self._table = loop, element, table
        self._builder, self._dialect = builder, dialect
        self._start, self._count = (builder.variable(stem, INDEX) for stem in ("start", "count"))
        self._new = builder.variable("updated", ArrayType(element_of(element.type), _RUN))
        self._places = builder.variable("places", ArrayType(_BYTE, _RUN + _GROUP))
        self._done = Affine.name(loop.counter) - Affine.name(self._start.name)

    def loop(self) -> WhileStmt:
        loop, builder = self._loop, self._builder
        at = builder.variable("done", INDEX).name
        has_room = binary("<=", Index(self._done), index(_RUN - loop.step))
        goes_on = binary("&", has_room, loop.condition)  # gcc refuses to unroll a loop with `&&`
        listing = builder.collect(lambda: self._list_changes(Affine.name(at)))
        body = (
            DeclStmt(self._new),
            DeclStmt(self._places),
            DeclStmt(self._start, index(loop.counter), "const"),
            DeclStmt(self._count, index(0)),
            replace(loop, condition=goes_on, body=self._updating()),
            ForStmt(at, index(0), Index(self._done), listing, REGISTER, unroll=1),
            IfStmt(binary(">", read(self._count), index(0)), builder.collect(self._store)),
        )
        return WhileStmt(loop.condition, body)

    def _updating(self) -> Stmts:
        (promote,), old = self._loop.body, self._element
        assert isinstance(promote, PromoteStmt)
        *before, block = promote.body
        assert isinstance(block, CopiesStmt)
        new = MemRef(self._new.name, self._done, old.type)

        def on_the_copy(step: Stmt) -> Stmt:
            step = map_values(step, lambda value: substituted(value, {old: new}))
            if isinstance(step, AssignStmt) and step.target == old:
                return replace(step, target=new)
            return step

        block = replace(block, body=(AssignStmt(new, old), *map(on_the_copy, block.body)))
        elements = (
            *(each for each in promote.elements if each.element != old),
            PromotedElement(old, loaded=True, stored="never"),
            PromotedElement(new, loaded=False, stored="always"),
        )
        return (replace(promote, elements=elements, body=(*before, block)),)

    def _pair(self, place: Affine) -> tuple[MemRef, MemRef]:
        """An element of the user's array, and its copy."""
        counter = {self._loop.counter: Affine.name(self._start.name) + place}
        old = self._element.moved(lambda form: form.substitute(counter))
        return old, MemRef(self._new.name, place, old.type)

    def _list_changes(self, at: Affine) -> None:
        """Of one register."""
        builder = self._builder
        old, new = (e.as_type(VectorType(element_of(e.type), REGISTER)) for e in self._pair(at))
        is_same = bitcast(binary("==", old, new), VectorType(_BYTE, REGISTER))
        signs = named_instruction("sign_bits", [is_same], INT, self._dialect)
        assert signs
        changed = builder.declare("changed", unary("~", convert(signs, _BITS)))
        with builder.either(binary("==", changed, Const(_BITS.limits[1], _BITS))) as otherwise:
            builder.add(AssignStmt(old, new))
            otherwise()
            with builder.when(changed):
                for first in range(0, REGISTER, _GROUP):
                    own = convert(binary(">>", changed, Const(first, INT)), _BYTE)
                    self._append(builder.declare("bits", convert(own, INDEX)), at + first)

    def _append(self, bits: Var, first: Affine) -> None:
        numbers = MemRef(self._table.name, Affine.name(bits.name), _WORD)
        self._write_word(binary("+", numbers, _in_each_byte(Index(first))))
        gain = convert(Op("call", (convert(read(bits), _BITS),), INT, "popcount"), INDEX)
        self._builder.add(AssignStmt(self._count, binary("+", read(self._count), gain)))

    def _write_word(self, places: Expr) -> None:
        end = MemRef(self._places.name, Affine.name(self._count.name), VectorType(_BYTE, _GROUP))
        self._builder.add(AssignStmt(end, bitcast(places, end.type)))

    def _store(self) -> None:
        """In whole groups. The first place fills the last group, and is stored again."""
        builder, number = self._builder, self._builder.variable("k", INDEX).name
        self._write_word(_in_each_byte(MemRef(self._places.name, Affine(), _BYTE)))
        with (
            builder.within(lambda body: ForStmt(number, index(0), read(self._count), body, _GROUP)),
            builder.each_lane(index(0), index(_GROUP), unroll=_GROUP),
        ):
            listed = MemRef(self._places.name, Affine.name(number) + Affine.name(LANE), _BYTE)
            place = builder.declare("place", convert(listed, INDEX))
            builder.add(AssignStmt(*self._pair(Affine.name(place.name))))


def _in_each_byte(number: Expr) -> Expr:
    return binary("*", convert(number, _WORD), Const(0x0101010101010101, _WORD))
