"""Gives a function's struct variables their scalars, and its pointers to structs their views.

Vec3 sum;     ->    float sum_x, sum_y, sum_z;    which a call names as sum.x and so on
Vec3 *p;      ->    float *p_float;               which it names as (float *)p
"""

import re
from collections import Counter
from dataclasses import replace

from itercomp.compiler.frontend.cplusplus import is_bound, is_in_inner_function
from itercomp.compiler.frontend.fields import may_swap_bytes
from itercomp.compiler.frontend.layouts import Layout, Leaf, layout_of, layout_of_variable
from itercomp.compiler.frontend.structs import InArray, Split
from itercomp.compiler.frontend.symbols import Symbols, UnsupportedError
from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.type_attributes import may_be_misaligned
from itercomp.compiler.frontend.usage import (
    LOOPS,
    access,
    bare,
    has_cleanup,
    is_in_loop,
    variable_of,
)
from itercomp.compiler.ir.expressions import COMPARISONS, Pointer, Type, Variable
from itercomp.compiler.ir.kernel import Array, Scalar

_LONGEST_ARRAY = 4  # in a struct that loops could also reach in memory


def add_structs(symbols: Symbols) -> None:
    """References are left to their declarations."""
    for variable in filter(symbols.is_own, symbols.usage.variables.values()):
        if (
            variable.is_reference
            or not variable.held_record
            or not is_plain_local(variable, symbols)
        ):
            continue
        if not variable.record:
            if variable.kind == "variable" and _has_constant_indices(variable, symbols):
                add_split(variable, symbols)
            continue
        is_inner = symbols.is_inlined or is_in_loop(variable)
        if variable.type.form == "pointer":
            is_set = variable.kind == "variable" and (
                not needs_path(variable, symbols) if is_inner else _is_an_end(variable, symbols)
            )
            if symbols.is_private(variable) and (is_set or symbols.usage.may_change(variable)):
                symbols.objects.pop(variable.identity, None)
                symbols.bound.pop(variable.identity, None)
                add_views(variable, variable.name, symbols)
        elif variable.kind == "variable" and (is_inner or not _has_arrays(variable, symbols)):
            add_split(variable, symbols)


def is_plain_local(variable: Node, symbols: Symbols) -> bool:
    """A clause of OpenMP gives each thread a copy under the same name."""
    unit, function = symbols.unit, symbols.function
    pragmas = (text for at, text in unit.file.pragmas if function.start < at < function.end)
    return not (
        variable.has_linkage
        or variable.storage
        or variable.is_thread_local
        or any(level.volatile for level in variable.referent.levels)
        or is_in_inner_function(variable)
        or has_cleanup(variable, unit)
        or any(variable.name in re.findall(r"[\w$]+", text) for text in pragmas)
        or may_be_misaligned(variable, symbols.kernel.aligned)
        or may_swap_bytes(unit)
    )


def needs_path(variable: Node, symbols: Symbols) -> bool:
    """Whether loops in its scope follow it to a struct with more than a few numbers.

    Only a path leads to that struct's pointers and containers. Its declaration then stays opaque.
    """
    if symbols.is_inlined or layout_of(variable, symbols.unit).is_whole:
        return False
    return any(
        (named := variable_of(node)) and named.identity == variable.identity
        for loop in symbols.function.walk()
        if loop.kind in (*LOOPS, "range-for") and loop.start > variable.start
        for node in loop.walk()
    )


def can_split(layout: Layout, symbols: Symbols) -> bool:
    return layout.is_whole and all(symbols.is_exact(leaf.type) for leaf in layout.leaves)


def add_split(variable: Node, symbols: Symbols) -> None:
    layout = layout_of_variable(variable, symbols.unit)
    if can_split(layout, symbols):
        symbols.objects[variable.identity] = _split(variable.name, layout, symbols)
        symbols.keep_parts(variable)


def temporary(node: Node, symbols: Symbols) -> Split:
    """For a value of the type of `node`. It is the same each time."""
    layout = layout_of(node, symbols.unit)
    if not can_split(layout, symbols):
        raise UnsupportedError(f"it copies or makes a '{node.type.spelling}'", node)
    if node not in symbols.temporaries:
        symbols.temporaries[node] = _split("value", layout, symbols)
    return symbols.temporaries[node]


