"""Writes the C function through which the harness calls a kernel with made-up arguments."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from itercomp.compiler.function import Array, Kernel, Scalar
from itercomp.compiler.rewrites import FORGET_TABLES
from itercomp.measure.inputs.made_up import RESULT, slot_names

# gcc is told that the file is the whole program, so that it skips the other functions.
VISIBLE = {"gcc": "__attribute__((used, externally_visible))", "clang": "__attribute__((used))"}
# C++ turns no `void *` into another pointer by itself.
_ANY_POINTER = (
    "struct itercomp_any { void *p; template <class T> operator T *() const { return (T *)p; } };"
)


def entry_stub(kernel: Kernel, family: str, is_cxx: bool, set_up: str = "") -> str:
    """Goes at the end of the kernel's own file, where its static names can be reached.

    `set_up` has statements that run before the inputs are made up.
    """
    slots = _slots(kernel)
    function = kernel.qualified_name or kernel.function
    structs = _structs(kernel)
    arguments = (
        _value(kernel, parameter.name, is_cxx)
        if parameter.name in kernel.scalars
        else structs[parameter.name].argument
        if parameter.name in structs
        else f"itercomp_pointer({slots[parameter.name]})"
        for parameter in kernel.parameters
    )
    call = f"itercomp_kernel({', '.join(arguments)})"
    head = 'extern "C" ' * is_cxx + VISIBLE[family]
    lines = [
        "",
        "",
        '#line 1 "<itercomp entry>"',
        # Without the declaration, a C99 inline function has no address.
        _ANY_POINTER if is_cxx else f"extern __typeof__({function}) {function};",
        "static itercomp_any itercomp_pointer(void *p) { itercomp_any any = {p}; return any; }"
        if is_cxx
        else "#define itercomp_pointer(p) p",
        *(struct.definition for struct in structs.values()),
        f"{head} void itercomp_locate(void **itercomp_slots) {{{set_up}",
        *(
            f"    {slots[each.name]} = (void *)&{_lvalue(each.spelling, structs)};"
            for each in global_variables(kernel)
        ),
        "}",
        f"{head} void itercomp_call(void *const *itercomp_slots) {{",
        f"#ifdef {FORGET_TABLES}\n    {FORGET_TABLES};\n#endif",
        # Volatile, so that the kernel is neither inlined nor specialised.
        f"    __typeof__(&{function}) volatile itercomp_kernel = &{function};",
        f"    {_value(kernel, RESULT, is_cxx)} = {call};" if kernel.returns else f"    {call};",
        "}",
    ]
    return "\n".join(lines) + "\n"


def fortran_entry(kernel: Kernel) -> str:
    """A C file of its own. The names are left out, since one may be a keyword of C."""
    slots = _slots(kernel)
    by_value = {name: s.type.name for name, s in kernel.scalars.items() if not s.address_taken}
    names = [parameter.name for parameter in kernel.parameters]
    types = ", ".join(by_value.get(name, "void *") for name in names)
    arguments = (_value(kernel, name) if name in by_value else slots[name] for name in names)
    call = f"{kernel.qualified_name}({', '.join(arguments)})"
    returns = kernel.returns.name if kernel.returns else "void"
    return (
        f"{returns} {kernel.qualified_name}({types or 'void'});\n"
        "void itercomp_locate(void **itercomp_slots) {}\n"
        "void itercomp_call(void *const *itercomp_slots) {\n"
        f"    {f'{_value(kernel, RESULT)} = ' if kernel.returns else ''}{call};\n"
        "}\n"
    )


def keeping_stub(kernel: Kernel, is_cxx: bool) -> str:
    """Goes at the end of the file, and makes the compiler emit a kernel that it inlines."""
    name = kernel.qualified_name or kernel.function
    declaration = "" if is_cxx else f"extern __typeof__({name}) {name};\n"
    return f"\n\n{declaration}__attribute__((used)) __typeof__(&{name}) itercomp_kept = &{name};\n"


@dataclass(frozen=True, slots=True)
class _Struct:
    """Zeroed memory for a parameter, in which the harness sets the members that the kernel uses."""

    definition: str
    argument: str


def _structs(kernel: Kernel) -> dict[str, _Struct]:
    """const matrix *in   ->   typedef const matrix *T; static char memory[sizeof *(T)0];"""
    structs = {}
    spellings = [variable.spelling for variable in global_variables(kernel)]
    for index, parameter in enumerate(kernel.parameters):
        if parameter.name in kernel.scalars or parameter.name in kernel.arrays:
            continue
        of, memory = f"itercomp_type_{index}", f"itercomp_struct_{index}"
        before, _, after = parameter.declaration.replace("&", " ").rpartition(parameter.name)
        is_pointer = any(spelling.startswith(f"{parameter.name}->") for spelling in spellings)
        size = f"sizeof *({of})0" if is_pointer else f"sizeof({of})"
        structs[parameter.name] = _Struct(
            f"typedef {before}{of}{after};\n"
            f"static char {memory}[{size}] __attribute__((aligned(64)));",
            f"(({of})(void *){memory})" if is_pointer else f"(*({of} *)(void *){memory})",
        )
    return structs


def _lvalue(spelling: str, structs: Mapping[str, _Struct]) -> str:
    return re.sub(r"^\w+", lambda m: structs[m[0]].argument if m[0] in structs else m[0], spelling)


def _slots(kernel: Kernel) -> dict[str, str]:
    return {name: f"itercomp_slots[{index}]" for index, name in enumerate(slot_names(kernel))}


def _value(kernel: Kernel, name: str, is_cxx: bool = False) -> str:
    of = kernel.returns if name == RESULT else kernel.scalars[name].type
    assert of is not None
    return f"*({'bool' if is_cxx and of.kind == 'bool' else of.name} *){_slots(kernel)[name]}"


def missing_definitions(kernel: Kernel, array_bytes: int) -> str:
    """A file that stands in for the other files that define the kernel's globals."""
    lines = ["typedef int itercomp_not_empty;"]
    for variable in global_variables(kernel):
        if not variable.defined_here:
            size = array_bytes if isinstance(variable, Array) and not variable.is_pointer else 64
            lines.append(f"__attribute__((aligned(64))) char {_symbol(variable.spelling)}[{size}];")
    return "\n".join(lines) + "\n"


def _symbol(spelling: str) -> str:
    """As C++ mangles a variable: `::dsp::gain` is `_ZN3dsp4gainE`."""
    parts = spelling.removeprefix("::").split("::")
    return f"_ZN{''.join(f'{len(part)}{part}' for part in parts)}E" if parts[1:] else parts[0]


def global_variables(kernel: Kernel) -> list[Scalar | Array]:
    variables: dict[str, Scalar | Array] = {**kernel.scalars, **kernel.arrays}
    used = (variables[name] for name in slot_names(kernel) if name != RESULT)
    return [variable for variable in used if variable.storage == "global"]
