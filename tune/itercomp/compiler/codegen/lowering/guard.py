"""The run-time checks before a rewritten nest. Each returns 0 before anything has changed."""

from collections.abc import Iterable, Mapping

from itercomp.compiler.codegen.lowering.bounds import comparison, conjunction
from itercomp.compiler.codegen.lowering.expressions import lower_value
from itercomp.compiler.codegen.lowering.scans import scan, widening
from itercomp.compiler.ir.affine import Affine
from itercomp.compiler.ir.expressions import INT, Expression, Type, Variable
from itercomp.compiler.ir.kernel import Array
from itercomp.compiler.ir.lowered.statements import CommentStmt, DeclStmt, IfStmt, ReturnStmt, Stmt
from itercomp.compiler.ir.lowered.types import INDEX, VOID, PointerType
from itercomp.compiler.ir.lowered.values import (
    Const,
    Expr,
    Index,
    Op,
    Var,
    binary,
    convert,
    extreme,
    index,
    joined,
    service,
    unary,
)
from itercomp.compiler.ir.nest import Box, GatherExtent, IndexScan, Nest, RowTable, table_of
from itercomp.compiler.ir.polynomial import Polynomial

_FITS = Var("@fits", INT)
_ZERO, _ONE = index(0), index(1)
_Span = tuple[Expr, Expr, Expr]  # a pointer, and a range of bytes from it


def decline_if(condition: Expr) -> Stmt:
    """The original loops then run."""
    return IfStmt(condition, (ReturnStmt(Const(0, INT)),))


def as_given(nest: Nest, name: str, kind: Type) -> Var:
    """A parameter of the entry. Where the scalar is also a size, its own name is the index's."""
    return Var(f"{name}@given" if name in nest.sizes else name, kind)


def address_of(scalar: str) -> Var:
    return Var(f"{scalar}@address", PointerType(VOID, const=True))


def table_parameter(array: str) -> Var:
    return Var(table_of(array), PointerType(VOID, const=True))


def lower_guard(nest: Nest, pointer_size: int) -> list[Stmt]:
    """It also declares the sizes."""
    return _GuardLowering(nest, pointer_size).statements()