def add_views(variable: Node, address: str, symbols: Symbols, node: Node | None = None) -> None:
    """`address` is how the source would write where it leads, and `node` has the struct's type.

    A pointer that moves has one view, since a rewrite leaves its last value through that.
    """
    layout, held = layout_of(node or variable, symbols.unit), (node or variable).referent.levels[-1]
    moves = variable.type.form == "pointer" and symbols.usage.may_change(variable)
    views = []
    for kind in view_types(layout)[: 1 if moves else None]:
        if symbols.is_exact(kind):
            spelling = f"(({'const ' * held.const}{kind.name} *)(const void *){address})"
            view = new_pointer(variable.name, kind, held.const, symbols)
            setter = f"{address} = (__typeof__({address}))(const void *)({{}})"
            array = symbols.kernel.all_arrays[view.name]
            array = replace(array, spelling=spelling, label=variable.name, setter=setter)
            if variable.kind == "parameter" and not symbols.is_inlined:
                array = replace(array, storage="field")
                symbols.unset.add(view.name)
                symbols.array_fields[view.name] = array
            symbols.kernel.all_arrays[view.name] = array
            views.append(view)
    if views:
        symbols.objects[variable.identity] = InArray(tuple(views))
        symbols.keep_parts(variable)


def view_types(layout: Layout) -> list[Type]:
    """The commonest comes first."""
    kinds = Counter(leaf.type for leaf in layout.leaves if not layout.size % leaf.type.size)
    return [kind for kind, _ in kinds.most_common()]


def new_pointer(stem: str, kind: Type, const: bool, symbols: Symbols) -> Pointer:
    name = symbols.names.of_part(stem)
    symbols.kernel.all_arrays[name] = Array(
        name, stem, kind, (None,), "local", True, const, may_alias=symbols.may_alias
    )
    return Pointer(name)


def new_scalar(stem: str, kind: Type, symbols: Symbols) -> Variable:
    name = symbols.names.of_part(stem)
    symbols.kernel.all_scalars[name] = Scalar(name, stem, kind, "local")
    return Variable(name, kind)


def escapes(name: Node, symbols: Symbols) -> bool:
    """Whether this use of a struct variable may keep its address."""
    while (user := name.parent) and user.kind in ("member", "parentheses"):
        if user.kind == "member" and not (user.declaration and user.declaration.kind == "field"):
            return True
        name = user
    if name.type.inner or is_in_inner_function(name):
        return True
    if symbols.unit.is_cplusplus:
        return bool(name.record) or is_bound(name)
    return access(name) == "address"


def _split(name: str, layout: Layout, symbols: Symbols) -> Split:
    numbers = []
    for leaf in layout.leaves:
        number = new_scalar(name + leaf.suffix, leaf.type, symbols)
        scalars = symbols.kernel.all_scalars
        scalars[number.name] = replace(
            scalars[number.name],
            spelling=_spelling(name, leaf, layout),
            label=name + leaf.suffix,
            may_alias=symbols.may_alias,
        )
        symbols.kernel.parts.add(number.name)
        numbers.append((leaf.offset, number))
    return Split(tuple(numbers))


def _spelling(name: str, leaf: Leaf, layout: Layout) -> str:
    """A private member goes by its offset. That compiles only if our layout has the right size."""
    if not any(isinstance(step, Node) and step.is_private for step in leaf.steps):
        return name + leaf.suffix
    size = f"sizeof(char[sizeof {name} == {layout.size} ? 1 : -1])"
    place = f"(const char *)__builtin_addressof({name}) + {leaf.offset} * {size}"
    return f"(*({leaf.type.name} *)(const void *)({place}))"


def _has_constant_indices(array: Node, symbols: Symbols) -> bool:
    """Whether each use of it is such as `scratch[2]`."""
    for node in symbols.function.walk():
        if (named := variable_of(node)) and named.identity == array.identity:
            user = next(each for each in node.ancestors() if bare(each) is each)
            if user.kind != "subscript" or not symbols.constants.of(user.operands[1]):
                return False
    return array.type.form == "fixed-array"


def _is_an_end(pointer: Node, symbols: Symbols) -> bool:
    """With a view, its distance from the pointer that runs up to it is known."""
    return layout_of(pointer, symbols.unit).is_whole and any(
        named.identity == pointer.identity
        for node in symbols.function.walk()
        if node.operator in COMPARISONS and all(bare(side).record for side in node.operands)
        for named in filter(None, map(variable_of, map(bare, node.operands)))
    )


def _has_arrays(variable: Node, symbols: Symbols) -> bool:
    """That loops may run through, unlike the `e[3]` of a small vector class."""
    steps = (step for leaf in layout_of(variable, symbols.unit).leaves for step in leaf.steps)
    if not (indices := [step for step in steps if isinstance(step, int)]):
        return False
    if not symbols.unit.is_cplusplus or max(indices) >= _LONGEST_ARRAY:
        return True
    return any(
        named.identity == variable.identity
        for node in symbols.function.walk()
        if node.kind == "subscript" and not symbols.constants.of(node.operands[1])
        for named in filter(None, map(variable_of, node.operands[0].walk()))
    )
