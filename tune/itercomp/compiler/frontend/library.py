"""The functions of the C library whose result depends on their arguments alone, or that copy."""

from collections.abc import Sequence

from itercomp.compiler.frontend.syntax import Node
from itercomp.compiler.frontend.unit import Unit
from itercomp.compiler.ir.expressions import INT, Binary, Expression, Select, Type

_MATH = """
    acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh erf erfc exp exp2 expm1
    fabs fdim floor fma fmax fmin fmod hypot ilogb ldexp llrint llround log log10 log1p log2 logb
    lrint lround nearbyint nextafter pow remainder rint round scalbn sin sinh sqrt tan tanh tgamma
    trunc
"""
PURE = frozenset(
    {"abs", "labs", "llabs", *(name + suffix for name in _MATH.split() for suffix in ("", "f"))}
)
_BLOCKS_IN_C, _BLOCKS_IN_STD = ("memcpy", "memmove", "memset"), ("copy", "copy_n", "fill", "fill_n")
_CLANG_GENERIC = "__tg_"


def callee(call: Node) -> Node | None:
    """The declaration of the function that is called by name."""
    node = call.operands[0] if call.operands else None
    while node and (node.is_conversion or node.kind in ("parentheses", "generic")):
        node = selected(node) if node.kind == "generic" else node.operands[0]
    declaration = node.declaration if node and node.kind == "name" else None
    if declaration is None or declaration.kind != "function":
        return None
    # A constructor or an operator has an argument first, as in `std::thread(work, data)`.
    called = call.declaration
    is_argument = called and called.is_function and called.identity != declaration.identity
    return None if is_argument else declaration


def selected(generic: Node) -> Node | None:
    """The arm that a `_Generic` takes. libclang does not say, but the type mostly tells."""
    arms = [arm for arm in generic.operands[1:] if arm.type == generic.type]
    return arms[0] if len(arms) == 1 else None


def is_from_library(function: Node, unit: Unit) -> bool:
    if function.name.startswith("__builtin_"):
        return True
    if unit.is_cplusplus:
        return unit.is_system(function)
    declared = [node for node, _ in unit.named(function.name) if node.kind == "function"]
    ours = [node for node in declared if not unit.is_system(node)]
    return len(ours) < len(declared) and not any(node.is_definition for node in ours)


def block_name(call: Node, unit: Unit) -> str | None:
    """Of a call that copies or fills a block of memory."""
    function = callee(call) if call.kind == "call" and len(call.operands) == 4 else None
    name = function.name.removeprefix("__builtin_") if function else ""
    is_known = name in _BLOCKS_IN_C + _BLOCKS_IN_STD
    if function is None or not is_known or not is_from_library(function, unit):
        return None
    if name in _BLOCKS_IN_STD:
        is_standard = function.scopes in (("std",), ("std", "__1"), ("std", "__ndk1"))
        return name if is_standard else None
    flags = unit.command.flags
    may_be_own = any(flag.startswith(("-fno-builtin", "-ffreestanding")) for flag in flags)
    return None if function.scopes or (may_be_own and name == function.name) else name


def pure_name(call: Node, unit: Unit) -> str | None:
    function = callee(call)
    if function is None or not is_from_library(function, unit):
        return None
    name = function.name.removeprefix("__builtin_")
    if name.startswith(_CLANG_GENERIC) and call.operands[1:]:
        argument: Type | None = call.operands[1].type.arithmetic
        suffix = "f" if argument and argument.name == "float" else ""
        name = name.removeprefix(_CLANG_GENERIC) + suffix
    if unit.is_cplusplus and function.scopes:
        name = _overload(name, call) if function.scopes[0] == "std" else ""
    # A rewrite calls the builtin, where the source may mean a `sqrtf` of the firmware's own.
    is_builtin = function.name.startswith("__builtin_") or unit.dialect.semantics.is_builtin(name)
    return name if name in PURE and is_builtin else None


def chosen(function: str, arguments: Sequence[Expression]) -> Expression:
    """What `std::min`, `std::max` or `std::clamp` returns, for ties and NaNs too."""
    first, second, *rest = arguments
    if function == "clamp":
        return chosen("min", [chosen("max", [first, second]), *rest])
    lesser, greater = (second, first) if function == "min" else (first, second)
    return Select(Binary("<", lesser, greater, INT), second, first, first.type)


def _overload(name: str, call: Node) -> str:
    """The C function that `std::sqrt(x)` stands for, where all its types are one."""
    result = call.type.arithmetic
    if result is None or any(argument.type.arithmetic != result for argument in call.operands[1:]):
        return ""
    if name == "abs":
        name = (
            "fabs"
            if result.is_float
            else {"long": "labs", "long long": "llabs"}.get(result.name, name)
        )
    return name + ("f" if result.name == "float" else "")