class _GuardLowering:
    def __init__(self, nest: Nest, pointer_size: int) -> None:
        self._nest = nest
        self._body: list[Stmt] = [DeclStmt(_FITS, Const(1, INT))]
        self._scanned: dict[IndexScan, tuple[Expr, Expr]] = {}
        written = {write.array for operation in nest.operations for write in operation.writes}
        self._written = tuple(name for name in sorted(written) if nest.storage[name].source)
        # Leaves room for every sum of multiples of sizes that the loops compute.
        factors = (abs(c) for op in nest.operations for bound in op.domain for _, c in bound.terms)
        self._limit = min(1 << 40, (1 << 8 * pointer_size - 7) // max(factors, default=1))

    def statements(self) -> list[Stmt]:
        guard = self._nest.guard
        for name, definition in self._nest.sizes.items():
            if not any(name == table.pitch for table in guard.tables):
                self._size(name, definition)
        self._require(map(comparison, guard.required))
        self._forbid(map(conjunction, guard.forbidden))
        tables = [self._row_table(table) for table in guard.tables]
        boxes = [*guard.boxes.values(), *(box for box, _, _ in guard.unwrapped)]
        self._require(comparison(s) for box in boxes for s in box.strides if s.terms)
        for box, low, high in guard.unwrapped:
            if low > -self._limit:
                self._require([binary(">=", _flat(box, "min"), index(low))])
            if high < self._limit:
                self._require([binary("<=", _flat(box, "max"), index(high))])
        if guard.distinct:
            self._body.append(CommentStmt("Rows that are written do not overlap."))
        for name in guard.distinct:
            self._require(_rows_apart(guard.boxes[name]))
        if guard.apart or guard.gathered or (tables and self._written):
            self._body.append(CommentStmt("What is written overlaps nothing else."))
            tested = sum((*guard.apart, *(each.apart_from for each in guard.gathered)), ())
            tested += self._written if tables else ()
            spans = {name: self._span(name) for name in dict.fromkeys(tested)}
            self._require(self._apart(a, b, spans) for a, b in guard.apart)
            self._require(service("apart", *t, *spans[w]) for t in tables for w in self._written)
            for number, extent in enumerate(guard.gathered):
                own = self._gathered_span(extent, f"{extent.array}@gathered{number}")
                self._require(service("apart", *own, *spans[name]) for name in extent.apart_from)
        self._require([_FITS])
        return self._body

    def _require(self, conditions: Iterable[Expr]) -> None:
        self._forbid(unary("!", condition) for condition in conditions)

    def _forbid(self, conditions: Iterable[Expr]) -> None:
        self._body += map(decline_if, dict.fromkeys(conditions))

    def _given(self, part: Expression) -> Expr | None:
        return as_given(self._nest, part.name, part.type) if isinstance(part, Variable) else None

    def _size(self, name: str, definition: Expression | Polynomial) -> None:
        limits: list[Expr]
        if isinstance(definition, Polynomial):
            terms = (
                checked_product(*map(index, names), *[index(c)][: c != 1 or not names])
                for names, c in definition.terms
            )
            value = size = joined("+", terms)
            limits = [index(self._limit), index(-self._limit)]
        else:
            value, kind = lower_value(definition, self._given), definition.type
            size, (low, high) = convert(value, INDEX), kind.limits
            limits = [Const(n, kind) for n in (self._limit, -self._limit) if low < n < high]
        self._require(binary(o, value, n) for o, n in zip(("<=", ">="), limits, strict=False))
        self._body.append(DeclStmt(Var(name, INDEX), size, "unused"))

    def _row_table(self, table: RowTable) -> _Span:
        """Declares the array and its pitch. Returns the entries of the table that are read."""
        name, storage, body = table.array, self._nest.storage[table.array], self._body
        assert isinstance(storage.source, Array)
        entry = storage.source.row_entry
        self._require([_FITS])
        body.append(CommentStmt("The rows that the loops touch are evenly spaced."))
        low, high, entries = f"{name}@low", f"{name}@high", table_parameter(name)
        body.append(DeclStmt(Var(low, INDEX), index(self._limit)))
        body.append(DeclStmt(Var(high, INDEX), index(-self._limit)))
        body += (widening(rows, low, high, self._nest, self._given) for rows in table.rows)
        size, pitch = storage.type.size, Affine.name(table.pitch)
        found = service("row_pitch", entries, index(entry), index(low), index(high), index(size))
        body.append(DeclStmt(Var(table.pitch, INDEX), found, "const"))
        self._require(map(comparison, (pitch, -pitch + self._limit)))
        kind = PointerType(storage.type, name not in self._written, False, storage.source.may_alias)
        origin = service("row_origin", entries, index(entry), index(low), index(pitch * size))
        body.append(DeclStmt(Var(name, kind), convert(origin, kind), "const"))
        return entries, index(Affine.name(low) * entry), index((Affine.name(high) + 1) * entry)

    def _apart(self, first: str, second: str, spans: Mapping[str, _Span]) -> Expr:
        """One loop often allocates a row for each of several tables in turn."""
        guard, test = self._nest.guard, service("apart", *spans[first], *spans[second])
        if not {first, second} <= {table.array for table in guard.tables}:
            return test
        windows: list[Expr] = []
        pitches = []
        for name in first, second:
            box, size = guard.boxes[name], self._nest.storage[name].type.size
            ends = extreme("max", map(Index, box.highs[1])), extreme("min", map(Index, box.lows[1]))
            width = binary("*", binary("+", binary("-", *ends), _ONE), index(size))
            windows += *spans[name][:2], width
            pitches.append(index(box.strides[0] * size))
        in_turns = binary("&&", binary("==", *pitches), service("take_turns", *windows, pitches[0]))
        return binary("||", test, in_turns)

    def _span(self, name: str) -> tuple[Expr, Expr, Expr]:
        """Where an array or a scalar is, and the range of its bytes that the loops touch."""
        nest = self._nest
        if name not in nest.storage:
            scalar = next(s for s in nest.inputs + nest.watched if s.name == name)
            return address_of(name), _ZERO, index(scalar.type.size)
        box = nest.guard.boxes[name]
        return self._bytes(name, name, _flat(box, "min"), _flat(box, "max"))

    def _gathered_span(self, extent: GatherExtent, stem: str) -> tuple[Expr, Expr, Expr]:
        lows, highs = [_flat(extent.offsets, "min")], [_flat(extent.offsets, "max")]
        for values, stride in extent.terms:
            limits = self._limits_of(values)
            ends = [checked_product(each, Index(stride)) for each in limits]
            lows.append(extreme("min", ends))
            highs.append(extreme("max", ends))
        return self._bytes(extent.array, stem, _sum(lows), _sum(highs))

    def _limits_of(self, values: IndexScan | range) -> tuple[Expr, Expr]:
        if isinstance(values, range):
            return index(values[0]), index(values[-1])
        if values not in self._scanned:
            self._require([_FITS])  # or the tests so far say nothing of what the scan reads
            low, high = (f"index@{end}{len(self._scanned)}" for end in ("low", "high"))
            self._body += scan(values, low, high, self._nest, self._given)
            self._scanned[values] = index(low), index(high)
        return self._scanned[values]

    def _bytes(self, array: str, stem: str, first: Expr, last: Expr) -> tuple[Expr, Expr, Expr]:
        kind = self._nest.storage[array].type
        for part, element in {"first": first, "end": _sum([last, _ONE])}.items():
            offset = _scaled(element, Affine(constant=kind.size))
            self._body.append(DeclStmt(Var(f"{stem}@{part}", INDEX), offset, "const"))
        pointer = Var(array, PointerType(kind, const=True))
        return pointer, index(f"{stem}@first"), index(f"{stem}@end")


def checked_product(first: Expr, *others: Expr) -> Expr:
    """For the guard and what follows it. A product that overflows is 0, and fails the guard."""
    for other in others:
        first = service("checked_multiply", first, other, Op("address", (_FITS,), PointerType(INT)))
    return first


def _scaled(value: Expr, stride: Affine) -> Expr:
    return value if value == _ZERO or stride == _ONE.form else checked_product(value, Index(stride))


def _sum(terms: Iterable[Expr]) -> Expr:
    return joined("+", [term for term in terms if term != _ZERO] or [_ZERO])


def _flat(box: Box, side: str) -> Expr:
    """The `min` or `max` of the elements' offsets."""
    ends = (extreme(side, map(Index, own)) for own in (box.lows if side == "min" else box.highs))
    return _sum(map(_scaled, ends, box.strides))


def _rows_apart(box: Box) -> list[Expr]:
    conditions: list[Expr] = []
    reach: Expr = _ZERO
    for stride, lows, highs in reversed(list(zip(box.strides, box.lows, box.highs, strict=True))):
        extent: Expr = Index(highs[0] - lows[0])
        if len(lows) > 1 or len(highs) > 1:
            extent = binary(
                "-", extreme("max", map(Index, highs)), extreme("min", map(Index, lows))
            )
        room = stride - reach.form if isinstance(reach, Index) and not stride.terms else None
        if extent != _ZERO and not (room and not room.terms and room.constant > 0):
            conditions.append(binary("<", reach, Index(stride)))
        reach = _sum([reach, _scaled(extent, stride)])
    return conditions
